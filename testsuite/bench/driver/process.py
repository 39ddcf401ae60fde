# SPDX-License-Identifier: GPL-3.0-or-later
"""Running commands, and measuring what they cost."""

import os
import resource
import shlex
import subprocess
import time
from typing import NamedTuple


class Failure(Exception):
    """A command failed, which spoils one row of a table."""


def run(command, **variables):
    """Run COMMAND with VARIABLES in its environment; return what it printed."""
    words = [str(word) for word in command]
    done = subprocess.run(words, env={**os.environ, **variables},
                          stdin=subprocess.DEVNULL, capture_output=True,
                          text=True, errors="replace")
    if done.returncode != 0:
        raise Failure(f"{shlex.join(words)}\n{done.stderr[-2000:]}")
    return done


def wall_seconds(command, **variables):
    """Run COMMAND, and time it more finely than a Stopwatch can."""
    start = time.perf_counter()
    run(command, **variables)
    return time.perf_counter() - start


def cpu_seconds(command):
    """Likewise for its CPU time.  Nothing else of ours may be running."""
    def so_far():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    start = so_far()
    run(command)
    return so_far() - start


class Cost(NamedTuple):
    wall_seconds: float
    cpu_seconds: float
    peak_kib: float


class Stopwatch:
    """Measures a command that starts with the words in `prefix'.

    It uses GNU time, since a child of ours would start out with our own peak
    memory."""

    TICK_SECONDS = 0.01

    def __init__(self, folder):
        self.log = folder / "time.log"
        self.prefix = ["time", "--quiet", "-f", "%e %U %S %M", "-o", self.log]

    def read(self):
        wall, user, system, peak = map(float, self.log.read_text().split())
        return Cost(max(wall, self.TICK_SECONDS),
                    max(user + system, self.TICK_SECONDS), peak)
