# SPDX-License-Identifier: GPL-3.0-or-later
from pathlib import Path
from statistics import median

import annotations
from process import Stopwatch, cpu_seconds, run
from table import Cell, Table

LARGE_BYTES = 100_000_000
TARGET_MB_PER_SECOND = 200
TARGET_GROWTH = 13


class Files(Table):
    """Files: megabytes of input for each second of CPU time, to read a made-up
    file of 100 MB and to combine four, output included.  Then the time to add
    those against four of 10 MB, and the memory to add twelve against two.
    Times are medians."""

    name = "files"
    columns = {"read": f"{TARGET_MB_PER_SECOND}", "add": f"{TARGET_MB_PER_SECOND}",
               "average": f"{TARGET_MB_PER_SECOND}",
               "10x input": f"{TARGET_GROWTH}x", "memory": ""}
    only = list(annotations.STYLES)
    timed = True

    def __init__(self, options):
        super().__init__(options)
        self.folder = options.build.resolve() / "bench" / "files"
        self.tool = options.build.resolve() / "bin" / "gen_annotate"

    def _pair(self, style, size):
        self.folder.mkdir(parents=True, exist_ok=True)
        paths = [self.folder / f"{style}-{size}-{seed}.annot" for seed in (1, 2)]
        recipe_time = Path(annotations.__file__).stat().st_mtime
        for seed, path in enumerate(paths, 1):
            if not path.exists() or path.stat().st_mtime < recipe_time:
                annotations.write(self.folder / "new", style, size, seed)
                (self.folder / "new").rename(path)
        return paths

    def _seconds(self, command):
        return median(cpu_seconds(command) for _ in range(self.options.rounds))

    def _combine(self, how, paths):
        return [self.tool, "combine", how, *paths, "-o", "/dev/null"]

    def _peak_kib(self, command):
        stopwatch = Stopwatch(self.folder)
        run(stopwatch.prefix + command)
        return stopwatch.read().peak_kib

    def row(self, style):
        large, small = (self._pair(style, size)
                        for size in (LARGE_BYTES, LARGE_BYTES // 10))
        read = self._seconds([self.tool, "extract", "", "", "", large[0],
                              "-o", "/dev/null"])
        add, average = (self._seconds(self._combine(how, 2 * large))
                        for how in ("add", "average"))
        speeds = [LARGE_BYTES / 1e6 / each for each in (read, add / 4, average / 4)]
        growth = add / self._seconds(self._combine("add", 2 * small))
        memory = (self._peak_kib(self._combine("add", 6 * small))
                  / self._peak_kib(self._combine("add", small)))
        return [*(Cell(f"{speed:.0f}", speed >= TARGET_MB_PER_SECOND)
                  for speed in speeds),
                Cell(f"{growth:.1f}x", growth <= TARGET_GROWTH),
                Cell(f"{memory:.2f}x")]
