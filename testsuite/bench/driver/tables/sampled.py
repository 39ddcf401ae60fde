# SPDX-License-Identifier: GPL-3.0-or-later
from math import ceil
from statistics import geometric_mean, median

from process import run
from race import Race, SpeedUp
from table import Cell, Table

# What -fprofile-use turns on that needs no profile.
FEEDBACK_FLAGS = [f"-f{name}" for name in """
    unroll-loops peel-loops tracer inline-functions ipa-cp-clone ipa-bit-cp
    predictive-commoning split-loops unswitch-loops gcse-after-reload
    tree-loop-vectorize tree-slp-vectorize version-loops-for-strides
    vect-cost-model=dynamic tree-loop-distribute-patterns loop-interchange
    loop-unroll-and-jam tree-loop-distribution""".split()]

TARGET_OVER_GCOV = 0.99
LEAST_OVER_GCOV = 0.95
TARGET_SLOWDOWN = 1.03
LONG_RUN_SECONDS = 10


def _code_bytes(subject, build):
    lines = run(["size", "-A", build.folder / subject.name]).stdout.splitlines()
    return sum(int(line.split()[1]) for line in lines if line.startswith(".text"))


def _ratio(value):
    return Cell(f"{value:.2f}x", None, value)


def _seconds(*steps):
    value = sum(step.cost.wall_seconds for step in steps)
    return Cell(f"{value:.1f} s")


class Sampled(Table):
    """Sampled: how much faster a program runs when it is sampled on the chosen
    workload and rebuilt, than with -O2 and the flags of -fprofile-use but no
    profile, than with -fprofile-use trained on `train', and than with -O2; wall
    time with its 95% interval.  Then the script's share, as the speed-up over
    the same build without it, and that of the script alone over -O2; the calls
    that it inlined; the code against -O2's, sampled and with -fprofile-use; and
    the time to build, run and build again: sampled, and with -fprofile-use
    trained on `train' and on the workload."""

    name = "sampled"
    columns = {"over flags": "mean 1.01",
               "over gcov": f"mean {TARGET_OVER_GCOV}, each {LEAST_OVER_GCOV}",
               "over -O2": "", "script": "", "alone": "", "calls": "",
               "code": "", "gcov code": "", "cycle": "", "gcov, train": "",
               "gcov, same": ""}
    timed = True

    def builds(self, subject):
        """Those whose time is not reported."""
        return {"plain": subject.plain_build(),
                "flags": subject.flags_build("flags", *FEEDBACK_FLAGS)}

    def rivals(self, subject, annotations):
        def sampled(name, *flags):
            return subject.optimized_build(f"{subject.workload}-{name}",
                                           annotations, *flags)

        whole = sampled("sampled")
        has_inlined = whole.decisions["inline"]
        only = "-fplugin-arg-annot-optimize="
        return {**self.builds(subject), "sampled": whole, "gcov": subject.gcov_build(),
                "scriptless": sampled("scriptless", only + "counts,prefetch,branchless")
                              if has_inlined else whole,
                "script": sampled("script", only + "inline")}

    def cycles(self, subject, builds, sampling):
        counting = subject.flags_build("counting-timed", "-fprofile-generate")
        return [_seconds(subject.debug_build(), sampling, builds["sampled"]),
                *(_seconds(counting, each.run(counting), builds["gcov"])
                  for each in (subject.training(), subject))]

    def row(self, subject):
        annotations, sampling = subject.sampled_profile()
        builds = self.rivals(subject, annotations)
        race = Race(subject, builds, self.options.rounds)
        pairs = [("sampled", "flags"), ("sampled", "gcov"), ("sampled", "plain"),
                 ("sampled", "scriptless"), ("script", "plain")]
        plain_bytes = _code_bytes(subject, builds["plain"])
        targets = [None, LEAST_OVER_GCOV, None, None, None]
        return [*(race.speed_up(*pair).cell(target) for pair, target in zip(pairs, targets)),
                Cell(str(builds["sampled"].decisions["inline"])),
                *(_ratio(_code_bytes(subject, builds[name]) / plain_bytes)
                  for name in ("sampled", "gcov")),
                *self.cycles(subject, builds, sampling)]

    def last_rows(self, rows):
        columns = [[cell.value for cell in column] for column in zip(*rows)]
        targets = [1.01, TARGET_OVER_GCOV, None, None, None]
        return {"geo. mean": [
            *(SpeedUp.over(column).cell(target)
              for column, target in zip(columns, targets)),
            Cell(""), *(_ratio(geometric_mean(column)) for column in columns[6:8]),
            Cell(""), Cell(""), Cell("")]}


class Sampling(Table):
    """Sampling: the wall time of all of `gen_annotate sample' against that of
    the plain program, repeated to last ten seconds; medians of interleaved runs."""

    name = "sampling"
    columns = {"slowdown": f"{TARGET_SLOWDOWN}x", "plain": "", "sampled": ""}
    only = ["bzip2", "lua"]
    timed = True

    def row(self, subject):
        build = subject.debug_build()
        times = ceil(LONG_RUN_SECONDS / subject.run(build).cost.wall_seconds)
        repeat = ["bash", "-c",
                  'for ((i = 1; i < $0; i++)); do "$@" >/dev/null; done; "$@"', times]
        sample = subject.sample_prefix(subject.folder / "timed.annot")
        pairs = [[subject.run(build, [*prefix, *repeat]).cost.wall_seconds
                  for prefix in ([], sample)] for _ in range(self.options.rounds)]
        slowdown = median(sampled / plain for plain, sampled in pairs)
        return [Cell(f"{slowdown:.3f}x", slowdown < TARGET_SLOWDOWN),
                *(Cell(f"{median(column):.2f} s") for column in zip(*pairs))]
