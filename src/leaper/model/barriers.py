"""Barriers: thin walls between neighbouring squares."""

import re
from collections.abc import Collection, Iterator, Sequence

from leaper.errors import InputError, at, quote
from leaper.notation.cells import Shape
from leaper.notation.squares import Square, SquareLike, parse_square, square_name

Barrier = tuple[Square, Square]
"""The two squares that a wall separates, the lesser first."""

BarriersLike = str | Sequence[str | Sequence[SquareLike]]

_SQUARE = r"([a-z][0-9]+|\([0-9]+,[0-9]+\)|[0-9]+,[0-9]+)"
_PAIR = re.compile(rf"(?<![^\s,;]){_SQUARE}\|{_SQUARE}(?![^\s,;])", re.IGNORECASE)
_EXPECTED = "expected pairs of neighbouring squares such as a1|b1 c2|c3"


def stops_step(barriers: Collection[Barrier], source: Square, target: Square) -> bool:
    """Whether a barrier stops a step to a neighbouring square. A longer leap passes over walls.

    A diagonal step is stopped only if both ways round the corner are.
    """
    (x, y), (u, v) = source, target
    if abs(u - x) == abs(v - y) == 1:
        return all(
            stops_step(barriers, source, corner) or stops_step(barriers, corner, target)
            for corner in ((u, y), (x, v))
        )
    return (min(source, target), max(source, target)) in barriers


def divides(barriers: Collection[Barrier], squares: Collection[Square]) -> bool:
    """Whether a barrier runs between two of the squares, which a picture or a block covers."""
    return any(
        other in squares and ((x, y), other) in barriers
        for x, y in squares
        for other in ((x + 1, y), (x, y + 1))
    )


def parse_barriers(barriers: BarriersLike | None, sides: Shape) -> frozenset[Barrier]:
    """The barriers that a text gives, or a list of texts and of pairs of squares.

    >>> parse_barriers("b1|a1", Shape(3, 1))
    frozenset({((0, 0), (1, 0))})
    """
    if barriers is None:
        return frozenset()
    with at("barriers"):
        items = [barriers] if isinstance(barriers, str) else barriers
        if not isinstance(items, list | tuple | set | frozenset):
            raise InputError(f"found {quote(barriers)}, {_EXPECTED}")
        pairs = [pair for item in items for pair in _pairs_in(item)]
        for a, b in pairs:
            for square in (a, b):
                if not sides.holds(square):
                    raise InputError(f"{sides.name(square)} is off the {sides} board")
            if abs(a[0] - b[0]) + abs(a[1] - b[1]) != 1:
                names = f"{sides.name(a)} and {sides.name(b)}"
                raise InputError(f"{names} share no side, {_EXPECTED}")
    return frozenset((min(pair), max(pair)) for pair in pairs)


def barriers_text(barriers: Collection[Barrier], width: int) -> str:
    """The barriers as `parse_barriers` reads them."""
    return " ".join(f"{square_name(a, width)}|{square_name(b, width)}" for a, b in sorted(barriers))


def _pairs_in(item: object) -> Iterator[tuple[Square, Square]]:
    if isinstance(item, list | tuple) and len(item) == 2:
        yield parse_square(item[0]), parse_square(item[1])
        return
    if not isinstance(item, str):
        raise InputError(f"found {quote(item)}, {_EXPECTED}")
    words = " ".join(item.removeprefix("\ufeff").split())
    tight = re.sub(r" ?([|,]) ?", r"\1", words)
    if unread := _PAIR.sub(" ", tight).replace(";", " ").strip(", ").split():
        raise InputError(f"found {quote(unread[0].strip(','))}, {_EXPECTED}")
    for a, b in _PAIR.findall(tight):
        yield parse_square(a.strip("()")), parse_square(b.strip("()"))
