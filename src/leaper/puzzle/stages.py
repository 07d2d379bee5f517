"""A first solution of a large sliding puzzle, a few tiles at a time.

A beam over the whole board leaves single tiles far from the empty square, and then cannot choose
among the many orders of the other tiles. With those tiles made alike, each stage is a small search.
"""

from collections.abc import Callable
from contextlib import closing
from copy import copy
from itertools import pairwise
from math import inf

from leaper.model.puzzle import Puzzle, altered
from leaper.notation.cells import EMPTY, HOLE
from leaper.puzzle.layout import Cells, Layout, layout_of
from leaper.runtime.bounds import Bounds, Found
from leaper.runtime.context import Context, Steps
from leaper.search.space import Path

Beam = Callable[[Puzzle, Context], Steps[None]]

_FEWEST_SQUARES = 36
_TILES_A_STAGE = 3


def needs_stages(layout: Layout) -> bool:
    """Whether it is a large puzzle of distinct tiles and one empty square."""
    if len(layout.squares) < _FEWEST_SQUARES or layout.turns:
        return False
    distinct_tiles = layout.is_exact_pebble_motion and layout.gaps == max(layout.counts) == 1
    return distinct_tiles and len(layout.graph.components) == 1


def in_stages(beam: Beam, layout: Layout, start: Cells, context: Context) -> Steps[None]:
    """Yield one solution. The tiles that belong farthest from the empty square go home first."""
    goal = layout.goal.cells
    path = [start]
    remoteness = layout.graph.apart[goal.index(0)]
    homes = sorted(range(len(goal)), key=lambda square: -remoteness[square])
    for placed in [*range(_TILES_A_STAGE, len(goal) - 3, _TILES_A_STAGE), len(goal) - 1]:
        names = {0: EMPTY} | {goal[square]: f"t{square}" for square in homes[:placed]}
        target = bytearray(goal)  # The empty square ends where the next tile belongs.
        target[homes[-1]] = goal[homes[placed]]
        target[homes[placed]] = 0
        ends = ([names.get(label, "any") for label in cells] for cells in (path[-1], target))
        stage = _puzzle(layout, *ends)
        if not (way := (yield from _first_solution(beam, stage, context))):
            return
        for a, b in pairwise(layout_of(stage).encode(position).index(0) for position in way):
            cells = bytearray(path[-1])
            cells[a], cells[b] = cells[b], 0
            path.append(bytes(cells))
    if len(path) - 1 <= context.bounds.max_cost:
        yield Found(len(path) - 1, list(map(layout.decode, path)))


def _puzzle(layout: Layout, start: list[str], goal: list[str]) -> Puzzle:
    """The puzzle between two rows of labels, on the layout's board and with its move graph."""
    boards = (
        [HOLE if cell == HOLE else next(labels) for cell in layout.goal.position]
        for labels in map(iter, (start, goal))
    )
    squares = layout.squares
    links = [(squares[a], squares[b]) for a, row in enumerate(layout.graph.links) for b in row]
    puzzle = Puzzle(*boards, piece="wazir", blocks=False, empty=EMPTY, shape=layout.shape)
    return altered(puzzle, piece="link", links=tuple(links))


def _first_solution(beam: Beam, stage: Puzzle, context: Context) -> Steps[Path | None]:
    apart = copy(context)
    apart.bounds = Bounds()
    with closing(beam(stage, apart)) as steps:
        for report in steps:
            if isinstance(report, Found) and not callable(report.path):
                return list(report.path)
            if report is None:
                yield None
            elif report == inf:
                break
    return None
