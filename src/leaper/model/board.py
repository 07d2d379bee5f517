"""Boards: rectangles, which may have holes and costs, and the infinite board."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import inf
from typing import TYPE_CHECKING, Any, Self

from leaper.errors import InputError, at, quote
from leaper.limits import MAX_COORDINATE
from leaper.model.costs import AS_FLOOR, Costs, costs_of
from leaper.model.costs import require_searchable as require_searchable
from leaper.model.display import Displayed
from leaper.notation.cells import Shape
from leaper.notation.maps import FIRST_MARK, floor_rows, is_moving_ai
from leaper.notation.reading import whole
from leaper.notation.squares import BoardSquare, Square, SquareLike, parse_square

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


@dataclass(frozen=True, init=False, repr=False)
class Board(Displayed):
    """A rectangle of squares, some of which may be holes. `(0, 0)` is `a1`, bottom left.

    >>> "b2" in Board(3, 3, holes=["b2"])
    False
    """

    width: int | None
    height: int | None
    _free: bytes | None
    _costs: Costs | None = None
    _is_moving_ai = False  # No field: it is how the board was written, and not what it is.

    def __init__(self, width: int, height: int, holes: Iterable[SquareLike] = ()) -> None:
        width, height = whole("width", width, least=1), whole("height", height, least=1)
        if max(width, height) > MAX_COORDINATE + 1:
            raise InputError("the board is past the limit of 10^18 on coordinates")
        self._set(width, height, None)
        if squares := list(holes):
            require_searchable(width * height)
            free = bytearray(b"\1") * (width * height)
            with at("holes"):
                for row, column in map(self.index, squares):
                    free[row * width + column] = 0
            self._set(width, height, bytes(free))

    @classmethod
    def infinite(cls) -> Self:
        """The board with no edges."""
        return cls.__new__(cls)._set(None, None, None)

    @classmethod
    def parse(
        cls, text: str, walls: str | Iterable[str] | None = None, *, no_heading: bool = False
    ) -> Self:
        """The board for a map: `.` is a square and `#` a hole, top row first.

        `walls` names the marks of the holes instead, and makes every other cell a square.
        `no_heading` says that a first row or column of 0, 1, 2 and so on is squares.
        """
        return cls.__new__(cls)._read(text, walls, (), no_heading)[0]

    @classmethod
    def from_costs(cls, costs: "ArrayLike") -> Self:
        """The board on which landing on a square costs its entry of `[row, column]`, top row first.

        `inf` is a hole, and every other entry must be above 0. Whole numbers stay exact.

        >>> Board.from_costs([[1, 5], [float("inf"), 2]])
        <Board 2x2 with 1 hole and costs from 1 to 5>
        """
        return cls.__new__(cls)._set_costs(costs_of(costs))

    @classmethod
    def from_mask(cls, free: "ArrayLike") -> Self:
        """The board for an array `[row, column]`, top row first, false or masked at holes."""
        import numpy as np

        try:
            mask: Any = np.asarray(np.ma.filled(np.ma.asarray(free), 0))
        except ValueError:
            raise InputError("the mask's rows differ in length") from None
        if mask.ndim != 2 or mask.size == 0 or mask.dtype.kind not in "biuf":
            found = f"an array of {mask.dtype} with shape {mask.shape}"
            raise InputError(f"the mask is {found}, expected rows and columns of booleans")
        require_searchable(mask.size)
        if mask.dtype.kind != "b":
            _require_two_values(mask)
        return cls.__new__(cls)._set(mask.shape[1], mask.shape[0], (mask != 0).tobytes())

    @property
    def holes(self) -> frozenset[Square]:
        """The squares that no piece may land on."""
        if self._free is None:
            return frozenset()
        sides = shape(self)
        return frozenset(sides.square_at(i) for i, free in enumerate(self._free) if not free)

    def index(self, square: SquareLike) -> tuple[int, int]:
        """The `[row, column]` of a square in an array with the top row first."""
        x, y = parse_square(square)
        sides = shape(self)
        if not sides.holds((x, y)):
            raise InputError(f"square {sides.name((x, y))} is off the {sides} board")
        return sides.height - 1 - y, x

    def square(self, row: int, column: int) -> Square:
        """The square at `[row, column]` of an array with the top row first: `index` in reverse.

        >>> Board(8, 8).square(0, 2)
        (2, 7)
        """
        row, column = whole("row", row), whole("column", column)
        sides = shape(self)
        if not sides.holds((column, row)):
            raise InputError(f"row {row}, column {column} is off the {sides} board")
        return BoardSquare((column, sides.height - 1 - row))

    def __contains__(self, square: SquareLike) -> bool:
        x, y = parse_square(square) if isinstance(square, str) else square
        if self.width is None or self.height is None:
            return True
        if not (0 <= x < self.width and 0 <= y < self.height):
            return False
        return self._free is None or self._free[(self.height - 1 - y) * self.width + x] == 1

    def __repr__(self) -> str:
        if self.width is None:
            return "Board.infinite()"
        holes = self._free.count(0) if self._free else 0
        costs = self._costs
        parts = [f"{holes} hole{'s' * (holes > 1)}"] if holes else []
        parts += [f"costs from {costs.cheapest} to {costs.dearest}"] if costs else []
        if not parts:
            return f"Board({self.width}, {self.height})"
        return f"<Board {self.width}x{self.height} with {' and '.join(parts)}>"

    def _read(
        self, text: str, walls: str | Iterable[str] | None, marks: Sequence[str], no_heading: bool
    ) -> tuple[Self, list[Square]]:
        cells = bytearray()
        width = 0
        for row in floor_rows(text, walls, marks, no_heading):
            width = len(row)
            require_searchable(len(cells) + width)
            cells += row
        free = bytes(cells.translate(AS_FLOOR) if marks else cells)
        self._set(width, len(cells) // width, free)
        found = [self._marked(cells, code, mark) for code, mark in enumerate(marks, FIRST_MARK)]
        if is_moving_ai(text):
            vars(self)["_is_moving_ai"] = True
        return self, found

    def _marked(self, cells: bytearray, code: int, mark: str) -> Square:
        width = shape(self).width
        first = cells.find(code)
        if first < 0:
            raise InputError(f"{quote(mark)} is no square like e4 or 4,3, and no mark in the map")
        if (second := cells.find(code, first + 1)) >= 0:
            a, b = (f"row {i // width + 1}, column {i % width + 1}" for i in (first, second))
            found = f"the mark {quote(mark)} occurs {cells.count(code)} times"
            raise InputError(f"{found}, expected once; it is in {a} and in {b}")
        return self.square(*divmod(first, width))

    def _set_costs(self, costs: Costs) -> Self:
        self._set(costs.width, len(costs.values) // costs.width, costs.free())
        if costs.dearest and (costs.cheapest, costs.dearest) != (1, 1):
            vars(self)["_costs"] = costs
        return self

    def _set(self, width: int | None, height: int | None, free: bytes | None) -> Self:
        vars(self).update(width=width, height=height, _free=free if free and 0 in free else None)
        return self


def shape(board: Board) -> Shape:
    """The sides of a finite board."""
    if board.width is None or board.height is None:
        raise InputError("the board is infinite, expected one with edges")
    return Shape(board.width, board.height)


def area(board: Board) -> float:
    """The number of squares, holes included."""
    return inf if board.width is None or board.height is None else board.width * board.height


def free_squares(board: Board) -> bytes | None:
    """A byte for each square, top row first, that is 0 at a hole; `None` if there is no hole."""
    return board._free


def square_costs(board: Board) -> Costs | None:
    """What landing on each square costs; `None` if it is 1 everywhere."""
    return board._costs


def board_with_costs(costs: Costs) -> Board:
    """The board for costs that have been read and checked."""
    return Board.__new__(Board)._set_costs(costs)


def board_with_marks(
    text: str, walls: str | Iterable[str] | None, marks: Sequence[str], no_heading: bool
) -> tuple[Board, list[Square]]:
    """The board for a map, and the square of each mark. A mark is floor, and must occur once."""
    return Board.__new__(Board)._read(text, walls, marks, no_heading)


def cropped(board: Board, columns: range, rows: range) -> Board:
    """The part of a finite board that has these values of x and y."""
    if not board._free and not board._costs:
        return Board(len(columns), len(rows))
    import numpy as np

    width, height = shape(board)
    part = slice(height - rows.stop, height - rows.start), slice(columns.start, columns.stop)
    whole_board: Any = board._costs.values if board._costs else memoryview(board._free or b"")
    table = np.asarray(whole_board).reshape(height, width)[part]
    return (
        Board.from_costs(np.ma.masked_equal(table, 0)) if board._costs else Board.from_mask(table)
    )


def needs_origin(board: Board) -> bool:
    """Whether the board is a Moving AI map, whose own coordinates count from the top left."""
    return board._is_moving_ai


def _require_two_values(mask: Any) -> None:
    """Refuse a mask of numbers unless it has only 0, for the holes, and one number above 0."""
    least, most = mask.min(), mask.max()
    if not 0 <= least <= most < inf:
        found = f"the mask holds {most if least >= 0 else least}, which may mean a hole or floor"
        remedy = "pass booleans, such as np.isfinite(mask) & (mask > 0)"
        raise InputError(f"{found}; {remedy}")
    if ((mask != 0) & (mask != most)).any():
        found = f"the mask holds different numbers, such as {mask[mask != 0].min()} and {most}"
        remedy = "for costs use Board.from_costs, or pass booleans, such as mask != 0"
        raise InputError(f"{found}, expected one for the floor and 0 for a hole; {remedy}")
