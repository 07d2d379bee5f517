"""A journey as it is shown to people: one piece, its target and its route on one board."""

from collections.abc import Sequence

from leaper.families.picture import (
    Diagram,
    Disproof,
    Mover,
    Picture,
    Placed,
    RuleBook,
    board_name,
    move_text,
    piece_name,
)
from leaper.model.board import Board, free_squares
from leaper.model.journey import Journey
from leaper.model.replay import JourneyMoves
from leaper.model.result import Move, Proof
from leaper.notation.squares import Square, square_name


class JourneyPicture(Picture):
    """The picture of a `Journey`. The piece's name serves as its label."""

    noun = "square"
    board: Board

    def __init__(self, journey: Journey) -> None:
        self.journey, self.board, piece = journey, journey.board, journey.piece
        self.rules = RuleBook(
            piece, {piece: Mover(piece, "white")}, alone=True, holes=bool(free_squares(self.board))
        )

    @property
    def title(self) -> str:
        journey = self.journey
        squares = f"from {self.state_name(journey.start)}"
        if journey.goal is not None:
            squares += f" to {self.state_name(journey.goal)}"
        return f"{piece_name(journey.piece).capitalize()} {squares} on {board_name(self.board)}"

    def state_name(self, state: Square) -> str:
        return square_name(state, self.board.width)

    def move_name(self, move: Move) -> str:
        return move_text(self.board, move)

    def moves_along(self, path: Sequence[Square]) -> Sequence[Move]:
        return JourneyMoves(self.journey.piece, path)

    def overview(self, path: Sequence[Square] = ()) -> list[Diagram]:
        piece = Placed(self.journey.piece, (path[0] if path else self.journey.start,))
        return [Diagram(self.board, [piece], target=self.journey.goal, route=path, cropped=True)]

    def disproof(self, proof: Proof, algorithm: str) -> Disproof:
        if proof == "component":
            return Disproof(
                "this piece cannot get from one square to the other, even on a board with no edges"
            )
        return super().disproof(proof, algorithm)
