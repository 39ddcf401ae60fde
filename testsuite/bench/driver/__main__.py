# SPDX-License-Identifier: GPL-3.0-or-later
"""Measure annot beside Cachegrind, and print tables with targets and verdicts.
A "!" marks a figure that misses its target; the exit status is then 1.
Builds and runs are kept in BUILD/bench, and reused while they are up to date."""

import argparse
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import programs
from process import Failure
from subject import Subject
from tables.accuracy import Accuracy, Caches, Unfused, WholeProcess
from tables.behaviour import Behaviour
from tables.commands import Commands, Compiling, Startup
from tables.contexts import Contexts, Inclusive
from tables.coverage import Coverage
from tables.data import Advice, Tracking
from tables.feedback import Feedback, Gain, Kernels, Smaller
from tables.counts import Counts
from tables.files import Files
from tables.filters import Filters
from tables.growth import Growth
from tables.hostile import Hostile
from tables.predictor import Predictor
from tables.prefetcher import Prefetcher
from tables.projects import Projects
from tables.ratios import Ratios, ThreeCaches
from tables.reports import Reports
from tables.sampled import Sampled, Sampling
from tables.seek import Seek
from tables.speed import Speed
from tables.stale import Stale
from tables.statements import Statements
from tables.threads import Threads
from tables.windows import Windows, WindowsFeedback

TABLES = {table.name: table for table in (
    Behaviour, Accuracy, Unfused, Caches, WholeProcess, Filters, Speed, Startup,
    Compiling, Growth, Commands, Windows, WindowsFeedback, Statements, Stale, Seek,
    Files, Reports, Threads, Predictor, Prefetcher, Ratios, ThreeCaches, Counts,
    Kernels, Smaller, Gain, Feedback, Hostile, Coverage, Tracking, Advice, Sampled,
    Sampling, Projects, Inclusive, Contexts)}


def parse_options():
    parser = argparse.ArgumentParser(
        prog="make bench BENCH=", description=__doc__,
        epilog="Example: make bench BENCH='-t accuracy speed -p lua -i train'")
    add = parser.add_argument
    add("-t", "--tables", nargs="+", choices=TABLES, default=list(TABLES),
        metavar="TABLE", help="of %(choices)s; by default all")
    add("-s", "--set", choices=programs.SETS, default="tuning",
        help="the programs and kernels to measure, and so the targets (default: tuning)")
    add("-p", "--programs", nargs="+", choices=programs.ALL, metavar="PROGRAM",
        help="of %(choices)s; by default the set")
    add("-i", "--input", choices=["train", "ref"], default="ref",
        help="the workload (default: ref)")
    add("-j", "--jobs", type=int, default=os.cpu_count(),
        help="programs to work on at once, except when timing")
    add("--rounds", type=int, default=3, help="timed runs of each (default: 3)")
    add("--reuse-cachegrind", action="store_true",
        help="take Cachegrind's time from its kept run: quick, but rough")
    add("--builds-only", action="store_true",
        help="make the builds that the tables will time, and print nothing")
    add("--build", type=Path, default="build", help="where annot was built")
    return parser.parse_args()


def chosen_programs(table, options):
    if options.programs:
        return [name for name in options.programs
                if table.only is None or name in table.only]
    of_other_sets = {name for each, names in programs.SETS.items()
                     if each != options.set for name in names}
    return [name for name in (programs.CORPUS if table.only is None else table.only)
            if name not in of_other_sets]


def show(table, options):
    """Fill and print TABLE; return whether it met every target."""
    def attempt(step, name):
        try:
            is_program = table.has_subjects and name in programs.ALL
            return step(Subject.named(name, options) if is_program else name)
        except Failure as failure:
            print(f"{name}: error: {failure}", file=sys.stderr)
            failures.append(name)
            return None

    def for_each(step, jobs):
        with ThreadPoolExecutor(jobs) as pool:
            return list(pool.map(partial(attempt, step), names))

    names, failures = chosen_programs(table, options), []
    for_each(table.builds, options.jobs)
    if options.builds_only:
        return not failures
    rows = for_each(table.row, 1 if table.timed else options.jobs)
    return table.show(dict(zip(names, rows)))


def main():
    options = parse_options()
    tables = [TABLES[name](options) for name in options.tables]
    verdicts = [show(table, options) for table in tables
                if chosen_programs(table, options)]
    if not verdicts:
        sys.exit("error: those tables cover none of those programs")
    return 0 if all(verdicts) else 1


sys.exit(main())
