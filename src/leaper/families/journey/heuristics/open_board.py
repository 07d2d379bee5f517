"""`open-board`: the exact distance if the board had no edges and no holes."""

from collections.abc import Callable
from functools import lru_cache
from math import gcd, inf
from typing import Any

from leaper.families.heuristic import Heuristic
from leaper.model.journey import goal_of
from leaper.model.knight import open_distance
from leaper.model.pieces import Piece
from leaper.notation.squares import Square
from leaper.runtime.budget import Budget
from leaper.spaces.journey.states import JourneyStates
from leaper.spaces.space import PlainHeuristic, afresh

Distance = Callable[[Square], int | None]
_TILE = 256


def prepare(states: JourneyStates, budget: Budget) -> Heuristic:
    """Edges and holes only take moves away, and without holes a horse is a knight."""
    goal, piece = goal_of(states.journey), states.piece._replace(lame=frozenset())
    if piece.rides:
        return _for_a_rider(states, goal, budget)

    def plain() -> PlainHeuristic:
        distance = open_board_distance(piece, goal, budget)
        return afresh(lambda s: inf if (cost := distance(states.square(s))) is None else cost)

    def compiled() -> Any:
        from leaper.families.journey.leapers import open_field
        from leaper.kernels.domains.grid import grid_heuristic

        grid = states.grid
        if piece.is_knight:
            return grid_heuristic(grid, goal, knight=True)
        x, y = goal[0] - grid.corner[0], goal[1] - grid.corner[1]
        farthest = max(y, grid.height - 1 - y), max(x, grid.width - 1 - x)
        return grid_heuristic(grid, goal, field=open_field(piece, (0, 0), farthest, budget))

    return Heuristic("open-board", plain, compiled)


def _for_a_rider(states: JourneyStates, goal: Square, budget: Budget) -> Heuristic:
    """The open-board distance up to 2: one move if the goal is in line, and otherwise more."""
    piece, grid = states.piece, states.grid

    def of(state: Any) -> int:
        x, y = states.square(state)
        dx, dy = goal[0] - x, goal[1] - y
        if not (times := gcd(dx, dy)):
            return 0
        return 1 if (dx, dy) in piece.steps or (dx // times, dy // times) in piece.rides else 2

    def compiled() -> Any:
        import numpy as np

        from leaper.kernels.domains.grid import grid_heuristic

        budget.memory.require(4 * grid.width * grid.height)
        field = np.full((grid.height, grid.width), 2, np.int32)
        for dx, dy in grid.steps:
            times = np.arange(1, grid.longest((dx, dy)) + 1)
            field[abs(dy) * times, abs(dx) * times] = 1
        field[0, 0] = 0
        return grid_heuristic(grid, goal, field=field)

    return Heuristic("open-board", lambda: afresh(of), compiled)


def open_board_distance(piece: Piece, goal: Square, budget: Budget) -> Distance:
    """The cost from any square to `goal` on the infinite board. Nearby squares share their work."""
    if piece.is_knight:
        return lambda square: int(open_distance(square[0] - goal[0], square[1] - goal[1]))
    with budget.paused():
        from leaper.families.journey.leapers import NEAR, LeaperPath, open_field
    side = max(_TILE, 8 * piece.reach)

    @lru_cache(maxsize=64)
    def tile(x: int, y: int) -> Any:
        return open_field(piece, (x, y), (x + side - 1, y + side - 1), budget)

    def distance(square: Square) -> int | None:
        x, y = sorted((abs(square[0] - goal[0]), abs(square[1] - goal[1])))
        if not piece.reaches(x, y):
            return None
        if y + side > NEAR:
            return LeaperPath(piece, (x, y), budget).cost
        return int(tile(x - x % side, y - y % side)[x % side, y % side])

    return distance
