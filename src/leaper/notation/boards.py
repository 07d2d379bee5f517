"""A puzzle's boards: reading them as people write them, and writing the one-line batch form."""

import re
from collections.abc import Sequence
from math import isqrt
from typing import Any, NamedTuple

from leaper.errors import InputError, quote
from leaper.notation.cells import (
    ANY,
    EMPTY,
    EMPTY_MARKS,
    HOLE,
    Position,
    Shape,
    Shaped,
    is_numbered,
    shaped,
)
from leaper.notation.fen import fen_error, fen_rows, side_to_move
from leaper.notation.literals import listed_values
from leaper.notation.marks import ONLY_DOT, USUAL_MARKS, Marks
from leaper.notation.reading import whole
from leaper.notation.rows import even, rows

BoardLike = str | Sequence[Any] | Any
"""Text, a list of rows or of cells, nested lists, or an array."""

Grid = Sequence[Sequence[str]]

_UNUSUAL = re.compile(r"[^-\r\n .*_#/0-9A-Za-z]")


class Spelling(NamedTuple):
    """How a board writes its empty squares, besides `.`, `*` and `_`."""

    mark: str | None = None
    fen: bool = False


_USUAL = Spelling()
_ZERO = Spelling("0")


class Written(NamedTuple):
    """A board as it was read. A `flat` one came on one line, and can fill any shape of its size.

    `to_move` is FEN's `w` or `b`.
    """

    cells: list[str]
    shape: Shape
    spelling: Spelling
    flat: bool
    to_move: str | None = None

    def filling(self, known: Shape | None) -> Shape:
        """The board's shape. A flat board takes the `known` shape if that has as many cells."""
        fits = known and self.flat and len(self.cells) == known.width * known.height
        return known if known and fits else self.shape

    @property
    def square(self) -> Shape | None:
        """The n by n shape of one line of the numbers from 0 to n²-1."""
        side = isqrt(len(self.cells))
        fits = self.flat and self.spelling.mark and side * side == len(self.cells)
        return Shape(side, side) if fits and is_numbered(self.cells) else None


