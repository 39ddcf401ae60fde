# SPDX-License-Identifier: GPL-3.0-or-later
import json
from collections import Counter

from table import Cell, Table


def _sites(subject, name, *options):
    report = subject.report(subject.repeatable_profile(name, *options))
    return Counter(json.dumps(site) for site in report["sites"])


def _differing(one, other):
    return max(sum((one - other).values()), sum((other - one).values()))


class Filters(Table):
    """Filters: sites whose counts differ between the fast path and filter=no,
    with one thread and a frozen clock.  Where some do, a second fast run shows
    whether the program itself varies."""

    name = "filters"
    columns = {"sites": "", "differ": "0", "between fast runs": ""}

    def row(self, subject):
        # The names are of one length, so that the stack starts in one place.
        fast = _sites(subject, "filter-1st")
        differing = _differing(fast, _sites(subject, "filter-off", "-Ffilter=no"))
        noise = _differing(fast, _sites(subject, "filter-2nd")) if differing else ""
        return [Cell(str(sum(fast.values())), bool(fast)),
                Cell(str(differing), differing == 0), Cell(str(noise))]
