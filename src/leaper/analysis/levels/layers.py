"""Uniform draws from whole layers of positions, which a short search or a table lists."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from math import gcd
from random import Random
from typing import NamedTuple

from leaper.analysis.levels.request import Distance, Draw, LevelRequest
from leaper.distance import policy
from leaper.puzzle.complete import complete_table
from leaper.puzzle.reachable import DistanceTable, reachable_table
from leaper.runtime.sides import BACKWARD
from leaper.search.traversal import layers

_SHORTEST_BATCH, _LONGEST_BATCH = 2**9, 2**15


class Layers(NamedTuple):
    """`sizes[cost]` positions have each cost that was asked for and that any has.

    `states(cost, places)` gives those at some places in a layer. A call may scan a whole table.
    """

    sizes: dict[int, int]
    states: Callable[[int, Sequence[int]], list[int]]
    distance: Distance

    def draws(self, request: LevelRequest) -> Iterator[Draw]:
        """Every position once, in random order. The costs take turns."""
        share = -(-request.count // max(1, len(self.sizes)))
        streams = {cost: self._shuffled(cost, share, request.random) for cost in self.sizes}
        while costs := list(streams):
            request.random.shuffle(costs)
            for cost in costs:
                if (state := next(streams[cost], None)) is None:
                    del streams[cost]
                else:
                    yield state, cost

    def _shuffled(self, cost: int, expected: int, random: Random) -> Iterator[int]:
        size = self.sizes[cost]
        sample = random.sample(range(size), min(size, expected))
        places = chain(sample, _others(size, set(sample), random))
        length = min(expected, _LONGEST_BATCH)
        while batch := list(islice(places, length)):
            yield from self.states(cost, batch)
            length = min(max(2 * length, _SHORTEST_BATCH), _LONGEST_BATCH)


class _TooWide(Exception):
    """The search has used its moves before reaching the last layer."""


def by_breadth_first_search(request: LevelRequest, moves: int) -> Layers | None:
    """The layers, if a search from the goal reaches the last within this many moves."""
    packing, context = request.family.packing, request.context
    if request.family.layout.goal.count > max(1, moves):
        return None

    def predecessors(state: int) -> Iterator[int]:
        if context.counters.generated > moves:
            raise _TooWide
        return iter(packing.moves[BACKWARD](state))

    distances: dict[int, int] = {}
    boards: dict[int, list[int]] = {}
    search = layers(packing.each_goal(), predecessors, context)
    try:
        for cost, layer in zip(range(request.most + 1), search, strict=False):
            distances.update(dict.fromkeys(layer, cost))
            if cost >= request.least:
                boards[cost] = [state for state in layer if not packing.turn(state)]
    except _TooWide:
        context.counters.restart()
        return None
    sizes = {cost: len(layer) for cost, layer in boards.items() if layer}
    return Layers(sizes, lambda cost, places: [boards[cost][i] for i in places], distances.get)


def by_table(request: LevelRequest) -> Layers:
    """The layers of the complete table or, where there is none, of what the start can reach."""
    layout, packing, context = request.family.layout, request.family.packing, request.context
    table: DistanceTable
    if layout.ranked:
        table = context.finish(policy.build(complete_table(layout), context))
    else:
        table = context.finish(reachable_table(layout, request.family.cells, context))

    def states(cost: int, places: Sequence[int]) -> list[int]:
        ordered = sorted(places)
        boards = dict(zip(ordered, table.boards_at(cost, ordered), strict=True))
        return [packing.pack(boards[place]) for place in places]

    def distance(state: int) -> int | None:
        return table.distance(packing.cells(state), packing.turn(state))

    counts = enumerate(table.counts)
    sizes = {cost: size for cost, size in counts if size and request.least <= cost <= request.most}
    return Layers(sizes, states, distance)


def _others(size: int, taken: set[int], random: Random) -> Iterator[int]:
    """The other numbers below `size`, scattered by a random stride that visits each once."""
    offset, stride = random.randrange(size), random.randrange(size)
    while gcd(stride, size) != 1:
        stride += 1
    places = ((offset + i * stride) % size for i in range(size))
    yield from (place for place in places if place not in taken)
