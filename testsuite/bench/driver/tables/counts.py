# SPDX-License-Identifier: GPL-3.0-or-later
import re
from collections import defaultdict
from difflib import SequenceMatcher
from typing import NamedTuple, Optional

from process import run
from table import Cell, Table, percent

TARGET = 0.95
TOLERANCE = 0.1

# The first of GCC's own passes to follow both ways of reading a profile.
DUMP = "free-fnsummary1"
DUMP_FLAGS = [f"-fdump-ipa-{DUMP}-lineno-blocks-details", "-fno-partial-inlining",
              "-fno-vpt"]

LABEL = re.compile(r";; +basic block \d+, loop depth \d+(?:, count (\d+) \((.*?)\))?")
POSITION = re.compile(r":(\d+:\d+)\]")
SYMBOL = re.compile(r" F (\.text(?:\.hot|\.unlikely)?)\S*\s+\w+ (.*)")


class Block(NamedTuple):
    positions: list
    count: Optional[int]  # None if it is a guess.

    @property
    def key(self):
        return tuple(self.positions[:1])


def _real_count(count, quality):
    if count is None or quality == "estimated locally":
        return None
    return 0 if "globally 0" in quality else int(count)


def read_dump(path):
    """The blocks in one of GCC's dumps, by the heading of their function."""
    functions = defaultdict(list)
    blocks, previous = [], None
    for line in path.read_text(errors="replace").splitlines():
        if line == "{":
            blocks = functions[re.sub(r"D\.\d+", "", previous)]
        elif label := LABEL.match(line):
            blocks.append(Block([], _real_count(*label.groups())))
        elif blocks and not line.startswith(";;"):
            blocks[-1].positions.extend(POSITION.findall(line)[:1])
        previous = line
    return functions


def paired_blocks(exact, inferred):
    """Each block of the build EXACT, with its count in INFERRED or None."""
    for dump in sorted(exact.glob(f"obj/*i.{DUMP}")):
        theirs = read_dump(inferred / "obj" / dump.name)
        for function, blocks in read_dump(dump).items():
            yield from zip(blocks, _counts_of(blocks, theirs[function]))


def _counts_of(blocks, others):
    counts = [None] * len(blocks)
    matcher = SequenceMatcher(None, [block.key for block in blocks],
                              [block.key for block in others], autojunk=False)
    for ours, theirs, size in matcher.get_matching_blocks():
        counts[ours:ours + size] = [
            block.count for block in others[theirs:theirs + size]]
    return counts


def _sections(build):
    """Whether each function of BUILD is in the hot text, the cold or neither."""
    return {(path.name, name): section for path in build.objects
            for section, name in SYMBOL.findall(run(["objdump", "-t", path]).stdout)
            if not name.endswith(".cold")}


def _same_section(exact, inferred):
    ours, theirs = _sections(exact), _sections(inferred)
    return sum(theirs.get(name) == ours[name] for name in ours) / len(ours)


class Counts(Table):
    """Counts: those that annot infers from one probed run on `train', against
    gcov's, block by block where GCC reads its profile.  The share of executed
    blocks, each weighed by its count, that are within 10%; the blocks that ran,
    and how many of them annot calls never executed; the share of the idle blocks
    that it does; and the share of functions that both
    put in the same section: hot, cold or neither."""

    name = "counts"
    columns = {"within 10%": f"{TARGET:.0%}", "ran": "", "given 0": "0",
               "idle found": "", "same section": ""}

    def row(self, subject):
        exact = subject.gcov_build("gcov-dump", *DUMP_FLAGS)
        inferred = subject.optimized_build(
            "counts-dump", subject.training_profile(),
            "-fplugin-arg-annot-optimize=counts",
            "-fplugin-arg-annot-param-counts-target-percent=100", *DUMP_FLAGS)

        pairs = [(block.count, ours) for block, ours
                 in paired_blocks(exact.folder, inferred.folder)]
        ran = [(right, ours) for right, ours in pairs if right]
        idle = [ours for right, ours in pairs if right == 0]
        close = (sum(right for right, ours in ran
                     if abs((ours or 0) - right) <= TOLERANCE * right)
                 / sum(right for right, _ in ran))
        zeros = sum(ours == 0 for _, ours in ran)
        return [percent(close, close >= TARGET), Cell(str(len(ran))),
                Cell(str(zeros), zeros == 0),
                percent(idle.count(0) / len(idle)) if idle else Cell("-"),
                percent(_same_section(exact, inferred))]
