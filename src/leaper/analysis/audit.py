"""Checking a heuristic against exact distances, nearest the goal first."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from math import inf
from typing import Any, Unpack, overload

from leaper.analysis.heuristics import Heuristics, are_several, by_name, one_heuristic
from leaper.errors import InputError, quote
from leaper.family.base import Family
from leaper.family.claims import Refuted
from leaper.family.plan import HeuristicLike
from leaper.model.numbers import exact, exceeds
from leaper.model.reports import (
    Audit,
    AuditDetails,
    Estimate,
    Inconsistency,
    Overestimate,
    Strength,
)
from leaper.model.result import AnyProblem
from leaper.puzzle.family import PuzzleFamily
from leaper.runtime.context import Context
from leaper.runtime.keywords import check_keywords
from leaper.runtime.limits import LimitOptions, Limits
from leaper.runtime.sides import BACKWARD
from leaper.search.astar import astar
from leaper.search.space import ZERO, Edges, Path, Space, State
from leaper.search.traversal import cheapest_first, layers
from leaper.solver.families import family_of, require_goal

BUDGET_STATES = 250_000
BUDGET_MOVES = 4_000_000
BUDGET_SECONDS = 60.0
"""Where an audit ends, unless the user limits time or nodes."""

Graph = dict[State, list[tuple[State, float]]]
"""The moves of some states, each with its cost."""


@overload
def audit(  # type: ignore[overload-overlap]
    problem: AnyProblem,
    heuristic: HeuristicLike | Mapping[Any, float] = "auto",
    **limits: Unpack[LimitOptions],
) -> Audit: ...
@overload
def audit(
    problem: AnyProblem, heuristic: Heuristics, **limits: Unpack[LimitOptions]
) -> dict[str, Audit]: ...
def audit(
    problem: AnyProblem,
    heuristic: HeuristicLike | Mapping[Any, float] | Heuristics = "auto",
    **limits: Unpack[LimitOptions],
) -> Audit | dict[str, Audit]:
    """Whether `heuristic` is admissible and consistent, with the smallest counterexamples.

    A verdict is `None` if a limit came before either a counterexample or the last state.
    A heuristic may also be a table of each state's estimate. For a list of heuristics, or a mapping
    from names to them, it gives each one's audit by its name.

    >>> from leaper import Journey
    >>> audit(Journey("a1", "h8"), "manhattan").admissible
    True
    """
    check_keywords(audit, limits)
    if are_several(heuristic):
        named = by_name(heuristic)
        for each in named.values():
            family_of(problem).require(each)
        return {name: audit(problem, each, **limits) for name, each in named.items()}
    given = Limits(**limits)
    family = family_of(problem)
    require_goal(problem)
    heuristic = one_heuristic(heuristic)
    unlimited = given.time_limit is None and given.max_nodes is None
    budget = replace(given, max_nodes=BUDGET_STATES, time_limit=BUDGET_SECONDS)
    most_moves = BUDGET_MOVES if unlimited else inf
    checking = budget if unlimited else given
    try:
        return _audit(_Auditor(family, most_moves), heuristic, given, checking)
    except Refuted as refuted:
        family.claims.withdraw(refuted.claim)
        refuted.warn()
        return _audit(_Auditor(family, most_moves), heuristic, given, checking)


def _audit(
    auditor: "_Auditor", heuristic: HeuristicLike, preparing: Limits, checking: Limits
) -> Audit:
    """The audit, in which preparing the heuristic and checking it each have limits of their own."""
    context = Context.under(preparing)
    with context.budget.until_limit() as limit:
        auditor.prepare(heuristic, context)
    if not limit.reason:
        context = Context.under(checking)
        with context.budget.until_limit() as limit:
            auditor.check(context)
    auditor.reason = auditor.reason or limit.reason
    return auditor.report()


def _mean_ratio(strength: Mapping[float, Strength]) -> float | None:
    """The mean of estimate over distance, at the states whose distance is not 0."""
    away = {distance: each for distance, each in strength.items() if distance}
    ratios = sum(each.states * float(each.mean / distance) for distance, each in away.items())
    return ratios / sum(each.states for each in away.values()) if away else None


def _with_both_ways(space: Space, forward: Graph) -> Space:
    """The part of a space that has these moves, with its goals listed and its moves reversed."""
    backward: Graph = {start: [] for start in space.starts}
    for state, moves in forward.items():
        for child, cost in moves:
            backward.setdefault(child, []).append((state, cost))
    return space._replace(
        goals=list(filter(space.is_goal, backward)),
        moves=[lambda state: forward.get(state, []), backward.__getitem__],
        weighted=True,
    )


class _Auditor:
    """An audit under way. What it has found is kept when a limit ends it."""

    def __init__(self, family: Family, most_moves: float) -> None:
        self.heuristic = ZERO.of
        self.reason: str | None = None
        self._family = family
        self._space = family.space
        self._most_moves = most_moves
        self._estimates: dict[State, float] = {}
        self._toward_goal: dict[State, list[State]] = {}
        self._estimates_at: dict[float, list[float]] = defaultdict(list)  # By true distance.
        self._all_distances = self._all_moves = False
        self._hidden_excess = self._hidden_drop = False  # Faults on a later turn.
        self._assumes: tuple[str, ...] = ()
        self._max_excess: float = 0
        self._overestimate: tuple[Path, float] | None = None
        self._inconsistency: Inconsistency | None = None
        self._negative: Estimate | None = None
        self._nonzero_goal: Estimate | None = None

    def prepare(self, heuristic: HeuristicLike, context: Context) -> None:
        """Get the heuristic ready, which may build its tables."""
        self.heuristic = self._family.heuristic(heuristic, context.budget).plain().of

    def check(self, context: Context) -> None:
        """Check outwards from the goals, and then the dead ends that moves lead into.

        Where the moves into a state are not known, it checks the part that it can first explore
        from the start, whose moves it reverses.
        """
        self._space, self._assumes = self._family.claims.space_for_analysis(context.budget)
        space = self._space
        checking = context
        explored: Graph = {}
        if not space.two_way:
            explored = self._explore(context)
            space = _with_both_ways(space, explored)
            checking = Context.within(context.budget)
            checking.bounds.max_cost = context.bounds.max_cost
        finished = self._check_outwards(space, checking)
        self._all_distances = finished and not self.reason
        if self.reason:
            self._confirm(context)
        if finished:
            self._check_dead_ends(explored | self._estimates, space.edges(), checking)
        self._all_moves = self._all_distances

    def report(self) -> Audit:
        """The verdicts, which are true only where everything was checked."""
        overestimate = None
        proof = []
        if self._overestimate:
            path, distance = self._overestimate
            proof = list(map(self._family.show, path))
            overestimate = Overestimate(proof[0], self._estimates[path[0]], distance)
        admissible = self._all_distances and not self._hidden_excess
        consistent = admissible and self._all_moves and not self._hidden_drop
        strength = {
            distance: Strength(len(hs), min(hs), sum(hs) / len(hs), max(hs))
            for distance, hs in self._estimates_at.items()
        }
        return Audit(
            False if overestimate else admissible or None,
            False if overestimate or self._inconsistency else consistent or None,
            sum(each.states for each in strength.values()),
            self._max_excess,
            overestimate,
            self._inconsistency,
            AuditDetails(proof, strength, self.reason),
            assumes=self._assumes,
            mean_ratio=_mean_ratio(strength),
            negative=self._negative,
            nonzero_goal=self._nonzero_goal,
        )

    def _explore(self, context: Context) -> Graph:
        """The moves that the budget reaches from the start, in a third of the time."""
        space, edges = self._space, self._space.edges()
        graph: Graph = {}

        def children(state: State) -> list[State]:
            if context.counters.generated > self._most_moves:
                raise context.budget.stopped("nodes")
            graph[state] = list(edges(state))
            return [child for child, _ in graph[state]]

        budget = context.budget
        deadline = budget.deadline
        budget.deadline = deadline / 3
        search = layers(space.starts, children, context)
        next(search)
        context.counters.storing(lambda: 3 * len(graph) + context.counters.generated, overhead=200)
        with budget.until_limit() as limit:
            for _ in search:
                pass
        self.reason = limit.reason
        budget.deadline = deadline
        budget.memory.release()
        context.counters.restart()
        return graph

    def _check_outwards(self, space: Space, context: Context) -> bool:
        """Check each state and its moves, and say whether all were within `max_cost`."""
        forward = space.edges()
        for state, distance, nearer in cheapest_first(space.goals, space.edges(BACKWARD), context):
            if distance > context.bounds.max_cost:
                return False
            context.check()
            context.bounds.lower = distance
            self._toward_goal[state] = nearer
            self._check_estimate(state, distance)
            self._check_moves(state, forward, context)
        return True

    def _check_dead_ends(self, seen: Iterable[State], edges: Edges, context: Context) -> None:
        """Check the moves of the states seen that lead to no goal, and of all that they lead to."""

        def is_dead(state: State, g: float = 0) -> bool:
            return state not in self._toward_goal

        def children(state: State) -> list[State]:
            return [child for child, _ in self._check_moves(state, edges, context)]

        for _ in layers(filter(is_dead, seen), children, context, is_dead):
            pass

    def _is_first_turn(self, state: State) -> bool:
        return not isinstance(self._family, PuzzleFamily) or self._family.is_first_turn(state)

    def _check_estimate(self, state: State, distance: float) -> None:
        h = self._estimate(state)
        if h and not (distance or self._nonzero_goal) and self._space.is_goal(state):
            self._nonzero_goal = Estimate(self._family.show(state), h)
        if not self._is_first_turn(state):
            self._hidden_excess |= exceeds(h, distance)
            return
        self._estimates_at[distance].append(h)
        if exceeds(h, distance):
            self._max_excess = max(self._max_excess, h - distance)
            self._overestimate = self._overestimate or (self._path_from(state), distance)

    def _check_moves(
        self, state: State, edges: Edges, context: Context
    ) -> list[tuple[State, float]]:
        if context.counters.generated > self._most_moves:
            raise context.budget.stopped("nodes")
        moves = list(edges(state))
        h = self._estimate(state)
        for child, cost in moves:
            if exceeds(h, cost + (next_h := self._estimate(child))):
                if not self._is_first_turn(state):
                    self._hidden_drop = True
                elif not self._inconsistency:
                    shown = map(self._family.show, (state, child))
                    self._inconsistency = Inconsistency(next(shown), next(shown), h, next_h, cost)
        return moves

    def _confirm(self, context: Context) -> None:
        """Replace the overestimated state's distance, an upper bound so far, by the true one."""
        if not self._overestimate:
            return
        state = self._overestimate[0][0]
        searching = Context.within(context.budget)
        with searching.attempt(nodes=max(context.counters.allowed, BUDGET_STATES)):
            space = self._space._replace(start=state, other_starts=())
            path = searching.finish(astar(space, searching, ZERO))
            assert path
            self._overestimate = path, searching.bounds.lower
            self._max_excess = max(
                self._max_excess, self._estimates[state] - searching.bounds.lower
            )

    def _estimate(self, state: State) -> float:
        if state not in self._estimates:
            h = exact(given := self.heuristic(state))
            if h is None or h != h:
                shown = quote(self._family.show(state))
                found = f"the heuristic gave {quote(given)} for {shown}"
                raise InputError(f"{found}, expected a number")
            if h < 0 and not self._negative:
                self._negative = Estimate(self._family.show(state), h)
            self._estimates[state] = h
        return self._estimates[state]

    def _path_from(self, state: State) -> Path:
        path = [state]
        while nearer := self._toward_goal[path[-1]]:
            path.append(nearer[0])
        return path
