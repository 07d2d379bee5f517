"""A first solution of a large sliding puzzle, a few tiles at a time.

A beam over the whole board leaves stragglers far from the empty square, and loses its way among
the countless orders of the other tiles. With those tiles made alike, each stage is a small search.
"""

from contextlib import closing
from copy import copy
from itertools import pairwise
from math import inf

from leaper.families import Family, PuzzleFamily
from leaper.families.heuristic import Heuristic
from leaper.model.puzzle import Puzzle
from leaper.notation.cells import EMPTY, HOLE
from leaper.runtime.bounds import Bounds, Found
from leaper.runtime.context import Context, Steps
from leaper.solver import tuning
from leaper.solver.tiers import Tier
from leaper.spaces.space import Path


def needs_stages(family: Family) -> bool:
    """Whether it is a large puzzle of distinct tiles and one empty square."""
    if not isinstance(family, PuzzleFamily) or len(family.layout.squares) < tuning.STAGED_SQUARES:
        return False
    layout = family.layout
    plain_rules = layout.simple and not layout.turns and len(layout.graph.components) == 1
    return plain_rules and layout.pieces.empties == max(layout.pieces.copies) == 1


def after_stages(beam: Tier) -> Tier:
    """The beam, preceded by a solution in stages unless there is one already."""

    def start(family: Family, heuristic: Heuristic | None, context: Context) -> Steps[Path | None]:
        assert isinstance(family, PuzzleFamily)
        if heuristic:
            yield max(0, heuristic.plain().of(family.space.start))
        if not context.bounds.best:
            yield from _in_stages(beam, family, context)
        return (yield from beam(family, heuristic, context))

    return start


def _in_stages(beam: Tier, family: PuzzleFamily, context: Context) -> Steps[None]:
    """Yield one solution. The tiles that belong farthest from the empty square go home first."""
    layout, path = family.layout, [family.cells]
    goal, remoteness = layout.goal.cells, layout.graph.apart[layout.goal.cells.index(0)]
    homes = sorted(range(len(goal)), key=lambda square: -remoteness[square])
    for placed in [*range(tuning.STAGE_TILES, len(goal) - 3, tuning.STAGE_TILES), len(goal) - 1]:
        names = {0: EMPTY} | {goal[square]: f"t{square}" for square in homes[:placed]}
        target = bytearray(goal)  # The empty square ends where the next tile belongs.
        target[homes[-1]], target[homes[placed]] = goal[homes[placed]], 0
        ends = ([names.get(label, "any") for label in cells] for cells in (path[-1], target))
        stage = PuzzleFamily(_puzzle(family, *ends))
        if not (way := (yield from _first_solution(beam, stage, context))):
            return
        for a, b in pairwise(stage.layout.encode(position).index(0) for position in way):
            cells = bytearray(path[-1])
            cells[a], cells[b] = cells[b], 0
            path.append(bytes(cells))
    if len(path) - 1 <= context.bounds.max_cost:
        yield Found(len(path) - 1, list(map(layout.decode, path)))


def _puzzle(family: PuzzleFamily, start: list[str], goal: list[str]) -> Puzzle:
    """The puzzle between two rows of labels, on the family's board."""
    whole, layout = family.problem, family.layout
    boards = (
        [HOLE if cell == HOLE else next(labels) for cell in whole.goal]
        for labels in map(iter, (start, goal))
    )
    return Puzzle(*boards, piece=layout.kinds[-1].name, shape=layout.shape)


def _first_solution(beam: Tier, stage: PuzzleFamily, context: Context) -> Steps[Path | None]:
    aside = copy(context)
    aside.bounds = Bounds()
    with closing(beam(stage, stage.heuristic("distance", context.budget), aside)) as steps:
        for report in steps:
            if isinstance(report, Found) and not callable(report.path):
                return list(report.path)
            if report is None:
                yield None
            elif report == inf:
                return None
    return [stage.problem.start]
