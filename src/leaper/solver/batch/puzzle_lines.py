"""The lines of a batch of one puzzle's starts."""

from collections.abc import Sequence
from dataclasses import dataclass

from leaper.model.puzzle import Puzzle, read_start, with_start
from leaper.solver.batch.answers import Answer
from leaper.solver.session import Session
from leaper.spaces.puzzle.layout import layout_of
from leaper.tables import Damaged

_WORTH_VECTORISING, _WORTH_A_KERNEL = 64, 400
"""The fewest lines that repay importing NumPy for their costs, and Numba for their moves."""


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
        """The answers in the complete table, if the session has one and the lines are many."""
        if len(lines) < (_WORTH_A_KERNEL if detailed else _WORTH_VECTORISING):
            return []
        if not (table := session.shared(layout_of(self.puzzle)).table):
            return []
        try:
            table.stored.verify()
        except Damaged:
            return []
        from leaper.solver.batch.lookup import look_up

        return look_up(self.puzzle, table, lines, session.limits.max_cost, detailed)
