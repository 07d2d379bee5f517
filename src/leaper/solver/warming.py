"""Compiling kernels ahead of their first use, by starting on real problems in other processes.

There is no list of kernels: whichever a problem's plan uses are compiled.
"""

import os
import signal
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from multiprocessing import get_context
from tempfile import TemporaryDirectory

from leaper.distance import policy
from leaper.model.board import Board
from leaper.model.journey import Journey
from leaper.model.puzzle import Puzzle
from leaper.model.puzzle_file import built_in_names
from leaper.runtime.context import Context
from leaper.runtime.limits import Limits
from leaper.runtime.machine import available_cores
from leaper.solver.families import family_of
from leaper.solver.session import Session

_NODES = 300_000
"""A search of this length has called all the kernels that a longer one would."""

_BUILD_SECONDS = 3
"""Larger tables than take this long are built by the same kernels."""

_MAP_SIDE = 40


def usual_problems() -> Iterator[Puzzle | Journey]:
    """The built-in puzzles, and a journey on each kind of map: with holes, and with costs."""
    yield from map(Puzzle.load, built_in_names())
    sides = range(_MAP_SIDE)
    holes = Board(_MAP_SIDE, _MAP_SIDE, [(x, y) for x in sides[1::3] for y in sides[2::3]])
    even = Board.from_costs([[1 + (x * y % 7 == 1) for x in sides] for y in sides])
    uneven = Board.from_costs([[1 + x * y % 9 for x in sides] for y in sides])
    for board in holes, even, uneven:
        for piece in "knight", "wazir", "octile":
            yield Journey((0, 0), (_MAP_SIDE - 1, _MAP_SIDE - 1), board=board, piece=piece)


def warm(problems: Sequence[Puzzle | Journey]) -> Iterator[None]:
    """Compile what the problems use, on every core. It yields once for each, and keeps no table."""
    workers = min(available_cores(), len(problems))
    with TemporaryDirectory(prefix="leaper-") as tables:
        pool = ProcessPoolExecutor(workers, get_context("spawn"), _set_up, (tables,))
        try:
            for done in as_completed([pool.submit(_start_on, each) for each in problems]):
                yield done.result()
        finally:
            pool.shutdown(cancel_futures=True)


def _set_up(tables: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C then ends a worker with no traceback.
    os.environ["LEAPER_CACHE"] = tables


def _start_on(problem: Puzzle | Journey) -> None:
    """Search in the compiled tier, as a hard position would: with no table, and with each."""
    session = Session(tier="compiled", max_nodes=_NODES, workers=1)
    session.solve(problem)
    family, context = family_of(problem), Context.under(Limits(workers=1))
    family.shared = session.shared(family.key)  # A table that is built then serves the session.
    for table in family.tables(Session().request, context):
        if table.builder and table.work <= _BUILD_SECONDS:
            context.finish(policy.build(table, context))
            session.solve(problem)
