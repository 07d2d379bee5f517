"""A puzzle as it is shown to people: a board for each position."""

from collections.abc import Sequence
from functools import cached_property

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
from leaper.model.board import Board, shape
from leaper.model.puzzle import Puzzle, with_start
from leaper.model.replay import puzzle_moves
from leaper.model.result import Move, Proof
from leaper.model.rules import CHESS, has_open_goal, piece_of, side_of
from leaper.notation.boards import batch_form, parse_position
from leaper.notation.cells import EMPTY, HOLE, Position
from leaper.printable import clip, safe

_WHITE_AND_BLACK = [("W", "B"), ("w", "b"), ("0", "1")]
_REASONS: dict[Proof, str] = {
    "parity": "every move swaps a piece with the empty square, so bringing that square to its "
    "place always leaves the pieces an odd number of swaps from the goal, and never none",
    "component": "the moves split the board into regions that no piece can leave, and some "
    "region does not hold the pieces that the goal needs there",
    "order": "the moves join the squares into a line or a ring, on which no piece can pass "
    "another, and the goal has the pieces in another order",
    "no-move": "some pieces have to move, but no square that they could move to is ever empty",
}


class PuzzlePicture(Picture):
    """The picture of a `Puzzle`."""

    noun = "position"
    origin = "goal"
    board: Board

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.board = puzzle, puzzle.board
        self.unit = "play" if puzzle.metric == "plays" else "move"

    @cached_property
    def rules(self) -> RuleBook:  # type: ignore[override]
        """The puzzle's rules."""
        puzzle = self.puzzle
        present = set(puzzle.start) - {EMPTY, HOLE}
        labels = [each for each in dict.fromkeys((*puzzle.goal, *puzzle.start)) if each in present]
        colours = self._colours(labels)
        return RuleBook(
            puzzle.piece,
            {each: Mover(piece_of(puzzle, each).name, colours.get(each, "")) for each in labels},
            exceptions=[*puzzle.pieces],
            turns=puzzle.turns or (),
            no_attack=puzzle.no_attack,
            plays=puzzle.metric == "plays",
            open_goal=has_open_goal(puzzle),
        )

    @property
    def title(self) -> str:
        puzzle = self.puzzle
        kind = "sliding" if puzzle.piece == "wazir" else piece_name(puzzle.piece)
        plain = "Puzzle" if puzzle.pieces else f"{kind.capitalize()} puzzle"
        return clip(str(puzzle.name or f"{plain} on {board_name(self.board)}"), 160)

    def state_name(self, state: Position) -> str:
        return safe(batch_form(state, shape(self.board).width))

    def move_name(self, move: Move) -> str:
        return move_text(self.board, move)

    def label_moved(self, move: Move) -> str:
        return move["piece"]

    def moves_along(self, path: Sequence[Position]) -> Sequence[Move]:
        return puzzle_moves(with_start(self.puzzle, path[0]), path)

    def diagram(self, state: Position, caption: str = "") -> Diagram:
        cells = self.puzzle.cells(state)
        pieces = [Placed(cell, (square,)) for square, cell in cells if cell not in (EMPTY, HOLE)]
        return Diagram(self.board, pieces, caption)

    def overview(self, path: Sequence[Position] = ()) -> list[Diagram]:
        return [self.diagram(self.puzzle.start, "Start"), self.diagram(self.puzzle.goal, "Goal")]

    def counted_state(self, farthest: str) -> Position:
        return parse_position(farthest, shape(self.board))[0]

    def disproof(self, proof: Proof, algorithm: str) -> Disproof:
        if EMPTY not in self.puzzle.start:
            return Disproof("no square is empty, so nothing can move")
        if proof == "parity" and (goal := _other_usual_goal(self.puzzle)):
            end = "first" if goal[0] == EMPTY else "last"
            return Disproof(
                _REASONS[proof],
                f"The other usual goal, with the empty square {end}, is reachable. Name it with",
                f"--goal '{self.state_name(goal)}'",
            )
        if proof in _REASONS:
            return Disproof(_REASONS[proof])
        if self.puzzle.no_attack and algorithm == "proof":
            return Disproof("in every position that fits the goal, some piece could be captured")
        return super().disproof(proof, algorithm)

    def _colours(self, labels: Sequence[str]) -> dict[str, str]:
        """`white` or `black` for chess pieces, and for two labels such as `W` and `B`."""
        puzzle = self.puzzle
        if puzzle.piece == CHESS:
            return {each: side_of(puzzle, each) for each in labels if each not in puzzle.pieces}
        for white, black in _WHITE_AND_BLACK:
            # Digits on sliding tiles are numbers, and not colours.
            sliding = white.isdigit() and not all(map(self._is_chessman, labels))
            if {*labels} <= {white, black} and not sliding:
                return {white: "white", black: "black"}
        return {}

    def _is_chessman(self, label: str) -> bool:
        piece = piece_of(self.puzzle, label)
        return piece.is_knight or not piece.is_leaper or piece.name == "king"


def _other_usual_goal(puzzle: Puzzle) -> Position | None:
    """The sorted order of sliding tiles that the puzzle does not ask for, if the start reaches it.

    There are two such orders: one has the empty square last, and the other has it first.
    """
    tiles = tuple(str(n) for n in range(1, len(puzzle.goal)))
    first, last = (EMPTY, *tiles), (*tiles, EMPTY)
    sliding = puzzle.piece == "wazir" and not (puzzle.pieces or puzzle.turns or puzzle.no_attack)
    if not sliding or puzzle.goal not in (first, last):
        return None
    # The two orders are a swap for each tile apart, and their empty squares are corner to corner.
    if (len(tiles) + sum(shape(puzzle.board))) % 2 == 0:
        return None
    return last if puzzle.goal == first else first
