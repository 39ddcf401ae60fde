import statistics

from process import cpu_seconds, run
from programs import CorpusProgram
from table import Cell, Table

FILE_BYTES = 100_000_000
TARGET_MS = 50
RUNS_PER_ROUND = 7


def _write_padded(path, profile):
    """Write PROFILE to PATH, and then copies of it in which every function has
    another name, up to FILE_BYTES."""
    text = profile.read_text()
    functions = text[text.index("end .profile"):].partition("\n")[2]
    with path.open("w") as file:
        file.write(text)
        while (copy := file.tell()) < FILE_BYTES:
            file.write(functions.replace("\nbegin ", f"\nbegin x{copy}_")
                       .replace("\nend ", f"\nend x{copy}_"))


class Seek(Table):
    """Seeking: CPU time to compile Lua's lzio.c, and what mode=insert adds to it
    when Lua's profile is padded with renamed copies of itself to 100 MB, with
    and without an index.  Medians of interleaved runs."""

    name = "seek"
    only = ["lua"]
    timed = True
    columns = {"file": "", "plain": "", "indexed": f"+{TARGET_MS} ms",
               "no index": ""}

    def row(self, subject):
        folder = subject.folder / "seek"
        folder.mkdir(exist_ok=True)
        indexed, bare = folder / "indexed.annot", folder / "bare.annot"
        for file in (indexed, bare):
            _write_padded(file, subject.profile()[0])
        run([subject.tool, "index", indexed])

        tree = run([CorpusProgram.SCRIPT, "source", "lua5.4"]).stdout.strip()
        (folder / "lua5.4-deb-multiarch.h").touch()
        plain = ["gcc", "-O2", "-c", f"-I{folder}", f"{tree}/src/lzio.c",
                 "-o", folder / "lzio.o"]
        commands = [plain] + [
            [*plain, f"-fplugin={subject.plugin}",
             "-fplugin-arg-annot-mode=insert", "-fplugin-arg-annot-optimize=none",
             f"-fplugin-arg-annot-file={file}"] for file in (indexed, bare)]
        times = [[1000 * cpu_seconds(command) for command in commands]
                 for _ in range(RUNS_PER_ROUND * self.options.rounds)]
        base, with_index, without = map(statistics.median, zip(*times))

        size = indexed.stat().st_size
        for file in folder.glob("*.annot*"):
            file.unlink()
        return [Cell(f"{size / 1e6:.0f} MB"), Cell(f"{base:.0f} ms"),
                Cell(f"{with_index - base:+.0f} ms", with_index - base < TARGET_MS),
                Cell(f"{without - base:+.0f} ms")]
