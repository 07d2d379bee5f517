"""Formats whose answer is the distance to every square."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence

from leaper.errors import InputError, quote
from leaper.judges.format import Case, Format
from leaper.model.board import shape
from leaper.model.journey import Journey
from leaper.notation.squares import Square

_SQUARES_AT_ONCE = 2**17


class FieldFormat(Format[Case]):
    """A row of distances for each row of the board; rows and columns count from 1, top left."""

    cell: str
    """How a distance is written."""
    last_cell: str
    """How the last distance of a row is written."""

    @abstractmethod
    def journey(self, case: Case) -> Journey:
        """The board and the square that distances are measured from."""

    def problem(self, case: Case, index: int = 0) -> Journey:
        journey = self.journey(case)
        width, height = shape(journey.board)
        row, column = divmod(index, width)
        return Journey(journey.start, (column, height - 1 - row), board=journey.board)

    def show(self, case: Case, state: Square) -> str:
        row, column = self.journey(case).board.index(state)
        return f"({row + 1},{column + 1})"

    def require(self, algorithm: str) -> None:
        if algorithm != "auto":
            why = "it asks for the distance to every square, so there is no goal to search for"
            raise InputError(f"algorithm {quote(algorithm)} does not apply to {self.name}: {why}")

    def answers(self, cases: Sequence[Case], algorithm: str = "auto") -> list[str]:
        return ["".join(self._rows(case)) for case in cases]

    def judge(self, text: str, algorithm: str = "auto") -> Iterable[str]:
        return self._rows(*self.parse(text))

    def _rows(self, case: Case) -> Iterator[str]:
        """The output, some rows at a time. For speed, each distance is formatted only once."""
        import numpy as np

        from leaper.analysis.distances import distances

        field = distances(self.journey(case))
        values = [*range(int(field.max()) + 1), -1]  # As an index, -1 picks the last.
        last_cells = np.array([self.last_cell % value for value in values], dtype="S")
        cells = np.array([self.cell % value for value in values], dtype=last_cells.dtype)
        step = max(1, _SQUARES_AT_ONCE // field.shape[1])
        for top in range(0, len(field), step):
            rows = field[top : top + step]
            texts = cells.take(rows)
            texts[:, -1] = last_cells.take(rows[:, -1])
            yield texts.tobytes().translate(None, b"\0").decode()  # NumPy pads with zero bytes.
