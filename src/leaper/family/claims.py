"""The claims that a user makes about their own code, and the counterexamples that refute them.

`solver/verdicts.py` withdraws a refuted claim. docs/verdicts.md gives the rules.
"""

import warnings
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any, ClassVar

from leaper.errors import InputError, quote
from leaper.model.claims import Claim
from leaper.model.numbers import exceeds


class Refuted(InputError):
    """A counterexample to a `claim`. The bounds that rested on the claim are void."""

    claim: ClassVar[Claim]
    consequence: ClassVar[str]

    def warn(self, would_have_given: str | None = None) -> None:
        """Tell the user what is wrong, what that would have led to, and how the work goes on."""
        outcome = f"; trusting it would have given {would_have_given}" if would_have_given else ""
        warnings.warn(f"{self}{outcome}; {self.consequence}", stacklevel=1)


class Overestimates(Refuted):
    """A user's heuristic gives more than a path to the goal costs."""

    claim = Claim.HEURISTIC
    consequence = "going on without that heuristic"


class WrongBackwardMoves(Refuted):
    """The moves into a state are not the reverse of the moves from one."""

    claim = Claim.BACKWARD_MOVES
    consequence = "searching forwards only"


class StaleCheckpoint(Refuted):
    """A checkpoint's bound is not true of the user's code as it is now."""

    claim = Claim.CHECKPOINT
    consequence = "going on without its bound"


def spread(length: int, most: int) -> list[int]:
    """About `most` evenly spaced indices of a sequence, with its first and last among them."""
    return [*range(0, length - 1, 1 + length // most), length - 1]


def require_no_overestimate(
    estimate: Callable[[Any], float],
    path: Sequence[Any],
    costs: Sequence[float],
    most: int,
    state_name: Callable[[Any], str],
) -> None:
    """Raise `Overestimates` if one of `most` states of a solution is estimated above its rest."""
    remaining = [*accumulate(reversed(costs), initial=0)][::-1]
    for i in spread(len(path), most):
        try:
            h = estimate(path[i])
        except Exception:  # The function may not have been written for a state that no search met.
            continue
        if exceeds(h, remaining[i]):
            found = f"it gives {quote(h)} for {state_name(path[i])}"
            truth = f"from which a solution costs {quote(remaining[i])}"
            raise Overestimates(f"the heuristic overestimates: {found}, {truth}")
