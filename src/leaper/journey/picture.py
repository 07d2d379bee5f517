"""A journey as it is shown to people: one piece, its target and its route on one board."""

from collections.abc import Sequence
from math import sqrt

from leaper.family.picture import (
    Diagram,
    Disproof,
    GameRules,
    Picture,
    PieceKind,
    Placed,
    RuleBook,
    board_name,
    move_text,
    piece_name,
    square_number,
)
from leaper.journey.states import JourneyStates
from leaper.model.board import Board, free_squares, shape, square_costs
from leaper.model.journey import Journey, goal_of, has_costs
from leaper.model.journey_rules import JourneyMoves, path_cost
from leaper.model.pieces import Piece, Step, leg, parse_piece
from leaper.model.result import Move, Proof
from leaper.notation.squares import Square, square_name
from leaper.search.space import State

_GEOMETRIC = {
    "manhattan": "the columns plus the rows to the goal, divided by the most that one move covers",
    "open-board": "the exact distance if the board had no edges and no holes",
}
_STORED = {
    "landmarks": "the largest difference between this square's distance and the goal's from any of "
    "a few landmark squares, whose distances were stored beforehand"
}


class JourneyPicture(Picture):
    """The picture of a `Journey`. The piece's name serves as its label."""

    noun = "square"
    board: Board

    def __init__(self, journey: Journey) -> None:
        self.journey = journey
        self.board = journey.board
        piece = journey.piece
        self.weighted = has_costs(journey)
        scaled = ", with every square as cheap as the cheapest" if square_costs(self.board) else ""
        self.heuristics = {name: idea + scaled for name, idea in _GEOMETRIC.items()} | _STORED
        self.rules = RuleBook(
            piece,
            {piece: PieceKind(piece, "white")},
            alone=True,
            holes=bool(free_squares(self.board)),
            octile=bool(parse_piece(piece).diagonals),
            terrain=bool(square_costs(self.board)),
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

    def move_cost(self, move: Move) -> float | None:
        return path_cost(self.journey, [move["from"], move["to"]]) if self.weighted else None

    def moves_along(self, path: Sequence[Square]) -> Sequence[Move]:
        return JourneyMoves(self.journey.piece, path)

    def overview(self, path: Sequence[Square] = ()) -> list[Diagram]:
        piece = Placed(self.journey.piece, (path[0] if path else self.journey.start,))
        return [Diagram(self.board, [piece], target=self.journey.goal, route=path, cropped=True)]

    def game_rules(self) -> GameRules:
        board = self.board
        states = JourneyStates(self.journey)
        costs = square_costs(board)
        gait = "slides" if self.journey.piece in ("wazir", "rook") else None
        data = {
            "kinds": [{"code": 1, "shape": [0], "side": None, "gait": gait}],
            "steered": None,
            "goals": [[(square_number(board, goal_of(self.journey)), 1)]],
            "leaps": [_leap(states.piece, step) for step in states.piece.steps],
            "costs": list(costs.values) if costs else None,
        }

        def pieces(state: State) -> tuple[int, list[tuple[int, int]]]:
            return 0, [(1, square_number(board, states.square(state)))]

        ends = [self.journey.start, self.journey.goal]
        ground = [shape(board), (free_squares(board) or b"").hex(), data["costs"]]
        identity = [self.journey.piece, *ends, *ground]
        return GameRules(data, identity, states.space(), pieces, states.units.cost)

    def disproof(self, proof: Proof, algorithm: str) -> Disproof:
        if proof == "component":
            return Disproof(self._invariant())
        return super().disproof(proof, algorithm)

    def _invariant(self) -> str:
        """What every move keeps, and the start and the goal do not share."""
        (x, y), (u, v) = self.journey.start, goal_of(self.journey)
        unit = parse_piece(self.journey.piece).unit
        gap = f"the goal is {abs(u - x):,} across and {abs(v - y):,} up or down from the start"
        if (u - x) % unit or (v - y) % unit:
            return f"every move changes the column and the row by multiples of {unit:,}, but {gap}"
        if unit == 1:
            return "every move stays on squares of one colour, and the goal has the other colour"
        return f"every move covers a multiple of {2 * unit:,} columns and rows in all, but {gap}"


def _leap(piece: Piece, step: Step) -> dict[str, object]:
    """A step for the page. Steps are the same upside down, so its rows may run downwards."""
    dx, dy = step
    diagonal = step in piece.diagonals
    over = [(dx, 0), (0, dy)] if diagonal else [leg(step)] if step in piece.lame else []
    factor = sqrt(2) if diagonal else 1
    return {"dx": dx, "dy": dy, "over": over, "rides": step in piece.rides, "factor": factor}
