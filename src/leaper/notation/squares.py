"""Squares: `(x, y)` in code, `e4` or `x,y` in text."""

import re
from collections.abc import Sequence

from leaper.errors import InputError, quote
from leaper.limits import MAX_COORDINATE
from leaper.notation.reading import whole

Square = tuple[int, int]
SquareLike = str | Sequence[int]


class BoardSquare(tuple[int, int]):
    """A square that a board worked out, so that it certainly counts from the bottom left."""

    __slots__ = ()


def is_bare_numbers(square: SquareLike) -> bool:
    """Whether the square is a user's `x,y`, which does not show from which corner it counts."""
    return "," in square if isinstance(square, str) else not isinstance(square, BoardSquare)


def parse_square(square: SquareLike) -> Square:
    """The coordinates of `e4`, `4,3` or `(4, 3)`."""
    x, y = _from_text(square) if isinstance(square, str) else _from_pair(square)
    if max(abs(x), abs(y)) > MAX_COORDINATE:
        raise InputError(f"square {quote(x)},{quote(y)} is past the limit of 10^18 on coordinates")
    return x, y


def square_name(square: Square, width: int | None) -> str:
    """The name of a square: `e4` on a board at most 26 wide, and otherwise `x,y`."""
    x, y = square
    if width is not None and width <= 26 and 0 <= x < 26 and y >= 0:
        return f"{chr(ord('a') + x)}{y + 1}"
    return f"{x},{y}"


def _from_text(text: str) -> Square:
    if match := re.fullmatch(r"\s*([a-zA-Z])([1-9][0-9]{0,999})\s*", text):
        return ord(match[1].lower()) - ord("a"), int(match[2]) - 1
    if match := re.fullmatch(r"\s*([-+]?[0-9]{1,999})\s*,\s*([-+]?[0-9]{1,999})\s*", text):
        return int(match[1]), int(match[2])
    raise InputError(f"{quote(text)} is not a square, expected one like e4 or 4,3")


def _from_pair(pair: Sequence[int]) -> Square:
    try:
        x, y = pair
    except (TypeError, ValueError):
        raise InputError(f"{quote(pair)} is not a square, expected 'e4' or (x, y)") from None
    return whole("x", x), whole("y", y)
