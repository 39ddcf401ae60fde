# SPDX-License-Identifier: GPL-3.0-or-later
from statistics import geometric_mean, median

import cachegrind
from process import Cost, run
from table import Cell, Table

TARGET_SPEED_UP = 6
LEAST_SPEED_UP = 4.5
TARGET_DEFAULT_SPEED_UP = 5
TARGET_BUILD = 1.6
TARGET_TEXT = 5


def _ratio(value, met=None):
    return Cell(f"{value:.2f}x", met, value)


def _median(runs):
    return Cost(*map(median, zip(*(each.cost for each in runs))))


def _text_bytes(subject, build):
    """Of the machine code, with all that probes add, but without their tables."""
    lines = run(["size", "-A", build.folder / subject.name]).stdout.splitlines()
    return sum(int(line.split()[1]) for line in lines
               if line.startswith((".text", "annot_stubs", "annot_start")))


class Speed(Table):
    """Speed: how much faster a probed run is than Cachegrind, writing a fresh
    file included, with machine=cachegrind and with the default, host; medians
    of interleaved runs.  The rest is for machine=cachegrind: its slowdown
    against the plain program, the probed build's CPU time and text size against
    the plain build's, and the run's peak memory against Cachegrind's."""

    name = "speed"
    columns = {"faster, wall": f"mean {TARGET_SPEED_UP}x, each {LEAST_SPEED_UP}x",
               "CPU": "",
               "host, wall": f"mean {TARGET_DEFAULT_SPEED_UP}x", "host, CPU": "",
               "slowdown": "", "build": f"mean {TARGET_BUILD}x",
               "text": f"mean {TARGET_TEXT}x", "memory": "each 1x",
               "plain": "", "probed": "", "host": "", "Cachegrind": ""}
    timed = True

    def builds(self, subject):
        return subject.plain_build(), subject.probed_build()

    def _round(self, subject, plain, probed):
        output = subject.folder / "timed.out"

        def timed(build, prefix):
            output.unlink(missing_ok=True)
            return subject.run(build, prefix)

        return (timed(plain, []),
                timed(probed, subject.probe_prefix(output)),
                timed(probed, subject.probe_prefix(output, "-Fmachine=host")),
                subject.cachegrind_run()[1] if self.options.reuse_cachegrind
                else timed(plain, cachegrind.prefix(output)))

    def row(self, subject):
        plain, probed = self.builds(subject)
        rounds = [self._round(subject, plain, probed)
                  for _ in range(self.options.rounds)]
        native, ours, host, theirs = costs = list(map(_median, zip(*rounds)))
        speed_up = theirs.wall_seconds / ours.wall_seconds
        return [_ratio(speed_up, speed_up >= LEAST_SPEED_UP),
                _ratio(theirs.cpu_seconds / ours.cpu_seconds),
                _ratio(theirs.wall_seconds / host.wall_seconds),
                _ratio(theirs.cpu_seconds / host.cpu_seconds),
                _ratio(ours.wall_seconds / native.wall_seconds),
                _ratio(probed.cost.cpu_seconds / plain.cost.cpu_seconds),
                _ratio(_text_bytes(subject, probed) / _text_bytes(subject, plain)),
                _ratio(ours.peak_kib / theirs.peak_kib, ours.peak_kib < theirs.peak_kib),
                *(Cell(f"{cost.wall_seconds:.2f} s") for cost in costs)]

    def last_rows(self, rows):
        means = [_ratio(geometric_mean(cell.value for cell in column))
                 if column[0].value else Cell("") for column in zip(*rows)]
        for column, target in (0, TARGET_SPEED_UP), (2, TARGET_DEFAULT_SPEED_UP):
            means[column] = means[column]._replace(met=means[column].value >= target)
        for column, target in (5, TARGET_BUILD), (6, TARGET_TEXT):
            means[column] = means[column]._replace(met=means[column].value <= target)
        return {"geo. mean": means}
