"""Boards from files: maps, tables of costs, and the maps that a scenario file names."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from io import BufferedReader
from math import inf, isnan
from typing import Any, NamedTuple, TextIO, cast

from leaper.errors import InputError, at, quote
from leaper.limits import MAX_SEARCHED_SQUARES
from leaper.model.board import (
    Board,
    board_with_costs,
    board_with_marks,
    shape,
)
from leaper.model.costs import costs_of_rows, require_searchable, stored_cost
from leaper.model.journey import Journey, end_square
from leaper.notation.cells import Shape
from leaper.notation.cost_files import cost_rows, wall_numbers
from leaper.notation.maps import ALL_BUT_WATER, has_water
from leaper.notation.reading import opened
from leaper.notation.scenarios import Scenario
from leaper.notation.squares import BoardSquare, Square, SquareLike

_MOST_BYTES_A_SQUARE = 4
_MOST_MAPS_KEPT = 8
_PIECE_LENGTH = 2**20
_LONGEST_NUMBER = 64
_MOST_HEADING_CELLS = 100
_OUTLINE = bytes(ord(" " if chr(byte) in " \t\r\n,;|/[]'\"" else "x") for byte in range(256))
"""For `bytes.translate`: what parts cells becomes a space, and anything else an `x`."""
_IMAGE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM(?s:....)\0\0\0\0"
    rb"|P[1-6]\s+(#.*\n\s*)*[0-9]+\s+[0-9]+\s"
)


class Map(NamedTuple):
    """A board, and the squares of the marks that were looked for.

    On a Moving AI map, water can be crossed but not entered from land. It is a hole in `board`,
    and the only floor of `water`.
    """

    board: Board
    marks: dict[str, Square] | None = None
    water: Board | None = None

    def journey(self, ends: Sequence[SquareLike], piece: str, origin: str | None = None) -> Journey:
        """The journey between squares or marks, which stays on water if it starts there."""
        marks = self.marks or {}
        board = self.board
        squares = [marks.get(end, end) if isinstance(end, str) else end for end in ends]
        if self.water:
            wet = [end_square(square, board, origin) in self.water for square in squares]
            if any(wet) and not all(wet):
                found = "one end is on water (W) and the other is not"
                raise InputError(f"{found}; no move on a Moving AI map joins the two")
            board = self.water if any(wet) else board
        return Journey(*squares, board=board, piece=piece, origin=origin)


def read_map(
    path: str,
    walls: Sequence[str] | None = None,
    marks: Sequence[str] = (),
    no_heading: bool = False,
) -> Map:
    """The map in a text file. Each of `marks` must occur in it once."""
    with _opened_table(path, _MOST_BYTES_A_SQUARE) as file:
        text = file.read(MAX_SEARCHED_SQUARES * _MOST_BYTES_A_SQUARE + 1)
        require_searchable(len(text) / _MOST_BYTES_A_SQUARE)
        board, squares = board_with_marks(text, walls, marks, no_heading)
        wet = walls is None and not marks and has_water(text)
        water = Board.parse(text, ALL_BUT_WATER) if wet else None
    return Map(board, dict(zip(marks, squares, strict=True)), water)


def read_costs(path: str, walls: Sequence[str] = (), no_heading: bool = False) -> Board:
    """The board for a `.npy` file, a table of numbers or rows of digits. `walls` are holes."""
    if path.lower().endswith(".npy"):
        with at(path):
            return Board.from_costs(_without_walls(_mapped_array(path), walls))
    checked = partial(stored_cost, for_a_hole="inf or '#', or what --wall names")
    with _opened_table(path) as file:
        rows = cost_rows(_lines_within_limit(file), walls, checked, no_heading)
        return board_with_costs(costs_of_rows(rows))


@contextmanager
def _opened_table(path: str, most_bytes_a_cell: float = inf) -> Iterator[TextIO]:
    """A file of rows of cells, unless a quick look shows that it is no text or has too many."""
    with opened(path) as file:
        start = cast(BufferedReader, file.buffer).peek()
        if _IMAGE.match(start):
            remedy = "read it in Python, and pass its array to Board.from_mask or Board.from_costs"
            raise InputError(f"this is an image, expected text; {remedy}")
        if start.startswith(b"\x93NUMPY"):
            remedy = (
                "--costs reads a file whose name ends in .npy, and Board.from_mask takes a mask"
            )
            raise InputError(f"this is a NumPy array, expected text; {remedy}")
        size = os.fstat(file.fileno()).st_size
        require_searchable(size / most_bytes_a_cell)
        if size > MAX_SEARCHED_SQUARES:
            for _ in _pieces_within_limit(file.read):
                pass
            file.seek(0)
        yield file


def _pieces_within_limit(read: Callable[[int], str]) -> Iterator[str]:
    """A table's text in pieces. It is refused as soon as they hold too many cells."""
    cells = 0
    while piece := read(_PIECE_LENGTH):
        cells += _least_cells(piece)
        require_searchable(cells - _MOST_HEADING_CELLS)
        yield piece


