import difflib
import re
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

from process import run
from programs import CorpusProgram
from table import Cell, Table

OWN_PERCENT = 95
OTHER_PERCENT = 2


class Statement(NamedTuple):
    op: str
    text: str  # With the numbers taken out of GCC's temporaries.
    was: str  # The op whose attributes it got, or "".


class Function(NamedTuple):
    path: str
    line: int
    fingerprint: str
    lines: dict[int, list[Statement]]

    def source_lines(self):
        """Its text, by line number, without blanks."""
        text = Path(self.path).read_text(errors="replace").splitlines()
        return {number: "".join(text[number - 1].split())
                for number in range(self.line, max(self.lines) + 1)}


def _read_dump(dump):
    """The functions in DUMP, by the name of their file and their own."""
    functions = {}
    for row in dump.read_text().splitlines():
        kind, *fields = row.split("\t")
        if kind not in ("function", "statement") or fields[2] == "-":
            continue
        name, number, position, attributes, text = fields
        path, line, _ = position.rsplit(":", 2)
        if kind == "function":
            function = Function(path, int(line), number, defaultdict(list))
            functions[Path(path).name, name] = function
        elif path == function.path:
            function.lines[int(line)].append(Statement(
                number, re.sub(r"(?<![\w.])_\d+|\.\d+(_\d+)?", "_", text),
                attributes.partition("was=")[2]))
    return {key: function for key, function in functions.items()
            if function.lines}


def _list_statements(subject, package, folder, *arguments):
    """Compile the Debian source PACKAGE in FOLDER, with these plugin ARGUMENTS,
    and return its functions."""
    tree = Path(run([CorpusProgram.SCRIPT, "source", package]).stdout.strip())
    (folder / f"{package}-deb-multiarch.h").write_text(
        '#define DEB_HOST_MULTIARCH "none"\n')
    dump = folder / f"{package}.dump"
    dump.unlink(missing_ok=True)
    for source in sorted(tree.glob("src/*.c")):
        run(["gcc", "-O1", "-S", "-DLUA_USE_POSIX", f"-I{folder}", source,
             "-o", folder / f"{source.stem}.s", f"-fplugin={subject.plugin}",
             *(f"-fplugin-arg-annot-{argument}"
               for argument in (f"dump={dump}", *arguments))])
    return _read_dump(dump)


def _tags(functions):
    """An annotation file that gives each statement its own id as `was'."""
    text = ""
    for (_, name), function in functions.items():
        ops = [each.op for line in function.lines.values() for each in line]
        text += (f"begin {name} 2 0 {len(ops)} 0\n0 source s {function.path}\n"
                 f"0 fingerprint s {function.fingerprint}\n"
                 + "".join(f"{op} was i {op}\n" for op in ops) + f"end {name}\n")
    return text


def _common(old, new, key):
    """The pairs of items of OLD and NEW that a diff by KEY leaves unchanged."""
    matcher = difflib.SequenceMatcher(None, list(map(key, old)),
                                      list(map(key, new)), autojunk=False)
    for i, j, size in matcher.get_matching_blocks():
        yield from zip(old[i:i + size], new[j:j + size])


def _judge(old, new):
    """Count what became of the statements on the unchanged lines of NEW."""
    outcomes = Counter()
    for (was, _), (now, _) in _common(list(old.source_lines().items()),
                                      list(new.source_lines().items()),
                                      lambda line: line[1]):
        pairs = list(_common(old.lines.get(was, []), new.lines.get(now, []),
                             lambda statement: statement.text))
        ops_of_line = {"", *(each.op for each in old.lines.get(was, []))}
        for added in set(new.lines.get(now, [])) - {after for _, after in pairs}:
            outcomes["added"] += 1
            outcomes["strayed"] += added.was not in ops_of_line
        for before, after in pairs:
            outcomes["own" if after.was == before.op
                     else "other" if after.was else "none"] += 1
    return outcomes


class Stale(Table):
    """Stale profiles: annotations for every statement of Lua 5.3, inserted into
    Lua 5.4.  Only functions whose fingerprint changed are counted.  Of their
    statements on lines that a text diff finds unchanged, the share that gets its
    own attributes, another's, or none.  Statements that such a line did not have
    in 5.3, since a macro or a type changed, have no attributes of their own.
    They are counted apart, with the share that gets those of another line."""

    name = "stale"
    only = ["lua"]
    columns = {"functions": "", "statements": "", "own": f"{OWN_PERCENT}%",
               "another's": f"{OTHER_PERCENT}%", "none": "", "apart": "",
               "other line": ""}

    def row(self, subject):
        folder = subject.folder / "stale"
        folder.mkdir(exist_ok=True)
        file = folder / "lua5.3.annot"
        file.unlink(missing_ok=True)
        old = _list_statements(subject, "lua5.3", folder, "mode=extract",
                               f"output={file}", "fn_attr_list=gcc_loops")
        file.write_text(file.read_text() + _tags(old))
        new = _list_statements(subject, "lua5.4", folder, "mode=insert",
                               f"file={file}", "optimize=none")

        changed = [key for key in old.keys() & new.keys()
                   if old[key].fingerprint != new[key].fingerprint]
        outcomes = sum((_judge(old[key], new[key]) for key in changed), Counter())
        total = outcomes["own"] + outcomes["other"] + outcomes["none"]
        own, other, none = (100 * outcomes[outcome] / total
                            for outcome in ("own", "other", "none"))
        return [Cell(str(len(changed))), Cell(str(total)),
                Cell(f"{own:.1f}%", own >= OWN_PERCENT),
                Cell(f"{other:.1f}%", other <= OTHER_PERCENT),
                Cell(f"{none:.1f}%"), Cell(str(outcomes["added"])),
                Cell(f"{100 * outcomes['strayed'] / outcomes['added']:.1f}%")]
