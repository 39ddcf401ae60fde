# SPDX-License-Identifier: GPL-3.0-or-later
from statistics import geometric_mean

from programs import KERNELS
from race import Race, SpeedUp
from table import Cell, Table

PASSES = ["counts", "inline", "prefetch", "branchless"]
CONTROLS = ["bsearch_ordered", "filter_sorted", "histogram_small"]
WAIT_FOR_MEMORY = ["containers", "csparse"]

TARGET_KERNELS = 1.5
TARGET_WAITING = 1.15
TARGET_ALONE = 1.02
TARGET_TOGETHER = 1.05
LEAST = 0.97


def _means(rows, targets):
    """The last row for the columns of speed-ups, whose TARGETS are given."""
    return [SpeedUp.over(cell.value for cell in column).cell(target)
            for column, target in zip(zip(*rows), targets)]


def _changes(build):
    return [Cell(str(build.decisions[name])) for name in PASSES[2:]]


class Kernels(Table):
    """Kernels: how much faster than with -fprofile-use they run with annot's
    feedback alone and with both, trained on `train'; wall time with its 95%
    interval.  Then the changes that annot alone made.  The mean leaves out the
    controls, which cannot gain."""

    name = "kernels"
    columns = {"annot": f"mean {TARGET_KERNELS}, controls {LEAST}", "both": "",
               "plain -O2": "", "prefetch": "", "branchless": ""}
    only = list(KERNELS)
    timed = True

    def __init__(self, options):
        super().__init__(options)
        self.gainers = []

    def builds(self, subject):
        return {"gcov": subject.gcov_build(), "annot": subject.feedback_build(),
                "both": subject.feedback_build(with_gcov=True),
                "plain": subject.plain_build()}

    def row(self, subject):
        builds = self.builds(subject)
        race = Race(subject, builds, self.options.rounds)
        target = LEAST if subject.name in CONTROLS else None
        cells = [race.speed_up("annot", "gcov").cell(target),
                 race.speed_up("both", "gcov").cell(target),
                 race.speed_up("plain", "gcov").cell(), *_changes(builds["annot"])]
        if not target:
            self.gainers.append(cells)
        return cells

    def last_rows(self, rows):
        return {"geo. mean": [*_means(self.gainers, [TARGET_KERNELS, None, None]),
                              Cell(""), Cell("")]} if self.gainers else {}


class Feedback(Table):
    """Feedback: how much faster than with -fprofile-use a program runs with
    annot's feedback alone and with both, and annot alone than plain -O2; trained
    on `train'; wall time with its 95% interval.  Then each pass's share, as the
    speed-up of annot alone over the same without that pass; the changes made;
    and the build's CPU time against that with -fprofile-use."""

    name = "feedback"
    columns = {"annot": f"mean {TARGET_ALONE}",
               "both": f"mean {TARGET_TOGETHER}, each {LEAST}",
               "over -O2": "each 1", **{name: "" for name in PASSES},
               "prefetches": "", "branch-free": "", "build": ""}
    timed = True

    def builds(self, subject):
        annot = subject.feedback_build()
        builds = {"gcov": subject.gcov_build(), "annot": annot,
                  "both": subject.feedback_build(with_gcov=True),
                  "plain": subject.plain_build()}
        for name in PASSES:
            others = [other for other in PASSES if other != name]
            has_acted = annot.decisions[name]
            builds[name] = subject.feedback_build(others) if has_acted else annot
        return builds

    def row(self, subject):
        builds = self.builds(subject)
        race = Race(subject, builds, self.options.rounds)
        cost = builds["annot"].cost.cpu_seconds / builds["gcov"].cost.cpu_seconds
        return [race.speed_up("annot", "gcov").cell(
                    TARGET_WAITING if subject.name in WAIT_FOR_MEMORY else None),
                race.speed_up("both", "gcov").cell(LEAST),
                race.speed_up("annot", "plain").cell(1),
                *(race.speed_up("annot", name).cell() for name in PASSES),
                *_changes(builds["annot"]), Cell(f"{cost:.2f}x", None, cost)]

    def last_rows(self, rows):
        targets = [TARGET_ALONE, TARGET_TOGETHER, None, *[None] * len(PASSES)]
        cost = geometric_mean(cells[-1].value for cells in rows)
        return {"geo. mean": [*_means(rows, targets), Cell(""), Cell(""),
                              Cell(f"{cost:.2f}x")]}
