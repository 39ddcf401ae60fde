# SPDX-License-Identifier: GPL-3.0-or-later
import re

from process import run
from table import Cell, Table

KINDS = ["paths", "miss-paths"]


class Coverage(Table):
    """Coverage: how much of the chosen workload's paths of four taken branches
    lies in those that make up 50, 80 and 90% of `train'; then the same for the
    paths that lead to misses of D1.  A ">" marks a lower bound."""

    name = "coverage"
    columns = {f"{kind} {mark}%": "" for kind in KINDS for mark in (50, 80, 90)}

    def row(self, subject):
        files = [each.profile("paths", "-Fpaths=yes")[0]
                 for each in (subject.training(), subject)]
        report = run([subject.tool, "coverage", *files]).stdout
        lines = [re.search(rf"^  {kind} (.*)", report, re.M)[1] for kind in KINDS]
        return [Cell(figure.replace(" ", ""))
                for line in lines for figure in re.findall(r">? ?[\d.]+%", line)]
