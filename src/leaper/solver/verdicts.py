"""The loop around a search that relies on a user's claims: search, confirm, withdraw and repeat.

docs/verdicts.md gives the rules. `Bounds.assumes` always holds the claims on which the lower bound
rests, so a checkpoint or an interrupted search can report it at any moment.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from math import inf

from leaper.errors import quote
from leaper.family.base import Family
from leaper.family.claims import (
    Overestimates,
    Refuted,
    StaleCheckpoint,
    UsersFunction,
    WrongBackwardMoves,
)
from leaper.family.plan import HeuristicLike, Request, blind_algorithm
from leaper.limits import MAX_LISTED_MOVES
from leaper.model.claims import Claim
from leaper.model.numbers import exceeds
from leaper.model.result import Result
from leaper.runtime.bounds import Bounds, Found
from leaper.runtime.context import Context
from leaper.solver.confirming import Confirmer, NewScheduler, refutes
from leaper.solver.results import result_of

_STATES_OF_A_SOLUTION = 200
"""The claims are tested at about this many states of the solution that was found with them."""

RefutedCode = deque[tuple[Claim, object]]
"""The user's functions that a batch has lately refuted, and so does not rely on again."""


class Inquiry:
    """All the searches that lead to one problem's verdict. They share the bounds in `context`.

    Every solve passes through here, and with no claims it is one run of the scheduler.
    With no `confirmer`, the claims are taken on trust. `after_turn` is as in a `Scheduler`.
    """

    def __init__(
        self,
        family: Family,
        request: Request,
        context: Context,
        new_scheduler: NewScheduler,
        confirmer: Confirmer | None,
        refuted_code: RefutedCode,
    ) -> None:
        self.after_turn: Callable[[], None] = lambda: None
        self._family = family
        self._request = request
        self._context = context
        self._new_scheduler = new_scheduler
        self._confirmer = confirmer
        self._refuted_code = refuted_code
        self._claims: dict[Claim, UsersFunction] = {}
        self._scheduler = new_scheduler(family, request, context)
        self._first = self._scheduler

    def settle(self, known: Sequence[object] | None = None) -> str:
        """Do the work, and return why it ended, as `Scheduler.solve` does.

        `known` is a solution from elsewhere, which refutes any verdict that rules it out.
        """
        while True:
            try:
                with self._relying_on_claims():
                    reason = self._scheduler.solve()
            except Refuted as refuted:
                self._withdraw(refuted.claim)
                refuted.warn()
                continue
            searched = self._scheduler
            if self._stands(known):
                return self._context.bounds.ending or reason
            if self._has_what_was_asked:  # Only the bound was lost with the claim.
                self._scheduler = searched
                return self._context.bounds.ending or "found"

    def result(self, reason: str, eager: bool) -> Result:
        """The result so far. That of a traced search describes the search that was traced."""
        scheduler = self._first if self._first.trace else self._scheduler
        return result_of(self._family, scheduler, reason, eager)

    @property
    def _has_what_was_asked(self) -> bool:
        """Whether any solution was wanted, and one is known. That needs no true heuristic."""
        return not self._request.optimal and self._context.bounds.best is not None

    def searched(self) -> tuple[Family, HeuristicLike]:
        """The problem as it was searched, and the heuristic that was used or would have been."""
        family = self._scheduler.family
        run = self._scheduler.reported
        if run and run.heuristic and run.heuristic in family.heuristics:
            return family, run.heuristic
        return family, self._request.heuristic

    @contextmanager
    def _relying_on_claims(self) -> Iterator[None]:
        """A block that searches with the claims that are left. It notes what the bound rests on."""
        bounds, clock = self._context.bounds, self._context.budget.clock
        while void := self._void_claims():
            self._do_without(void[0])
        self._claims = self._family.claims.relied_on(self._request)
        lower_before = bounds.lower
        assumed_before = bounds.assumes
        bounds.assumes = assumed_before.union(self._claims)
        began = clock.seconds
        self._scheduler.after_turn = self.after_turn
        yield
        if bounds.lower == lower_before:
            bounds.assumes = assumed_before
        elif bounds.lower == inf and self._family.disproof():
            bounds.assumes = frozenset()
        elif bounds.lower == inf:
            self._claims = self._family.claims.relied_on(self._request, exhausted=True)
            bounds.assumes = bounds.assumes.union(self._claims)
        if self._confirmer:
            self._confirmer.credit(clock.seconds - began)

    def _void_claims(self) -> list[Claim]:
        """The claims that the request would rely on, although they were refuted earlier."""
        withdrawn = self._context.bounds.withdrawn
        if not (withdrawn or self._refuted_code):
            return []
        claims = self._family.claims.relied_on(self._request, exhausted=True).items()
        return [c for c, code in claims if c in withdrawn or (c, code) in self._refuted_code]

    def _stands(self, known: Sequence[object] | None) -> bool:
        """Test the claims, and say whether the work is over. If not, one has been withdrawn."""
        bounds = self._context.bounds
        if not (self._confirmer and (self._claims or bounds.assumes)):
            return True
        if known and bounds.assumes and exceeds(bounds.lower, cost := self._family.cost(known)):
            self._refute_by(Found(cost, known))
            return False
        if refuted := self._counterexample(bounds.best, _STATES_OF_A_SOLUTION):
            self._reject(refuted)
            return False
        return self._confirmed(self._confirmer) if bounds.assumes and bounds.lower else True

    def _confirmed(self, confirmer: Confirmer) -> bool:
        """Search without the claims, and say whether the work is then over."""
        bounds = self._context.bounds
        self.after_turn()
        if not (second := confirmer.search(self._scheduler, self._new_scheduler)):
            return True
        proved = second.context.bounds
        if proved.best and refutes(proved, bounds):
            self._refute_by(proved.best)
            bounds.prove(proved.lower)
            self._scheduler.reported = second.reported
            self._scheduler.source = second.source
            return bool(bounds.ending)
        if not exceeds(bounds.lower, proved.lower):
            bounds.assumes = frozenset()
        elif proved.lower > bounds.max_cost:  # A plain `too-far` is worth more than a higher bound.
            bounds.lower = proved.lower
            bounds.assumes = frozenset()
        return True

    def _refute_by(self, found: Found) -> None:
        """Withdraw the claim that ruled out this solution, and keep the solution."""
        bounds = self._context.bounds
        if (found.moves or found.cost) <= MAX_LISTED_MOVES or not callable(found.path):
            path = found.path() if callable(found.path) else found.path
            found = Found(found.cost, self._family.replay(list(path)).path)
        refuted = self._counterexample(found, MAX_LISTED_MOVES)
        self._reject(refuted or _blamed(bounds.assumes, found.cost))
        bounds.offer(found._replace(optimal=False))

    def _counterexample(self, found: Found | None, most_states: int) -> Refuted | None:
        path = None if not found or callable(found.path) else found.path
        try:
            self._family.claims.test(self._claims, path, most_states)
        except Refuted as refuted:
            return refuted
        return None

    def _reject(self, refuted: Refuted) -> None:
        outcome = _outcome(self._context.bounds)
        self._withdraw(refuted.claim)
        refuted.warn(outcome)

    def _withdraw(self, claim: Claim) -> None:
        """Forget all that was proved with a claim, and prepare a search without it."""
        bounds = self._context.bounds
        bounds.lower = 0
        bounds.assumes = frozenset()
        if claim in self._claims and not self._has_what_was_asked:
            bounds.withdrawn |= {claim}
            self._refuted_code.append((claim, self._claims[claim]))
        if saved := self._context.budget.saved_layers:
            saved.forget()
            saved.passes = []
        if remaining := self._family.remaining:
            remaining.forget()
        self._do_without(claim)

    def _do_without(self, claim: Claim) -> None:
        family = self._family
        request = self._request._replace(traced=False)
        family.claims.withdraw(claim)
        if claim is Claim.HEURISTIC:
            request = request._replace(heuristic=family.claims.safe_heuristic)
        if claim is Claim.BACKWARD_MOVES and request.algorithm == "bidirectional":
            request = request._replace(algorithm=blind_algorithm(family))
        self._request = request
        self._scheduler = self._new_scheduler(family, request, self._context)


def _blamed(assumes: frozenset[str], cost: float) -> Refuted:
    """The likeliest cause of a false bound, where no single state of the solution shows it."""
    evidence = f"it rules out a solution that costs {quote(cost)}"
    if Claim.CHECKPOINT in assumes:
        return StaleCheckpoint(f"the checkpoint's bound is wrong: {evidence}")
    if Claim.HEURISTIC in assumes:
        return Overestimates(f"the heuristic overestimates: {evidence}")
    return WrongBackwardMoves(f"reversible=True or predecessors is wrong: {evidence}")


def _outcome(bounds: Bounds) -> str:
    """The verdict that the bounds amount to, for a warning."""
    if bounds.lower == inf:
        return "unsolvable"
    if bounds.lower > bounds.max_cost:
        return f"too-far, with a cost of at least {quote(bounds.lower)}"
    return f"a cost of {'' if bounds.settled else 'at least '}{quote(bounds.lower)}"
