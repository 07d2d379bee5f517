"""A puzzle as it is shown to people: a board for each position."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import chain

from leaper.family.picture import (
    Diagram,
    Disproof,
    GameRules,
    Line,
    Motion,
    Picture,
    PieceKind,
    Placed,
    RuleBook,
    board_name,
    move_text,
    piece_name,
)
from leaper.model.barriers import barriers_text
from leaper.model.board import Board, shape
from leaper.model.drawn import Permutation
from leaper.model.drawn_legality import move_names
from leaper.model.pieces import STILL
from leaper.model.puzzle import Puzzle, with_start
from leaper.model.replay import replay
from leaper.model.result import Move, NamedMove, Proof
from leaper.model.rules import CHESS, CHESSMEN, has_open_goal, labels_of, piece_of, side_of
from leaper.notation.boards import batch_form, parse_position
from leaper.notation.cells import ANY, EMPTY, HOLE, Position
from leaper.notation.squares import square_name
from leaper.printable import clip, safe
from leaper.puzzle.game import game_rules
from leaper.puzzle.graph import UNREACHABLE
from leaper.puzzle.layout import layout_of
from leaper.puzzle.motions import paired, permuted
from leaper.puzzle.played import as_played

_WHITE_AND_BLACK = [("W", "B"), ("w", "b"), ("0", "1")]
_REASONS: dict[Proof, str] = {
    "parity": "with the empty square in its place, the pieces are an odd number of swaps from "
    "the goal, and moves can only make an even number",
    "component": "even with the board to itself, each piece could reach only some of the squares, "
    "and the pieces cannot all be given squares that suit the goal",
    "order": "the moves join the squares into a line or a ring, on which no piece can pass "
    "another, and the goal has the pieces in another order",
    "no-move": "some pieces have to move, but no square that they could move to is ever empty",
    "count": "the goal needs more of some pieces and no move adds any, or it needs fewer and no "
    "move takes any",
    "invariant": "no move changes whether certain squares hold an odd or an even number of certain "
    "pieces, and the start and the goal differ in that",
}


class PuzzlePicture(Picture):
    """The picture of a `Puzzle`."""

    noun = "position"
    origin = "goal"
    board: Board
    heuristics: Mapping[str, str] = {
        "misplaced": "the number of pieces that are not where the goal needs them",
        "distance": "each piece's moves to its nearest target, as if it were alone on the board",
        "matching": "the fewest moves that give each piece a target of its own, as if each were "
        "alone on the board",
        "patterns": "exact costs for groups of pieces, looked up in tables built beforehand",
    }

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.board = puzzle.board
        self._free = move_names(puzzle, free=True)
        self.unit = _unit(puzzle)
        links = {*puzzle.links}
        both = (Line(a, b, (b, a) in links) for a, b in puzzle.links)
        self.links = [line for line in both if line.source < line.target or not line.both_ways]
        self.barriers = sorted(puzzle.barriers)
        self.permutations = [k for k, move in puzzle.moves.items() if isinstance(move, Permutation)]

    @cached_property
    def targets(self) -> list[Placed]:  # type: ignore[override]
        """The squares on which every goal needs a piece, where the goals leave others open.

        The label is `?` where they need different ones. Blocks are shown in the goal alone.
        """
        puzzle = self.puzzle
        if puzzle.blocks or not has_open_goal(puzzle):
            return []
        squares = (square for square, _ in puzzle.cells(puzzle.goal))
        wanted = zip(squares, map(set, zip(*puzzle.goals, strict=True)), strict=True)
        return [
            Placed(labels.pop() if len(labels) == 1 else ANY, (square,))
            for square, labels in wanted
            if labels.isdisjoint((ANY, EMPTY, HOLE))
        ]

    @cached_property
    def rules(self) -> RuleBook:  # type: ignore[override]
        """The puzzle's rules."""
        puzzle = self.puzzle
        present = dict.fromkeys(labels_of(puzzle))
        labels = [each for each in dict.fromkeys(chain(puzzle.goal, present)) if each in present]
        colours = self._colours(labels)
        return RuleBook(
            puzzle.piece,
            {
                each: PieceKind(piece_of(puzzle, each).name, colours.get(each, ""))
                for each in labels
            },
            exceptions=[*puzzle.pieces],
            turns=puzzle.turns or (),
            no_attack=puzzle.no_attack,
            plays=puzzle.metric == "plays",
            blocks=puzzle.blocks,
            open_goal=has_open_goal(puzzle),
            goals=len(puzzle.goals),
            moves=puzzle.moves,
            free=self._free,
            barriers=barriers_text(puzzle.barriers, shape(self.board).width),
        )

    @property
    def title(self) -> str:
        puzzle = self.puzzle
        kind = "sliding" if puzzle.piece == "wazir" else piece_name(puzzle.piece)
        kind += " block" if puzzle.blocks and puzzle.piece != "car" else ""
        plain = (
            "Puzzle"
            if puzzle.pieces or puzzle.moves or puzzle.piece == STILL
            else f"{kind.capitalize()} puzzle"
        )
        return clip(str(puzzle.name or f"{plain} on {board_name(self.board)}"), 160)

    def state_name(self, state: Position) -> str:
        return safe(batch_form(state, shape(self.board).width))

    def move_name(self, move: Move | NamedMove) -> str:
        if "name" in move and isinstance(self.puzzle.moves[move["name"]], Permutation):
            return move["name"]
        return move_text(self.board, move)

    def label_moved(self, move: Move) -> str:
        return "" if self.puzzle.moves else move["piece"]

    def moves_along(self, path: Sequence[Position]) -> Sequence[Move | NamedMove]:
        puzzle = with_start(self.puzzle, path[0])
        moves = replay(puzzle, as_played(puzzle, path)).moves or ()
        return [move for move in moves if not self.is_free(move)]

    def motions(self, before: Position, move: Move | NamedMove, after: Position) -> list[Motion]:
        if "name" not in move:
            return super().motions(before, move, after)
        puzzle = self.puzzle
        if isinstance(rule := puzzle.moves[move["name"]], Permutation):
            return permuted(rule, [*puzzle.cells(before)])
        old, new = dict(puzzle.cells(before)), dict(puzzle.cells(after))
        lifted = [(old[square], square) for square in move["squares"] if old[square] != EMPTY]
        placed = [(new[square], square) for square in move["squares"] if new[square] != EMPTY]
        return paired(lifted, placed)

    def is_free(self, move: Move | NamedMove) -> bool:
        return move.get("name") in self._free

    def diagram(self, state: Position, caption: str = "") -> Diagram:
        squares_of = defaultdict(list)
        for square, cell in self.puzzle.cells(state):
            if cell not in (EMPTY, HOLE):
                joined = self.puzzle.blocks and not (cell == ANY and self.rules.open_goal)
                squares_of[cell, joined or square].append(square)
        pieces = [Placed(label, tuple(squares)) for (label, _), squares in squares_of.items()]
        return Diagram(self.board, pieces, caption)

    def overview(self, path: Sequence[Position] = ()) -> list[Diagram]:
        goals = self.puzzle.goals
        captions = [f"Goal {n}" for n, _ in enumerate(goals, 1)] if goals[1:] else ["Goal"]
        return [self.diagram(self.puzzle.start, "Start"), *map(self.diagram, goals, captions)]

    def counted_state(self, farthest: str) -> Position:
        return parse_position(farthest, shape(self.board))[0]

    def game_rules(self) -> GameRules:
        return game_rules(self.puzzle, [*self.rules.kinds])

    def disproof(self, proof: Proof, algorithm: str) -> Disproof:
        if EMPTY not in self.puzzle.start and not self.puzzle.moves:
            return Disproof("no square is empty, so nothing can move")
        if proof == "parity" and (goal := _other_usual_goal(self.puzzle)):
            end = "first" if goal[0] == EMPTY else "last"
            return Disproof(
                _REASONS[proof],
                f"The other usual goal, with the empty square {end}, is reachable. Name it with",
                f"--goal '{self.state_name(goal)}'",
            )
        if proof == "component" and (stranded := self._stranded()):
            return Disproof(stranded)
        if proof in _REASONS:
            return Disproof(_REASONS[proof])
        if self.puzzle.no_attack and algorithm == "proof":
            return Disproof("in every position that fits the goal, some piece could be captured")
        return super().disproof(proof, algorithm)

    def _stranded(self) -> str:
        """A clause that names a piece which can never get where the goal needs it, if one is."""
        layout = layout_of(self.puzzle)
        costs = layout.distances_to(layout.goal)
        held = dict(self.puzzle.cells(self.puzzle.start))
        for number, code in enumerate(layout.encode(self.puzzle.start)):
            if code in layout.pieces.movable and costs[code][number] >= UNREACHABLE:
                square = layout.squares[number]
                piece = f"{clip(held[square], 24)} on {square_name(square, self.board.width)}"
                return (
                    f"even if nothing were in its way, no series of moves could take the {piece} "
                    "to a square where the goal allows it"
                )
        return ""

    def _colours(self, labels: Sequence[str]) -> dict[str, str]:
        """`white` or `black` for chess pieces, and for two labels such as `W` and `B`."""
        puzzle = self.puzzle
        if puzzle.blocks:
            return {}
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
        return piece.is_knight or piece.name in ("horse", "nightrider", *CHESSMEN.values())


