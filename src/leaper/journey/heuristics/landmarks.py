"""`landmarks`: lower bounds from a few distance fields (Goldberg and Harrelson 2005).

No way from a square to the goal can cost less than the difference between their costs from a
landmark, nor than the difference between their costs to it. That is the triangle inequality.
"""

from functools import cache
from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple

from leaper.distance.policy import Table
from leaper.family.base import Shared
from leaper.family.heuristic import Heuristic
from leaper.journey.fields import field_is_compiled, field_search
from leaper.journey.grid import NumberedGrid
from leaper.journey.heuristics import manhattan, open_board
from leaper.journey.states import JourneyStates
from leaper.model.board import square_costs
from leaper.model.journey import goal_of
from leaper.runtime.budget import Budget
from leaper.runtime.context import Context, Steps
from leaper.runtime.sides import BACKWARD, FORWARD
from leaper.search.space import PlainHeuristic, afresh

if TYPE_CHECKING:
    from leaper.jit.bits import Array

_MOST_LANDMARKS = 8
_BOUNDS_IN_USE = 3
_MOST_PROBES = 4
_SECONDS_A_MOVE = 7e-9
_ROUNDING = 1e-12


class LandmarkBound(NamedTuple):
    """The lower bound `at_goal - sign * fields[row, square]`."""

    row: int
    sign: int
    at_goal: float


class Landmarks(NamedTuple):
    """A row of `fields` for the costs from each landmark, or to it, in the grid's units.

    Each of `uses` is a row with a sign: 1 if it has the costs from a landmark, and -1 if it has
    those to one. `slack` allows for the rounding of floats.
    """

    fields: "Array"
    uses: list[tuple[int, int]]
    slack: float

    def bounds(self, start: int, goal: int) -> list[LandmarkBound]:
        """The few bounds that are highest at the start. More would cost more than they save."""
        first, last = self.fields[:, start].tolist(), self.fields[:, goal].tolist()
        ranked = sorted(self.uses, key=lambda use: use[1] * (first[use[0]] - last[use[0]]))
        best = ranked[:_BOUNDS_IN_USE]
        return [LandmarkBound(row, sign, sign * last[row] - self.slack) for row, sign in best]


def prepare(states: JourneyStates, budget: Budget, shared: Shared) -> Heuristic:
    """The larger of the landmarks' bounds and a simple heuristic, which is better near the goal."""
    simple = open_board if open_board.is_a_formula(states.piece) else manhattan
    other: Heuristic = simple.prepare(states, budget)

    def landmarks() -> Landmarks:
        if states.units not in shared.landmarks:
            context = Context.within(budget)
            context.finish(table(states.grid, budget, shared).build(context))
            context.budget.memory.held = shared.memory
        return shared.landmarks[states.units]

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


def table(grid: NumberedGrid, budget: Budget, shared: Shared) -> Table[None]:
    """As many landmarks as fit into half of the memory, and at least one.

    Their build keeps them in `shared` for the rest of a batch.
    """
    reversible = not square_costs(grid.board) and not grid.piece.lame
    sides = [FORWARD] if reversible else [FORWARD, BACKWARD]
    field_bytes = grid.size * (4 if grid.sum_typecode == "i" else 8)
    count = int(max(1, min(_MOST_LANDMARKS, budget.memory.limit // (2 * len(sides) * field_bytes))))
    searches = count * len(sides) + 1
    memory = (searches + 1) * field_bytes

    def build(context: Context) -> Steps[None]:
        context.budget.memory.require(memory)
        built = yield from _choose(grid, count, sides, context)
        shared.landmarks[grid.units] = built
        shared.memory += built.fields.nbytes

    return Table(
        "landmarks",
        "landmarks",
        work=searches * grid.size * max(4, len(grid.steps)) * _SECONDS_A_MOVE,
        memory=memory,
        build=build,
        nodes=searches * grid.size,
    )


def _choose(grid: NumberedGrid, count: int, sides: list[int], context: Context) -> Steps[Landmarks]:
    """Choose landmarks and fill their fields. Each is the square farthest from those before it."""
    with context.budget.paused():
        import numpy as np
    fields = np.empty((count * len(sides), grid.size), grid.sum_typecode)
    nearest = yield from _across_a_large_part(grid, context)
    for number in range(count):
        landmark = int(nearest.argmax())
        for row, side in enumerate(sides, number * len(sides)):
            field = yield from _field(grid, landmark, side, context)
            if side == FORWARD:
                np.minimum(nearest if number else field, field, out=nearest)
            # Costs that are cut off at some height still give bounds, so that stands for infinity.
            fields[row] = field
            fields[row][field < 0] = field.max()
    signs = [[1, -1]] if len(sides) == 1 else [[1], [-1]]
    uses = [(row, sign) for row in range(len(fields)) for sign in signs[row % len(sides)]]
    return Landmarks(fields, uses, 0 if grid.units.whole else _ROUNDING * fields.max().item())


def _across_a_large_part(grid: NumberedGrid, context: Context) -> "Steps[Array]":
    """The costs from some square that reaches half the board, or as much as a few tries find."""
    import numpy as np

    unreached = np.asarray(grid.costs) != 0
    most = 0
    for probe in range(_MOST_PROBES):
        first = grid.size * probe // _MOST_PROBES
        source = first + unreached[first:].argmax()
        source = source if unreached[source] else unreached.argmax()
        field = yield from _field(grid, int(source), FORWARD, context)
        if (reached := int(np.count_nonzero(field >= 0))) > most:
            most = reached
            best = field
        unreached &= field < 0
        if most >= np.count_nonzero(unreached):
            break
    return best


def _field(grid: NumberedGrid, source: int, side: int, context: Context) -> "Steps[Array]":
    """A whole distance field. Its bounds say nothing about any journey, so they are dropped."""
    import numpy as np

    search = field_search(grid, [grid.square(source)], context, field_is_compiled(grid), side)
    yield from (report for report in search.run(None, inf) if report is None)
    return np.asarray(search.field)
