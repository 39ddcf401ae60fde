# SPDX-License-Identifier: GPL-3.0-or-later
"""One program on one workload: its builds and its runs, each made on demand
and kept until something that went into it changes."""

import json
import os
import re
import shlex
import shutil
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import cachegrind
from process import Cost, Stopwatch, run
from programs import ALL, BENCH
from store import digest, kept


class Build(NamedTuple):
    folder: Path
    key: str
    cost: Cost

    @property
    def objects(self):
        return sorted(self.folder.glob("obj/*.o"))

    @property
    def messages(self):
        """The compiler's standard error."""
        return self.folder / "messages"

    @property
    def decisions(self):
        """How many changes each of annot's passes has made."""
        log = self.folder / "decisions"
        lines = log.read_text().splitlines() if log.exists() else []
        return Counter(line.split("\t")[0] for line in lines)


class Run(NamedTuple):
    checksum: str
    cost: Cost


class Subject:
    def __init__(self, program, workload, annot):
        """ANNOT is the folder that annot was built in."""
        self.program = program
        self.name = program.name
        self.workload = workload
        self.annot = annot
        self.tool = annot / "bin/gen_annotate"
        self.plugin = annot / os.environ.get("PLUGIN", "lib/annot.so")
        self.runtime = annot / "lib/libprof.so"
        self.folder = annot / "bench" / program.name
        self.folder.mkdir(parents=True, exist_ok=True)

    @classmethod
    def named(cls, name, options):
        """The program NAME, as the command line's OPTIONS ask for it."""
        return cls(ALL[name], options.input, options.build.resolve())

    def on(self, workload):
        return Subject(self.program, workload, self.annot)

    def training(self):
        return self.on("train")

    # Builds

    def _build(self, name, flags, moved=False, beside=()):
        """BESIDE are files to put where the objects will be."""
        folder = self.folder / name

        def make():
            self.program.prepare()
            (folder / "obj").mkdir()
            for file in beside:
                shutil.copy(file, folder / "obj")
            watch = Stopwatch(folder)
            messages = self.program.build(folder, flags, watch.prefix, moved)
            (folder / "messages").write_text(messages)
            return watch.read()

        paths = map(Path, re.findall(r"/[^\s,]+", " ".join(flags)))
        key = digest(run(["gcc", "--version"]).stdout, *flags,
                     *self.program.sources, *beside, *filter(Path.is_file, paths))
        return Build(folder, key, Cost(*kept(folder, key, make)))

    def flags(self, *arguments):
        return shlex.split(run([self.tool, "flags", *arguments]).stdout)

    def plain_build(self):
        return self._build("plain", ["-O2"])

    def flags_build(self, name, *flags):
        return self._build(name, ["-O2", *flags])

    def debug_build(self):
        return self.flags_build("debug", "-g")

    def probed_build(self):
        return self._build("probed", ["-O2", *self.flags("probe")])

    def sampling_build(self):
        return self._build("sampling", ["-O2", *self.flags("probe", "--sample")])

    def insert_build(self, level="-O2", moved=False):
        """A build that inserts the profile, lists it and changes nothing."""
        flags = [level, *self.flags("insert", self.profile()[0]),
                 "-fplugin-arg-annot-optimize=none", "-fplugin-arg-annot-dump=-"]
        name = f"{self.workload}-insert{level}{'-moved' if moved else ''}"
        return self._build(name, flags, moved)

    def gcov_counts(self):
        """The .gcda files of a run on `train'."""
        build = self._build("counting", ["-O2", "-fprofile-generate",
                                         "-fprofile-update=prefer-atomic"])
        if not any(build.folder.glob("obj/*.gcda")):
            self.training().run(build)
        return sorted(build.folder.glob("obj/*.gcda"))

    def gcov_build(self, name="gcov", *flags):
        return self._build(name, ["-O2", "-fprofile-use", *flags],
                           beside=self.gcov_counts())

    def optimized_build(self, name, annotations, *flags, with_gcov=False):
        """A build at -O2 that inserts the file ANNOTATIONS, with further FLAGS."""
        return self._build(
            name, ["-O2", *self.flags("insert", annotations), *flags,
                   "-fplugin-arg-annot-decisions=decisions",
                   *(["-fprofile-use"] if with_gcov else [])],
            beside=self.gcov_counts() if with_gcov else ())

    def training_profile(self):
        """The annotation file of a run on `train', on the default machine."""
        return self.training().profile("host", "-Fmachine=host")[0]

    def feedback_build(self, passes=(), with_gcov=False):
        """A build with the training profile and the PASSES, by default all."""
        flags = [f"-fplugin-arg-annot-optimize={','.join(passes)}"] if passes else []
        return self.optimized_build(
            "-".join(["both" if with_gcov else "annot", *passes]),
            self.training_profile(), *flags, with_gcov=with_gcov)

    # Runs

    def run(self, build, prefix=(), serial=False):
        """Run BUILD afresh, after the words in PREFIX."""
        watch = Stopwatch(build.folder)
        checksum = self.program.run(build.folder, self.workload,
                                    [*watch.prefix, *prefix], serial)
        return Run(checksum, watch.read())

    def finely_timed_run(self, folder):
        """The checksum and the wall time, to a millisecond, of the build in
        FOLDER."""
        log = folder / "time.log"
        timer = ["bash", "-c", 'TIMEFORMAT=%3R; { time "$@" 2>&3; } 3>&2 2>"$0"', log]
        return self.program.run(folder, self.workload, timer), float(log.read_text())

    def _kept_run(self, folder, build, prefix=(), serial=False, uses=()):
        key = digest(build.key, *map(str, prefix), *uses)
        checksum, cost = kept(folder, key,
                              lambda: self.run(build, prefix, serial))
        return Run(checksum, Cost(*cost))

    def _run_folder(self, name):
        return self.folder / f"{self.workload}-{name}"

    def probe_prefix(self, output, *options):
        """The machine is Cachegrind's, unless OPTIONS name another."""
        return [self.tool, "run", "-o", output, "-Fmachine=cachegrind",
                *options, "--"]

    def plain_run(self):
        return self._kept_run(self._run_folder("plain"), self.plain_build())

    def cachegrind_run(self, fusing=True):
        """Cachegrind's output file for the plain build, and the run."""
        folder = self._run_folder("cachegrind" if fusing else "unfused")
        output = folder / "cachegrind.out"
        return output, self._kept_run(folder, self.plain_build(),
                                      cachegrind.prefix(output, fusing))

    def _probed_run(self, name, options=(), prefix=(), serial=False, build=None):
        output = self._run_folder(name) / "run.annot"
        prefix = [*prefix, *self.probe_prefix(output, *options)]
        return output, self._kept_run(output.parent, build or self.probed_build(),
                                      prefix, serial, uses=[self.runtime, self.tool])

    def profile(self, name="profile", *options):
        """The annotation file of the probed build, and the run.  It is kept as
        NAME, which goes with the OPTIONS for `gen_annotate run'."""
        return self._probed_run(name, options)

    def profile_in_windows(self):
        """The annotation file of the sampling build, on the default machine."""
        return self._probed_run("windows", ["-Fmachine=host"],
                                build=self.sampling_build())[0]

    def preloading(self, name):
        """The prefix for a run with the library that is made of NAME.c."""
        source = BENCH / f"{name}.c"
        library = self.folder / name / f"{name}.so"
        kept(library.parent, digest(source), lambda: run(
            ["gcc", "-shared", "-fPIC", source, "-o", library]).stdout)
        return ["env", f"LD_PRELOAD={library}"]

    def sample_prefix(self, output):
        return [self.tool, "sample", "-o", output, "--"]

    def sampled_profile(self, name="samples"):
        """The annotation file of the -g build under perf, kept as NAME, and the run."""
        output = self._run_folder(name) / "run.annot"
        return output, self._kept_run(output.parent, self.debug_build(),
                                      self.sample_prefix(output), uses=[self.tool])

    def summed_samples(self, times):
        """The annotation file of so many runs under perf."""
        parts = [self.sampled_profile(f"samples-{i}")[0] for i in range(times)]
        output = self._run_folder("summed-samples") / "run.annot"
        kept(output.parent, digest(*parts), lambda: run(
            [self.tool, "combine", "add", *parts, "-o", output]).stdout)
        return output

    def repeatable_profile(self, name, *options):
        """The annotation file of a run with one thread and no passing time."""
        prefix = self.preloading("frozen-clock")
        return self._probed_run(name, options, prefix, serial=True)[0]

    # Counts

    def report(self, annotations=None):
        """The JSON report on ANNOTATIONS, by default those of profile()."""
        file = annotations or self.profile()[0]
        return json.loads(
            run([self.tool, "report", file, "--format=json"]).stdout)

    def cachegrind_counts(self, fusing) -> tuple[Counter, Counter]:
        """Its counts for the program's own functions, and for the process."""
        symbols = run(["nm", "--defined-only", "--just-symbols",
                       *self.plain_build().objects]).stdout.split()
        return cachegrind.read(self.cachegrind_run(fusing)[0], set(symbols))
