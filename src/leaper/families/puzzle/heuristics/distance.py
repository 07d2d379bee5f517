"""`distance`: each piece's moves to its nearest target, as if it were alone on the board."""

from functools import partial

from leaper.families.heuristic import Heuristic
from leaper.families.puzzle.costs import additive_heuristic, nearest_target
from leaper.runtime.budget import Budget
from leaper.spaces.puzzle.layout import Layout


def prepare(layout: Layout, budget: Budget) -> Heuristic:
    """On sliding tiles this is the Manhattan distance."""
    return additive_heuristic("distance", layout, partial(nearest_target, layout))
