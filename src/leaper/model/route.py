"""A journey's path stored as repeated patterns of steps, so that any length takes no room."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from leaper.model.lazy import Lazy
from leaper.model.pieces import Step
from leaper.notation.squares import Square


class Segment(NamedTuple):
    """The steps of `pattern`, taken `times` over."""

    pattern: Sequence[Step]
    times: int

    @property
    def moves(self) -> int:
        """How many steps the segment takes."""
        return len(self.pattern) * self.times

    def after(self, square: Square, moves: int) -> Square:
        """Where the first `moves` steps lead from `square`."""
        x, y = square
        rounds, extra = divmod(moves, len(self.pattern))
        for i, (dx, dy) in enumerate(self.pattern):
            x, y = x + dx * (rounds + (i < extra)), y + dy * (rounds + (i < extra))
        return x, y

    def corners(self, square: Square) -> list[Square]:
        """The squares of the first and last rounds. All the others lie between them."""
        first = range(len(self.pattern) + 1)
        return [self.after(square, moves) for i in first for moves in (i, self.moves - i)]


class Route(Lazy[Square]):
    """The squares visited from `start` along `segments`, both ends included."""

    def __init__(self, start: Square, segments: Iterable[Segment]) -> None:
        self.start = start
        self.segments = [segment for segment in segments if segment.times]
        self._length = 1 + sum(segment.moves for segment in self.segments)

    def __len__(self) -> int:
        return self._length

    def item(self, index: int) -> Square:
        square = self.start
        for segment in self.segments:
            if index <= segment.moves:
                return segment.after(square, index)
            square = segment.after(square, segment.moves)
            index = index - segment.moves
        return square

    def corners(self) -> list[Square]:
        """Some squares of the route. A rectangle that holds them holds all the others."""
        found = [self.start]
        square = self.start
        for segment in self.segments:
            found += segment.corners(square)
            square = segment.after(square, segment.moves)
        return found
