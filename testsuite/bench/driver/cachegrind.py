# SPDX-License-Identifier: GPL-3.0-or-later
"""Cachegrind, the peer that we compare with."""

from collections import Counter

# The geometry of machine=cachegrind.  Left alone, it would copy the host's.
COMMAND = ["valgrind", "--quiet", "--tool=cachegrind", "--demangle=no",
           "--cache-sim=yes", "--branch-sim=yes", "--I1=32768,8,64",
           "--D1=32768,8,64", "--LL=8388608,16,64"]

# Our name for each of its events.
EVENTS = {"Ir": "instructions", "I1mr": "i1_misses",
          "ILmr": "ll_instruction_misses", "Dr": "reads", "Dw": "writes",
          "D1mr": "d1_misses", "D1mw": "d1_misses",
          "DLmr": "ll_misses", "DLmw": "ll_misses",
          "Bc": "branches", "Bcm": "mispredicts",
          "Bi": "indirect_branches", "Bim": "indirect_mispredicts"}

NO_FILE = "???"


def prefix(output, fusing=True):
    """Unless FUSING is off, Valgrind joins two branches with a common target,
    as in `a && b`, into one, and runs the instructions between them always."""
    return [*COMMAND, f"--cachegrind-out-file={output}",
            *([] if fusing else ["--vex-guest-chase=no"])]


def read(output, own_functions):
    """The counts in the file OUTPUT: of OWN_FUNCTIONS, and of the process.

    Our builds have no debugging information and libc has, which tells the
    two apart where both have a function of some name."""
    own, whole = Counter(), Counter()
    events, file, function = [], None, None
    for line in output.read_text(errors="replace").splitlines():
        if line.startswith("events:"):
            events = [EVENTS[name] for name in line.split()[1:]]
        elif line.startswith(("fl=", "fi=", "fe=")):
            file = line[3:]
        elif line.startswith("fn="):
            function = line[3:]
        elif line[:1].isdigit():
            for event, count in zip(events, map(int, line.split()[1:])):
                whole[event] += count
                if file == NO_FILE and function in own_functions:
                    own[event] += count
    return own, whole
