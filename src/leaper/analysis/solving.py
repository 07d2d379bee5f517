"""Many searches as parts of one piece of work, such as exact distances where there is no table."""

from collections.abc import Callable
from dataclasses import replace

from leaper.errors import Stopped
from leaper.families import PuzzleFamily
from leaper.model.puzzle import with_start
from leaper.model.result import AnyProblem, Result
from leaper.runtime.context import Context
from leaper.solver.session import Session


class Solver:
    """The searches share the limits of `context`, and raise `Stopped` at them.

    They are one batch, so the session builds patterns or a table once they would pay.
    """

    def __init__(self, context: Context, max_cost: float | None = None) -> None:
        # A search's progress reports are where it meets the time limit of the whole work.
        limits = replace(
            context.budget.limits, max_cost=max_cost, progress=lambda _: context.budget.check()
        )
        self._context, self.session = context, Session(**vars(limits))

    def solve(self, problem: AnyProblem) -> Result:
        """A result that is proved: solved, unsolvable or too far."""
        self._context.check()
        result = self.session.solve(problem)
        if result.reason:
            raise Stopped(result.reason)
        self._context.counters.expanded += result.expanded
        return result

    def distance(self, family: PuzzleFamily, state: int) -> int | None:
        """The cost from a state of the family's puzzle, or `None` if it is past `max_cost`."""
        turn = family.packing.turn(state)
        cost = self.solve(with_start(family.problem, family.show(state), turn)).cost
        return None if cost is None else int(cost)


def distance_by_solving(
    family: PuzzleFamily, most: int, context: Context
) -> Callable[[int], int | None]:
    """A state's distance, or `None` if that is more than `most`."""
    solver = Solver(context, most)
    return lambda state: solver.distance(family, state)
