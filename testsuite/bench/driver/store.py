# SPDX-License-Identifier: GPL-3.0-or-later
"""Results that are kept for as long as their ingredients stay the same."""

import hashlib
import json
import shutil
import sys
from pathlib import Path


def digest(*ingredients):
    """A digest of strings, and of the contents of paths."""
    state = hashlib.sha256()
    for each in ingredients:
        content = each.read_bytes() if isinstance(each, Path) else each.encode()
        state.update(hashlib.sha256(content).digest())
    return state.hexdigest()


def kept(folder, key, make):
    """The value of MAKE(), which fills an empty FOLDER and returns JSON data.

    MAKE is not called if it has already succeeded there under the same KEY."""
    record = folder / "record.json"
    if record.exists():
        old = json.loads(record.read_text())
        if old["key"] == key:
            return old["value"]
    sys.stderr.write(f"  making {folder.parent.name}/{folder.name}\n")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    value = make()
    record.write_text(json.dumps({"key": key, "value": value}))
    return value
