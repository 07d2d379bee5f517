"""Costs as text: a table of numbers, or rows of digits."""

import csv
import re
from array import array
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import chain, islice
from math import inf, isnan

from leaper.errors import InputError, at, quote
from leaper.notation.cells import HOLE
from leaper.notation.headings import require_no_numbering, size_or_squares, stated_size
from leaper.notation.literals import as_plain_rows

_DIGITS = "123456789"
_STRAY = 255
_ONE_NUMBER = re.compile(r"[0-9]+\.[0-9]+(e[-+]?[0-9]+)?|inf(inity)?", re.IGNORECASE)

_Line = tuple[int, str]
"""A line's number and its text."""


def cost_rows(
    lines: Iterable[str],
    walls: Collection[str],
    checked: Callable[[float], float],
    no_heading: bool,
) -> Iterator[tuple[str, Sequence[float]]]:
    """Each row's place in the text and its costs, as `checked` returns them.

    A hole is `inf`, `#` or one of `walls`, and becomes 0. A first line may give the size.
    """
    rows = _unpasted(_filled_lines(lines))
    if not (top := list(islice(rows, 2))):
        return
    size = None if no_heading else stated_size(top[0][1])
    has_size_line = bool(size and _is_size_line(size, top[0][1], top[-1][1]))
    table = top[1:] if has_size_line else top
    first_row = _cells(table[0][1], _separator(table[0][1]))
    first_column = []
    for number, cells, costs in _read(chain(table, rows), table[0], walls, checked):
        first_column.append("" if isinstance(cells, str) else cells[0])
        yield f"line {number}", costs
    if not no_heading:
        require_no_numbering(
            [] if isinstance(first_row, str) else first_row, first_column, fewest_columns=2
        )
    width, height = len(first_row), len(first_column)
    if has_size_line and size != {width, height}:
        found = f"line {top[0][0]}: the size is {quote(top[0][1].strip())}"
        raise InputError(f"{found}, but the costs below it are {width}x{height}")
    if not has_size_line and width == 2 and height > 2 and size == {width, height - 1}:
        raise size_or_squares(top[0][1])


def wall_numbers(mark: str) -> list[float]:
    """The numbers that a wall's mark stands for: its own, and what a `float32` makes of that."""
    try:
        number = float(mark)
    except ValueError:
        return []
    if abs(number) < inf and mark.strip().lstrip("+-").isdecimal():
        return [int(mark)]
    return [number, array("f", [number])[0]]


def _filled_lines(lines: Iterable[str]) -> Iterator[_Line]:
    """The lines that hold something. A row of blank cells may only be a margin."""
    separator = blank_row = None
    for number, line in enumerate(lines, 1):
        if line.strip(' \t,;"\r\n'):
            if blank_row:
                remedy = f"write '{HOLE}' for a hole, or remove the row and any title above it"
                raise InputError(f"line {blank_row}: the row's cells are blank; {remedy}")
            separator = _separator(line)
            yield number, line.rstrip("\r\n")
        elif separator and separator != " " and separator in line:
            blank_row = blank_row or number


def _unpasted(rows: Iterator[_Line]) -> Iterator[_Line]:
    """The lines, or the rows of the list that they spell."""
    first = list(islice(rows, 1))
    if first and re.search(r"[\[(]", first[0][1]):
        pasted = as_plain_rows("\n".join(line for _, line in chain(first, rows)))
        return enumerate(pasted.splitlines(), 1)
    return chain(first, rows)


def _is_size_line(size: set[int], line: str, below: str) -> bool:
    """Whether a line that could be a size gives the width of the next, and is no row like it."""
    width = len(_cells(below, _separator(below)))
    is_alike = (
        _separator(line) == _separator(below) and len(_cells(line, _separator(line))) == width
    )
    return width > 1 and width in size and not is_alike


def _read(
    rows: Iterable[_Line], first: _Line, walls: Collection[str], checked: Callable[[float], float]
) -> Iterator[tuple[int, Sequence[str], Sequence[float]]]:
    """Each row's line number, cells and costs. The `first` row shows how cells are parted."""
    holes = {HOLE, *walls}
    numbers = [number for wall in walls for number in wall_numbers(wall)]
    cost = lru_cache(maxsize=2**16)(lambda cell: checked(_number(cell, holes, numbers)))
    separator = _separator(first[1])
    margin = _leading_tabs(first[1])
    if separator is None and (
        wall := next((w for w in walls if len(w) > 1 and w.isdecimal()), None)
    ):
        found = f"--wall is {quote(wall)}, but each digit of the file is a cell"
        raise InputError(f"{found}; give --wall once for each digit")
    codes = bytes(
        0 if c in holes else int(cost(c)) if c in _DIGITS else _STRAY for c in map(chr, range(256))
    )
    for number, line in rows:
        if separator in ("\t", None) and _leading_tabs(line) != margin:
            shifted = number if _leading_tabs(line) > margin else first[0]
            raise InputError(f"line {shifted}, column 1: {_not_a_cost('')}")
        cells = _cells(line, separator)
        if isinstance(cells, str) and cells.isascii():
            coded = cells.encode().translate(codes)
            if _STRAY not in coded:
                yield number, cells, coded
                continue
        row: list[float] = []
        try:
            row.extend(map(cost, cells))
        except InputError as error:
            with at(f"line {number}, column {len(row) + 1}"):
                raise _with_hint(error, cells, is_first=number == first[0]) from None
        yield number, cells, row


def _separator(line: str) -> str | None:
    """What parts the cells of a row; `None` if each character is a cell."""
    text = line.strip()
    return " " if _ONE_NUMBER.fullmatch(text) else next((m for m in ";\t, " if m in text), None)


def _leading_tabs(line: str) -> int:
    return line[: len(line) - len(line.lstrip())].count("\t")


def _cells(line: str, separator: str | None) -> Sequence[str]:
    text = line.strip()
    if separator is None:
        return text
    if separator == " " or (separator == "\t" and not re.search(r'\t *\t|""', text)):
        return text.replace('"', " ").split()
    try:
        cells = [cell.strip() for cell in next(csv.reader([text], delimiter=separator))]
    except csv.Error as error:
        raise InputError(f"found {quote(line)}, expected numbers: {error}") from None
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _number(cell: str, holes: Collection[str], hole_numbers: Collection[float]) -> float:
    if cell in holes:
        return inf
    for kind in int, float:
        with suppress(ValueError):
            number = kind(cell)
            is_nan = kind is float and isnan(number)
            is_hole = any(map(isnan, hole_numbers)) if is_nan else number in hole_numbers
            return inf if is_hole else number
    raise _not_a_cost(cell)


def _not_a_cost(cell: str) -> InputError:
    found = f"found {quote(cell)}" if cell else "the cell is blank"
    return InputError(f"{found}, expected a cost, or inf or '{HOLE}' for a hole")


def _with_hint(error: InputError, cells: Sequence[str], is_first: bool) -> InputError:
    """The error, with the likely cause if the row shows one."""
    if any(re.search(r"[0-9],[0-9]|[0-9] [0-9]", cell) for cell in cells):
        return InputError(f"{error}; write numbers like 1234.5, with no comma")
    labels = "".join(cells).startswith("012") or re.search(r"[a-hj-mo-z]", "".join(cells).lower())
    if is_first and labels:
        return InputError(f"{error}; if this line is a heading, remove it")
    return error