def _unit(puzzle: Puzzle) -> str:
    """What the cost counts. If that is one drawn move with a word for its name, it is that word."""
    if puzzle.metric == "plays":
        return "play"
    if not move_names(puzzle, free=True):
        return "move"
    is_word = re.fullmatch("[a-z]{3,16}", puzzle.metric)
    return puzzle.metric if is_word and puzzle.metric != "move" else "counted move"


def _other_usual_goal(puzzle: Puzzle) -> Position | None:
    """The sorted order of sliding tiles that the puzzle does not ask for, if the start reaches it.

    There are two such orders: one has the empty square last, and the other has it first.
    """
    tiles = tuple(str(n) for n in range(1, len(puzzle.goal)))
    first, last = (EMPTY, *tiles), (*tiles, EMPTY)
    sliding = puzzle.piece == "wazir" and not (puzzle.pieces or puzzle.turns or puzzle.no_attack)
    if (
        not sliding
        or puzzle.moves
        or puzzle.barriers
        or puzzle.blocks
        or puzzle.goals[1:]
        or puzzle.goal not in (first, last)
    ):
        return None
    # The two orders are a swap for each tile apart, and their empty squares are corner to corner.
    if (len(tiles) + sum(shape(puzzle.board))) % 2 == 0:
        return None
    return last if puzzle.goal == first else first
