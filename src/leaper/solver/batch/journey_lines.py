"""The lines of a batch of journeys."""

from collections.abc import Sequence
from dataclasses import dataclass

from leaper.errors import InputError, quote
from leaper.model.board import Board
from leaper.model.journey import Journey
from leaper.model.pieces import PieceLike, parse_piece
from leaper.solver.batch.answers import Answer
from leaper.solver.session import Session


@dataclass(frozen=True)
class JourneyLines:
    """The board and piece that a batch of `START GOAL` lines shares."""

    board: Board
    piece: PieceLike = "knight"

    def __post_init__(self) -> None:
        parse_piece(self.piece)

    def read(self, line: str) -> Journey:
        """The journey on one line."""
        squares = ",".join(map(str.strip, line.split(","))).split()
        if len(squares) != 2:
            raise InputError(f"found {quote(line)}, expected two squares such as a1 h8 or 0,0 7,7")
        return Journey(squares[0], squares[1], board=self.board, piece=self.piece)

    def look_up(
        self, session: Session, lines: Sequence[str], detailed: bool
    ) -> list[Answer | None]:
        """No table answers many journeys at once."""
        return []
