# SPDX-License-Identifier: GPL-3.0-or-later
import re
from statistics import geometric_mean

from programs import KERNELS
from race import Race, SpeedUp
from table import Cell, Table
from tables.sampled import LEAST_OVER_GCOV, TARGET_OVER_GCOV

PASSES = ["counts", "inline", "prefetch", "branchless"]
CONTROLS = ["bsearch_ordered", "filter_sorted", "histogram_small"]
WAIT_FOR_MEMORY = ["containers", "csparse"]

# The geometric means that annot alone should reach, in each set.
TARGET_KERNELS = {"tuning": 1.8, "check": 1.5}
TARGET_ALONE = {"tuning": 1.02, "check": 1.05, "large": 1.03}
TARGET_WAITING = 1.15
TARGET_SMALLER = 0.9
TARGET_TOGETHER = 1.05
LEAST = 0.97


def _means(rows, targets):
    """The last row for the columns of speed-ups, whose TARGETS are given."""
    return [SpeedUp.over(cell.value for cell in column).cell(target)
            for column, target in zip(zip(*rows), targets)]


def _changes(build):
    return [Cell(str(build.decisions[name])) for name in PASSES[2:]]


def _rivals(subject):
    return {"gcov": subject.gcov_build(), "annot": subject.feedback_build()}


def _all_rivals(subject):
    return {**_rivals(subject), "both": subject.feedback_build(with_gcov=True),
            "plain": subject.plain_build()}


class Kernels(Table):
    """Kernels: how much faster than with -fprofile-use they run with annot's
    feedback alone and with both, trained on `train'; wall time with its 95%
    interval.  Then the changes that annot alone made.  The mean leaves out the
    controls, which cannot gain."""

    name = "kernels"
    only = list(KERNELS)
    timed = True

    def __init__(self, options):
        super().__init__(options)
        self.target = TARGET_KERNELS.get(options.set, 1)
        self.columns = {"annot": f"mean {self.target}, each {LEAST}", "both": f"each {LEAST}",
                        "plain -O2": "", "prefetch": "", "branchless": ""}
        self.gainers = []

    def builds(self, subject):
        return _all_rivals(subject)

    def row(self, subject):
        builds = self.builds(subject)
        race = Race(subject, builds, self.options.rounds)
        cells = [race.speed_up("annot", "gcov").cell(LEAST),
                 race.speed_up("both", "gcov").cell(LEAST),
                 race.speed_up("plain", "gcov").cell(), *_changes(builds["annot"])]
        if subject.name not in CONTROLS:
            self.gainers.append(cells)
        return cells

    def last_rows(self, rows):
        return {"geo. mean": [*_means(self.gainers, [self.target, None, None]),
                              Cell(""), Cell("")]} if self.gainers else {}


class Smaller(Table):
    """Smaller: how much faster than with -fprofile-use a kernel runs on `small',
    whose table fits the cache, when it is trained on `train', whose table does not;
    wall time with its 95% interval.  Then the changes that annot made."""

    name = "smaller"
    columns = {"annot": f"each {TARGET_SMALLER}", "prefetch": "", "branchless": ""}
    only = [name for name, kernel in KERNELS.items()
            if re.search(r"\bis_small\b", kernel.sources[0].read_text())]
    timed = True

    def builds(self, subject):
        return _rivals(subject)

    def row(self, subject):
        builds = self.builds(subject)
        race = Race(subject.on("small"), builds, self.options.rounds)
        return [race.speed_up("annot", "gcov").cell(TARGET_SMALLER),
                *_changes(builds["annot"])]


class Gain(Table):
    """Gain: how much faster than with -fprofile-use a program runs with annot's
    feedback alone, from probes and from perf's samples; all trained on `train',
    which is sampled ten times over; wall time with its 95% interval."""

    name = "gain"
    timed = True

    def __init__(self, options):
        super().__init__(options)
        self.target = TARGET_ALONE[options.set]
        self.columns = {"probes": f"mean {self.target}, each {LEAST}",
                        "samples": f"mean {TARGET_OVER_GCOV}, each {LEAST_OVER_GCOV}"}

    def builds(self, subject):
        samples = subject.training().summed_samples(10)
        return {**_rivals(subject),
                "sampled": subject.optimized_build("train-sampled", samples)}

    def row(self, subject):
        race = Race(subject, self.builds(subject), self.options.rounds)
        return [race.speed_up("annot", "gcov").cell(LEAST),
                race.speed_up("sampled", "gcov").cell(LEAST_OVER_GCOV)]

    def last_rows(self, rows):
        return {"geo. mean": _means(rows, [self.target, TARGET_OVER_GCOV])}


class Feedback(Table):
    """Feedback: how much faster than with -fprofile-use a program runs with
    annot's feedback alone and with both, and annot alone than plain -O2; trained
    on `train'; wall time with its 95% interval.  Then each pass's share, as the
    speed-up of annot alone over the same without that pass; the changes made;
    and the build's CPU time against that with -fprofile-use."""

    name = "feedback"
    timed = True

    def __init__(self, options):
        super().__init__(options)
        self.target = TARGET_ALONE[options.set]
        self.columns = {"annot": f"mean {self.target}, each {LEAST}",
                        "both": f"mean {TARGET_TOGETHER}, each {LEAST}",
                        "over -O2": "each 1", **{name: "" for name in PASSES},
                        "prefetches": "", "branch-free": "", "build": ""}

    def builds(self, subject):
        builds = _all_rivals(subject)
        annot = builds["annot"]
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
                    TARGET_WAITING if subject.name in WAIT_FOR_MEMORY else LEAST),
                race.speed_up("both", "gcov").cell(LEAST),
                race.speed_up("annot", "plain").cell(1),
                *(race.speed_up("annot", name).cell() for name in PASSES),
                *_changes(builds["annot"]), Cell(f"{cost:.2f}x", None, cost)]

    def last_rows(self, rows):
        targets = [self.target, TARGET_TOGETHER, None, *[None] * len(PASSES)]
        cost = geometric_mean(cells[-1].value for cells in rows)
        return {"geo. mean": [*_means(rows, targets), Cell(""), Cell(""),
                              Cell(f"{cost:.2f}x")]}
