"""A digest of what functions give for the states nearest the start.

No digest of Python code is complete, since code may read a file or ask a server. This one notices
such a change if it shows in the first few thousand states.
"""

from collections.abc import Callable, Iterator
from hashlib import sha256
from itertools import islice
from math import inf
from time import perf_counter
from typing import Any

from leaper.search.space import Space, State

_STATES = 2000
_MOVES = 20_000
_SECONDS = 0.25


def behaviour(
    space: Space,
    name: Callable[[State], str],
    observe: Callable[[State], object],
    states: int | None = None,
) -> tuple[int, str]:
    """A number of states, and the digest of their moves and of what `observe` says of each.

    To compare with an earlier digest, give its number of `states`. Otherwise slow functions get
    fewer. `name` gives a state's text, which must be the same in every process.
    """
    deadline = perf_counter() + _SECONDS if states is None else inf
    digest = sha256()
    count = 0
    for line in islice(_described(space, name, observe), states or _STATES):
        digest.update(line.encode(errors="backslashreplace"))
        count += 1
        if perf_counter() > deadline:
            break
    return count, digest.hexdigest()


def _described(
    space: Space, name: Callable[[State], str], observe: Callable[[State], object]
) -> Iterator[str]:
    """A line for each state, breadth first, in an order that no set's order can change."""
    edges = space.edges()
    listed = 0
    queue = sorted(((name(start), start) for start in space.starts), key=lambda pair: pair[0])
    reached = set(space.starts)
    for text, state in queue:
        try:
            seen = _rounded(observe(state))
            moves = [] if space.is_goal(state) else list(edges(state))
            named = [(name(child), _rounded(cost), child) for child, cost in moves]
        except Exception as error:  # The search may never come here. If it does, it raises.
            yield repr((text, type(error).__name__))
            continue
        named.sort(key=lambda move: move[:2])
        yield repr((text, seen, [move[:2] for move in named]))
        if (listed := listed + len(named)) > _MOVES:
            return
        for child_text, _, child in named:
            if child not in reached:
                reached.add(child)
                queue.append((child_text, child))


def _rounded(value: Any) -> str:
    """A value as text, less the last digits of a float, in which machines differ."""
    return f"{value:.12g}" if isinstance(value, float) else str(value)
