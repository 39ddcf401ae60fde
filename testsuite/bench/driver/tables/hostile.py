# SPDX-License-Identifier: GPL-3.0-or-later
from process import run
from programs import BENCH, CORPUS, KERNELS
from store import digest, kept
from table import Cell, Table, yes_or_no

STRESS = BENCH.parent / "stress"
KINDS = ["misses", "mispredicts", "random"]


class Hostile(Table):
    """Hostile: whether a program gives its usual output when built with its true
    profile, and with false ones in which every access misses, every branch is
    mispredicted, or the counts are random.  A kernel's arrays end at a guard
    page.  Below are the changes that were made, of each kind."""

    name = "hostile"
    columns = {**{kind: "yes" for kind in ["true", *KINDS]}, "changes": ""}
    only = [*KERNELS, *CORPUS]

    def __init__(self, options):
        super().__init__(options)
        self.logs = []

    def _build(self, subject, kind):
        script, true = STRESS / "hostile-profile.sh", subject.training_profile()
        false = subject.folder / f"{kind}-profile" / "false.annot"
        kept(false.parent, digest(script, true),
             lambda: false.write_text(run([script, kind, true]).stdout))
        return subject.optimized_build(kind, false)

    def row(self, subject):
        builds = [subject.feedback_build(),
                  *(self._build(subject, kind) for kind in KINDS)]
        self.logs += [log for build in builds for log in build.folder.glob("decisions")]
        prefix = subject.preloading("guarded-heap") if subject.name in KERNELS else []
        expected = subject.plain_run().checksum
        return [*(yes_or_no(subject.run(build, prefix).checksum == expected)
                  for build in builds),
                Cell(str(sum(build.decisions.total() for build in builds)))]

    def show(self, rows):
        met = super().show(rows)
        print("\n" + run([STRESS / "count-changes.sh", *self.logs]).stdout)
        return met and bool(self.logs)
