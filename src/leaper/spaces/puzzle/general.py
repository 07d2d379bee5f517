"""Moves in the plain tier under any rules: mixed pieces, blocking, plays and `no_attack`.

A set of squares is an integer with a bit for each.
"""

from collections.abc import Iterator, Sequence

from leaper.spaces.puzzle.arcs import MoveTable
from leaper.spaces.puzzle.layout import Layout
from leaper.spaces.space import BACKWARD, FORWARD

Standing = Sequence[tuple[int, int]]
"""The square and the label of each piece."""


class GeneralMoves:
    """A layout's move tables, with the squares `between` as sets."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._arcs = []
        for tables in (layout.tables, layout.backward_tables):
            sets = {kind: _as_sets(tables[layout.kinds.index(kind)]) for kind in {*layout.kinds}}
            self._arcs.append([sets[kind] for kind in layout.kinds])

    def targets(
        self, side: int, pieces: Standing, empty: int, source: int, label: int
    ) -> list[int]:
        """Where the piece on `source` can go at cost 1 or, if `side` is backward, come from."""
        arcs, unseen = self._arcs[side][label], empty
        blockers = ~(empty | 1 << source)
        if self._layout.no_attack:
            unseen &= self._safe([p for p in pieces if p[0] != source], blockers, label)
        reached = [source]
        for square in reached if self._layout.plays else [source]:
            for target, between in arcs[square]:
                if unseen >> target & 1 and not between & blockers:
                    unseen ^= 1 << target
                    reached.append(target)
        return reached[1:]

    def is_peaceful(self, pieces: Standing, empty: int) -> bool:
        """Whether no piece attacks one of another side."""
        return not any(True for _ in self._attacks(pieces, ~empty))

    def _safe(self, others: Standing, blockers: int, label: int) -> int:
        """The squares on which one more piece leaves the position free of attacks."""
        sides, safe = self._layout.sides, -1
        for square, other in others:
            if sides[other] != sides[label]:
                for arcs in (self._arcs[FORWARD][other], self._arcs[BACKWARD][label]):
                    for target, between in arcs[square]:
                        if not between & blockers:
                            safe &= ~(1 << target)
        for between in self._attacks(others, blockers):  # It was in their way, and must stay so.
            safe &= between
        return safe

    def _attacks(self, pieces: Standing, blockers: int) -> Iterator[int]:
        """For each attack on a piece of another side, the squares between the two."""
        sides = {square: self._layout.sides[label] for square, label in pieces}
        for square, label in pieces:
            own = sides[square]
            for target, between in self._arcs[FORWARD][label][square]:
                if sides.get(target, own) != own and not between & blockers:
                    yield between


def _as_sets(table: MoveTable) -> list[list[tuple[int, int]]]:
    return [[(target, sum(1 << s for s in between)) for target, between in arcs] for arcs in table]
