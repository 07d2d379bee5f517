"""Counting a census layer by layer, as a search finds them or as a table holds them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby, islice
from operator import itemgetter
from typing import TYPE_CHECKING

from leaper.distance.table import Distances
from leaper.errors import InputError, quote
from leaper.family.base import Family
from leaper.family.disk import space_maker
from leaper.limits import MAX_CENSUS_DISTANCE, MAX_FARTHEST
from leaper.model.lazy import Deferred, Mapped
from leaper.model.reports import Census, CensusDetails
from leaper.runtime.context import Context
from leaper.runtime.sides import FORWARD
from leaper.search import traversal
from leaper.search.space import Space, State

if TYPE_CHECKING:
    from leaper.jit.bits import Array

Layer = tuple[int, Sequence[State]]
"""How many states lie at one distance, and the first of them as users see them."""

Counted = Callable[["Array"], "Array"]
"""Picks the rows of a kernel's layer that count."""

_SMALL_LAYER = 10_000
"""Past `max_cost`, a layer up to this size is expanded to see whether the census is complete."""


class Tally:
    """The layers finished so far. They are kept when a search is given up for a faster one."""

    def __init__(self, context: Context) -> None:
        self.counts: list[int] = []
        self.farthest: Sequence[State] = []
        self.complete = False
        self._context = context

    def count(self, layers: Iterable[Layer]) -> "Tally":
        """Take in the layers within `max_cost`, and look for one more unless that takes long."""
        max_cost = self._context.bounds.max_cost
        previous = 0
        depth = -1
        with self._context.budget.until_limit() as limit:
            for depth, (size, some) in enumerate(layers):
                if size and depth > max_cost:
                    return self
                if size and depth >= len(self.counts):
                    self.counts += [0] * (depth - len(self.counts)) + [size]
                    self.farthest = some
                    self._context.bounds.lower = depth
                if depth + 1 > max_cost and size > max(previous, _SMALL_LAYER):
                    return self
                previous = size
            self.complete = True
        if limit.reason and depth + 1 <= max_cost:
            raise self._context.budget.stopped(limit.reason)
        return self

    def census(self, family: Family, reason: str | None, reachable_only: bool = False) -> Census:
        """The census so far. `reason` is the limit that ended it, if one did."""
        farthest = list(self.farthest)
        budget = self._context.budget
        limit = budget.limit_for(reason)
        details = CensusDetails(
            family.drawn,
            reason,
            seconds=budget.clock.seconds,
            limit=limit,
            show=family.state_as_text,
        )
        found = self.counts, sum(self.counts), self.complete, farthest, details
        return Census(*found, reachable_only=reachable_only)


def census_from_the_start(family: Family, context: Context) -> Census:
    """The states at each distance from the start."""
    space = family.space
    if space.weighted:
        layers = _weighted_layers(space, context)
    elif family.compilable:
        layers = compiled_layers(family, FORWARD, context)
    else:
        layers = plain_layers(family, space.starts, FORWARD, context)
    tally = Tally(context)
    with context.budget.until_limit() as limit:
        tally.count(layers)
    return tally.census(family, limit.reason)


def table_layers(family: Family, table: Distances) -> Iterator[Layer]:
    """The layers of a table. Finding a layer's states may take a scan, so that is put off."""
    for layer, size in enumerate(table.counts):
        places = range(min(size, MAX_FARTHEST))
        states = Deferred(len(places), partial(table.states_at, layer, places))
        yield size, Mapped(family.show, states)


def plain_layers(
    family: Family,
    roots: Iterable[State],
    side: int,
    context: Context,
    counted: Callable[[State], bool] | None = None,
) -> Iterator[Layer]:
    """The layers of a breadth-first search in plain Python."""
    for layer in traversal.layers(roots, family.space.neighbors(side), context):
        states = list(filter(counted, layer)) if counted else layer
        yield len(states), Mapped(family.show, states[:MAX_FARTHEST])


def compiled_layers(
    family: Family,
    side: int,
    context: Context,
    counted: Counted | None = None,
    reachable: bool = False,
) -> Iterator[Layer]:
    """The layers of a compiled breadth-first search: with a hash table, or sorted under `disk`.

    With `reachable`, which needs `disk`, only the states that the start leads to count.
    """
    budget = context.budget
    space = family.kernel_space(budget)
    if budget.limits.disk is not None:
        with budget.paused():
            from leaper.layers.breadth_first import census
        yield from census(space, context, side, counted, space_maker(family), reachable)
        return
    with budget.paused():
        from leaper.jit.interface import TooManySuccessors
        from leaper.kernels import bfs
    until = bfs.ALL_FORWARD if side == FORWARD else bfs.ALL_BACKWARD
    given = 0
    while True:
        search = bfs.Breadth(space, context, until)
        try:
            for nodes in islice(traversal.without_pauses(search.layers(), context), given, None):
                layer = search.reached.words(nodes)
                states = counted(layer) if counted else layer
                given += 1
                yield len(states), list(map(space.show, states[:MAX_FARTHEST]))
            return
        except TooManySuccessors:
            del search  # Its arrays go before the next search makes its own.
            space = space.roomier(budget.memory)
        finally:
            context.counters.let_go()


def _weighted_layers(space: Space, context: Context) -> Iterator[Layer]:
    """A layer for every whole cost, which is empty where no state lies."""
    depth = 0
    nearest_first = traversal.cheapest_first(space.starts, space.edges(), context)
    for g, group in groupby(nearest_first, itemgetter(1)):
        some = [state for state, _, _ in islice(group, MAX_FARTHEST)]
        if g > context.bounds.max_cost:
            g = int(context.bounds.max_cost) + 1  # It only shows that there is more.
        elif g != int(g) or g > MAX_CENSUS_DISTANCE:
            expected = "a census needs whole-number distances of at most 10^7"
            raise InputError(f"{quote(some[0])} lies at distance {quote(g)}; {expected}")
        size = len(some) + sum(1 for _ in group)
        yield from ((0, ()) for _ in range(depth, int(g)))
        yield size, some
        depth = int(g) + 1
