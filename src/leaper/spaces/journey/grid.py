"""A journey's board and piece as data: squares are numbers, and steps are offsets."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from leaper.model.board import Board, free_squares, require_searchable, shape
from leaper.model.pieces import Piece, Step, leg
from leaper.notation.squares import Square
from leaper.spaces.space import BACKWARD, FORWARD


class Ray(NamedTuple):
    """An offset that needs the square at `leg` to be free, and is repeated if it `rides`."""

    offset: int
    leg: int
    rides: bool


class Grid:
    """A finite board, numbered row by row from the top left. `corner` is its bottom left square.

    Each row ends in a margin of holes as wide as the longest step, so a step over the left or
    right edge lands in a hole, and a step over the top or bottom lands outside `free`.
    """

    def __init__(self, board: Board, piece: Piece, corner: Square = (0, 0)) -> None:
        self.width, self.height = width, height = shape(board)
        require_searchable(width * height)
        self.corner, self.piece = corner, piece
        self.steps = [(dx, dy) for dx, dy in piece.steps if abs(dx) < width and abs(dy) < height]
        self.stride = stride = width + max((dx for dx, _ in self.steps), default=0)
        self.offsets = [dx - dy * stride for dx, dy in self.steps]
        self.free = bytearray(b"\1" * width + bytes(stride - width)) * height
        if (free := free_squares(board)) and width < 16:
            for column in range(width):
                self.free[column::stride] = free[column::width]
        elif free:
            for row in range(height):
                self.free[row * stride : row * stride + width] = free[
                    row * width : (row + 1) * width
                ]

    @cached_property
    def rays(self) -> tuple[list[Ray], list[Ray]]:
        """Each step as a ray, forward and backward."""
        return self._rays(FORWARD), self._rays(BACKWARD)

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

        A rider or a horse then moves only onto and along the squares that are 1 in `ahead`.
        """
        if self.piece.is_leaper:
            return self._leaps
        return partial(self._along, self.rays[side], ahead or self.free)

    def neighbors(self, number: int) -> list[int]:
        """The squares one move away."""
        return self.moves(FORWARD)(number)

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
        free, size = self.free, len(self.free)
        return [n for offset in self.offsets if 0 <= (n := number + offset) < size and free[n]]

    def _along(self, rays: Sequence[Ray], ahead: bytearray, number: int) -> list[int]:
        free, size, found = self.free, len(self.free), []
        for offset, first, rides in rays:
            square = number
            while (
                0 <= (square := square + offset) < size and ahead[square] and free[number + first]
            ):
                found.append(square)
                if not rides:
                    break
        return found

    def _rays(self, side: int) -> list[Ray]:
        rays = []
        for step, offset in zip(self.steps, self.offsets, strict=True):
            dx, dy = leg(step)
            first = dx - dy * self.stride
            if side == BACKWARD:
                first = offset - first  # The leg is beside the square that the horse left.
            rays.append(
                Ray(offset, first if step in self.piece.lame else 0, step in self.piece.rides)
            )
        return rays


@lru_cache(maxsize=1)
def grid_of(board: Board, piece: Piece) -> Grid:
    """The grid, which a batch of journeys on one board builds once."""
    return Grid(board, piece)
