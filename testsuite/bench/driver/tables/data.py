# SPDX-License-Identifier: GPL-3.0-or-later
import json
import shlex
from collections import Counter
from statistics import median

from process import Failure, cpu_seconds, run
from programs import BENCH
from table import Cell, Table, yes_or_no

TARGET_TRACKING = 1.3
TARGET_SPEED_UP = 1.2
EXAMPLES = BENCH.parent.parent / "doc/examples"
# Enough for the plain program to take some tenths of a second.
ROUNDS = {"interchange": 100, "pad": 2000, "split": 1000, "branch": 100,
          "group": 200, "buckets": 50, "array": 100, "reserve": 100}
DATA_EVENTS = ("d1_misses", "l2_misses", "ll_misses")


def _misses_by_object(annotations):
    """Each event's sum by object (True) and by site, and the nameless misses."""
    sums = Counter()
    for words in map(str.split, annotations.read_text().splitlines()):
        if len(words) == 4 and words[1].partition(":")[0] in DATA_EVENTS:
            event, _, name = words[1].partition(":")
            sums[event, bool(name)] += int(words[3])
            if event == "d1_misses" and name == "other":
                sums["other"] += int(words[3])
    return sums


class Tracking(Table):
    """Tracking: a probed run with data=yes against one without, on the default
    machine; medians of interleaved runs.  Then whether the misses by object add
    up to those by site, and the share that no object was found for."""

    name = "tracking"
    columns = {"wall": f"< {TARGET_TRACKING}x", "CPU": f"< {TARGET_TRACKING}x",
               "memory": "", "sums agree": "yes", "no object": ""}
    timed = True

    def row(self, subject):
        output = subject.folder / "timed.annot"
        rounds = [[subject.run(subject.probed_build(), subject.probe_prefix(
                       output, "-Fmachine=host", f"-Fdata={answer}")).cost
                   for answer in ("no", "yes")]
                  for _ in range(self.options.rounds)]
        wall, cpu, memory = (median(tracked[i] / plain[i] for plain, tracked in rounds)
                             for i in range(3))
        sums = _misses_by_object(output)
        return [Cell(f"{wall:.2f}x", wall < TARGET_TRACKING),
                Cell(f"{cpu:.2f}x", cpu < TARGET_TRACKING), Cell(f"{memory:.2f}x"),
                yes_or_no(all(sums[event, True] == sums[event, False]
                              for event in DATA_EVENTS)),
                Cell(f"{sums['other'] / sums['d1_misses', False]:.1%}")]


class Advice(Table):
    """Advice: what each example in doc/examples and its near miss are told, on
    the default machine, and how much faster the plain program is for following
    it; the median of interleaved runs."""

    name = "advice"
    columns = {"is told": "its name", "near miss": "nothing",
               "faster": f"> {TARGET_SPEED_UP}x"}
    only = list(ROUNDS)
    timed = True

    def _build(self, kind, *flags):
        program = self.options.build.resolve() / "bench/advice" / (
            kind + "".join(flag for flag in flags if flag.startswith("-D")))
        program.parent.mkdir(parents=True, exist_ok=True)
        run(["gcc", "-O2", *flags, EXAMPLES / f"{kind}.c", "-o", program])
        return program

    def _advice(self, kind, *flags):
        tool = self.options.build / "bin/gen_annotate"
        probe = shlex.split(run([tool, "flags", "probe"]).stdout)
        program = self._build(kind, *flags, *probe)
        annotations = program.with_suffix(".annot")
        run([tool, "run", "-o", annotations, program])
        report = json.loads(run([tool, "report", annotations, "--format=json"]).stdout)
        return {advice["kind"] for site in report["sites"]
                for advice in site.get("advice", ())}

    def row(self, kind):
        told, near_miss = self._advice(kind), self._advice(kind, "-DNEAR_MISS")
        before, after = ([self._build(kind, *flags), ROUNDS[kind]]
                         for flags in ((), ("-DFOLLOW",)))
        if run(before).stdout != run(after).stdout:
            raise Failure("following the advice changes the output")
        speed_up = median(cpu_seconds(before) / cpu_seconds(after)
                          for _ in range(self.options.rounds))
        return [Cell(",".join(sorted(told)) or "nothing", told == {kind}),
                Cell(",".join(sorted(near_miss)) or "nothing", not near_miss),
                Cell(f"{speed_up:.2f}x", speed_up > TARGET_SPEED_UP)]
