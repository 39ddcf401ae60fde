# SPDX-License-Identifier: GPL-3.0-or-later
import shutil
from statistics import median

import cachegrind
from process import wall_seconds
from table import Cell, Table

TARGET_EMPTY_MILLISECONDS = 5
SHORT_RUNS_PER_ROUND = 5

# Arguments with which a program does next to nothing.
BRIEF = {"empty": [], "lua": ["-v"], "sqlite": ["--memdb", "--size", "1"]}


def _milliseconds(seconds, met=None):
    return Cell(f"{1000 * seconds:.1f}", met)


class Startup(Table):
    """Start-up: wall milliseconds for a run that does next to nothing: plain,
    probed with a fresh file, probed and adding to the last one, and under
    Cachegrind.  Times are medians of interleaved runs."""

    name = "startup"
    columns = {"plain": "", "probed": f"empty {TARGET_EMPTY_MILLISECONDS}",
               "adding": "", "Cachegrind": ""}
    only = list(BRIEF)
    timed = True

    def builds(self, subject):
        return subject.plain_build(), subject.probed_build()

    def row(self, subject):
        plain, probed = ([build.folder / subject.name, *BRIEF[subject.name]]
                         for build in self.builds(subject))
        output = subject.folder / "brief.annot"

        def lap():
            output.unlink(missing_ok=True)
            return (wall_seconds(plain),
                    *(wall_seconds(probed, ANNOT_FILE=output) for _ in range(2)),
                    wall_seconds([*cachegrind.prefix(subject.folder / "brief.out"),
                                  *plain]))

        native, fresh, *rest = map(median, zip(*(
            lap() for _ in range(SHORT_RUNS_PER_ROUND * self.options.rounds))))
        met = 1000 * fresh <= TARGET_EMPTY_MILLISECONDS
        return [_milliseconds(native),
                _milliseconds(fresh, met if subject.name == "empty" else None),
                *map(_milliseconds, rest)]


class Compiling(Table):
    """Compiling: the CPU time of a build in each mode, against the plain one's.
    The last three read the profile of `train': one only attaches it, one writes
    it out again, and one optimises."""

    name = "compiling"
    columns = dict.fromkeys(["plain", "probe", "sample", "trees", "attach",
                             "extract", "optimise"], "")
    only = ["compress", "minisat", "lua"]
    timed = True

    def builds(self, subject):
        return subject.training_profile()

    def row(self, subject):
        insert = subject.flags("insert", self.builds(subject))
        attach = [*insert, "-fplugin-arg-annot-optimize=none"]
        extract = ["-fplugin-arg-annot-mode=extract",
                   "-fplugin-arg-annot-output=extracted.annot"]
        modes = [[], subject.flags("probe"), subject.flags("probe", "--sample"),
                 subject.flags("probe", "--trees"), attach, attach + extract, insert]

        def seconds(flags):
            shutil.rmtree(subject.folder / "timed", ignore_errors=True)
            return subject.flags_build("timed", *flags).cost.cpu_seconds

        plain, *others = map(median, zip(*(map(seconds, modes)
                                           for _ in range(self.options.rounds))))
        return [Cell(f"{plain:.1f} s"),
                *(Cell(f"{each / plain:.2f}x") for each in others)]


class Commands(Table):
    """Commands: wall milliseconds for the subcommands of gen_annotate that the
    table `reports' leaves out, on the profile of `train' and on a recording of
    it with call stacks.  Times are medians."""

    name = "commands"
    columns = dict.fromkeys(["combine", "extract", "index", "coverage", "phases",
                             "inline-script", "import-perf"], "")
    only = ["compress", "minisat", "sqlite"]
    timed = True

    def builds(self, subject):
        return subject.training_profile(), subject.debug_build()

    def row(self, subject):
        profile, debug = self.builds(subject)
        profile = shutil.copy(profile, subject.folder / "timed.annot")
        recording = subject.folder / "perf.data"
        subject.training().run(debug, ["perf", "record", "-e", "cpu-clock", "-F", "999",
                                       "--call-graph", "dwarf,4096", "-o", recording])
        output = ["-o", subject.folder / "timed.out"]
        arguments = {"combine": ["add", profile, profile, *output],
                     "extract": ["", "", "d1_misses", profile, *output],
                     "coverage": [profile, profile],
                     "import-perf": [recording, *output]}
        return [_milliseconds(median(
                    wall_seconds([subject.tool, name, *arguments.get(name, [profile])])
                    for _ in range(self.options.rounds)))
                for name in self.columns]
