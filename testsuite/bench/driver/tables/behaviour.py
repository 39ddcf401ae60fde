# SPDX-License-Identifier: GPL-3.0-or-later
from table import Table, yes_or_no


def _contents(build):
    return [path.read_bytes() for path in build.objects]


class Behaviour(Table):
    """Behaviour: the probed program's output, and the object files under
    mode=insert with optimize=none, against the plain build's."""

    name = "behaviour"
    columns = {"same output": "yes", "same objects": "yes"}

    def row(self, subject):
        _, probed = subject.profile()
        return [yes_or_no(probed.checksum == subject.plain_run().checksum),
                yes_or_no(_contents(subject.insert_build())
                          == _contents(subject.plain_build()))]
