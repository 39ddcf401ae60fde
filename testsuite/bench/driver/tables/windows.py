# SPDX-License-Identifier: GPL-3.0-or-later
import shlex
from math import exp
from statistics import median

from process import Stopwatch, run
from programs import KERNELS, CorpusProgram
from race import Race, SpeedUp
from store import digest, kept
from table import Cell, Table
from tables.feedback import CONTROLS

TARGET_SLOWDOWN = 1.15
TARGET_FOUND = 9
TARGET_POINTS = 2
TARGET_GAIN_KEPT = 0.9

# How to make the command for `ref' run for ten seconds or more.
LONGER = {
    "bzip2": lambda words: words + words[-1:] * 29,
    "compress": lambda words: words + words[-1:] * 21,
    "containers": lambda words: [words[0], "28000000", "3"],
    "csparse": lambda words: [words[0], "135", "3"],
    "sqlite": lambda words: [*words[:-1], "400"],
}


def _identity(site):
    calls = [(call["function"], call["op"]) for call in site.get("inlined_at", [])]
    return site["function"], site["op"], *calls


def _ratios(site):
    """Of misses and of mispredictions, in points."""
    def points(part, *whole):
        return 100 * site.get(part, 0) / max(1, sum(site.get(e, 0) for e in whole))

    return points("d1_misses", "reads", "writes"), points("mispredicts", "branches")


class Windows(Table):
    """Windows: a sampling build on the default machine, in a run of ten seconds
    or more.  Its wall time against the plain program's, and the share of it that
    was counted.  Then how many of the exact run's ten costliest sites are among
    its own ten, and the worst errors in their ratios, in points."""

    name = "windows"
    columns = {"slowdown": f"{TARGET_SLOWDOWN}x", "plain": "", "counted": "",
               "found": f"{TARGET_FOUND}", "D1": f"{TARGET_POINTS}",
               "mispredicts": f"{TARGET_POINTS}", "outer levels measured": ""}
    only = list(LONGER)
    timed = True

    def _command(self, subject, build, output=None):
        """It throws away what the program prints."""
        words = LONGER[subject.name](shlex.split(run(
            [CorpusProgram.SCRIPT, "command", subject.name, build.folder, "ref"]).stdout))
        prefix = subject.probe_prefix(output, "-Fmachine=host") if output else []
        return ["sh", "-c", '"$@" >/dev/null', "-", *prefix, *words]

    def builds(self, subject):
        exact, probed = subject.folder / "long-exact/run.annot", subject.probed_build()
        kept(exact.parent, digest(probed.key, subject.runtime),
             lambda: run(self._command(subject, probed, exact)).stdout)
        return subject.plain_build(), subject.sampling_build(), exact

    def row(self, subject):
        plain, sampling, exact = self.builds(subject)
        output = subject.folder / "windows.annot"

        def seconds(*arguments):
            watch = Stopwatch(subject.folder)
            run([*watch.prefix, *self._command(subject, *arguments)])
            return watch.read().wall_seconds

        native, ours = map(median, zip(*[(seconds(plain), seconds(sampling, output))
                                         for _ in range(self.options.rounds)]))
        report, truth = subject.report(output), subject.report(exact)["sites"][:10]
        sites = {_identity(site): site for site in report["sites"]}
        found = sum(_identity(site) in list(sites)[:10] for site in truth)
        errors = [max(abs(_ratios(site)[i] - _ratios(sites.get(_identity(site), {}))[i])
                      for site in truth) for i in range(2)]
        levels = [level for level in ("l2", "ll") if f"{level}_misses" in report["totals"]]
        return [Cell(f"{ours / native:.2f}x", ours / native <= TARGET_SLOWDOWN),
                Cell(f"{native:.1f} s"), Cell(f"{report['profiled_share']:.2%}"),
                Cell(str(found), found >= TARGET_FOUND),
                *(Cell(f"{error:.1f}", error <= TARGET_POINTS) for error in errors),
                Cell(" ".join(levels) or "none")]


class WindowsFeedback(Table):
    """Feedback from windows: how much faster than with -fprofile-use a kernel runs
    with the exact profile of `train', and with that of a sampling build."""

    name = "windows-feedback"
    columns = {"exact": "", "sampling": "", "gain kept": f"mean {TARGET_GAIN_KEPT:.0%}"}
    only = [name for name in KERNELS if name not in CONTROLS]
    timed = True

    def builds(self, subject):
        profile = subject.training().profile_in_windows()
        return {"gcov": subject.gcov_build(), "exact": subject.feedback_build(),
                "sampling": subject.optimized_build("annot-windows", profile)}

    def row(self, subject):
        race = Race(subject, self.builds(subject), self.options.rounds)
        return [race.speed_up("exact", "gcov").cell(),
                race.speed_up("sampling", "gcov").cell(), Cell("")]

    def last_rows(self, rows):
        exact, sampling = (SpeedUp.over(cells[i].value for cells in rows) for i in range(2))
        share = (exp(sampling.mean) - 1) / (exp(exact.mean) - 1)
        return {"geo. mean": [exact.cell(), sampling.cell(),
                              Cell(f"{share:.0%}", share >= TARGET_GAIN_KEPT)]}
