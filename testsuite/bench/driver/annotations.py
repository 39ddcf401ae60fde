# SPDX-License-Identifier: GPL-3.0-or-later
"""Made-up annotation files of any size.  Files of one style agree in their
functions and statements, and differ by seed in what they counted."""

from itertools import count
from random import Random


def _measured(number, program, run):
    """As a probed C++ program writes it: about 19 bytes a line."""
    own = [f"0 source s /home/ada/src/unit{number // 50}.cc",
           f"0 fingerprint s {program.getrandbits(64):016x}",
           f"0 file s unit{number // 50}.cc", "0 line i 12"]
    ops = []
    for op in range(1, 1 + int(program.expovariate(1 / 10))):
        times = run.randrange(1, 10 ** program.randrange(1, 9))
        values = {"line": program.randrange(3000), "column": program.randrange(70),
                  "executions": times, "instructions": 2 * times}
        kind = program.random()
        if kind < 0.4:
            misses = run.randrange(times) // 8 if run.random() < 0.4 else 0
            values.update(reads=times, **{"d1_misses": misses} if misses else {},
                          dmr=10000 * misses // times)
        elif kind < 0.6:
            values.update(branches=times, mispredicts=1 + times // 9,
                          taken=1 + times // 2)
        elif kind < 0.7:
            values.update({"calls": times, "calls:memcpy": times})
        ops += [f"{op} {name} i {value}" for name, value in values.items()]
    return f"_ZN4some9namespace8functionILi{number:07}EEEvPKc", own, ops


def _bare(number, program, run):
    """As in the papers, with no types: about 13 bytes a line."""
    return f"_f{number:07}", [], [
        f"{3 * op} {program.choice(['dmr', 'dmr', 'MP_CTR'])} {run.randrange(10001)}"
        for op in range(int(program.expovariate(1 / 100)))]


STYLES = {"measured": _measured, "bare": _bare}


def write(path, style, size, seed):
    """Write about SIZE bytes to PATH."""
    program, run = Random(0), Random(seed)
    with open(path, "w") as out:
        if style == "measured":
            out.write("begin .profile 0 0 0 1.000000\nend .profile\n")
        for number in count():
            name, own, ops = STYLES[style](number, program, run)
            size -= out.write("\n".join([
                "# Attribute Manager file --- Version 1",
                f"begin {name} {len(own)} 0 {len(ops)} 1.000000",
                *own, *ops, f"end {name}\n\n"]))
            if size <= 0:
                return
