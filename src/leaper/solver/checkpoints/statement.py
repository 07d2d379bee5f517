"""All of a problem that decides its optimal cost, as plain values under fixed keys.

Stored checkpoints hold digests of this, so the keys are part of the file format, and stay as they
are when the model's fields change. A field that is not listed here counts once it is set, so that a
new rule never shares a checkpoint with the same boards under other rules.
"""

from collections.abc import Collection, Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from leaper.model.board import free_squares, square_costs
from leaper.model.journey import Journey
from leaper.model.pieces import Piece, parse_piece
from leaper.model.problem import Problem
from leaper.model.puzzle import Puzzle
from leaper.model.result import AnyProblem
from leaper.model.rules import labels_of, piece_of

Statement = dict[str, Any]

FURTHER = "further"
"""The key of the unlisted fields that are set. It is absent if there are none."""

_JOURNEY_FIELDS = "start", "goal", "board", "piece"
_PUZZLE_FIELDS = (
    *("start", "goal", "goals", "board", "piece", "pieces"),
    *("turns", "metric", "no_attack", "blocks", "links"),
)
_PIECE_FIELDS = "steps", "rides", "lame", "diagonals", "car", "link", "pawn"
_PROBLEM_KEYWORDS = (
    *("start", "starts", "goal", "goals", "is_goal"),
    *("neighbors", "edges", "moves", "reversible", "predecessors", "data"),
)
_NO_BEARING_ON_COST = "heuristic", "jit", "show"


def statement(problem: AnyProblem) -> Statement:
    """The problem's statement. Two spellings of one piece, or of one board, give the same."""
    listed: Collection[str]
    if isinstance(problem, Journey):
        stated, listed = _journey(problem), _JOURNEY_FIELDS
    elif isinstance(problem, Puzzle):
        stated, listed = _puzzle(problem), _PUZZLE_FIELDS
    else:
        stated, listed = _problem(problem), (*_PROBLEM_KEYWORDS, *_NO_BEARING_ON_COST)
    if further := _further_fields(problem, listed):
        stated[FURTHER] = further
    return stated


def _journey(journey: Journey) -> Statement:
    board = journey.board
    costs = square_costs(board)
    return {
        "start": _plain(journey.start),
        "goal": _plain(journey.goal),
        "board": (board.width, board.height, free_squares(board)),
        "costs": costs
        and (costs.data, costs.typecode, costs.width, costs.cheapest, costs.dearest, costs.total),
        "piece": _movement(parse_piece(journey.piece)),
    }


def _puzzle(puzzle: Puzzle) -> Statement:
    return {
        "start": tuple(puzzle.start),
        "goals": tuple(map(tuple, puzzle.goals)),
        "width": puzzle.board.width,
        "pieces": {label: _movement(piece_of(puzzle, label)) for label in labels_of(puzzle)},
        "chess": puzzle.piece == "chess",
        "turns": puzzle.turns,
        "metric": puzzle.metric,
        "no_attack": puzzle.no_attack,
        "blocks": bool(puzzle.blocks),
        "links": _plain(puzzle.links),
    }


def _problem(problem: Problem[Any]) -> Statement:
    given = {keyword: getattr(problem, keyword) for keyword in _PROBLEM_KEYWORDS}
    return {keyword: value for keyword, value in given.items() if value is not None}


def _movement(piece: Piece) -> Statement:
    values = piece._asdict()
    del values["name"]
    return {key: value for key, value in values.items() if key in _PIECE_FIELDS or value}


def _further_fields(record: Any, listed: Collection[str]) -> Statement:
    """The fields that tell two records apart, are not `listed`, and hold more than a default."""
    further = {}
    for field in fields(record):
        if field.compare and field.name not in listed:
            value = getattr(record, field.name)
            if value and value != field.default:
                further[field.name] = _plain(value)
    return further


def _plain(value: Any) -> object:
    """A value without Leaper's own classes, whose names must not reach a digest."""
    if is_dataclass(value):
        return _further_fields(value, ())
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return tuple(map(_plain, value))
    return value
