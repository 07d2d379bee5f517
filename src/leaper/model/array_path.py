"""A path that is held as a NumPy array, and the replay of all its steps at once."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from leaper.model.board import Board, free_squares, shape
from leaper.model.lazy import Lazy
from leaper.model.pieces import Piece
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
    """The rules for such a path. Like the others that replay uses, they read no search's table."""

    def __init__(self, board: Board, piece: Piece, units: Units) -> None:
        import numpy as np

        width, height = shape(board)
        self._shape = height, width
        self._free = np.frombuffer(free_squares(board) or b"\1" * (width * height), np.uint8)
        self._is_octile = piece.is_octile
        self._units = units

    def total(self, cells: "NDArray[np.int64]") -> float | None:
        """What the path costs in the units, or `None` if it is illegal."""
        import numpy as np

        try:
            numbers = np.ravel_multi_index(cells.T, self._shape)
        except ValueError:  # It leaves the board.
            return None
        steps = cells[1:] - cells[:-1]
        squares = steps * steps
        squared_lengths = squares[:, 0] + squares[:, 1]
        straight = int(np.count_nonzero(squared_lengths == 1))
        diagonal = 0
        passed = self._free.take(numbers).tobytes()
        if self._is_octile:
            diagonal = int(np.count_nonzero(squared_lengths == 2))
            # The two squares beside a diagonal step. For a straight one, these are its ends.
            across = steps[:, 1]
            passed += self._free.take(numbers[:-1] + across).tobytes()
            passed += self._free.take(numbers[1:] - across).tobytes()
        if 0 in passed or straight + diagonal < len(steps):
            return None
        return straight * self._units.straight + diagonal * self._units.diagonal
