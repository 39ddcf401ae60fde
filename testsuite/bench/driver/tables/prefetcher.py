# SPDX-License-Identifier: GPL-3.0-or-later
from sites import counts_in
from table import Cell, Table, percent

TARGET_SCAN_SHARE = 0.1
# The list's records are too far apart for hardware to fetch them in time.
TARGET_LIST_SHARE = 0.9
HOT_FUNCTIONS = {"scan_sequential": "scan", "scan_shuffled": "scan",
                 "listwalk": "add_interest"}


class Prefetcher(Table):
    """Prefetcher: misses in the hot loop on machine=generic, and the share of D1
    misses that miss L2 too.  A sequential scan of 256 MB must have under a
    tenth of the L2 misses of a shuffled one; listwalk's share must stay over
    90%."""

    name = "prefetcher"
    columns = {"reads": "", "D1 misses": "", "L2 misses": "", "L2 miss ratio": ""}
    only = list(HOT_FUNCTIONS)

    def __init__(self, options):
        super().__init__(options)
        self.l2_misses = {}

    def row(self, subject):
        report = subject.report(subject.profile("generic", "-Fmachine=generic")[0])
        counts = counts_in(report, HOT_FUNCTIONS[subject.name])
        self.l2_misses[subject.name] = counts["l2_misses"]
        share = counts["l2_misses"] / counts["d1_misses"]
        met = share > TARGET_LIST_SHARE if subject.name == "listwalk" else None
        return [*(Cell(f"{counts[event]:,}")
                  for event in ("reads", "d1_misses", "l2_misses")),
                percent(share, met)]

    def last_rows(self, rows):
        if not {"scan_sequential", "scan_shuffled"} <= self.l2_misses.keys():
            return {}
        share = self.l2_misses["scan_sequential"] / self.l2_misses["scan_shuffled"]
        return {"sequential / shuffled": [
            Cell(""), Cell(""), Cell(f"{share:.2g}", share < TARGET_SCAN_SHARE),
            Cell("")]}
