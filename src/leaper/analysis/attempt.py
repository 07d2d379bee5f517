"""Playing somebody's moves."""

from leaper.families import family_of
from leaper.model.attempt import Attempt
from leaper.model.result import AnyProblem

__all__ = ["Attempt", "attempt"]


def attempt(problem: AnyProblem, moves: object) -> Attempt:
    """Read the moves and play them. A malformed list is an `InputError`."""
    return family_of(problem).attempt(moves)
