"""Signs that a user's problem was misread, in ways that leave it without a solution."""

from math import nan
from typing import Any

from leaper.errors import quote
from leaper.model.graphs import form_of, is_pair
from leaper.model.problem import Missing, Problem, goals_of, graph_of, starts_of
from leaper.problem.moves import move_functions


def doubt_about(problem: Problem[Any]) -> str | None:
    """What was probably meant by a problem that has no solution, and how to say that it was not."""
    if graph := graph_of(problem):
        return graph.doubt
    return _about_goals(problem) or _about_neighbors(problem)


def _about_goals(problem: Problem[Any]) -> str | None:
    start = starts_of(problem)[0]
    goals = tuple(goals_of(problem))
    if not isinstance(problem.goal, Missing):
        if _nesting(problem.goal) == _nesting(start) + 1:
            found = f"goal is {quote(problem.goal)}, which looks like several states"
            return f"{found}; for several, use goals=, and if it is one, give goals=[goal]"
    elif goals and _may_be_items(goals, start):
        found = f"goals is {quote(goals)}, which looks like one state"
        return f"{found}; for one, use goal=, and if they are several, test for them with is_goal="
    return None


def _may_be_items(goals: tuple[object, ...], start: object) -> bool:
    """Whether the goals are like the items of the start. A problem keeps equal goals only once."""
    if not isinstance(start, tuple) or len(goals) > len(start):
        return False
    return set(map(form_of, goals)) == set(map(form_of, start))


def _about_neighbors(problem: Problem[Any]) -> str | None:
    if problem.neighbors is None:
        return None
    start = starts_of(problem)[0]
    neighbors = list(move_functions(problem)[0].listed(start))
    if neighbors and all(_has_cost(neighbor, start) for neighbor in neighbors):
        found = f"neighbors gave {quote(neighbors[0])} for {quote(start)}"
        remedy = (
            "for (state, cost) pairs, use edges=; if it is a state, give edges= with costs of 1"
        )
        return f"{found}, which looks like a state and a cost; {remedy}"
    return None


def _has_cost(neighbor: object, state: object) -> bool:
    """Whether it pairs a number, in either order, with something that is like the state."""
    if not isinstance(neighbor, tuple) or form_of(neighbor) == form_of(state):
        return False
    orders = neighbor, neighbor[::-1]
    return any(is_pair(pair) and form_of(pair[0]) == form_of(state) for pair in orders)


def _nesting(value: object) -> float:
    """How many collections lie around its first item. An empty one says nothing."""
    if not isinstance(value, tuple | frozenset | range):
        return 0
    return 1 + _nesting(next(iter(value))) if value else nan
