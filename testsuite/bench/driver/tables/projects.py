# SPDX-License-Identifier: GPL-3.0-or-later
import re
import shutil
import time
from pathlib import Path
from typing import NamedTuple

from process import run
from programs import CorpusProgram
from table import Cell, Table, yes_or_no

INSTALL = Path(__file__).parents[4] / ".ci/install-packages"
INPUT_BYTES = 300_000


class Project(NamedTuple):
    system: str
    tools: list[str]
    configure: str
    build: str
    train: str  # Prints what it makes of the file `input'.


PROJECTS = {
    "bzip2": Project(
        "Make", [], "true", "make -j2",
        "export LD_LIBRARY_PATH=.; ./bzip2 <input | ./bzip2 -d"),
    "libdivsufsort": Project(
        "CMake", ["cmake"], "cmake -B out", "cmake --build out -j2",
        "out/examples/bwt input -"),
    "fribidi": Project(
        "Meson", ["meson", "ninja-build"],
        "meson setup out -Ddocs=false -Dbuildtype=release", "ninja -C out",
        "out/bin/fribidi input"),
    "libyaml": Project(
        "autotools", ["autoconf", "automake", "libtool"],
        "./bootstrap && ./configure --disable-static", "make -j2",
        "sed 's/[^a-z]//g; s/^/- x/' input | tests/example-reformatter"),
}


def _source(package):
    return Path(run([CorpusProgram.SCRIPT, "source", package]).stdout.strip())


def _files(folder):
    return {path for path in folder.rglob("*")
            if path.is_file() and not path.is_symlink()}


class Projects(Table):
    """Whole projects: gen_annotate optimize on Debian source packages as they come,
    each already built.  The files that it compiled, its time and its changes; whether
    the output is the same; whether the only new file is the profile and no probes
    are left; and whether the everyday build then works."""

    name = "projects"
    only = list(PROJECTS)
    has_subjects = False
    timed = True
    columns = {"system": "", "files": "", "time": "", "changes": "",
               "same": "yes", "clean": "yes", "rebuilds": "yes"}

    def row(self, package):
        project = PROJECTS[package]
        build = self.options.build.resolve()
        folder = build / "bench/projects" / package
        run([INSTALL, *project.tools])
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(_source(package), folder, symlinks=True)
        text = b"".join(map(Path.read_bytes, sorted(_source("lua5.4").glob("src/*.c"))))
        (folder / "input").write_bytes(text[:INPUT_BYTES])

        def shell(command):
            return run(["env", "-C", folder, "bash", "-eo", "pipefail", "-c", command],
                       MAKEFLAGS="").stdout

        def output():
            return shell(f"({project.train}) | cksum")

        # CMake makes some files only in its second build.
        shell(f"{project.configure} && {project.build} && {project.build}")
        expected, before = output(), _files(folder)
        start = time.monotonic()
        done = run(["env", "-C", folder, build / "bin/gen_annotate", "optimize",
                    "--build", project.build, "--train", project.train], MAKEFLAGS="")
        seconds = time.monotonic() - start
        is_same = output() == expected
        after = _files(folder)
        is_clean = (after ^ before == {folder / "optimize.annot"} and not any(
            b"__annot_attach" in path.read_bytes() for path in after))

        shell(f"rm optimize.annot; find . -name '*.c' -exec touch {{}} +; {project.build}")
        files = re.findall(r"with the profile: (\d+) file", done.stderr)[-1]
        changes = sum(map(int, re.findall(r", in (\d+) place", done.stdout)))
        return [Cell(project.system), Cell(files), Cell(f"{seconds:.0f} s"),
                Cell(str(changes)), yes_or_no(is_same), yes_or_no(is_clean),
                yes_or_no(output() == expected)]
