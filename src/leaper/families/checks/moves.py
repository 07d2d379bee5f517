"""What the checks have in common: comparing two accounts of the same moves."""

import warnings
from collections.abc import Iterable
from math import inf

from leaper.errors import InputError
from leaper.spaces.space import Edges, State


class Refuted(InputError):
    """A check has failed, so the bounds that were proved are void. The work can be done again."""

    consequence = ""

    def warn(self) -> None:
        """Tell the user what is wrong, and how the work goes on."""
        warnings.warn(f"{self}; {self.consequence}", stacklevel=1)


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
