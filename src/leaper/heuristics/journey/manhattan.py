"""`manhattan`: the Manhattan distance over the most that one move covers, rounded up."""

from typing import Any

from leaper.heuristics import Bound
from leaper.model.journey import goal_of
from leaper.model.meter import Meter
from leaper.search.space import afresh
from leaper.search.trip import Trip


def prepare(trip: Trip, meter: Meter) -> Bound:
    """A knight covers at most 3, so it needs at least a third of the distance."""
    goal, span = goal_of(trip.journey), max(dx + dy for dx, dy in trip.piece.steps)

    def of(state: Any) -> int:
        x, y = trip.square(state)
        return -(-(abs(x - goal[0]) + abs(y - goal[1])) // span)

    def compiled() -> Any:
        from leaper.kernels.domains.grid import compass

        return compass(trip.grid, goal, span=span)

    return Bound("manhattan", lambda: afresh(of), compiled)
