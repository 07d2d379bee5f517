"""Tables of the positions that one start can reach, for puzzles that no ranking suits.

With blocks, hardly any arrangement of the labels is a position, and with pawns the labels change.
So one breadth-first search lists what the start can reach, and a second, backwards from the goals
among those, sorts them into layers by their distance. Such a table serves one start, and is not
stored.
"""

from collections.abc import Sequence
from typing import Protocol

from leaper.notation.cells import Position
from leaper.puzzle.layout import Cells, Layout
from leaper.puzzle.packing import Packing, packing_of
from leaper.runtime.context import Context, Steps
from leaper.runtime.sides import BACKWARD, FORWARD

PLAIN_STATES = 30_000
"""Plain Python lists this many about as soon as Numba has loaded."""


class DistanceTable(Protocol):
    """Distances to the goal. `counts[d]` positions, with the first to move, lie at distance `d`."""

    counts: list[int]

    def distance(self, cells: Cells, turn: int = 0) -> int | None:
        """The fewest moves to the goal, or `None` if it cannot be reached."""

    def boards_at(self, distance: int, picks: Sequence[int]) -> list[Cells]:
        """Of the positions at that distance, those at the sorted places `picks`."""


def reachable_table(
    layout: Layout, start: Cells, context: Context, plain_states: float = PLAIN_STATES
) -> Steps[DistanceTable]:
    """The table. A kernel builds it if the start reaches more than `plain_states`."""
    packing = packing_of(layout)
    reached = yield from _reachable(packing, packing.pack(start), context, plain_states)
    if reached is not None:
        return _PlainTable(packing, (yield from _distances(packing, reached, context)))
    context.counters.let_go()
    with context.budget.paused():
        from leaper.puzzle.compiled.reachable import build_reachable
    return (yield from build_reachable(layout, start, context))


def shortest_path(table: DistanceTable, layout: Layout, start: Cells) -> list[Position] | None:
    """The positions on a shortest way to the goal, if there is one: each move goes one nearer."""
    if (cost := table.distance(start)) is None:
        return None
    packing = packing_of(layout)
    states = [packing.pack(start)]
    for left in reversed(range(cost)):
        children = packing.moves[FORWARD](states[-1])
        nearer = (s for s in children if table.distance(packing.cells(s), packing.turn(s)) == left)
        states.append(next(nearer))
    return list(map(packing.position, states))


class _PlainTable:
    def __init__(self, packing: Packing, distances: dict[int, int]) -> None:
        self._packing, self._distances = packing, distances
        boards = sorted((far, state) for state, far in distances.items() if not packing.turn(state))
        self._layers: list[list[int]] = [[] for _ in range(boards[-1][0] + 1 if boards else 0)]
        for distance, state in boards:
            self._layers[distance].append(state)
        self.counts = list(map(len, self._layers))

    def distance(self, cells: Cells, turn: int = 0) -> int | None:
        return self._distances.get(self._packing.pack(cells, turn))

    def boards_at(self, distance: int, picks: Sequence[int]) -> list[Cells]:
        return [self._packing.cells(self._layers[distance][pick]) for pick in picks]


def _reachable(
    packing: Packing, start: int, context: Context, most: float
) -> Steps[set[int] | None]:
    """The states that `start` leads to, or `None` if there are more than `most`."""
    frontier, reached, counters = [start], {start}, context.counters
    counters.storing(reached.__len__, overhead=250)
    for state in frontier:
        if len(reached) > most:
            return None
        while not counters.may_expand(state):
            yield None
        children = [*packing.moves[FORWARD](state)]
        counters.generated += len(children)
        frontier += [child for child in children if child not in reached]
        reached.update(children)
    return reached


def _distances(packing: Packing, reached: set[int], context: Context) -> Steps[dict[int, int]]:
    """The distance to the nearest goal from each of these states that has one."""
    frontier, counters = list(filter(packing.is_goal, reached)), context.counters
    distances = dict.fromkeys(frontier, 0)
    for state in frontier:
        while not counters.may_expand(state):
            yield None
        for parent in packing.moves[BACKWARD](state):
            counters.generated += 1
            if parent in reached and parent not in distances:
                distances[parent] = distances[state] + 1
                frontier.append(parent)
    return distances
