"""`open-board`: the exact cost with no edges and no holes, if every square were the cheapest."""

from collections.abc import Callable
from functools import lru_cache
from math import gcd, inf
from typing import TYPE_CHECKING, Any

from leaper.family.heuristic import Heuristic
from leaper.journey.heuristics import manhattan
from leaper.journey.states import JourneyStates
from leaper.model.journey import goal_of
from leaper.model.knight import open_distance
from leaper.model.pieces import Piece
from leaper.notation.squares import Square
from leaper.runtime.budget import Budget
from leaper.search.space import PlainHeuristic, State, afresh

if TYPE_CHECKING:
    from leaper.jit.bits import Array

Distance = Callable[[Square], int | None]
_TILE = 256


def prepare(states: JourneyStates, budget: Budget) -> Heuristic:
    """Edges and holes only take moves away, and without holes a horse is a knight."""
    goal = goal_of(states.journey)
    piece = states.piece
    cheapest = states.cheapest_move
    if piece.rides:
        return _for_a_rider(states, goal, budget)
    if piece.steps_like("wazir"):
        return manhattan.prepare(states, budget)._replace(name="open-board")
    if piece.steps_like("king"):
        return _for_a_king(states, goal)
    piece = piece._replace(lame=frozenset(), diagonals=frozenset())

    def plain() -> PlainHeuristic:
        moves = open_board_distance(piece, goal, budget)
        return afresh(lambda s: inf if (n := moves(states.square(s))) is None else n * cheapest)

    def compiled() -> Any:
        from leaper.journey.compiled.heuristics import fewest_moves
        from leaper.journey.leapers import open_field

        grid = states.grid
        if piece.is_knight:
            return fewest_moves(grid, goal, knight=True)
        x, y = goal[0] - grid.corner[0], goal[1] - grid.corner[1]
        farthest = max(y, grid.height - 1 - y), max(x, grid.width - 1 - x)
        return fewest_moves(grid, goal, table=open_field(piece, (0, 0), farthest, budget))

    return Heuristic("open-board", plain, compiled)


def is_a_formula(piece: Piece) -> bool:
    """Whether the piece's open-board distance needs no table."""
    return piece.steps_like("wazir", "king", "knight")


def _for_a_king(states: JourneyStates, goal: Square) -> Heuristic:
    """Diagonal steps until the goal is in line, and then straight ones. It serves `octile` too."""
    straight = diagonal = states.cheapest_move
    if states.piece.diagonals:
        diagonal = states.units.diagonal * states.cheapest_square

    def of(state: State) -> float:
        x, y = states.square(state)
        columns, rows = abs(x - goal[0]), abs(y - goal[1])
        return abs(rows - columns) * straight + min(rows, columns) * diagonal

    def compiled() -> Any:
        from leaper.journey.compiled.heuristics import OctileDistance, place_of

        return OctileDistance(*place_of(states.grid, goal), straight, diagonal)

    return Heuristic("open-board", lambda: afresh(of), compiled)


def _for_a_rider(states: JourneyStates, goal: Square, budget: Budget) -> Heuristic:
    """The open-board distance up to 2: one move if the goal is in line, and otherwise more."""
    piece = states.piece
    grid = states.grid
    cheapest = states.cheapest_move

    def of(state: State) -> float:
        x, y = states.square(state)
        dx, dy = goal[0] - x, goal[1] - y
        if not (times := gcd(dx, dy)):
            return 0
        in_line = (dx, dy) in piece.steps or (dx // times, dy // times) in piece.rides
        return cheapest * (1 if in_line else 2)

    def compiled() -> Any:
        import numpy as np

        from leaper.journey.compiled.heuristics import fewest_moves

        budget.memory.require(4 * grid.width * grid.height)
        table = np.full((grid.height, grid.width), 2, np.int32)
        for dx, dy in grid.steps:
            times = np.arange(1, grid.longest((dx, dy)) + 1)
            table[abs(dy) * times, abs(dx) * times] = 1
        table[0, 0] = 0
        return fewest_moves(grid, goal, table=table)

    return Heuristic("open-board", lambda: afresh(of), compiled)


def open_board_distance(piece: Piece, goal: Square, budget: Budget) -> Distance:
    """The cost from any square to `goal` on the infinite board. Nearby squares share their work."""
    if piece.is_knight:
        return lambda square: int(open_distance(square[0] - goal[0], square[1] - goal[1]))
    with budget.paused():
        from leaper.journey.leapers import NEAR, LeaperPath, open_field
    side = max(_TILE, 8 * piece.reach)

    @lru_cache(maxsize=64)
    def tile(x: int, y: int) -> "Array":
        field: Array = open_field(piece, (x, y), (x + side - 1, y + side - 1), budget)
        return field

    def distance(square: Square) -> int | None:
        x, y = sorted((abs(square[0] - goal[0]), abs(square[1] - goal[1])))
        if not piece.reaches(x, y):
            return None
        if y + side > NEAR:
            return LeaperPath(piece, (x, y), budget).cost
        return int(tile(x - x % side, y - y % side)[x % side, y % side])

    return distance