def read_board(
    board: BoardLike, marks: Marks = USUAL_MARKS, like: Written | None = None
) -> Written:
    """The board's cells. A goal with `?` takes its spelling of empty squares from `like`."""
    if marks.yield_to_dot and _has_dot(board):
        marks = Marks(literal=marks.literal)
    if not (marks.named or marks.literal) and (usual := _usual(board)):
        return usual
    if isinstance(board, Shaped) and not marks.first_among(board):
        return Written([*board], Shape(board.width, len(board) // board.width), _USUAL, False)
    if isinstance(board, str) and (values := listed_values(board)) is not None:
        board = values
    source = board if isinstance(board, str) else _from_values(board, marks)
    given = None
    if like and ANY not in like.cells and any(ANY in part for part in source):
        given = like.spelling._replace(mark=like.spelling.mark or next(iter(marks.named), None))
    grid, spelling = _grid(source, marks, given)
    if marks.yield_to_dot and spelling.mark in marks.named:
        _require_one_mark(grid, spelling.mark, marks)
    empty = {*marks.every, spelling.mark}
    cells = [EMPTY if cell in empty else cell for row in grid for cell in row]
    to_move = side_to_move(source) if spelling.fen and isinstance(source, str) else None
    return Written(cells, Shape(len(grid[0]), len(grid)), spelling, len(grid) == 1, to_move)


def parse_position(board: str, known: Shape | None = None) -> tuple[Position, Shape]:
    """The cells and the shape of a board in batch form. One flat row can fill a `known` shape."""
    written = read_board(board, ONLY_DOT)
    sides = written.filling(known)
    return shaped(written.cells, sides.width), sides


def board_among_fields(line: str, squares: int) -> str | None:
    """The one field of a line, such as `51 GBB.L.GHI... 4780`, that has this many cells."""
    for separator in filter(line.__contains__, "\t ,;"):
        fields = [field.strip(' "') for field in line.split(separator)]
        boards = [field for field in fields if _cell_count(field) == squares]
        if len(boards) == 1:
            return boards[0]
    return None


def parse_shape(shape: str | Sequence[int]) -> Shape:
    """The sides that `4x3` or `(4, 3)` gives."""
    sides: Sequence[object] = shape
    if isinstance(shape, str):
        match = re.fullmatch(r"\s*([0-9]{1,999})\s*[xX\u00d7]\s*([0-9]{1,999})\s*", shape)
        sides = [int(side) for side in match.groups()] if match else []
    if not isinstance(sides, list | tuple) or len(sides) != 2:
        raise InputError(f"found {quote(shape)}, expected a size such as 8x8")
    return Shape(whole("width", sides[0], least=1), whole("height", sides[1], least=1))


def batch_form(position: Sequence[str], width: int) -> str:
    """The board on one line: rows joined by `/`, with spaces only if a label needs them."""
    gap = " " if any(len(cell) > 1 for cell in position) else ""
    if gap and width == 1:
        return gap.join(position)
    return "/".join(gap.join(position[i : i + width]) for i in range(0, len(position), width))


def _cell_count(text: str) -> int:
    words = text.replace("/", " ").replace(",", " ").split()
    return len(words) if " " in text or "," in text else len("".join(words))


def _require_one_mark(grid: Grid, mark: str, marks: Marks) -> None:
    """Refuse a `*` or `_` beside a puzzle file's mark, since it may be meant as a label."""
    if others := marks.usual.intersection(cell for row in grid for cell in row) - {mark}:
        raise InputError(
            f"both {quote(mark)} and {quote(min(others))} could mark the empty squares; name each"
            " one that does with --empty"
        )


def _has_dot(board: BoardLike) -> bool:
    """Whether the board has a `.` that is no decimal point."""
    return bool(re.search(r"\.(?![0-9])|(?<![0-9])\.", str(board)))


def _usual(text: BoardLike) -> Written | None:
    """A fast path for a board of plain cells and spaces with a usual empty mark; else `None`."""
    if not isinstance(text, str) or _UNUSUAL.search(text):
        return None
    lines = text.replace("/", "\n")
    in_words = " " in text
    if in_words:
        cells = lines.split()
        lengths = [length for row in lines.splitlines() if (length := len(row.split()))]
    else:
        grid = lines.split()
        cells = list("".join(grid))
        lengths = list(map(len, grid))
    if len(set(lengths)) != 1 or lengths[0] == 1:
        return None
    if "*" in text or "_" in text:
        cells = [EMPTY if cell in EMPTY_MARKS else cell for cell in cells]
    if EMPTY in cells:
        spelling = _USUAL
    elif in_words and cells.count("0") == 1:
        cells[cells.index("0")] = EMPTY
        spelling = _ZERO
    else:
        return None
    return Written(cells, Shape(lengths[0], len(lengths)), spelling, len(lengths) == 1)


def _grid(source: str | Grid, marks: Marks, given: Spelling | None) -> tuple[Grid, Spelling]:
    if not isinstance(source, str):
        return source, given or Spelling(_mark(source, marks))
    if given:
        return (given.fen and fen_rows(source)) or _cut(source, given.mark), given
    empty = marks.first_in_text(source)
    expanded = None if empty or EMPTY in source or marks.literal else fen_rows(source)
    if expanded and not _reads_as_cells(source):
        return expanded, Spelling(fen=True)
    grid = _cut(source, empty)
    return grid, Spelling(_mark(grid, marks))


def _cut(text: str, empty: str | None) -> Grid:
    try:
        return [cells for _, cells in rows(text, empty)]
    except InputError as error:
        raise fen_error(text) or error from None


def _reads_as_cells(fen: str) -> bool:
    """Whether text that could be FEN has even rows and an empty square as it stands."""
    grid = fen.replace("/", " ").split()
    return len(set(map(len, grid))) == 1 and "10" not in grid and bool(_mark(grid, USUAL_MARKS))


def _mark(grid: Grid, marks: Marks) -> str | None:
    """The mark of the empty squares, on a board that has no `.`, `*` or `_`."""
    found = {cell for row in grid for cell in row}
    if named := marks.first_among(found):
        return named
    if marks.literal or not found.isdisjoint(EMPTY_MARKS):
        return None
    if "0" in found or "-" in found:
        return "0" if "0" in found else "-"
    cells = [cell for row in grid for cell in row if cell != HOLE]
    others = [cell for cell in cells if not cell.isdecimal()]
    return others[0] if len(others) == 1 and len(cells) > 2 and others != [ANY] else None


def _from_values(board: Any, marks: Marks) -> str | Grid:
    items = _listed(board)
    if not isinstance(items, list | tuple):
        raise InputError(f"found {quote(board)}, expected board text, a list of rows or an array")
    items = [_listed(item) for item in items]
    if not any(isinstance(item, list | tuple) for item in items):
        return "\n".join(items) if _are_rows(items, marks) else " ".join(map(_cell, items))
    found = []
    for number, row in enumerate(items, 1):
        if not isinstance(row, list | tuple | str):
            raise InputError(f"row {number}: found {quote(row)}, expected a list of cells")
        found.append((f"row {number}", [_cell(value) for value in row]))
    for place, cells in found:
        if odd := [cell for cell in cells if re.search(r"[\s,/]", cell)]:
            raise InputError(f"{place}: found {quote(odd[0])}, expected a label of one word")
    return [cells for _, cells in even(list(found))]


def _are_rows(items: Sequence[Any], marks: Marks) -> bool:
    """Whether a flat list holds rows, as `["W.W", "..."]` does, or cells, as `["10", "."]`."""
    if not all(isinstance(item, str) for item in items) or marks.first_among(items):
        return False
    texts = [text for item in items if (text := item.strip())]
    lengths = set(map(len, texts))
    if max(lengths, default=1) > 1 and EMPTY not in texts and fen_rows("/".join(texts)):
        return True
    if 1 in lengths or not texts:
        return False
    alike = len(lengths) == 1 and len(texts) == len(items)
    return alike or any(re.search(r"[-.*_0\s,;|]", text) for text in items)


def _cell(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return EMPTY if value is None else str(value).strip() or EMPTY


def _listed(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else value
