"""`misplaced`: the number of pieces that are off target, never counting an empty square."""

from leaper.family.heuristic import Heuristic
from leaper.puzzle.costs import heuristic_from_costs
from leaper.puzzle.layout import Layout
from leaper.runtime.budget import Budget


def prepare(layout: Layout, budget: Budget) -> Heuristic:
    """Each piece off target needs at least one move, or one play."""
    distances = map(layout.distances_to, layout.goal.options)
    goals = [[[min(cost, 1) for cost in row] for row in rows] for rows in distances]
    return heuristic_from_costs("misplaced", layout, goals)
