"""The claims that come with a user's problem: its heuristic, backward moves and compiled code."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from leaper.family.claims import Claims, UsersFunction, spread
from leaper.family.plan import Request
from leaper.model.claims import Claim, listed_claims
from leaper.model.problem import graph_of
from leaper.problem.backward import BackwardCheck
from leaper.runtime.budget import Budget
from leaper.search.space import Space

if TYPE_CHECKING:
    from leaper.problem.family import ProblemFamily

_STATES_WITH_ALL_MOVES = 8
"""At this many states of a solution, the moves that leave it are tested as well as its own."""


class ProblemClaims(Claims):
    """The claims of a `Problem`."""

    family: "ProblemFamily"

    @property
    def own_heuristic(self) -> UsersFunction | None:
        return self.family.problem.heuristic

    @property
    def knows_moves(self) -> bool:
        return graph_of(self.family.problem) is not None and not self.has_backward_moves

    @property
    def has_backward_moves(self) -> bool:
        """Whether there are backward moves that Leaper did not read off a graph itself."""
        problem = self.family.problem
        graph = graph_of(problem)
        from_graph = graph is not None and problem.predecessors in graph.functions.values()
        return self.family.two_way and not from_graph

    def relied_on(self, request: Request, exhausted: bool = False) -> dict[Claim, UsersFunction]:
        claims = super().relied_on(request)
        problem = self.family.problem
        backward = problem.predecessors or problem.neighbors or problem.edges or problem.moves
        if backward and self.has_backward_moves:
            algorithms = {search.algorithm for search in self.family.plan(request).searches}
            # IDA* learns that there is no solution from a search from both ends beside it.
            if "bidirectional" in algorithms or (exhausted and "idastar" in algorithms):
                claims[Claim.BACKWARD_MOVES] = backward
        return claims

    def test(
        self, claims: Mapping[Claim, UsersFunction], path: Sequence[object] | None, most_states: int
    ) -> None:
        super().test(claims, path, most_states)
        if Claim.BACKWARD_MOVES in claims:
            space = self.family.space
            check = BackwardCheck(self.family.problem, space)
            if path:
                check.path(path, most_states)
            states = path or [space.start, space.goals[0]]
            for i in spread(len(states), _STATES_WITH_ALL_MOVES):
                check.state(states[i])

    def withdraw(self, claim: Claim) -> None:
        family = self.family
        if claim is Claim.COMPILED:
            family.compilable = False
            family.compiled_problem = None
        if claim is Claim.BACKWARD_MOVES and self.has_backward_moves:
            space = family.space
            family.space = space._replace(moves=space.moves[:1], unchecked=space.unchecked[:1])

    def space_for_analysis(self, budget: Budget) -> tuple[Space, tuple[str, ...]]:
        if self.has_backward_moves:
            check = BackwardCheck(self.family.problem, self.family.space, budget.check)
            if not check.both_ends():
                return check.sampled_space(), listed_claims([Claim.BACKWARD_MOVES])
        return self.family.space, ()
