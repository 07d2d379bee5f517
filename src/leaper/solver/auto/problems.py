"""How a user's problem is solved."""

from leaper.errors import InputError
from leaper.families import ProblemFamily
from leaper.runtime.search import Outcome
from leaper.solver.auto.methods import search_method
from leaper.solver.auto.scheduler import Scheduler
from leaper.solver.options import Choice
from leaper.solver.registry import blind_search


def solve_problem(scheduler: Scheduler, family: ProblemFamily, choice: Choice) -> Outcome:
    """A* if there is a heuristic, else from both ends if that can be done."""
    if choice.algorithm == "table":
        raise InputError("table does not apply to a Problem: its states have no ranking")
    heuristic = family.heuristic(choice.heuristic, scheduler.context.budget)
    names = [choice.algorithm]
    if choice.algorithm == "auto":
        # A result names the blind search of a weighted problem `astar`, with `none`.
        blind = blind_search(family).replace("dijkstra", "astar")
        names = [blind] if heuristic.name == "none" else ["astar", "beam"]
    return scheduler.run(
        [search_method(family, n, heuristic, scheduler.tiers.forced) for n in names]
    )
