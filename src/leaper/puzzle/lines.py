"""The lines of a batch of one puzzle's starts."""

from collections.abc import Sequence
from dataclasses import dataclass

from leaper.family.lines import Batch, LineAnswer, Lines
from leaper.model.puzzle import Puzzle, read_start, with_start
from leaper.puzzle import accelerators


@dataclass(frozen=True)
class PuzzleLines(Lines):
    """The puzzle whose goal and rules a batch of starts shares."""

    puzzle: Puzzle

    def read(self, line: str) -> Puzzle:
        return with_start(self.puzzle, read_start(self.puzzle, line))

    def answer_together(
        self, batch: Batch, lines: Sequence[str], detailed: bool
    ) -> Sequence[LineAnswer | None]:
        return accelerators.batch_answers(self.puzzle, batch, lines, detailed)
