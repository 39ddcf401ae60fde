# SPDX-License-Identifier: GPL-3.0-or-later
import programs
import sites
from table import Cell, Table

HEADINGS = {"instructions": "instrs", "reads": "reads", "writes": "writes",
            "branches": "branches", "mispredicts": "mispred",
            "indirect_branches": "indirect", "indirect_mispredicts": "ind.misp",
            "d1_misses": "D1", "i1_misses": "I1", "ll_misses": "LL"}

# A smaller count mostly reflects start-up and the libraries.
SIGNIFICANT_COUNT = 10_000

# D1 misses are judged where libraries take a smaller percentage of them.
LIBRARY_PERCENT = 3


def _error(ours, theirs, limit_percent):
    """Our count against Cachegrind's.  LIMIT_PERCENT may be None."""
    if max(ours, theirs) < SIGNIFICANT_COUNT:
        return Cell("few")
    if theirs == 0:
        return Cell(f"{ours}/0", False if limit_percent else None)
    percent = 100 * (ours - theirs) / theirs
    if limit_percent is None:
        return Cell(f"({percent:+.2f}%)")
    return Cell(f"{percent:+.2f}%", abs(percent) <= limit_percent)


def _library_percent(own, whole):
    return 100 * (1 - own["d1_misses"] / whole["d1_misses"])


class _Comparison(Table):
    limits: dict  # For each event, the percentage allowed, or None.
    fusing = True  # See cachegrind.prefix.

    @property
    def columns(self):
        targets = {HEADINGS[event]: f"{limit}%" if limit else ""
                   for event, limit in self.limits.items()}
        return {**targets, "libs' D1": ""}

    def counts(self, report, own, whole):
        """Ours and Cachegrind's."""
        return sites.own_counts(report), own

    def row(self, subject):
        own, whole = subject.cachegrind_counts(self.fusing)
        ours, theirs = self.counts(subject.report(), own, whole)
        library_percent = _library_percent(own, whole)
        limits = dict(self.limits)
        if library_percent >= LIBRARY_PERCENT:
            limits["d1_misses"] = None
        return [*(_error(ours[event], theirs[event], limit)
                  for event, limit in limits.items()),
                Cell(f"{library_percent:.1f}%")]


class Accuracy(_Comparison):
    """Accuracy: our error against Cachegrind, over the program's own functions.
    Figures in brackets have no target: D1 has one only where libraries take
    under 3% of its misses.  "few" is under 10,000 events on both sides."""

    name = "accuracy"
    limits = {"instructions": 3, "reads": 1, "writes": 1, "branches": 1,
              "mispredicts": 5, "indirect_branches": None,
              "indirect_mispredicts": 5, "d1_misses": 3}


class Unfused(Accuracy):
    """Unfused: the same, with Cachegrind told to count every branch.  Left
    alone, Valgrind makes one branch of two that have a common target."""

    name = "unfused"
    fusing = False


class Caches(_Comparison):
    """Caches: the same error, on programs that call no library in their hot
    part and whose code outgrows I1 or whose data outgrows the last level."""

    name = "caches"
    limits = {"instructions": 3, "d1_misses": 3, "i1_misses": 5, "ll_misses": 5}
    only = [*programs.BIG_CODE, "bsearch", "hash_open", "pagerank", "randacc"]


class WholeProcess(_Comparison):
    """Whole process: our totals, modelled calls included, against Cachegrind's,
    which include every library.  There is no target."""

    name = "process"
    limits = dict.fromkeys(HEADINGS)

    def counts(self, report, own, whole):
        return report["totals"], whole
