"""A journey's board and piece as data: squares are numbers, and steps are offsets."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol
from weakref import WeakValueDictionary

from leaper.model.array_path import Cell
from leaper.model.board import Board, free_squares, require_searchable, shape, square_costs
from leaper.model.pieces import Piece, Step, leg
from leaper.model.units import Units, exact_units, users_units
from leaper.notation.squares import Square
from leaper.runtime.limits import Limits
from leaper.runtime.sides import BACKWARD, FORWARD

if TYPE_CHECKING:
    from leaper.jit.bits import Array


class Ray(NamedTuple):
    """One of a piece's steps as an offset, which a move may repeat if it `rides`.

    The squares at the offsets `leg` and `other_leg` must be free. A horse has one leg and an octile
    diagonal two. A leg that is not needed is 0, which is the piece's own square.
    """

    offset: int
    leg: int
    other_leg: int
    rides: bool


class QuickRoute(NamedTuple):
    """A cheapest path by `(row, column)`, its sum in the grid's units, and the work it took."""

    cells: "Array"
    total: int
    expanded: int
    generated: int
    peak_stored: int


class Router(Protocol):
    """What an accelerator has prepared for every journey on a grid."""

    def quick_route(self, start: Cell, goal: Cell, limits: Limits) -> QuickRoute | None:
        """A cheapest path, if a few milliseconds of A* find one well within the limits."""


