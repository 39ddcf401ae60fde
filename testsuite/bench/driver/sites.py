# SPDX-License-Identifier: GPL-3.0-or-later
"""Sums over the sites of `gen_annotate report --format=json'."""

from collections import Counter

# At a site of kind "call", these stand for the work of a library function.
MODELLED_EVENTS = {"reads", "writes", "d1_misses", "l2_misses", "ll_misses"}

PSEUDO_KINDS = {"frame", "spill", "pool", "other"}


def own_counts(report):
    """The totals of REPORT, less the modelled work of library calls."""
    counts = Counter(report["totals"])
    for site in report["sites"]:
        if site["kind"] == "call":
            counts.subtract({event: site.get(event, 0)
                             for event in MODELLED_EVENTS})
    return counts


def counts_in(report, function):
    """The sums over the statements of FUNCTION, wherever it was inlined."""
    counts = Counter()
    for site in report["sites"]:
        if site["function"] == function:
            counts.update({event: site.get(event, 0) for event in report["totals"]})
    return counts


def accesses_and_branches(site):
    """How many of them the program itself executed at SITE."""
    events = {"reads", "writes", "prefetches", "branches", "indirect_branches"}
    if site["kind"] == "call":
        events -= MODELLED_EVENTS
    return sum(site.get(event, 0) for event in events)
