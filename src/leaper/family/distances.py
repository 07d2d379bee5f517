"""The cost from the start to every state, by a plain search."""

from collections.abc import Iterator
from typing import Any

from leaper.runtime.context import Context
from leaper.search.space import Space
from leaper.search.traversal import cheapest_first, layers


def nearest_first(space: Space, context: Context) -> Iterator[tuple[Any, float]]:
    """Each state within `max_cost` of the start, with its cost."""
    max_cost = context.bounds.max_cost
    if space.weighted:
        for state, g, _ in cheapest_first(space.starts, space.edges(), context):
            if g > max_cost:
                return
            yield state, g
        return
    for depth, layer in enumerate(layers(space.starts, space.neighbors(), context)):
        yield from ((state, depth) for state in layer)
        if depth + 1 > max_cost:
            return
