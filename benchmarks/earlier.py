"""Timing Leaper's side of each row on this checkout and on an earlier one.

Each run of a benchmark is a process of its own, whose `PYTHONPATH` chooses the Leaper. Both run
the benchmarks of this checkout, so the work is the same.
"""

import os
import pickle
import subprocess
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.report import Disagreement, Row, agree, faster, within
from benchmarks.workshop import HERE, Workshop

_SLOWEST = 1.1
"""The greatest ratio of times that meets the target. It allows for noise."""


class Measured(NamedTuple):
    """One run of a benchmark: its rows, and the answers that it got."""

    rows: list[Row]
    answers: list[object]


def compared(name: str, folder: Path, options: Namespace) -> Iterator[Row]:
    """Each timed row of a benchmark, with each checkout's least time in all the rounds."""
    checkouts = {"now": HERE.parent, "earlier": options.earlier}
    runs = {side: [] for side in checkouts}
    order = list(checkouts)
    for _ in range(options.rounds):
        for side in order:
            runs[side].append(_measured(name, checkouts[side], folder / side, options))
        order.reverse()  # So that a drift in the machine's speed favours neither.
    agree("the earlier Leaper's answers", runs["earlier"][0].answers, runs["now"][0].answers)
    now, earlier = (zip(*(run.rows for run in each), strict=True) for each in runs.values())
    for our_rows, their_rows in zip(now, earlier, strict=True):
        if our_rows[0].seconds is not None:
            ours = min(row.seconds for row in our_rows)
            theirs = min(row.seconds for row in their_rows)
            times = our_rows[0].work, ours, "The earlier Leaper", theirs
            yield faster(*times, gain) if (gain := our_rows[0].gain) else within(*times, _SLOWEST)


def _measured(name: str, checkout: Path, folder: Path, options: Namespace) -> Measured:
    folder.mkdir(exist_ok=True)
    source, report = (checkout / "src").resolve(), folder / "measured"
    env = os.environ | {"PYTHONPATH": str(source), "LEAPER_CACHE": str(folder / "tables")}
    command = sys.executable, "-m", "benchmarks.earlier"
    request = pickle.dumps((name, source, report, options))
    if subprocess.run(command, input=request, env=env, cwd=HERE.parent).returncode:
        raise Disagreement(f"it failed on {checkout}")
    return Measured(*pickle.loads(report.read_bytes()))


def _measure(name: str, source: Path, report: Path, options: Namespace) -> None:
    import leaper
    from benchmarks.rows import BENCHMARKS

    agree("the Leaper in use", Path(leaper.__file__).resolve().parents[1], source)
    shop = Workshop(report.parent, options)
    rows = list(BENCHMARKS[name](shop))
    report.write_bytes(pickle.dumps((rows, shop.answers)))


if __name__ == "__main__":
    _measure(*pickle.load(sys.stdin.buffer))
