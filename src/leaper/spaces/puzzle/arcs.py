"""Move tables: where a piece can go from each square, and what must be empty on the way."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from leaper.model.pieces import Piece, leg
from leaper.notation.squares import Square


class Arc(NamedTuple):
    """A move to `target`, for which that square and those `between` must be empty."""

    target: int
    between: tuple[int, ...]


MoveTable = Sequence[Sequence[Arc]]
"""The arcs from each square."""


def move_table(piece: Piece, number: Mapping[Square, int]) -> MoveTable:
    """The piece's moves among the numbered squares. All others are holes."""
    table = []
    for square in number:
        # Where a union can both ride and leap to a square, the leap comes last and is kept.
        arcs = sorted(_arcs(piece, square, number), key=lambda arc: -len(arc.between))
        table.append(sorted({arc.target: arc for arc in arcs}.values()))
    return table


def reversed_table(table: MoveTable) -> MoveTable:
    """For each square, the arcs that take back a move to it."""
    back: list[list[Arc]] = [[] for _ in table]
    for source, arcs in enumerate(table):
        for target, between in arcs:
            back[target].append(Arc(source, between))
    return back


def joined(tables: Collection[MoveTable]) -> list[set[int]]:
    """For each square, those that a move in any of the tables leads to or comes from."""
    links: list[set[int]] = [set() for _ in next(iter(tables))]
    for table in tables:
        for source, arcs in enumerate(table):
            for target, _ in arcs:
                links[source].add(target)
                links[target].add(source)
    return links


def _arcs(piece: Piece, source: Square, number: Mapping[Square, int]) -> Iterator[Arc]:
    for step in piece.steps:
        x, y = source
        between: tuple[int, ...] = ()
        if step in piece.lame:
            if (first := (x + leg(step)[0], y + leg(step)[1])) not in number:
                continue
            between = (number[first],)
        while (target := number.get((x := x + step[0], y := y + step[1]))) is not None:
            yield Arc(target, between)
            if step not in piece.rides:
                break
            between += (target,)
