"""A path that is held as a NumPy array, and the replay of all its steps at once."""

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from leaper.model.board import Board, free_squares, shape
from leaper.model.lazy import Lazy
from leaper.model.pieces import Piece, squares_passed
from leaper.model.units import Units
from leaper.notation.squares import Square

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Cell = tuple[int, int]
"""A square as an array's `(row, column)`."""


class ArrayPath(Lazy[Square]):
    """The squares of a path of `octile` or a wazir on a board of this height, which has no costs.

    `cells` has the `(row, column)` of each.
    """

    def __init__(self, cells: "NDArray[np.int64]", height: int) -> None:
        self.cells = cells
        self._top = height - 1

    def __len__(self) -> int:
        return len(self.cells)

    def item(self, index: int) -> Square:
        row, column = self.cells[index].tolist()
        return column, self._top - row

    def __iter__(self) -> Iterator[Square]:
        rows, columns = self.cells.T
        return zip(columns.tolist(), (self._top - rows).tolist(), strict=True)


class ArrayRules:
    """The rules for such a path. Like the others that replay uses, they read no search's table.

    Squares are numbered row by row, with a gap after each row so that no step wraps round. Each of
    the piece's steps has a bit, which `_legal` has at each square from which it may be taken.
    """

    def __init__(self, board: Board, piece: Piece) -> None:
        import numpy as np

        width, height = shape(board)
        free = np.zeros((height + 2, width + 3), np.uint8)
        floor = np.frombuffer(free_squares(board) or b"\1" * (width * height), np.uint8)
        free[1:-1, 1:-2] = floor.reshape(height, width)
        self._shape = height, width + 1
        legal = np.zeros(self._shape, np.uint8)
        # Any difference of two numbers is an index of this, counted from its end if negative.
        self._bit_of_step = np.zeros(2 * legal.size + 2, np.uint8)
        self._diagonal_bits = 0
        for place, (dx, dy) in enumerate(piece.steps):
            bits = np.full(self._shape, 1 << place, np.uint8)
            for x, y in (0, 0), (dx, dy), *(squares_passed(piece, (0, 0), (dx, dy)) or ()):
                bits *= free[1 - y : 1 - y + height, 1 + x : 2 + x + width]
            legal |= bits
            self._bit_of_step[dx - dy * (width + 1)] |= 1 << place
            self._diagonal_bits |= ((dx, dy) in piece.diagonals) << place
        self._legal = legal.ravel()

    def total(self, cells: "NDArray[np.int64]", units: Units) -> float | None:
        """What the path costs in these units, or `None` if one of its steps is illegal."""
        import numpy as np

        try:
            numbers = np.asarray(np.ravel_multi_index(cells.T, self._shape))
        except ValueError:  # It leaves the board.
            return None
        sources = numbers[:-1]
        taken = self._bit_of_step[numbers[1:] - sources] & self._legal[sources]
        if np.count_nonzero(taken) < len(taken):
            return None
        diagonals = self._diagonal_bits and int(np.count_nonzero(taken & self._diagonal_bits))
        return (len(taken) - diagonals) * units.straight + diagonals * units.diagonal


@lru_cache(maxsize=1)
def array_rules(board: Board, piece: Piece) -> ArrayRules:
    """The rules, which a batch of journeys on one board works out once."""
    return ArrayRules(board, piece)
