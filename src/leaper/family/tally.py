"""Counting a census layer by layer, for the families whose states have to be searched."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from leaper.family.base import Family
from leaper.family.disk import space_maker
from leaper.limits import MAX_FARTHEST
from leaper.model.reports import Census, CensusDetails
from leaper.runtime.context import Context
from leaper.runtime.sides import BACKWARD, FORWARD

Layer = tuple[int, Sequence[Any]]
"""How many states lie at one distance, and some of them."""

_SMALL_LAYER = 10_000
"""Past `max_cost`, a layer up to this size is expanded to see whether the census is complete."""


class Tally:
    """The layers finished so far. They are kept when a search is given up for a faster one."""

    def __init__(self, context: Context) -> None:
        self.counts: list[int] = []
        self.farthest: Sequence[Any] = []
        self.complete = False
        self._context = context

    def count(self, layers: Iterable[Layer]) -> bool:
        """Take in the layers within `max_cost`, and look for one more unless that takes long."""
        max_cost, previous, depth = self._context.bounds.max_cost, 0, -1
        with self._context.budget.until_limit() as limit:
            for depth, (size, some) in enumerate(layers):
                if size and depth > max_cost:
                    return True
                if size and depth >= len(self.counts):
                    self.counts += [0] * (depth - len(self.counts)) + [size]
                    self.farthest, self._context.bounds.lower = some, depth
                if depth + 1 > max_cost and size > max(previous, _SMALL_LAYER):
                    return True
                previous = size
            self.complete = True
        if limit.reason and depth + 1 <= max_cost:
            raise self._context.budget.stopped(limit.reason)
        return True

    def census(
        self,
        family: Family,
        reason: str | None,
        farthest: Iterable[Any],
        reachable_only: bool = False,
    ) -> Census:
        """The census so far. `reason` is the limit that ended it, if one did."""
        details = CensusDetails(family.drawn, reason, seconds=self._context.budget.clock.seconds)
        return Census(
            self.counts,
            sum(self.counts),
            self.complete,
            list(farthest),
            details,
            reachable_only=reachable_only,
        )


def compiled_layers(
    family: Family,
    context: Context,
    backward: bool = False,
    counted: Callable[[Any], Any] | None = None,
) -> Iterator[Layer]:
    """The layers of a compiled breadth-first search. `counted` picks a layer's rows that count."""
    search = _with_hash_table if context.budget.limits.disk is None else layers_on_disk
    return search(family, context, backward, counted)


def layers_on_disk(
    family: Family,
    context: Context,
    backward: bool,
    counted: Callable[[Any], Any] | None,
    reachable: bool = False,
) -> Iterator[Layer]:
    """The same with `disk`. With `reachable`, only the states that the start leads to count."""
    with context.budget.paused():
        from leaper.layers.breadth_first import census
    space, side = family.kernel_space(context.budget), BACKWARD if backward else FORWARD
    yield from census(space, context, side, counted, space_maker(family), reachable)


def _with_hash_table(
    family: Family, context: Context, backward: bool, counted: Callable[[Any], Any] | None
) -> Iterator[Layer]:
    budget = context.budget
    with budget.paused():
        from leaper.jit.interface import TooManySuccessors
        from leaper.kernels import bfs
    space, given = family.kernel_space(budget), 0
    until = bfs.ALL_BACKWARD if backward else bfs.ALL_FORWARD
    while True:
        try:
            for layer in islice(bfs.Breadth(space, context, until).layers(), given, None):
                states, given = counted(layer) if counted else layer, given + 1
                yield len(states), list(map(space.show, states[:MAX_FARTHEST]))
            return
        except TooManySuccessors:
            space = space.roomier(budget.memory)
        finally:
            context.counters.let_go()