def _least_cells(piece: str) -> int:
    """A quick count of the cells: the words, or the characters if the words are no numbers."""
    outline = piece.encode("ascii", "replace").translate(_OUTLINE)
    words = outline.count(b" x")
    characters = outline.count(b"x")
    if not characters and len(piece) == _PIECE_LENGTH:  # So wide a gap is no separator.
        return len(piece)
    return characters if characters > _LONGEST_NUMBER * (words + 1) else words


def _lines_within_limit(file: TextIO) -> Iterator[str]:
    """The lines of a table, even from a pipe, none of which is read beyond the limit on cells."""
    pieces = []
    for piece in _pieces_within_limit(file.readline):
        pieces.append(piece)
        if piece.endswith("\n"):
            yield "".join(pieces)
            pieces.clear()
    yield "".join(pieces)


def _mapped_array(path: str) -> Any:
    import numpy as np

    try:
        table = np.lib.format.open_memmap(path, mode="r")
    except OSError as error:
        raise InputError(error.strerror or str(error)) from None
    except Exception as error:  # NumPy parses the header as Python, which can fail in many ways.
        raise InputError(f"expected an array of numbers from np.save: {error}") from None
    require_searchable(table.size)
    return table


def _without_walls(table: Any, walls: Sequence[str]) -> Any:
    """The array, masked where it holds one of `walls` as its own type would store that number."""
    import numpy as np

    if not walls or table.dtype.kind not in "iuf":
        return table
    holes = np.zeros(table.shape, bool)
    for wall in walls:
        if not (numbers := wall_numbers(wall)):
            raise InputError(f"--wall is {quote(wall)}, expected a number")
        for number in numbers:
            with np.errstate(over="ignore"):
                stored = table.dtype.type(number) if table.dtype.kind == "f" else number
            holes |= np.isnan(table) if isnan(number) else table == stored
    return np.ma.masked_array(table, holes)


class ScenarioMaps:
    """The maps for the scenario file at `path`: the `given` one, or those that its lines name."""

    def __init__(self, path: str, given: Map | None, walls: Sequence[str] | None) -> None:
        self._path, self._given, self._walls = path, given, walls
        self._maps: dict[str, Map] = {}

    def journey(self, scenario: Scenario, piece: str) -> Journey:
        """A scenario in Leaper's coordinates."""
        found = self.map_for(scenario)
        board = found.board
        ends = []
        for role, (row, column) in ("start", scenario.start), ("goal", scenario.goal):
            on_board = row < scenario.height and column < scenario.width
            ends.append(square := BoardSquare((column, scenario.height - 1 - row)))
            if square not in board and not (found.water and square in found.water):
                fault = "is a hole" if on_board else "is off the map"
                raise InputError(f"{role}: the scenario's square {column},{row} {fault}")
        return found.journey(ends, piece)

    def map_for(self, scenario: Scenario) -> Map:
        """A scenario's map, which must have the size that the scenario states."""
        name = scenario.map_name
        if name not in self._maps:
            if len(self._maps) == _MOST_MAPS_KEPT:
                self._maps.clear()
            self._maps[name] = self._given or read_map(self._find(name), self._walls)
        stated, found = Shape(scenario.width, scenario.height), shape(self._maps[name].board)
        if stated != found:
            raise InputError(f"the scenario is for a map of {stated}, but the map is {found}")
        return self._maps[name]

    def _find(self, name: str) -> str:
        """The map's file: under the scenario file's folder as named, or else beside that file."""
        folder = os.path.dirname(self._path)
        parts = name.replace("\\", "/").split("/")
        for path in os.path.join(folder, *parts), os.path.join(folder, parts[-1]):
            if os.path.isfile(path):
                return path
        remedy = "put it beside the scenario file, or name it with --map"
        raise InputError(f"the map {quote(parts[-1])} was not found; {remedy}")
