"""`no_attack` in the plain tier. A set of squares is an integer with a bit for each."""

from collections.abc import Iterator, Sequence

from leaper.puzzle.rewrites import RewriteTable, Section

Standing = Sequence[tuple[int, int]]
"""The square and the label of each piece."""


class Attacks:
    """For each label and square, the squares that it attacks and those it is attacked from."""

    def __init__(self, table: RewriteTable, sides: Sequence[int]) -> None:
        self._sides = sides
        lines = {each: _lines(each) for each in {*table.sections, *table.backward.sections}}
        self._from = [lines[section] for section in table.sections]
        self._onto = [lines[section] for section in table.backward.sections]

    def is_peaceful(self, pieces: Standing) -> bool:
        """Whether no piece attacks one of another side."""
        return not any(True for _ in self._among(pieces, _occupied(pieces)))

    def safe(self, pieces: Standing, source: int, label: int) -> int:
        """The squares on which the piece from `source` leaves the position free of attacks."""
        others = [piece for piece in pieces if piece[0] != source]
        sides = self._sides
        blockers = _occupied(others)
        safe = -1
        for square, other in others:
            if sides[other] != sides[label]:
                for lines in (self._from[other], self._onto[label]):
                    for target, between in lines[square]:
                        if not between & blockers:
                            safe &= ~(1 << target)
        for between in self._among(others, blockers):  # It was in their way, and must stay so.
            safe &= between
        return safe

    def _among(self, pieces: Standing, blockers: int) -> Iterator[int]:
        """For each attack on a piece of another side, the squares between the two."""
        sides = {square: self._sides[label] for square, label in pieces}
        for square, label in pieces:
            own = sides[square]
            for target, between in self._from[label][square]:
                if sides.get(target, own) != own and not between & blockers:
                    yield between


def _occupied(pieces: Standing) -> int:
    return sum([1 << square for square, _ in pieces])


def _lines(section: Section) -> list[list[tuple[int, int]]]:
    """For each square, the target of each rewrite and the other squares that must be empty."""
    lines: list[list[tuple[int, int]]] = [[] for _ in section.rows]
    for rewrite, (_, source, _, target) in section.with_steps():
        lines[source].append((target, sum(1 << s for s in rewrite.empty if s != target)))
    return lines
