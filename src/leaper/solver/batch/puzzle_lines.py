"""The lines of a batch of one puzzle's starts."""

from collections.abc import Sequence
from dataclasses import dataclass

from leaper.distance import Damaged
from leaper.model.doubts import may_doubt_some_starts
from leaper.model.puzzle import Puzzle, has_known_pieces, read_start, with_start
from leaper.puzzle.layout import layout_of
from leaper.solver.batch.answers import Answer
from leaper.solver.session import Session

_WORTH_VECTORISING, _WORTH_A_KERNEL = 64, 400
"""The fewest lines that repay importing NumPy for their costs, and Numba for their moves."""
_WORTH_SEARCHING_TOGETHER = 16
"""The fewest boards of cars that repay loading their kernel."""


@dataclass(frozen=True)
class PuzzleLines:
    """The puzzle whose goal and rules a batch of starts shares."""

    puzzle: Puzzle

    def read(self, line: str) -> Puzzle:
        """The puzzle that starts as one line says."""
        return with_start(self.puzzle, read_start(self.puzzle, line))

    def look_up(
        self, session: Session, lines: Sequence[str], detailed: bool
    ) -> list[Answer | None]:
        """Many answers at once: from the session's complete table, or from a search for cars."""
        if len(lines) >= _WORTH_SEARCHING_TOGETHER and not detailed and self._are_cars(session):
            from leaper.puzzle.accelerators.cars.batch import car_costs

            return car_costs(self.puzzle, lines)
        if len(lines) < (_WORTH_A_KERNEL if detailed else _WORTH_VECTORISING):
            return []
        if not has_known_pieces(self.puzzle):
            return []
        table = session.shared(layout_of(self.puzzle)).table
        if not table or may_doubt_some_starts(self.puzzle):
            return []
        try:
            table.stored.verify()
        except Damaged:
            return []
        from leaper.solver.batch.lookup import look_up

        return look_up(self.puzzle, table, lines, session.limits.max_cost, detailed)

    def _are_cars(self, session: Session) -> bool:
        """Whether the lines are small boards of cars alone, and no option is in the way."""
        puzzle, request, limits = self.puzzle, session.request, session.limits
        pieces = {puzzle.piece, *puzzle.pieces.values()}
        small = len(puzzle.goal) <= 64 and len(puzzle.goals) == 1 and not puzzle.turns
        limited = request.may_stop or limits.max_cost is not None or limits.memory_limit is not None
        return (
            pieces == {"car"}
            and small
            and request.allows_any_method
            and not (limited or request.tier)
        )
