"""`misplaced`: the number of pieces that are off target, never counting an empty square."""

from leaper.families.heuristic import Heuristic
from leaper.families.puzzle.costs import additive_heuristic
from leaper.runtime.budget import Budget
from leaper.spaces.puzzle.layout import Layout


def prepare(layout: Layout, budget: Budget) -> Heuristic:
    """Each piece off target needs at least one move, or one play."""
    ends = [set(layout.goal.ends(label)) for label in range(len(layout.pieces.labels))]
    return additive_heuristic(
        "misplaced", layout, lambda label, square: int(square not in ends[label])
    )
