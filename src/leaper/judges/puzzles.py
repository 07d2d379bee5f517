"""Formats whose case is the start of a square puzzle with one empty square."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from math import isqrt

from leaper.judges.format import Format
from leaper.model.lazy import Mapped
from leaper.model.puzzle import Puzzle, with_start
from leaper.notation.cells import EMPTY, Position
from leaper.puzzle.layout import layout_of
from leaper.puzzle.packing import Packing, packing_of
from leaper.runtime.context import Context
from leaper.runtime.limits import Limits
from leaper.runtime.sides import FORWARD
from leaper.search.traversal import layers
from leaper.solver.session import Session

_FEW_CASES = 30


class PuzzleFormat(Format[Position]):
    """A case is a position, with `.` for the empty square."""

    goal: str
    piece: str
    empty: str
    """How the statement writes the empty square."""

    @cached_property
    def puzzle(self) -> Puzzle:
        """The puzzle, starting at its goal."""
        return Puzzle(self.goal, self.goal, piece=self.piece)

    def problem(self, case: Position, index: int = 0) -> Puzzle:
        return with_start(self.puzzle, case)

    def show(self, case: Position, state: Position) -> str:
        cells = "".join(state).replace(EMPTY, self.empty)
        side = isqrt(len(state))
        return "\n".join(cells[i : i + side] for i in range(0, len(cells), side))

    def session(self, cases: Sequence[Position], algorithm: str = "auto") -> Session:
        """The solver for one input. A few cases run in plain Python, before a kernel could load."""
        if algorithm == "auto" and len(cases) <= _FEW_CASES:
            return plain_session(self.cap)
        return super().session(cases, algorithm)

    def simpler(self, case: Position) -> Iterable[Position]:
        """The positions on the way to the goal."""
        return list(self.path(case) or ())[:0:-1]

    def neighbors(self, position: Position) -> list[Position]:
        """The positions one move away."""
        packing = self._packing
        state = packing.pack(packing.layout.encode(position))
        return [packing.position(child) for child in packing.moves[FORWARD](state)]

    def by_distance(self) -> Iterator[Sequence[Position]]:
        """The goal, then the positions one move from it, then two, and so on."""
        packing = self._packing
        for layer in layers(packing.goals, packing.moves[FORWARD], Context.under(Limits())):
            yield Mapped(packing.position, layer)

    @cached_property
    def _packing(self) -> Packing:
        return packing_of(layout_of(self.puzzle))


def plain_session(max_cost: int | None) -> Session:
    """Bidirectional search that loads no kernel and builds no table."""
    return Session("bidirectional", tier="plain", max_cost=max_cost)
