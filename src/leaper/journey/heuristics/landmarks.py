"""`landmarks`: lower bounds from the distance fields of a few squares that lie far apart."""

from functools import cache
from typing import Any

from leaper.distance.policy import Table
from leaper.family.base import Shared
from leaper.family.heuristic import Heuristic
from leaper.journey.grid import Grid
from leaper.journey.heuristics import manhattan, open_board
from leaper.journey.landmarks import LandmarkBound, Landmarks, landmark_table
from leaper.journey.states import JourneyStates
from leaper.model.journey import goal_of
from leaper.runtime.budget import Budget
from leaper.runtime.context import Context, Steps
from leaper.search.space import PlainHeuristic, afresh


def table(grid: Grid, budget: Budget, shared: Shared) -> Table[None]:
    """The grid's landmarks, which their build keeps in `shared` for the rest of a batch."""
    name, builder, work, memory, build, nodes = landmark_table(grid, budget.memory.limit)

    def build_and_keep(context: Context) -> Steps[None]:
        built = yield from build(context)
        shared.table = (shared.table or {}) | {grid.units: built}
        shared.memory += built.fields.nbytes

    return Table(name, builder, work, memory, build_and_keep, nodes)


def prepare(states: JourneyStates, budget: Budget, shared: Shared) -> Heuristic:
    """The larger of the landmarks' bounds and a simple heuristic, which is better near the goal."""
    simple = open_board if open_board.is_a_formula(states.piece) else manhattan
    other: Heuristic = simple.prepare(states, budget)

    def landmarks() -> Landmarks:
        if states.units not in (shared.table or {}):
            context = Context.within(budget)
            context.finish(table(states.grid, budget, shared).build(context))
            context.budget.memory.held = shared.memory
        found: Landmarks = shared.table[states.units]
        return found

    @cache
    def bounds() -> list[LandmarkBound]:
        ends = states.journey.start, goal_of(states.journey)
        return landmarks().bounds(*map(states.grid.number, ends))

    def plain() -> PlainHeuristic:
        rows = [(at_goal, sign, landmarks().fields[row].data) for row, sign, at_goal in bounds()]
        at_least = other.plain().of

        def of(square: int) -> float:
            return max(at_least(square), *(h - sign * field[square] for h, sign, field in rows))

        return afresh(of)

    def compiled() -> Any:
        import numpy as np

        from leaper.journey.compiled.heuristics import LandmarkBounds

        assert other.compiled
        columns = map(np.array, zip(*bounds(), strict=True))
        return LandmarkBounds(other.compiled(), landmarks().fields, *columns)

    return Heuristic("landmarks", plain, compiled)
