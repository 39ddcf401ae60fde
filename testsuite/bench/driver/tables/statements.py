# SPDX-License-Identifier: GPL-3.0-or-later
import sites
from process import run
from table import Cell, Table

TARGET_PERCENT = 95


def _demangled(names, folder):
    """A dictionary of NAMES as reports spell them."""
    listing = folder / "names"
    listing.write_text("\n".join(names))
    spellings = run(["c++filt", "--no-verbose", f"@{listing}"]).stdout
    return dict(zip(names, spellings.splitlines()))


def _annotated(build):
    """The statements that have attributes in BUILD's dump, each as its
    function, op, line and column."""
    rows = [line.split("\t") for line in build.messages.read_text().splitlines()
            if line.startswith("statement\t")]
    functions = _demangled(sorted({row[1] for row in rows}), build.folder)
    return {(functions[name], int(op), *_line_and_column(position))
            for _, name, op, position, attributes, _ in rows
            if attributes != "-"}


def _line_and_column(position):
    return (0, 0) if position == "-" else map(int, position.split(":")[-2:])


def _executed(report):
    """The statements of REPORT, in the same form."""
    return {(site["function"], site["op"], site.get("line", 0),
             site.get("column", 0))
            for site in report["sites"] if site["kind"] not in sites.PSEUDO_KINDS}


def _placed_percent(report):
    def total(left_out):
        return sum(sites.accesses_and_branches(site) for site in report["sites"]
                   if site["kind"] not in left_out)

    return 100 * total(sites.PSEUDO_KINDS) / total({"frame", "spill"})


class Statements(Table):
    """Statements: the share of executed accesses and branches, frames and spills
    apart, that land on a real statement.  Then the number of statements that
    ran, and how many of them mode=insert does not find again: in the same
    build, from a copy of the sources in another directory, and there at -O3."""

    name = "statements"
    columns = {"placed": f"{TARGET_PERCENT}%", "statements": "", "lost": "0",
               "moved": "0", "moved, -O3": "0"}

    def row(self, subject):
        report = subject.report()
        percent = _placed_percent(report)
        executed = _executed(report)
        cells = [Cell(f"{percent:.2f}%", percent >= TARGET_PERCENT),
                 Cell(str(len(executed)))]
        for build in (subject.insert_build(), subject.insert_build(moved=True),
                      subject.insert_build("-O3", moved=True)):
            lost = sorted(executed - _annotated(build))
            (build.folder / "lost").write_text(
                "".join(f"{statement}\n" for statement in lost))
            cells.append(Cell(str(len(lost)), not lost))
        return cells
