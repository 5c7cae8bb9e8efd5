"""Timing a call or a whole process, and the rows that the tables are made of."""

import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
SHARED = HERE.parent.parent / "shared"
RUNS, ENOUGH_SECONDS = 5, 6


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float | None = None

    def __str__(self):
        seconds = self.seconds
        time = f"{seconds:.2f} s" if seconds >= 0.1 else f"{seconds * 1000:.3g} ms"
        return time if self.megabytes is None else f"{time}, {self.megabytes:,.0f} MB"


def best(measure):
    """The fastest of five runs, or of as many as start within six seconds."""
    costs = []
    while len(costs) < RUNS and sum(cost.seconds for cost in costs) < ENOUGH_SECONDS:
        costs.append(measure())
    return min(costs, key=lambda cost: cost.seconds)


def call(function, *arguments, **keywords):
    def measure():
        began, calls = time.perf_counter(), 0
        while not calls or time.perf_counter() - began < 0.05:
            function(*arguments, **keywords)
            calls += 1
        return Cost((time.perf_counter() - began) / calls)

    return best(measure)


def once(*arguments, env=None):
    """Python with these arguments, from start to exit, and its peak resident memory."""
    # A child's peak starts from its parent's, so a small launcher stands between.
    command = [sys.executable, "-S", HERE / "launch.py", sys.executable, *arguments]
    run = subprocess.run(list(map(str, command)), capture_output=True, text=True, env=env)
    if run.returncode:
        raise RuntimeError(f"{arguments} failed:\n{run.stderr}")
    return Cost(*map(float, run.stdout.split()))


def process(*arguments):
    return best(lambda: once(*arguments))


def command(*arguments):
    return process("-m", "pocherk", *arguments)


def rival(script, *arguments):
    return process(HERE / "rivals" / f"{script}.py", *arguments)


def row(job, ours, rival_name="", theirs=None):
    if theirs is None:
        return f"| {job} | {ours} | {rival_name} | | |"
    return f"| {job} | {ours} | {rival_name} | {theirs} | {theirs.seconds / ours.seconds:.1f} |"
