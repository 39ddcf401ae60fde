# SPDX-License-Identifier: GPL-3.0-or-later
from statistics import median

from process import Cost, Stopwatch, run
from programs import THREADED
from table import Cell, Table

TARGET_TWO_THREADS = 1.3
# Peak memory varies a little from run to run even when nothing grows.
TARGET_GROWTH = 1.05
STEPS = {"train": 4_000_000, "ref": 40_000_000}
LONGER = 4
FEW_THREADS, MANY_THREADS = 10, 500
# Enough for one thread to touch every page that the program has.
SHORT_STEPS = 200_000


def _ratio(value, target=None):
    return Cell(f"{value:.2f}x", value < target if target else None)


class Threads(Table):
    """Threads: the wall time of two busy threads against one doing half the
    work, probed and plain.  Then the probed run's peak memory when it is 4
    times as long, and after 500 short threads against 10.  Medians of
    interleaved runs."""

    name = "threads"
    columns = {"two threads": f"< {TARGET_TWO_THREADS}x", "plain": "",
               "longer run": f"< {TARGET_GROWTH}x",
               "more threads": f"< {TARGET_GROWTH}x", "one thread": "",
               "peak": ""}
    only = list(THREADED)
    timed = True

    def row(self, subject):
        output = subject.folder / "timed.annot"
        plain = [subject.plain_build().folder / subject.name]
        probed = [subject.tool, "run", "-o", output, "--",
                  subject.probed_build().folder / subject.name]
        steps = STEPS[subject.workload]
        commands = [[*probed, 1, 1, steps], [*probed, 2, 2, steps],
                    [*plain, 1, 1, steps], [*plain, 2, 2, steps],
                    [*probed, 1, 1, LONGER * steps],
                    [*probed, 1, FEW_THREADS, SHORT_STEPS],
                    [*probed, 1, MANY_THREADS, SHORT_STEPS]]

        def cost(command):
            watch = Stopwatch(subject.folder)
            run([*watch.prefix, *command])
            return watch.read()

        rounds = [list(map(cost, commands)) for _ in range(self.options.rounds)]
        one, two, plain_one, plain_two, longer, few, many = (
            Cost(*map(median, zip(*costs))) for costs in zip(*rounds))
        return [_ratio(two.wall_seconds / one.wall_seconds, TARGET_TWO_THREADS),
                _ratio(plain_two.wall_seconds / plain_one.wall_seconds),
                _ratio(longer.peak_kib / one.peak_kib, TARGET_GROWTH),
                _ratio(many.peak_kib / few.peak_kib, TARGET_GROWTH),
                Cell(f"{one.wall_seconds:.2f} s"),
                Cell(f"{one.peak_kib / 1024:.1f} MiB")]
