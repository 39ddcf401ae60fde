# SPDX-License-Identifier: GPL-3.0-or-later
"""The distribution of miss ratios over a program's loads and stores."""

from math import inf
from typing import NamedTuple

from sites import PSEUDO_KINDS
from subject import Subject
from table import Cell, Table, percent

CACHES = {"32K direct": [], "32K full": ["-Fdcache_assoc=0"],
          "512K direct": ["-Fdcache_size=512K"]}
BINS = {"< 0.01": (0, 0.01), "< 0.2": (0.01, 0.2), "< 0.5": (0.2, 0.5),
        "< 0.8": (0.5, 0.8), "<= 1": (0.8, inf)}


class Access(NamedTuple):
    executions: int
    misses: int


def _accesses(subject, cache="32K direct"):
    """The statements that read or wrote, apart from library calls."""
    file = subject.profile(f"thesis-{cache.replace(' ', '-')}",
                           "-Fmachine=thesis", *CACHES[cache])[0]
    every = (Access(site.get("reads", 0) + site.get("writes", 0),
                    site.get("d1_misses", 0))
             for site in subject.report(file)["sites"]
             if site["kind"] not in {"call", *PSEUDO_KINDS})
    return [access for access in every if access.executions]


def _between(accesses, low, high):
    return [access for access in accesses
            if low <= access.misses / access.executions < high]


def _executed_share(some, accesses):
    return percent(sum(access.executions for access in some)
                   / sum(access.executions for access in accesses))


def _miss_ratio(accesses):
    executions, misses = map(sum, zip(*accesses))
    return Cell(f"{misses / executions:.4f}")


class Ratios(Table):
    """Miss ratios on machine=thesis: the loads and stores that ran, the share of
    them with a ratio under 0.2 and under 0.1, the share of executions that
    those under 0.2 make, and the ratio over all.  Frames, spills and library
    calls are left out.  The thesis found over 85% under 0.2 in each of its
    programs."""

    name = "ratios"
    columns = {"accesses": "", "< 0.2": "", "< 0.1": "", "executions": "",
               "miss ratio": ""}

    def row(self, subject):
        accesses = _accesses(subject)
        low, lower = _between(accesses, 0, 0.2), _between(accesses, 0, 0.1)
        return [Cell(str(len(accesses))), percent(len(low) / len(accesses)),
                percent(len(lower) / len(accesses)),
                _executed_share(low, accesses), _miss_ratio(accesses)]


class ThreeCaches(Table):
    """compress under three caches, direct-mapped or fully associative: its loads
    and stores by miss ratio, each bin starting where the last one ends, with
    their share of the executions."""

    name = "three-caches"
    columns = {**dict.fromkeys(BINS, ""), "miss ratio": ""}
    only = list(CACHES)
    timed = True  # The rows share one build.

    def row(self, cache):
        accesses = _accesses(Subject.named("compress", self.options), cache)
        bins = (_between(accesses, *limits) for limits in BINS.values())
        return [*(Cell(f"{len(some)} ({_executed_share(some, accesses).text})")
                  for some in bins), _miss_ratio(accesses)]
