"""`distance`: each piece's moves to its nearest target, as if it were alone on the board."""

from functools import partial

from leaper.heuristics import Bound
from leaper.heuristics.costs import cost_bound, nearest_target
from leaper.model.layout import Layout
from leaper.model.meter import Meter


def prepare(layout: Layout, meter: Meter) -> Bound:
    """On sliding tiles this is the Manhattan distance."""
    return cost_bound("distance", layout, partial(nearest_target, layout))
