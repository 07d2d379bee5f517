"""The subgoal graph of a map for `octile` (Uras, Koenig and Hernández 2013).

Where every square costs the same, a cheapest path needs to turn only at the outer corners of walls.
Those squares are the subgoals. Two are joined if diagonal steps and then straight ones lead from
one to the other past no third. A map of wide rooms or corridors has few subgoals, so searching
their graph is far less work than searching its squares.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from copy import copy
from functools import lru_cache
from itertools import pairwise, product
from math import inf
from typing import TYPE_CHECKING

from leaper.journey.grid import NumberedGrid
from leaper.model.journey import goal_of
from leaper.notation.squares import Square
from leaper.runtime.context import Context, Steps
from leaper.search.astar import astar
from leaper.search.space import Space, afresh

if TYPE_CHECKING:
    from leaper.journey.family import JourneyFamily

Edge = tuple[int, float]

_SUBGOAL = 2
_STOPS = bytes([1, 0, 1]).ljust(256)
_BOUNDS_APART = 1.25
"""Reporting each bound would take as long as the search, so only rises by this factor are."""


class SubgoalGraph:
    """States are the grid's numbers. A subgoal's edges are found when they are first needed."""

    def __init__(self, grid: NumberedGrid) -> None:
        self._grid = grid
        stride = grid.stride
        # Holes all round, so that every scan ends at one. A byte is 1 on floor and 2 on a subgoal.
        self._before = stride + 1
        floor = bytes(self._before) + grid.free + bytes(2 * stride - 1)
        self._kinds = _with_subgoals(floor, stride)
        self.count = self._kinds.count(_SUBGOAL)
        # Holes and subgoals are 1 in these two, so that `find` makes a straight run in one call.
        self._by_rows = self._kinds.translate(_STOPS)
        self._by_columns = b"".join(self._by_rows[column::stride] for column in range(stride))
        self._rows = len(floor) // stride
        self._edges: dict[int, list[Edge]] = {}

    def space(self, start: int, goal: int) -> Space:
        """The search over the subgoals and the two ends, whose cheapest path is the grid's."""
        known = self._edges
        to_goal = dict(self._scan(goal))
        first = [*dict(self._scan(start)).items()]
        if start != goal and self._steps(start, goal):
            first.append((goal, self.open_distance_to(goal)(start)))

        def edges(square: int) -> list[Edge]:
            found = first if square == start else known.get(square)
            if found is None:
                found = known[square] = [*dict(self._scan(square)).items()]
            return [*found, (goal, to_goal[square])] if square in to_goal else found

        return Space(start, [goal], goal.__eq__, [edges], weighted=True)

    def open_distance_to(self, goal: int) -> Callable[[int], float]:
        """The cost from any square to `goal` if nothing is in the way."""
        stride = self._grid.stride
        goal_row, goal_column = divmod(goal, stride)
        straight, diagonal = self._grid.units
        extra = diagonal - straight

        def distance(square: int) -> float:
            a, b = abs(square // stride - goal_row), abs(square % stride - goal_column)
            return a * straight + b * extra if a > b else b * straight + a * extra

        return distance

    def measure(self, path: Sequence[int]) -> tuple[float, int]:
        """What a path of this graph costs, and how many steps it takes."""
        places = pairwise(divmod(square, self._grid.stride) for square in path)
        apart = [(abs(u - row), abs(v - column)) for (u, v), (row, column) in places]
        steps, diagonals = sum(map(max, apart)), sum(map(min, apart))
        straight, diagonal = self._grid.units
        return (steps - diagonals) * straight + diagonals * diagonal, steps

    def squares(self, path: Sequence[int]) -> list[Square]:
        """Every square along a path of this graph."""
        numbers = list(path[:1])
        for a, b in pairwise(path):
            numbers += (self._steps(a, b) or self._steps(b, a)[::-1])[1:]
        return list(map(self._grid.square, numbers))

    def _scan(self, square: int) -> Iterator[Edge]:
        """The subgoals that diagonal and then straight steps reach, with what they cost."""
        kinds = self._kinds
        stride = self._grid.stride
        origin = square + self._before
        for across, down in product((1, -1), (stride, -stride)):
            here = origin
            diagonals = 0
            while kinds[here + across] and kinds[here + down] and kinds[here + across + down]:
                here += across + down
                if kinds[here] == _SUBGOAL:
                    yield here - self._before, (diagonals + 1) * self._grid.units.diagonal
                    break
                diagonals += 1
            yield from self._runs(origin, diagonals, across, down)
            yield from self._runs(origin, diagonals, down, across)

    def _runs(self, origin: int, diagonals: int, step: int, aside: int) -> Iterator[Edge]:
        """The subgoals that straight runs of `step` meet, after up to so many diagonal steps.

        A run that goes farther than an earlier one is left out. It passes that one's end, so a
        path as cheap leads through another subgoal.
        """
        stops = self._by_rows
        place = origin
        shift = step + aside
        if abs(step) > 1:
            row, column = divmod(origin, self._grid.stride)
            stops = self._by_columns
            place = column * self._rows + row
            shift = aside * self._rows + (1 if step > 0 else -1)
        straight, diagonal = self._grid.units
        longest = len(stops)
        for done in range(diagonals + 1):
            run = stops.find(1, place + 1) - place if step > 0 else place - stops.rfind(1, 0, place)
            if run <= longest:
                longest = run
                end = origin + done * (step + aside) + run * step
                if self._kinds[end] == _SUBGOAL:
                    yield end - self._before, done * diagonal + run * straight
            place += shift

    def _steps(self, a: int, b: int) -> list[int]:
        """The squares from `a` to `b`, diagonal steps first; empty if something is in the way."""
        free, stride = self._grid.free, self._grid.stride
        found = [a]
        rows, columns = b // stride - a // stride, b % stride - a % stride
        down, across = stride * (1 if rows > 0 else -1), 1 if columns > 0 else -1
        for done in range(max(abs(rows), abs(columns))):
            first, second = down * (done < abs(rows)), across * (done < abs(columns))
            if not (free[a + first] and free[a + second] and free[a := a + first + second]):
                return []
            found.append(a)
        return found


def _with_subgoals(floor: bytes, stride: int) -> bytes:
    """The floor, with 2 on each square that has a hole diagonally beside it and none between.

    The whole board is one integer, so that a shift moves every square at once.
    """
    free = int.from_bytes(floor, "little")
    corners = 0

    def beside(squares: int, offset: int) -> int:
        return squares >> 8 * offset if offset > 0 else squares << -8 * offset

    for across, down in product((1, -1), (stride, -stride)):
        corners |= beside(free, across) & beside(free, down) & ~beside(free, across + down)
    return (free + (free & corners)).to_bytes(len(floor), "little")


@lru_cache(maxsize=1)
def subgoals_of(grid: NumberedGrid) -> SubgoalGraph:
    """The graph, which a batch of journeys on one board builds once."""
    return SubgoalGraph(grid)


def by_subgoals(family: "JourneyFamily", context: Context) -> Steps[None]:
    """Solve a journey by A* from one corner of a wall to the next."""
    grid = family.states.grid
    graph = subgoals_of(grid)
    start, goal = map(grid.number, (family.problem.start, goal_of(family.problem)))
    heuristic = afresh(graph.open_distance_to(goal))
    inner = copy(context)
    with closing(astar(graph.space(start, goal), inner, heuristic)) as steps:
        while True:
            try:
                report = next(steps)
            except StopIteration as end:
                path = end.value
                break
            if isinstance(report, int | float):
                inner.report_above = min(_BOUNDS_APART * report, context.bounds.max_cost)
            yield report
    yield family.found(*graph.measure(path), lambda: graph.squares(path)) if path else inf
