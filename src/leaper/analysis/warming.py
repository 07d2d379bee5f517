"""Compiling a comparison's kernels on a second core.

Numba compiles one function at a time in a process, and a comparison needs a dozen. So the first one
starts another process on its rows from the last, and the two meet in the code on disk.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from leaper.families import HeuristicLike
from leaper.kernels.plumbing import store
from leaper.model.journey import Journey
from leaper.model.puzzle import Puzzle
from leaper.runtime.machine import available_cores
from leaper.solver.session import Session
from leaper.spaces.puzzle.layout import layout_of

Rows = list[tuple[str, HeuristicLike]]

_NODES = 300
"""Enough for a search to reach its kernels."""


@contextmanager
def compiling_ahead(problem: Journey | Puzzle, rows: Rows) -> Iterator[None]:
    """A block beside which the rows' kernels are compiled, the first time for these rules."""
    rules = "compared", layout_of(problem).key if isinstance(problem, Puzzle) else problem.piece
    if store.load(rules) or available_cores() < 2 or not sys.executable:
        yield
        return
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        [sys.executable, "-m", __name__],
        env=environment,
        stdin=subprocess.PIPE,
        stdout=quiet,
        stderr=quiet,
    ) as helper:
        try:
            assert helper.stdin
            with suppress(OSError), helper.stdin:
                pickle.dump((problem, rows), helper.stdin)
            yield
        finally:
            helper.kill()
    store.save(rules, b"done")


if __name__ == "__main__":
    subject, searches = pickle.load(sys.stdin.buffer)
    for algorithm, heuristic in reversed(searches):
        Session(algorithm, heuristic, tier="compiled", max_nodes=_NODES, workers=1).solve(subject)
