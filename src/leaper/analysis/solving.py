"""Many searches as parts of one piece of work, such as exact distances where there is no table."""

from collections.abc import Sequence
from typing import Any

from leaper.errors import Stopped
from leaper.model.result import AnyProblem, Result
from leaper.runtime.context import Context
from leaper.solver.session import Session


class Solver:
    """Solves many problems under the limits of one `context`, and raises `Stopped` at them.

    They are one batch, so the session builds patterns or a table once they would pay.
    `assumes` gathers the claims on which any of the results rests.
    """

    def __init__(self, context: Context, max_cost: float | None = None) -> None:
        self._context = context
        self.session = Session.within(context, max_cost)
        self.assumes: set[str] = set()

    def solve(self, problem: AnyProblem, known: Sequence[Any] | None = None) -> Result:
        """A result that is proved: solved, unsolvable or too far. `known` is as in a session."""
        self._context.check()
        if self.session.confirmer:  # One verdict rests on all of these, so none is left out.
            self.session.confirmer.start_afresh()
        result = self.session.solve(problem, known=known)
        self.assumes.update(result.assumes)
        if result.reason:
            raise Stopped(result.reason)
        self._context.counters.expanded += result.expanded
        return result

    def cost(self, problem: AnyProblem) -> float | None:
        """The optimal cost, or `None` if there is no solution within `max_cost`."""
        return self.solve(problem).cost
