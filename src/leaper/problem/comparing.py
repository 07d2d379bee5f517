"""Comparing two accounts of the same moves."""

from collections.abc import Iterable
from math import inf

from leaper.search.space import Edges, State


def cheapest(moves: Iterable[tuple[State, float]]) -> dict[State, float]:
    """The least cost of a move to each state."""
    costs: dict[State, float] = {}
    for state, cost in moves:
        if cost < costs.get(state, inf):
            costs[state] = cost
    return costs


def moves_or_none(edges: Edges, state: State) -> dict[State, float] | None:
    """A state's moves, or `None` if the user's function fails there.

    A check may ask about a state that no search needs, and that the function was not written for.
    """
    try:
        return cheapest(edges(state))
    except Exception:
        return None
