"""Uniform draws from whole layers of positions, which a table of distances lists."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from math import gcd
from random import Random

from leaper.analysis.levels.request import Draw, LevelRequest
from leaper.distance.hashed import HashedDistances, search_from
from leaper.distance.table import Distances
from leaper.runtime.sides import BACKWARD, FORWARD

_SHORTEST_BATCH = 2**9
_LONGEST_BATCH = 2**15
"""Positions are read from a layer in batches, since each reading may scan a whole table."""


class _TooWide(Exception):
    """The search has used its moves before reaching the last layer."""


def near_the_goal(request: LevelRequest, moves: int) -> Distances | None:
    """The distances up to the most that is wanted, if a search gets there in this many moves."""
    family, context = request.family, request.context
    if family.layout.goal.count > max(1, moves):
        return None

    def predecessors(state: int) -> Iterable[int]:
        if context.counters.generated > moves:
            raise _TooWide
        return family.space.moves[BACKWARD](state)

    space = family.space._replace(moves=[family.space.moves[FORWARD], predecessors])
    search = search_from(family.packing.each_goal(), space, BACKWARD, context, request.most)
    try:
        return HashedDistances(context.finish(search), family.is_first_turn)
    except _TooWide:
        context.counters.restart()
        return None


def layer_sizes(table: Distances, request: LevelRequest) -> dict[int, int]:
    """How many positions have each cost that was asked for, and that any has."""
    counts = enumerate(table.counts)
    return {cost: size for cost, size in counts if size and request.least <= cost <= request.most}


def random_draws(table: Distances, request: LevelRequest) -> Iterator[Draw]:
    """Every position of those costs once, in random order. The costs take turns."""
    sizes = layer_sizes(table, request)
    share = -(-request.count // max(1, len(sizes)))
    streams = {cost: _shuffled(table, cost, share, request.random) for cost in sizes}
    while costs := list(streams):
        request.random.shuffle(costs)
        for cost in costs:
            if (state := next(streams[cost], None)) is None:
                del streams[cost]
            else:
                yield state, cost


def _shuffled(table: Distances, cost: int, expected: int, random: Random) -> Iterator[int]:
    """A layer in random order. About `expected` of its positions will be read."""
    size = table.counts[cost]
    sample = random.sample(range(size), min(size, expected))
    places = chain(sample, _others(size, set(sample), random))
    length = min(expected, _LONGEST_BATCH)
    while batch := list(islice(places, length)):
        ordered = sorted(batch)
        states = dict(zip(ordered, table.states_at(cost, ordered), strict=True))
        yield from (states[place] for place in batch)
        length = min(max(2 * length, _SHORTEST_BATCH), _LONGEST_BATCH)


def _others(size: int, taken: set[int], random: Random) -> Iterator[int]:
    """The other numbers below `size`, scattered by a random stride that visits each once."""
    offset, stride = random.randrange(size), random.randrange(size)
    while gcd(stride, size) != 1:
        stride += 1
    places = ((offset + i * stride) % size for i in range(size))
    yield from (place for place in places if place not in taken)
