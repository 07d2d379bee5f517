"""`distance`: each piece's moves to its nearest target, as if it were alone on the board."""

from leaper.family.heuristic import Heuristic
from leaper.puzzle.costs import heuristic_from_costs
from leaper.puzzle.layout import Layout
from leaper.runtime.budget import Budget


def prepare(layout: Layout, budget: Budget) -> Heuristic:
    """On sliding tiles this is the Manhattan distance. A pawn's way may include its promotion."""
    goals = list(map(layout.distances_to, layout.goal.options))
    return heuristic_from_costs("distance", layout, goals)