class NumberedGrid:
    """A finite board, numbered row by row from the top left. `corner` is its bottom left square.

    Each row ends in a margin of holes as wide as the longest step, so a step over the left or
    right edge lands in a hole, and a step over the top or bottom lands outside the `size` numbers.
    If the grid is `weighted`, a move costs its step's entry of `weights` times the entry of
    `costs` for the square on which it lands. The result is in `units`, which are the users' own
    unless they are to be `exact`. A search may leave a `router` for the journeys that follow.
    """

    router: Router | None = None

    def __init__(
        self, board: Board, piece: Piece, corner: Square = (0, 0), exact: bool = True
    ) -> None:
        self.width, self.height = width, height = shape(board)
        require_searchable(width * height)
        self.board = board
        self.piece = piece
        self.corner = corner
        self.weighted = bool(square_costs(board) or piece.diagonals)
        self.steps = [(dx, dy) for dx, dy in piece.steps if abs(dx) < width and abs(dy) < height]
        self.stride = width + max([1, *(dx for dx, _ in self.steps)])
        self.size = self.stride * height
        self.offsets = list(map(self._offset, self.steps))
        self.units = straight, diagonal = (exact_units if exact else users_units)(board, piece)
        self.weights = [diagonal if step in piece.diagonals else straight for step in self.steps]

    @cached_property
    def free(self) -> bytearray:
        """A byte for each number that is 1 on a square, and 0 in a hole or the margin."""
        if free := free_squares(self.board):
            return self._with_margins(free, "B")
        return bytearray(b"\1" * self.width + bytes(self.stride - self.width)) * self.height

    @cached_property
    def costs(self) -> Sequence[float]:
        """What it costs to land on each number, with 0 where no piece may."""
        if not (costs := square_costs(self.board)):
            return self.free
        padded: Any = memoryview(self._with_margins(costs.data, costs.typecode))
        values: Sequence[float] = padded.cast(costs.typecode)
        return values

    @property
    def cheapest_move(self) -> float:
        """No move costs less than this, in `units`."""
        costs = square_costs(self.board)
        return self.units.straight * (costs.cheapest if costs else 1)

    @property
    def dearest_move(self) -> float:
        """No move costs more than this, in `units`."""
        costs = square_costs(self.board)
        return max(self.weights, default=1) * (costs.dearest if costs else 1)

    @property
    def sum_typecode(self) -> str:
        """The narrowest type of the `array` module that holds the cost of any cheapest path."""
        return "d" if not self.units.whole else "i" if self.dearest_path < 2**31 else "q"

    @property
    def dearest_path(self) -> float:
        """No path that visits each square once costs more than this, in `units`."""
        costs = square_costs(self.board)
        return max(self.weights, default=1) * (costs.total if costs else self.size)

    @cached_property
    def rays(self) -> tuple[list[Ray], list[Ray]]:
        """Each step as a ray, forward and backward."""
        forward, backward = ([self._ray(step, side) for step in self.steps] for side in range(2))
        return forward, backward

    def number(self, square: Square) -> int:
        """The number of a square on the board."""
        x, y = square[0] - self.corner[0], square[1] - self.corner[1]
        return (self.height - 1 - y) * self.stride + x

    def square(self, number: int) -> Square:
        """The square with that number."""
        row, column = divmod(number, self.stride)
        return self.corner[0] + column, self.corner[1] + self.height - 1 - row

    def moves(self, side: int, ahead: bytearray | None = None) -> Callable[[int], list[int]]:
        """The function that gives the squares one move after a square or, backward, before it.

        A piece that is no leaper then moves only onto and along the squares that are 1 in `ahead`.
        """
        if self.piece.is_leaper:
            return self._leaps
        return partial(self._along, self.rays[side], ahead or self.free)

    def edges(self, side: int) -> Callable[[int], list[tuple[int, float]]]:
        """Like `moves`, but each square comes with the cost of the move."""
        return partial(self._edges, list(zip(self.rays[side], self.weights, strict=True)), side)

    @property
    def fanout(self) -> int:
        """The most moves from one square."""
        return sum(self.longest(step) for step in self.steps)

    def longest(self, step: Step) -> int:
        """The most times that one move takes the step."""
        if step not in self.piece.rides:
            return 1
        sides = zip((self.width, self.height), step, strict=True)
        return min((side - 1) // abs(along) for side, along in sides if along)

    def _leaps(self, number: int) -> list[int]:
        free, size = self.free, self.size
        return [n for offset in self.offsets if 0 <= (n := number + offset) < size and free[n]]

    def _along(self, rays: Sequence[Ray], ahead: bytearray, number: int) -> list[int]:
        free, size = self.free, self.size
        found = []
        for offset, first, second, rides in rays:
            square = number + offset
            while 0 <= square < size and ahead[square]:
                if free[number + first] and free[number + second]:
                    found.append(square)
                if not rides:
                    break
                square += offset
        return found

    def _edges(
        self, rays: Sequence[tuple[Ray, float]], side: int, number: int
    ) -> list[tuple[int, float]]:
        costs, size = self.costs, self.size
        found = []
        for (offset, first, second, rides), weight in rays:
            square = number + offset
            while 0 <= square < size and costs[square]:
                if costs[number + first] and costs[number + second]:
                    found.append((square, weight * costs[square if side == FORWARD else number]))
                if not rides:
                    break
                square += offset
        return found

    def _offset(self, step: Step) -> int:
        return step[0] - step[1] * self.stride

    def _ray(self, step: Step, side: int) -> Ray:
        offset = self._offset(step)
        first = second = 0
        if step in self.piece.diagonals:
            first, second = self._offset((step[0], 0)), self._offset((0, step[1]))
        elif step in self.piece.lame:
            first = self._offset(leg(step))
            if side == BACKWARD:
                first = offset - first  # The leg is beside the square that the horse left.
        return Ray(offset, first, second, step in self.piece.rides)

    def _with_margins(self, data: bytes, typecode: Any) -> bytearray:
        width, stride = self.width, self.stride
        source = memoryview(data).cast(typecode)
        padded = bytearray(self.size * source.itemsize)
        target = memoryview(padded).cast(typecode)
        if width < 16:  # A narrow board may have millions of rows.
            for column in range(width):
                target[column::stride] = source[column::width]
            return padded
        for row in range(self.height):
            target[row * stride : row * stride + width] = source[row * width : (row + 1) * width]
        return padded


_in_use: WeakValueDictionary[tuple[Board, Piece, Units], NumberedGrid] = WeakValueDictionary()


def grid_of(board: Board, piece: Piece, exact: bool = True) -> NumberedGrid:
    """The grid, which is kept while something holds it, or its board is the last one asked for."""
    return _grids(board, piece)[exact]


@lru_cache(maxsize=1)
def _grids(board: Board, piece: Piece) -> list[NumberedGrid]:
    grids = (NumberedGrid(board, piece, exact=exact) for exact in (False, True))
    return [_in_use.setdefault((board, piece, grid.units), grid) for grid in grids]
