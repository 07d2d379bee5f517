"""What the page of `play` is given: the board, the solver's move tables, and the distances.

On the page a square is its index in a position, and a label is its number. The data has

    start, labels   each piece's square and label
    goal            pairs of a square and the label that must be there, or null for none
    tables, kinds   `tables[kinds[label]][square]` lists moves as [target, ...squares between]
    leaps, floor    for a journey, in their place: the piece's steps, and a 0 for each hole
    turns, plays    the labels' rotation, and whether a run of moves counts as one
    sides           each label's side, where no piece may attack another
    distances       the cost left from each position, keyed by the turn and then the squares
                    in order of label; null if they are too many
"""

import gzip
import json
from base64 import b64encode
from typing import Any, NamedTuple

from leaper.analysis.remaining import costs_to_goal
from leaper.errors import InputError
from leaper.model.board import Board, free_squares, shape
from leaper.model.journey import Journey, goal_of, piece_for
from leaper.model.pieces import leg
from leaper.model.puzzle import Puzzle
from leaper.model.result import AnyProblem, Result
from leaper.notation.cells import EMPTY, HOLE
from leaper.notation.squares import Square
from leaper.render.svg.figure import (
    LEAST_PUZZLE_CELL,
    STAGE_SIZE,
    Figure,
    goal_thumbnail,
    journey_figure,
    position_figure,
)
from leaper.render.svg.pieces import looks, traveller
from leaper.render.svg.window import Window
from leaper.render.words.problems import cost_unit, move_squares
from leaper.render.words.results import solution_of
from leaper.spaces.journey.states import JourneyStates
from leaper.spaces.puzzle.layout import Layout, layout_of
from leaper.spaces.puzzle.packing import packing_of

MAX_SIDE = 1024
MAX_POSITIONS = 200_000
_MOST_PIECES_IN_ALL = 40 * MAX_POSITIONS
_SECONDS = 20
_DIGITS = bytes.maketrans(b"\0\1", b"01")


class Game(NamedTuple):
    """`data` is the JSON above, as gzip in base 64."""

    board: Figure
    goal: Figure | None
    data: str
    has_hints: bool


def playable(problem: AnyProblem) -> Journey | Puzzle:
    """The problem, if a page can hold its board."""
    if not isinstance(problem, Journey | Puzzle):
        raise InputError("your own Problem has no board to play on, expected a puzzle or a journey")
    if max(shape(problem.board)) > MAX_SIDE:
        raise InputError(f"the board is past the limit of {MAX_SIDE:,} squares a side for play")
    return problem


def game(problem: Journey | Puzzle, result: Result) -> Game:
    """The game for a problem and the result of solving it."""
    width, height = shape(problem.board)
    if isinstance(problem, Journey):
        window = Window(problem.board, (0, 0), width, height, STAGE_SIZE, LEAST_PUZZLE_CELL)
        board, goal, data = journey_figure(problem, window), None, _journey(problem)
    else:
        board = position_figure(problem, problem.start, STAGE_SIZE)
        goal, data = goal_thumbnail(problem), _puzzle(problem)
    found = solution_of(result)
    moves = map(move_squares, found.moves or ()) if found else ()
    data |= {
        "width": width,
        "height": height,
        "unit": board.window.cell.x,
        "noun": cost_unit(problem),
        "optimum": result.cost,
        "best": found.cost if found else None,
        "solution": [[_index(problem.board, square) for square in move] for move in moves],
    }
    packed = gzip.compress(json.dumps(data, separators=(",", ":")).encode(), 6, mtime=0)
    return Game(board, goal, b64encode(packed).decode(), bool(data["distances"]))


def _index(board: Board, square: Square) -> int:
    row, column = board.index(square)
    return row * shape(board).width + column


def _journey(journey: Journey) -> dict[str, Any]:
    board, states = journey.board, JourneyStates(journey)
    piece = piece_for(board, journey.piece)
    costs = costs_to_goal(states.space(), MAX_POSITIONS, _SECONDS) or {}
    distances = {f"0,{_index(board, states.square(state))}": d for state, d in costs.items()}
    return {
        "start": [_index(board, journey.start)],
        "labels": [0],
        "names": [traveller(journey).name],
        "goal": [(_index(board, goal_of(journey)), 0)],
        # Steps are the same upside down, so they serve the page, whose rows run downwards.
        "leaps": [
            {"step": step, "over": [leg(step)] * (step in piece.lame), "rides": step in piece.rides}
            for step in piece.steps
        ],
        "floor": (free_squares(board) or b"").translate(_DIGITS).decode(),
        "turns": [],
        "distances": distances or None,
    }


def _puzzle(puzzle: Puzzle) -> dict[str, Any]:
    layout, look = layout_of(puzzle), looks(puzzle)
    codes, index = layout.pieces.codes, [_index(puzzle.board, s) for s in layout.squares]
    pieces = {i: codes[cell] for i, cell in enumerate(puzzle.start) if cell not in (EMPTY, HOLE)}
    wanted = {index[square]: layout.goal.cells[square] for square in layout.goal.named}
    tables = dict(zip(layout.kinds, layout.tables, strict=True))
    return {
        "start": [*pieces],
        "labels": [*pieces.values()],
        "names": {code: look[label].name for label, code in codes.items() if label in look},
        "goal": [(i, None if code == codes.get(EMPTY) else code) for i, code in wanted.items()],
        "tables": [
            {
                source: [[index[square] for square in (arc.target, *arc.between)] for arc in arcs]
                for source, arcs in zip(index, table, strict=True)
            }
            for table in tables.values()
        ],
        "kinds": [[*tables].index(kind) for kind in layout.kinds],
        "turns": layout.turns,
        "plays": puzzle.metric == "plays",
        "sides": layout.sides if layout.no_attack else None,
        "distances": _puzzle_distances(puzzle, layout, index, len(pieces)) or None,
    }


def _puzzle_distances(
    puzzle: Puzzle, layout: Layout, index: list[int], pieces: int
) -> dict[str, float]:
    packing = packing_of(layout)
    most = min(MAX_POSITIONS, _MOST_PIECES_IN_ALL // max(1, pieces))
    costs = costs_to_goal(packing.space(layout.encode(puzzle.start)), most, _SECONDS) or {}

    def key(state: int) -> str:
        by_label = sorted(range(len(index)), key=packing.cells(state).__getitem__)
        squares = (index[square] for square in by_label[len(index) - pieces :])
        return ",".join(map(str, (packing.turn(state), *squares)))

    # In order, they compress far better.
    return dict(sorted((key(state), cost) for state, cost in costs.items()))
