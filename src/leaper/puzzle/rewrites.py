"""Rewrites: every move that a piece can ever make, listed as data.

A rewrite says that some squares hold a piece and others are empty, and what they hold afterwards.
Searches in both tiers, the table builder and the play page know the rules only from these lists.
To add a way of moving, add a function to `_WAYS`, and its check to `model/legality.py`.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from typing import NamedTuple

from leaper.model.blocks import Outline, length_axis
from leaper.model.links import DirectedLink
from leaper.model.pieces import Piece, leg
from leaper.notation.squares import Square


class Rewrite(NamedTuple):
    """The piece on `leaves` is lifted and put on `fills`. Those and `between` must then be empty.

    It keeps its label, unless it `becomes` another. Squares and labels are a layout's numbers.
    """

    leaves: tuple[int, ...]
    fills: tuple[int, ...]
    between: tuple[int, ...] = ()
    becomes: int = 0

    @property
    def source(self) -> int:
        """The piece's first square before the move."""
        return self.leaves[0]

    @property
    def target(self) -> int:
        """The piece's first square after the move."""
        return self.fills[0]

    @property
    def empty(self) -> list[int]:
        """The squares that must be empty before the piece is lifted."""
        return [*self.between, *(square for square in self.fills if square not in self.leaves)]


class RewriteTable:
    """The rewrites of one sort of piece, with a row for each square that may be its first."""

    def __init__(self, rows: Iterable[Iterable[Rewrite]]) -> None:
        self.rows = tuple(map(tuple, rows))

    def __getitem__(self, square: int) -> Sequence[Rewrite]:
        return self.rows[square]

    def __iter__(self) -> Iterator[Sequence[Rewrite]]:
        return iter(self.rows)

    @cached_property
    def backward(self) -> "RewriteTable":
        """The rewrites that take these back, apart from those that change the label."""
        rows: list[list[Rewrite]] = [[] for _ in self.rows]
        for leaves, fills, between, becomes in self.rewrites():
            if not becomes:
                rows[fills[0]].append(Rewrite(fills, leaves, between))
        return RewriteTable(rows)

    @cached_property
    def most_empty(self) -> int:
        """The most empty squares that one of the rewrites needs."""
        return max((len(rewrite.empty) for rewrite in self.rewrites()), default=0)

    def rewrites(self) -> Iterator[Rewrite]:
        """Every rewrite in the table."""
        return chain.from_iterable(self.rows)


@lru_cache(maxsize=256)
def possible_with(table: RewriteTable, empties: int) -> RewriteTable:
    """The rewrites that so many empty squares allow. With one, a rider only steps."""
    if empties >= table.most_empty:
        return table
    return RewriteTable((r for r in row if len(r.empty) <= empties) for row in table)


class Movement(NamedTuple):
    """How a sort of piece moves. A pawn takes one of the `promotions` on its `last_row`."""

    piece: Piece
    outline: Outline
    links: tuple[DirectedLink, ...] = ()
    promotions: tuple[int, ...] = ()
    last_row: int | None = None


Covers = Sequence[tuple[int, ...] | None]
"""For each first square, all the squares that a piece covers; `None` where it does not fit."""


@lru_cache(maxsize=256)
def covers_of(squares: tuple[Square, ...], outline: Outline) -> Covers:
    """Where a piece of this shape fits among the squares, which are numbered in order."""
    number = {square: i for i, square in enumerate(squares)}
    found = (tuple([number.get((x + dx, y + dy), -1) for dx, dy in outline]) for x, y in squares)
    return [None if -1 in covered else covered for covered in found]


@lru_cache(maxsize=256)
def rewrite_table(squares: tuple[Square, ...], movement: Movement) -> RewriteTable:
    """A piece's rewrites among the squares, which are numbered in order. Others are holes."""
    covers = zip(squares, covers_of(squares, movement.outline), strict=True)
    fits = {square: covered for square, covered in covers if covered}
    return RewriteTable(
        _from(square, movement, fits) if square in fits else () for square in squares
    )


def _from(
    source: Square, movement: Movement, fits: dict[Square, tuple[int, ...]]
) -> Sequence[Rewrite]:
    # Where a union can both ride and leap to a square, the leap comes last and is kept.
    routes = [route for way in _WAYS for route in way(movement, source, fits)]
    shortest = {route[-1]: route[:-1] for route in sorted(routes, key=len, reverse=True)}
    leaves, found = fits[source], []
    for target, stops in shortest.items():
        fills = fits[target]
        passed = (s for stop in stops for s in fits[stop] if s not in leaves and s not in fills)
        between = tuple(dict.fromkeys(passed)) if stops else ()
        for becomes in movement.promotions if target[1] == movement.last_row else (0,):
            found.append(Rewrite(leaves, fills, between, becomes))
    return sorted(found)


Stops = tuple[Square, ...]
"""Where a piece's first square passes and then ends. The whole piece needs room at each."""


def _leaps(movement: Movement, source: Square, fits: Collection[Square]) -> Iterator[Stops]:
    piece, (x, y) = movement.piece, source
    for step in piece.steps:
        if step not in piece.lame and (target := (x + step[0], y + step[1])) in fits:
            yield (target,)


def _rides(movement: Movement, source: Square, fits: Collection[Square]) -> Iterator[Stops]:
    steps = {*movement.piece.rides}
    if movement.piece.car and (axis := length_axis(movement.outline)):
        steps |= {axis, (-axis[0], -axis[1])}
    for dx, dy in steps:
        x, y = source
        route: Stops = ()
        while (x := x + dx, y := y + dy) in fits:
            yield (route := (*route, (x, y)))


def _horse_leaps(movement: Movement, source: Square, fits: Collection[Square]) -> Iterator[Stops]:
    for step in movement.piece.lame:
        route = tuple((source[0] + dx, source[1] + dy) for dx, dy in (leg(step), step))
        if all(square in fits for square in route):
            yield route


def _links(movement: Movement, source: Square, fits: Collection[Square]) -> Iterator[Stops]:
    yield from ((b,) for a, b in movement.links if a == source and b in fits)


def _pawn_steps(movement: Movement, source: Square, fits: Collection[Square]) -> Iterator[Stops]:
    if movement.piece.pawn and (target := (source[0], source[1] + movement.piece.pawn)) in fits:
        yield (target,)


_WAYS: Sequence[Callable[[Movement, Square, Collection[Square]], Iterator[Stops]]] = (
    _leaps,
    _rides,
    _horse_leaps,
    _links,
    _pawn_steps,
)
