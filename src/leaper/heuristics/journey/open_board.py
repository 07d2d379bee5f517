"""`open-board`: the exact distance if the board had no edges and no holes."""

from math import inf
from typing import Any

from leaper.heuristics import Bound
from leaper.heuristics.formula import open_board_distance
from leaper.model.journey import goal_of
from leaper.model.meter import Meter
from leaper.search.space import Estimate, afresh
from leaper.search.trip import Trip


def prepare(trip: Trip, meter: Meter) -> Bound:
    """Edges and holes only take moves away."""
    goal = goal_of(trip.journey)

    def plain() -> Estimate:
        distance = open_board_distance(trip.piece, goal, meter)
        return afresh(lambda s: inf if (cost := distance(trip.square(s))) is None else cost)

    def compiled() -> Any:
        from leaper.heuristics.leapers import open_field
        from leaper.kernels.domains.grid import compass

        grid = trip.grid
        if trip.piece.is_knight:
            return compass(grid, goal, knight=True)
        x, y = goal[0] - grid.corner[0], goal[1] - grid.corner[1]
        farthest = max(y, grid.height - 1 - y), max(x, grid.width - 1 - x)
        return compass(grid, goal, field=open_field(trip.piece, (0, 0), farthest, meter))

    return Bound("open-board", plain, compiled)
