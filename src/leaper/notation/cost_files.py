"""Costs as text: a table of numbers, or rows of digits."""

import csv
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import chain
from math import inf

from leaper.errors import InputError, at, quote
from leaper.notation.cells import HOLE
from leaper.notation.literals import as_plain_rows

_DIGITS = "123456789"
_STRAY = 255
_ONE_NUMBER = re.compile(r"[0-9]+\.[0-9]+(e[-+]?[0-9]+)?|inf(inity)?", re.IGNORECASE)


def cost_rows(
    lines: Iterable[str], walls: Collection[str], checked: Callable[[float], float]
) -> Iterator[tuple[str, Sequence[float]]]:
    """Each row's place in the text and its costs, as `checked` returns them.

    A hole is `inf`, `#` or one of `walls`, and becomes 0. The first row shows how cells are parted.
    """
    numbered = ((n, line.rstrip("\r\n")) for n, line in enumerate(lines, 1))
    rows = ((n, line) for n, line in numbered if line.strip(" \t,;"))
    if not (first := next(rows, None)):
        return
    text, holes = first[1].strip(), {HOLE, *walls}
    if "[" in text or "(" in text:
        pasted = as_plain_rows("\n".join(line for _, line in chain([first], rows))).splitlines()
        if not re.search(r"[\[(]", text := pasted[0]):
            rows, first = ((n, line) for n, line in enumerate(pasted[1:], 2)), (1, text)
    cost = lru_cache(maxsize=2**16)(lambda cell: checked(_number(cell, holes)))
    separator = next((mark for mark in ";\t, " if mark in text), None)
    digits = separator is None and not _ONE_NUMBER.fullmatch(text)
    codes = bytes(
        0 if c in holes else int(c) if c in _DIGITS else _STRAY for c in map(chr, range(256))
    )
    for number, line in chain([first], rows):
        cells = line.strip() if digits else _cells(line, separator)
        if isinstance(cells, str) and cells.isascii():
            coded = cells.encode().translate(codes)
            if _STRAY not in coded:
                yield f"line {number}", coded
                continue
        row: list[float] = []
        try:
            row.extend(map(cost, cells))
        except InputError as error:
            with at(f"line {number}, column {len(row) + 1}"):
                raise _with_hint(error, cells, is_first=number == first[0]) from None
        yield f"line {number}", row


def _cells(line: str, separator: str | None) -> list[str]:
    if separator in (None, " ") or (separator == "\t" and "\t\t" not in line.strip()):
        return line.replace('"', " ").split()
    try:
        cells = [cell.strip() for cell in next(csv.reader([line.strip()], delimiter=separator))]
    except csv.Error as error:
        raise InputError(f"found {quote(line)}, expected numbers: {error}") from None
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _number(cell: str, holes: Collection[str]) -> float:
    if cell in holes:
        return inf
    for kind in int, float:
        with suppress(ValueError):
            number = kind(cell)
            return inf if f"{number}".removesuffix(".0") in holes else number
    found = f"found {quote(cell)}" if cell else "the cell is blank"
    raise InputError(f"{found}, expected a cost, or inf or '{HOLE}' for a hole")


def _with_hint(error: InputError, cells: Sequence[str], is_first: bool) -> InputError:
    """The error, with the likely cause if the row shows one."""
    if any(re.search(r"[0-9],[0-9]|[0-9] [0-9]", cell) for cell in cells):
        return InputError(f"{error}; write numbers like 1234.5, with no comma")
    labels = "".join(cells).startswith("012") or re.search(r"[a-hj-mo-z]", "".join(cells).lower())
    if is_first and labels:
        return InputError(f"{error}; if this line is a heading, remove it")
    return error
