# SPDX-License-Identifier: GPL-3.0-or-later
import re
from statistics import median

from process import run, wall_seconds
from table import Cell, Table

TARGET_SECONDS = 1

# It starts once the browser has, and asks for a height to force the layout.
STOPWATCH = b"""<head><script>
const start = performance.now();
addEventListener("load", () => {
  document.body.offsetHeight;
  document.body.textContent = "took " + Math.round(performance.now() - start);
})</script>"""


def _opening_seconds(page):
    timed = page.with_name("timed.html")
    timed.write_bytes(page.read_bytes().replace(b"<head>", STOPWATCH, 1))
    shown = run(["chromium", "--headless", "--no-sandbox", "--disable-gpu",
                 "--disable-background-networking",
                 "--host-resolver-rules=MAP * ~NOTFOUND",
                 f"--user-data-dir={page.parent / 'browser'}",
                 "--dump-dom", timed.as_uri()]).stdout
    return int(re.search(r"took (\d+)", shown)[1]) / 1000


class Reports(Table):
    """Reports: wall seconds for each view of a profile on machine=generic, and
    for a diff against one on machine=cachegrind.  Then the seconds that
    Chromium takes to parse the HTML and lay it out.  Times are medians."""

    name = "reports"
    REPORTS = {"text": [], "all": ["--top=0"], "data": ["--by=data"],
               "caller": ["--by=caller"],
               **{name: [f"--format={name}"]
                  for name in ("caches", "json", "callgrind", "folded", "html")}}
    columns = {**{name: f"{TARGET_SECONDS}"
                  for name in (*REPORTS, "source", "diff", "opens")},
               "HTML size": ""}
    only = ["compress", "sqlite"]
    timed = True

    def _cell(self, measure, what):
        seconds = median(measure(what) for _ in range(self.options.rounds))
        return Cell(f"{seconds:.2f}", seconds < TARGET_SECONDS)

    def row(self, subject):
        profile = subject.profile("generic", "-Fmachine=generic")[0]
        commands = {name: ["report", profile, *options]
                    for name, options in self.REPORTS.items()}
        commands["source"] = ["source", profile]
        commands["diff"] = ["diff", subject.profile()[0], profile]

        cells = [self._cell(wall_seconds, [subject.tool, *command, "-o",
                                            profile.with_name(f"report.{name}")])
                 for name, command in commands.items()]
        page = profile.with_name("report.html")
        return [*cells, self._cell(_opening_seconds, page),
                Cell(f"{page.stat().st_size / 1e6:.1f} MB")]
