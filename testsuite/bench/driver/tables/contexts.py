# SPDX-License-Identifier: GPL-3.0-or-later
import re
from collections import Counter
from statistics import median

from process import run
from table import Cell, Table

TARGET_TIME = 1.1
TARGET_FILE = 2
TARGET_PERCENT = 2
COSTLIEST = 20

# Deeper than any stack of these programs.
CALLERS = 1000


def _whole_function(symbol):
    """Without a suffix such as .part.0 or .cold."""
    return symbol.partition(".")[0]


def _cost_lines(path):
    """For each line of costs in a Callgrind file: its function, the callee if it
    is that of a call, and the first event."""
    names, function, callee, is_call = {}, None, None, False
    with path.open(errors="replace") as lines:
        for line in lines:
            if found := re.match(r"(c?fn)=(\(\d+\))(?: (.*))?", line):
                name = names.setdefault(found[2], found[3])
                function, callee = (name, None) if found[1] == "fn" else (function, name)
            elif line.startswith("calls="):
                is_call = True
            elif line[:1] in "0123456789+-*" and len(words := line.split()) > 1:
                yield function, callee if is_call else None, int(words[1])
                is_call = False


def _our_inclusive(export):
    """As a reader finds it: by a function's calls, or else by what it has."""
    inward, outward = Counter(), Counter()
    for function, callee, count in _cost_lines(export):
        outward[function] += count
        if callee:
            inward[callee] += count
    return Counter({name: inward.get(name, count) for name, count in outward.items()
                    if not name.startswith("(")})


def _their_inclusive(output, own_functions):
    """Each of Callgrind's functions is named with all its callers, so that the
    libraries can be left out."""
    by_stack = Counter()
    for function, callee, count in _cost_lines(output):
        by_stack[function] += 0 if callee else count
    inclusive = Counter()
    for name, count in by_stack.items():
        stack = [_whole_function(each) for each in name.split("'")]
        for function in set(stack) if stack[0] in own_functions else ():
            inclusive[function] += count
    return inclusive


class Inclusive(Table):
    """Inclusive costs: the instructions of the twenty costliest functions and
    their callees in our Callgrind export, against Callgrind's own, over the
    program's own functions.  The worst error, and which function has it."""

    name = "inclusive"
    columns = {"worst": f"{TARGET_PERCENT}%", "function": "", "20th's share": ""}
    only = ["lua", "sqlite", "tcc", "expat", "mawk"]

    def row(self, subject):
        export, output = subject.folder / "export.out", subject.folder / "callgrind.out"
        run([subject.tool, "report", subject.profile()[0], "--format=callgrind",
             "-o", export])
        subject.run(subject.plain_build(),
                    ["valgrind", "--quiet", "--tool=callgrind", "--vex-guest-chase=no",
                     "--skip-plt=no",
                     f"--separate-callers={CALLERS}", f"--callgrind-out-file={output}"])
        probed = {function for function, callee, _ in _cost_lines(export) if not callee}
        ours, theirs = _our_inclusive(export), _their_inclusive(output, probed)
        costliest = [each for each in theirs.most_common() if each[0] in probed][:COSTLIEST]
        error, function = max(((100 * (ours[name] - count) / count, name)
                               for name, count in costliest), key=lambda each: abs(each[0]))
        return [Cell(f"{error:+.2f}%", abs(error) <= TARGET_PERCENT), Cell(function),
                Cell(f"{costliest[-1][1] / costliest[0][1]:.0%}")]


class Contexts(Table):
    """Contexts: a probed run against one with contexts=no, on the default machine;
    medians of interleaved runs.  Then the sizes of their files."""

    name = "contexts"
    columns = {"wall": f"{TARGET_TIME}x", "CPU": f"{TARGET_TIME}x", "memory": "",
               "file": f"{TARGET_FILE}x"}
    only = ["sqlite", "cpython"]
    timed = True

    def builds(self, subject):
        subject.probed_build()

    def row(self, subject):
        files = {answer: subject.folder / f"contexts-{answer}.annot"
                 for answer in ("no", "yes")}
        rounds = [[subject.run(subject.probed_build(), subject.probe_prefix(
                       file, "-Fmachine=host", f"-Fcontexts={answer}")).cost
                   for answer, file in files.items()]
                  for _ in range(self.options.rounds)]
        wall, cpu, memory = (median(with_them[i] / without[i] for without, with_them in rounds)
                             for i in range(3))
        growth = files["yes"].stat().st_size / files["no"].stat().st_size
        return [Cell(f"{wall:.2f}x", wall <= TARGET_TIME), Cell(f"{cpu:.2f}x", cpu <= TARGET_TIME),
                Cell(f"{memory:.2f}x"), Cell(f"{growth:.2f}x", growth <= TARGET_FILE)]
