# SPDX-License-Identifier: GPL-3.0-or-later
"""A table with a row for each program, targets and verdicts."""

from typing import NamedTuple, Optional


class Cell(NamedTuple):
    text: str
    met: Optional[bool] = None  # None where no target applies.
    value: Optional[float] = None  # For the table's last row.

    def __str__(self):
        return self.text + ("!" if self.met is False else " ")


def yes_or_no(met):
    return Cell("yes" if met else "no", met)


def percent(share, met=None):
    return Cell(f"{share:.1%}", met)


class Table:
    """Subclasses set these, and define row(subject), which returns cells.
    A row that is not a program's gets its name instead of a subject.
    The docstring is printed as the title and the legend."""

    name: str
    columns: dict[str, str]  # The target under each heading.
    only: Optional[list[str]] = None  # Its programs, if it has its own.
    has_subjects = True  # Whether a row that has a program's name is that program.
    timed = False  # Whether its rows need the machine to themselves.

    def __init__(self, options):
        self.options = options

    def builds(self, subject):
        """Make what a timed row will need, which several rows can do at once."""

    def last_rows(self, rows):
        """Rows, by label, that sum up the list ROWS."""
        return {}

    def show(self, rows):
        """Print ROWS, which maps programs to their cells, or to None after an
        error.  Return whether every target was met."""
        complete = [cells for cells in rows.values() if cells]
        rows = {**rows, **(self.last_rows(complete) if complete else {})}
        lines = [["", *(f"{heading} " for heading in self.columns), ""]]
        if any(self.columns.values()):
            lines.append(["target", *(f"{target} " for target
                                      in self.columns.values()), ""])
        for label, cells in rows.items():
            texts = map(str, cells or [Cell("-")] * len(self.columns))
            lines.append([label, *texts, _verdict(cells)])

        print("\n" + "\n".join(map(str.strip, self.__doc__.splitlines())) + "\n")
        widths = [max(map(len, column)) for column in zip(*lines)]
        for label, *texts, verdict in lines:
            print(" ".join([label.ljust(widths[0] + 1),
                            *map(str.rjust, texts, widths[1:]),
                            verdict]).rstrip(), flush=True)
        return all(_verdict(cells) in ("ok", "") for cells in rows.values())


def _verdict(cells):
    if cells is None:
        return "ERROR"
    judged = [cell.met for cell in cells if cell.met is not None]
    if not judged:
        return ""
    return "ok" if all(judged) else "MISSED"
