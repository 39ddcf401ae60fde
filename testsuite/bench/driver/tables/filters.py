# SPDX-License-Identifier: GPL-3.0-or-later
import json
from collections import Counter

from table import Cell, Table


def _sites(subject, name, *options):
    report = subject.report(subject.repeatable_profile(name, *options))
    return Counter(json.dumps(site) for site in report["sites"])


def _differing(one, other):
    return max(sum((one - other).values()), sum((other - one).values()))


def _compare(subject, machine):
    def sites(name, *options):
        return _sites(subject, f"{machine}-{name}", f"-Fmachine={machine}", *options)

    # The names are of one length, so that the stack starts in one place.
    fast = sites("filter-1st")
    differing = _differing(fast, sites("filter-off", "-Ffilter=no"))
    noise = _differing(fast, sites("filter-2nd")) if differing else ""
    return [Cell(str(sum(fast.values())), bool(fast)),
            Cell(str(differing), differing == 0), Cell(str(noise))]


class Filters(Table):
    """Filters: sites whose counts differ between the fast path and filter=no,
    with one thread and a frozen clock, on machine=cachegrind and on the default,
    host.  Where some do, a second fast run shows whether the program itself
    varies."""

    name = "filters"
    columns = {"sites": "", "differ": "0", "between fast runs": "",
               "host: sites": "", "host: differ": "0", "host: between": ""}

    def row(self, subject):
        return [*_compare(subject, "cachegrind"), *_compare(subject, "host")]
