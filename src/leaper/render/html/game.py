"""What the page of `play` is given: the board, the rules, the solution and the distances.

`family.picture.GameRules` describes the rules. Besides them, the data has

    start          each piece's label and first square
    turns, plays   the labels' rotation, and whether a run of moves counts as one
    solution       each move's path, and its piece's label afterwards
    distances      the cost left from each position, keyed by the turn and then each piece's code
                   and square; null if there are too many, or if none leads to the goal
"""

import gzip
import json
from base64 import b64encode
from itertools import chain
from typing import NamedTuple

from leaper.distance.hashed import reachable_distances
from leaper.errors import InputError
from leaper.family.picture import GameRules, Picture, Placed, move_squares, square_number
from leaper.model.board import Board, shape, square_costs
from leaper.model.result import Move, Result
from leaper.render.svg.figure import STAGE_SIZE, Figure, Token, position_figure, token
from leaper.render.svg.layers import terrain_notes
from leaper.render.svg.pieces import styles
from leaper.render.svg.scene import goal_notes, goal_thumbnails
from leaper.render.words.results import solution_of
from leaper.render.words.rules import turn_name
from leaper.runtime.context import Context
from leaper.runtime.limits import Limits
from leaper.search.space import State

MAX_SIDE = 1024
MAX_POSITIONS = 200_000
_USUAL_PIECES = 40
_SECONDS = 20
_LARGEST_EXACT_SUM = 2**53  # JavaScript has only floats.
_TOO_MANY = "No hints: there are too many {}s for a page to hold."


class Game(NamedTuple):
    """The content of the page of `play`.

    `data` is the JSON above, as gzip in base 64. `spares` are the pieces that a pawn may become.
    """

    board: Figure
    goals: list[Figure]
    spares: list[Token]
    notes: list[str]
    data: str
    has_hints: bool


def require_playable(picture: Picture) -> Board:
    """The problem's board, if a page can hold it."""
    if picture.board is None:
        raise InputError("your own Problem has no board to play on, expected a puzzle or a journey")
    if max(shape(picture.board)) > MAX_SIDE:
        raise InputError(f"the board is past the limit of {MAX_SIDE:,} squares a side for play")
    costs = square_costs(picture.board)
    if costs and costs.whole and costs.total > _LARGEST_EXACT_SUM:
        raise InputError("the sum of the costs is past the limit of 2^53 for play")
    return picture.board


def game(picture: Picture, result: Result, most_positions: int = MAX_POSITIONS) -> Game:
    """The game for a problem and its result. It has hints for up to `most_positions`."""
    board = require_playable(picture)
    rules = picture.game_rules()
    book = picture.rules
    assert book
    start = picture.overview()[0]
    style = styles(picture)
    found = solution_of(result)
    figure = position_figure(picture, start._replace(caption=""), STAGE_SIZE)
    labels = {label: i for i, label in enumerate(book.kinds)}
    most = most_positions * _USUAL_PIECES // max(_USUAL_PIECES, len(start.pieces))
    distances = {} if result.proof else _distances(rules, most)

    def played(move: Move) -> tuple[list[int], int]:
        path = [square_number(board, square) for square in move_squares(move)]
        return path, labels[move.get("becomes") or move["piece"]]

    costs = square_costs(board)
    data = rules.data | {
        "width": shape(board).width,
        "height": shape(board).height,
        "unit": figure.viewport.cell.x,
        "kinds": [
            kind | {"label": style[k].label, "name": style[k].name, "mover": turn_name(book, k)}
            for k, kind in zip(labels, rules.data["kinds"], strict=True)
        ],
        "start": [
            {"label": labels[label], "square": square_number(board, squares[0])}
            for label, squares in start.pieces
        ],
        "turns": [labels[label] for label in book.turns],
        "plays": book.plays,
        "noun": picture.unit,
        "weighted": picture.weighted,
        "tolerance": 1e-11 if book.octile or (costs and not costs.whole) else 0,
        "optimum": result.cost,
        "best": found.cost if found else None,
        "solution": [*map(played, found.moves or ())] if found else [],
        "distances": distances or None,
        "whyNoHints": _TOO_MANY.format(picture.noun)
        if distances is None
        else "No hints: no move leads to the goal.",
    }
    packed = gzip.compress(json.dumps(data, separators=(",", ":")).encode(), 6, mtime=0)
    promotes = any(kind.piece == "pawn" for kind in book.kinds.values())
    spares = [token(picture, Placed(k, ((0, 0),)), figure.viewport) for k in labels if promotes]
    notes = goal_notes(picture) + terrain_notes(figure.viewport)
    goals = goal_thumbnails(picture)
    return Game(figure, goals, spares, notes, b64encode(packed).decode(), bool(distances))


def _distances(rules: GameRules, most: int) -> dict[str, float] | None:
    """The cost left from each position that leads to the goal; `None` if there are too many."""
    context = Context.under(Limits(time_limit=_SECONDS))
    with context.budget.until_limit() as limit:
        costs = context.finish(reachable_distances(rules.space, context, most))
    if limit.reason or costs is None:
        return None

    def key(state: State) -> str:
        turn, pieces = rules.pieces(state)
        return ",".join(map(str, (turn, *chain(*pieces))))

    # In order, they compress far better.
    return dict(sorted((key(state), rules.cost(cost)) for state, cost in costs.items()))
