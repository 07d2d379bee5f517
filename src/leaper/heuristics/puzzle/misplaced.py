"""`misplaced`: the pieces that are off target. The empty square is no piece, so it never counts."""

from leaper.heuristics import Bound
from leaper.heuristics.costs import cost_bound
from leaper.model.layout import Layout
from leaper.model.meter import Meter


def prepare(layout: Layout, meter: Meter) -> Bound:
    """Each piece off target needs at least one move."""
    return cost_bound("misplaced", layout, lambda label, square: int(layout.goal[square] != label))
