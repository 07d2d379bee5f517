"""Links: the lines between squares along which the piece `link` moves."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from leaper.errors import InputError, at, quote
from leaper.notation.cells import Shape
from leaper.notation.squares import Square, SquareLike, parse_square, square_name

DirectedLink = tuple[Square, Square]
"""A move from one square to another. A line that goes both ways is two of them."""

LinksLike = str | Sequence[str | Sequence[SquareLike]]

_SQUARE = r"[a-z][0-9]+|\([0-9]+,[0-9]+\)|[0-9]+,[0-9]+"
_JOINT = r"<->|->|<-|[-<>\u2013\u2014\u2192]"
_CHAIN = re.compile(
    rf"(?<![^\s,;])(?:{_SQUARE})(?:(?:{_JOINT})(?:{_SQUARE}))++(?![^\s,;])", re.IGNORECASE
)
_FORWARD, _BACKWARD = {">", "->", "\u2192"}, {"<", "<-"}
_EXPECTED = "expected links such as a1-b2 (both ways) or b2>c3 (one way)"


def parse_links(links: LinksLike | None, sides: Shape) -> tuple[DirectedLink, ...]:
    """The moves that a text gives, or a list of texts and of pairs of squares, sorted.

    >>> parse_links("a1-b1 b1>c1", Shape(3, 1))
    (((0, 0), (1, 0)), ((1, 0), (0, 0)), ((1, 0), (2, 0)))
    """
    if links is None:
        return ()
    with at("links"):
        items = [links] if isinstance(links, str) else links
        if not isinstance(items, list | tuple):
            raise InputError(f"found {quote(links)}, {_EXPECTED}")
        found = sorted({link for item in items for link in _from_item(item)})
        if not found:
            raise InputError(f"found none, {_EXPECTED}")
        for source, target in found:
            if source == target:
                name = sides.name(source)
                raise InputError(f"{name} is linked to itself, expected two different squares")
            for square in (source, target):
                if not sides.holds(square):
                    raise InputError(f"{sides.name(square)} is off the {sides} board")
    return tuple(found)


def links_text(links: Sequence[DirectedLink], width: int) -> str:
    """The links as `parse_links` reads them."""
    known = set(links)
    return " ".join(
        ("-" if (b, a) in known else ">").join(square_name(square, width) for square in (a, b))
        for a, b in links
        if a < b or (b, a) not in known
    )


def _from_item(item: object) -> Iterator[DirectedLink]:
    if isinstance(item, str):
        yield from _from_text(item)
    elif isinstance(item, list | tuple) and len(item) == 2:
        a, b = map(parse_square, item)
        yield from ((a, b), (b, a))
    else:
        raise InputError(f"found {quote(item)}, {_EXPECTED}")


def _from_text(text: str) -> Iterator[DirectedLink]:
    words = " ".join(text.removeprefix("\ufeff").split())
    tight = re.sub(rf" ?({_JOINT}|,) ?", r"\1", words).replace("( ", "(").replace(" )", ")")
    if unread := _CHAIN.sub(" ", tight).replace(";", " ").strip(", ").split():
        raise InputError(f"found {quote(unread[0].strip(','))}, {_EXPECTED}")
    for chain in _CHAIN.findall(tight):
        parts = re.split(f"({_JOINT})", chain)
        squares = [parse_square(name.strip("()")) for name in parts[::2]]
        for (a, b), joint in zip(pairwise(squares), parts[1::2], strict=True):
            if joint not in _BACKWARD:
                yield a, b
            if joint not in _FORWARD:
                yield b, a
