"""The census of a user's problem, from its start."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from operator import itemgetter

from leaper.errors import InputError, quote
from leaper.family.base import Family
from leaper.family.tally import Layer, Tally, compiled_layers
from leaper.limits import MAX_FARTHEST
from leaper.model.reports import Census
from leaper.runtime.context import Context
from leaper.search import traversal
from leaper.search.space import Space

MAX_WEIGHTED_DISTANCE = 10**7


def census(family: Family, context: Context) -> Census:
    """The states at each distance from the start."""
    tally = Tally(context)
    with context.budget.until_limit() as limit:
        tally.count(_layers(family, context))
    return tally.census(family, limit.reason, tally.farthest)


def _layers(family: Family, context: Context) -> Iterable[Layer]:
    if family.space.weighted:
        return _weighted_layers(family.space, context)
    if family.compilable:
        return compiled_layers(family, context)
    layers = traversal.layers(family.space.starts, family.space.neighbors(), context)
    return ((len(layer), layer[:MAX_FARTHEST]) for layer in layers)


def _weighted_layers(space: Space, context: Context) -> Iterator[Layer]:
    """A layer for every whole cost, which is empty where no state lies."""
    depth = 0
    for g, group in groupby(
        traversal.cheapest_first(space.starts, space.edges(), context), itemgetter(1)
    ):
        some = [state for state, _, _ in islice(group, MAX_FARTHEST)]
        if g > context.bounds.max_cost:
            g = int(context.bounds.max_cost) + 1  # It only shows that there is more.
        elif g != int(g) or g > MAX_WEIGHTED_DISTANCE:
            expected = "a census needs whole-number distances of at most 10^7"
            raise InputError(f"{quote(some[0])} lies at distance {quote(g)}; {expected}")
        size = len(some) + sum(1 for _ in group)
        yield from ((0, ()) for _ in range(depth, int(g)))
        yield size, some
        depth = int(g) + 1
