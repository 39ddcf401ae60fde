# SPDX-License-Identifier: GPL-3.0-or-later
from process import run
from sites import counts_in
from subject import Subject
from table import Cell, Table, percent, yes_or_no

UNPREDICTABLE = 0.1


class Predictor(Table):
    """Predictor: the share of one branch that this CPU misses, inferred from its
    time between a constant and a random baseline, and that the modern and
    Cachegrind's predictors miss.  The CPU and the modern one agree if they are
    on the same side of 10%.  machine/branches.c explains the patterns."""

    name = "predictor"
    columns = {"CPU": "", "modern": "", "agree": "yes", "Cachegrind's": ""}
    only = [*(f"periodic {n}" for n in (2, 10, 100, 1000, 3000, 10000)),
            "copy 2", "copy 13", "xor 2", "xor 13", "buried 13",
            *(f"random {n}" for n in (2, 25, 50, 98))]
    timed = True

    def row(self, pattern):
        subject = Subject.named("branches", self.options)
        plain, probed = (build.folder / subject.name for build in (
            subject.plain_build(), subject.probed_build()))
        output = subject.folder / "pattern.annot"

        def missed_on(machine):
            run([*subject.probe_prefix(output, f"-Fmachine={machine}"),
                 probed, "run", *pattern.split()])
            counts = counts_in(subject.report(output), "watched_branch")
            return counts["mispredicts"] / counts["branches"]

        real = float(run([plain, "time", *pattern.split()]).stdout)
        modern = missed_on("generic")
        return [Cell(f"{real:.0%}"), percent(modern),
                yes_or_no((real > UNPREDICTABLE) == (modern > UNPREDICTABLE)),
                percent(missed_on("cachegrind"))]
