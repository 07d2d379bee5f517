"""The claims that a user makes about their own code, and the counterexamples that refute them.

`solver/verdicts.py` withdraws a refuted claim. docs/verdicts.md gives the rules.
"""

import warnings
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING, Any, ClassVar

from leaper.errors import InputError, quote
from leaper.family.heuristic import checked_estimate, with_data
from leaper.family.plan import Request
from leaper.model.claims import Claim
from leaper.model.numbers import exceeds
from leaper.runtime.budget import Budget
from leaper.search.space import Space

if TYPE_CHECKING:
    from leaper.family.base import Family

UsersFunction = Callable[..., Any]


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


class Claims:
    """The user's claims about one problem, which a verdict may assume and Leaper can only test.

    For every family that is a heuristic of the user's. `problem/claims.py` adds the user's moves.
    """

    def __init__(self, family: "Family") -> None:
        self.family = family

    @property
    def own_heuristic(self) -> UsersFunction | None:
        """The user's function that came with the problem, for which `auto` stands."""
        return None

    @property
    def safe_heuristic(self) -> str:
        """The name of the best heuristic that is none of the user's."""
        return "auto" if self.family.heuristics else "none"

    @property
    def knows_moves(self) -> bool:
        """Whether the moves are Leaper's own, so that its best search can confirm a verdict."""
        return True

    def users_heuristic(self, request: Request) -> UsersFunction | None:
        """The user's own function, if that is the heuristic which the request's search uses."""
        own = self.own_heuristic if request.heuristic == "auto" else request.heuristic
        return own if request.informed and callable(own) else None

    def relied_on(self, request: Request, exhausted: bool = False) -> dict[Claim, UsersFunction]:
        """The claims on which the request's bounds rest, each with the function that it is about.

        With `exhausted`, they are those on which its proof that there is no solution rests.
        """
        heuristic = self.users_heuristic(request)
        return {} if heuristic is None else {Claim.HEURISTIC: heuristic}

    def test(
        self, claims: Mapping[Claim, UsersFunction], path: Sequence[object] | None, most_states: int
    ) -> None:
        """Raise `Refuted` if a claim fails at the ends, or at `most_states` of a solution."""
        if not path or Claim.HEURISTIC not in claims:
            return
        function = with_data(claims[Claim.HEURISTIC], getattr(self.family.problem, "data", None))
        estimate = checked_estimate(function).of
        remaining = [*accumulate(reversed(self.family.move_costs(path)), initial=0)][::-1]
        for i in spread(len(path), most_states):
            try:
                h = estimate(path[i])
            except Exception:  # It may not have been written for a state that no search met.
                continue
            if exceeds(h, remaining[i]):
                found = f"it gives {quote(h)} for {self.family.picture.state_name(path[i])}"
                truth = f"from which a solution costs {quote(remaining[i])}"
                raise Overestimates(f"the heuristic overestimates: {found}, {truth}")

    def withdraw(self, claim: Claim) -> None:
        """Give up the backward moves or the compiled functions, if the claim is about them."""

    def space_for_analysis(self, budget: Budget) -> tuple[Space, tuple[str, ...]]:
        """The space for a verb that searches backwards by itself, and the claims that it assumes.

        This, or a later use of the space, raises `Refuted` if the backward moves prove wrong.
        """
        return self.family.space, ()
