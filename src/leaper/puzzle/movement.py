"""Listing the rewrites of a puzzle's pieces and of its drawn moves.

To add a way for one piece to move, add a function to `_WAYS`. Any other kind of move is a function
that lists rewrites, which `rewrites_of` adds to its table with `plus`. Searches, heuristics, proofs
and tables need no change for either. What users write and read does:

    model/pieces.py          its name, and a field of `Piece`
    model/legality.py        the check that replay makes, and the position that the move leaves
    render/words/rules.py    the sentence that explains it
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from leaper.model import drawn
from leaper.model.barriers import Barrier, divides, stops_step
from leaper.model.blocks import Outline, length_axis
from leaper.model.board import shape
from leaper.model.links import DirectedLink
from leaper.model.pieces import Piece, leg
from leaper.model.puzzle import Puzzle, altered
from leaper.model.rules import PROMOTIONS, piece_of
from leaper.notation.cells import HOLE
from leaper.notation.squares import Square
from leaper.puzzle.pieces import Pieces, covers_of
from leaper.puzzle.rewrites import BODY, OWN, Permutation, Rewrite, RewriteTable, Section


class Movement(NamedTuple):
    """How a sort of piece moves. A pawn takes one of the `promotions` on its `last_row`."""

    piece: Piece
    outline: Outline
    links: tuple[DirectedLink, ...] = ()
    promotions: tuple[int, ...] = ()
    last_row: int | None = None
    barriers: frozenset[Barrier] = frozenset()


def rewrites_of(puzzle: Puzzle, squares: tuple[Square, ...], pieces: Pieces) -> RewriteTable:
    """The table of a puzzle's rewrites among the squares, which are numbered in order."""
    sections = [_no_moves(len(squares))] * len(pieces.labels)
    for label in pieces.movable:
        sections[label] = section_for(squares, _movement(puzzle, pieces, label))
    permutations = [
        Permutation(move.sources, name)
        for name, move in puzzle.moves.items()
        if isinstance(move, drawn.Permutation)
    ]
    free = [name for name in (None, *puzzle.moves) if drawn.is_free(puzzle, name)]
    return RewriteTable(sections, permutations, puzzle.moves, free).plus(_drawn(puzzle, pieces))


def _drawn(puzzle: Puzzle, pieces: Pieces) -> Iterator[Rewrite]:
    """A rewrite for each place where a drawing fits."""
    floor = (index for index, cell in enumerate(puzzle.goal) if cell != HOLE)
    number = {index: square for square, index in enumerate(floor)}
    with_holes = altered(puzzle, start=puzzle.goal)  # A layout's start is only a list of pieces.
    for name, drawing in drawn.drawings(puzzle).items():
        for placement in dict.fromkeys(drawn.placements(with_holes, drawing)):
            indices, before, after = zip(*placement, strict=True)
            yield Rewrite(
                squares=tuple([number[index] for index in indices]),
                before=tuple([pieces.codes[label] for label in before]),
                after=tuple([pieces.codes[label] for label in after]),
                name=name,
            )


def _movement(puzzle: Puzzle, pieces: Pieces, code: int) -> Movement:
    label, outline = pieces.labels[code], pieces.outlines[code]
    piece = piece_of(puzzle, label)
    if not piece.pawn:
        return Movement(
            piece, outline, puzzle.links if piece.link else (), barriers=puzzle.barriers
        )
    promotions = tuple(pieces.codes[new] for new in PROMOTIONS[label])
    last_row = shape(puzzle.board).height - 1 if piece.pawn > 0 else 0
    return Movement(piece, outline, (), promotions, last_row, puzzle.barriers)


_no_moves = lru_cache(maxsize=256)(Section)


@lru_cache(maxsize=256)
def section_for(squares: tuple[Square, ...], movement: Movement) -> Section:
    """A piece's rewrites among the squares, which are numbered in order. Others are holes."""
    covers = zip(squares, covers_of(squares, movement.outline), strict=True)
    fits = {square: covered for square, covered in covers if covered}
    if movement.barriers:
        for square, covered in list(fits.items()):
            if divides(movement.barriers, [squares[number] for number in covered]):
                del fits[square]
    return Section(len(squares), (r for source in fits for r in _from(source, movement, fits)))


def _from(
    source: Square, movement: Movement, fits: dict[Square, tuple[int, ...]]
) -> Iterator[Rewrite]:
    """The rewrites from one square, in the order of their targets. `fits` is where the piece has
    room, with the squares that it then covers.
    """
    # Where a union can both ride and leap to a square, the leap comes last and is kept.
    routes = [route for way in _WAYS for route in way(movement, source, fits)]
    routes = [route for route in routes if not _is_barred(movement, (source, *route))]
    routes += _links(movement, source, fits)
    shortest = {route[-1]: route for route in sorted(routes, key=len, reverse=True)}
    stoppers: dict[Square, tuple[int, ...]] = {}
    for route, stopper in _slides(movement, source, fits):
        if route[-1] not in shortest:  # Any other way there needs no more than a slide does.
            shortest[route[-1]] = route
            stoppers[route[-1]] = fits[stopper] if stopper else ()
    for target in sorted(shortest, key=fits.__getitem__):
        passed = [square for stop in shortest[target] for square in fits[stop]]
        squares = tuple(dict.fromkeys([*fits[source], *passed]))
        before = _standing(squares, fits[source], OWN)
        for becomes in sorted(movement.promotions) if target[1] == movement.last_row else (OWN,):
            after = _standing(squares, fits[target], becomes)
            yield Rewrite(squares, before, after, stoppers.get(target, ()))


def _standing(squares: Sequence[int], covered: Sequence[int], label: int) -> tuple[int, ...]:
    """What the squares hold when a piece covers some of them and the rest are empty."""
    labels = [0] * len(squares)
    for square in covered:
        labels[squares.index(square)] = label if square == covered[0] else BODY
    return tuple(labels)


Stops = tuple[Square, ...]
"""Where a piece's first square passes and then ends. The whole piece needs room at each."""


def _is_barred(movement: Movement, way: Stops) -> bool:
    """Whether a barrier stops some square of the piece between two places on its way."""
    return bool(movement.barriers) and any(
        stops_step(movement.barriers, (x + dx, y + dy), (next_x + dx, next_y + dy))
        for (x, y), (next_x, next_y) in pairwise(way)
        for dx, dy in movement.outline
    )


def _slides(
    movement: Movement, source: Square, fits: Collection[Square]
) -> Iterator[tuple[Stops, Square | None]]:
    """A slider's routes, each with the square of the piece that stops it, if one must."""
    for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1)) if movement.piece.slider else ():
        x, y = source
        route: Stops = ()
        while (ahead := (x + dx, y + dy)) in fits and not _is_barred(movement, ((x, y), ahead)):
            if route:
                yield route, ahead
            route = (*route, ahead)
            x, y = ahead
        if route:
            yield route, None


def _leaps(movement: Movement, source: Square, fits: Collection[Square]) -> Iterator[Stops]:
    piece = movement.piece
    x, y = source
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
    _pawn_steps,
)
"""The ways of moving that need only room, and that barriers stop."""
