"""Ties between optimal solutions: all of them in order, and the first.

Solutions are ordered as words are in a dictionary: by their first move, then by their second, and
so on, where a state's moves come in the order in which they are listed. This work follows the
search that found the cost, so it is the same whichever algorithm, tier or workers did that.
"""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from math import inf

from leaper.distance import Damaged
from leaper.errors import InputError
from leaper.family.base import CostOf, Family
from leaper.family.optimal import Optimal, within
from leaper.family.plan import HeuristicLike
from leaper.limits import MAX_LISTED_MOVES
from leaper.model.claims import Claim
from leaper.runtime.context import Context
from leaper.search.space import Edges, Path, Space, State
from leaper.search.traversal import same_cost


def optimal_in_order(
    family: Family,
    cost: float,
    heuristic: HeuristicLike,
    assumes: Collection[str],
    cost_of: CostOf,
    context: Context,
) -> Optimal:
    """The graph of the optimal solutions, which rests on no claims but those that `cost` assumes.

    A false claim can hide some of the optimal solutions even where their cost is confirmed.
    """
    if Claim.HEURISTIC not in assumes:
        heuristic = "none"
    if Claim.BACKWARD_MOVES not in assumes:
        family.claims.withdraw(Claim.BACKWARD_MOVES)
    optimal = family.optimal_moves(cost, heuristic, cost_of, context)
    if optimal.shown:  # Such a graph was made from the moves as they are listed.
        return optimal
    return replace(optimal, onward=partial(_in_order, optimal.onward, family.listed_space.edges()))


def _in_order(onward: Callable[[State], list[State]], edges: Edges, state: State) -> list[State]:
    """The states that follow on optimal paths, each at the place of the cheapest move to it."""
    if len(children := onward(state)) < 2:
        return children
    moves = sorted(enumerate(edges(state)), key=lambda move: move[1][1])
    place = {child: number for number, (child, _) in reversed(moves)}
    return sorted(children, key=place.__getitem__)


def first_path(
    family: Family,
    cost: float,
    heuristic: HeuristicLike,
    assumes: Collection[str],
    cost_of: CostOf,
    context: Context,
) -> Path:
    """The first of the solutions that cost `cost`, which is the optimum, as users see its states.

    `heuristic` is the one with which that cost was found.
    """
    if cost > MAX_LISTED_MOVES and not family.weighted:
        found = f"the solution has {cost:,} moves"
        raise InputError(f"{found}, and ties='first' chooses among at most {MAX_LISTED_MOVES:,}")
    is_users = callable(heuristic) or not family.heuristics
    if is_users and Claim.HEURISTIC not in assumes:
        heuristic = family.claims.safe_heuristic
    estimate = _estimate(family, heuristic, context)
    try:
        path = _without_turning_back(family.listed_space, cost, estimate, context)
    except Damaged:  # The walk can read a part of a stored table that the search did not.
        family.shared.table = None
        path = None
    if not path:
        context.counters.restart()
        optimal = optimal_in_order(family, cost, heuristic, assumes, cost_of, context)
        path = optimal.first()
        if optimal.shown:
            return path
    return list(map(family.show, path))


def _estimate(
    family: Family, heuristic: HeuristicLike, context: Context
) -> Callable[[State], float]:
    """The exact distance to the goal if a table has it, and otherwise the heuristic."""
    if not family.shared.table:
        return family.heuristic(heuristic, context.budget).plain().of
    distance = family.shared.table.distance
    return lambda state: inf if (known := distance(state)) is None else known


def _without_turning_back(
    space: Space, cost: float, estimate: Callable[[State], float], context: Context
) -> Path | None:
    """Always take the first move that the estimate does not rule out, and give up at a dead end.

    A walk that reaches a goal has passed over no optimal move, so it is the first solution.
    With an exact estimate it always does.
    """
    may_be_optimal = within(cost, estimate)
    edges = space.edges()
    path: dict[State, None] = {}
    g: float = 0
    moves = [(start, g) for start in space.starts]
    while True:
        for state, step in moves:
            if state not in path and may_be_optimal(state, g + step):
                break
        else:
            return None
        path[state] = None
        g += step
        if space.is_goal(state):
            return list(path) if same_cost(g, cost) else None
        if len(path) > MAX_LISTED_MOVES:  # With no estimate, cheap moves may lead on and on.
            return None
        context.expand(state)
        moves = list(edges(state))
