"""What the page of `play` is given for one game: the board, the rules and the solution.

`family.picture.GameRules` describes the rules. Besides them, the data has

    identity       the name under which the browser keeps this puzzle's game
    start          each piece's label and first square
    turns, plays   the labels' rotation, and whether a run of moves counts as one
    floor          a 0 for each hole
    bends          the points on the curved link between two squares
    solution       each move's motions, its name, and whether it is a permutation
"""

import json
from hashlib import sha256
from typing import NamedTuple

from leaper.errors import InputError
from leaper.family.picture import Picture, Placed, listed_motion, square_number
from leaper.model.board import Board, free_squares, shape, square_costs
from leaper.model.result import Result, Solution
from leaper.render.html.hints import Hints, packed
from leaper.render.svg.figure import STAGE_SIZE, Figure, Token, position_figure, token
from leaper.render.svg.layers import terrain_notes
from leaper.render.svg.links import following
from leaper.render.svg.pieces import styles
from leaper.render.svg.scene import goal_notes, goal_thumbnails
from leaper.render.svg.viewport import Point
from leaper.render.words.results import solution_of
from leaper.render.words.rules import sole_target, turn_name

MAX_SIDE = 1024
_LARGEST_EXACT_SUM = 2**53  # JavaScript has only floats.
_TOO_MANY = "No hints: there are too many {}s for a page to hold."
_DIGITS = bytes.maketrans(b"\0\1", b"01")


class Game(NamedTuple):
    """One game of a page of `play`.

    `data` is the JSON above, packed. `spares` are drawings of the pieces that a move may bring.
    `hints` is the place of its distances among the page's `Hints`, if it has any.
    """

    picture: Picture
    result: Result
    board: Figure
    goals: list[Figure]
    spares: list[Token]
    notes: list[str]
    identity: str
    data: str
    hints: int | None
    is_steered: bool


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


def game(picture: Picture, result: Result, hints: Hints) -> Game:
    """The game for a problem and its result. Its distances are added to `hints`, if they fit."""
    board = require_playable(picture)
    rules = picture.game_rules()
    book = picture.rules
    assert book
    start = picture.overview()[0]
    style = styles(picture)
    found = solution_of(result)
    figure = position_figure(picture, start._replace(caption=""), STAGE_SIZE)
    labels = {label: i for i, label in enumerate(book.kinds)}
    table = None if result.proof else hints.table_for(rules)
    is_hopeless = bool(result.proof) or (table is not None and hints.is_empty(table))
    costs = square_costs(board)
    identity = sha256(json.dumps(rules.identity).encode()).hexdigest()[:32]
    data = rules.data | {
        "identity": identity,
        "width": shape(board).width,
        "height": shape(board).height,
        "floor": (free_squares(board) or b"").translate(_DIGITS).decode(),
        "unit": figure.viewport.cell.x,
        "bends": _bends(picture, board, figure),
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
        "nouns": picture.units,
        "weighted": picture.weighted,
        "tolerance": 1e-11 if book.octile or (costs and not costs.whole) else 0,
        "optimum": result.cost,
        "best": found.cost if found else None,
        "solution": _solution(picture, board, found, labels) if found else [],
        "whyNoHints": "No hints: no move leads to the goal."
        if is_hopeless
        else _TOO_MANY.format(picture.noun),
    }
    spare_labels = [] if book.blocks else labels
    return Game(
        picture,
        result,
        figure,
        goals=[] if sole_target(picture) else goal_thumbnails(picture),
        spares=[token(picture, Placed(k, ((0, 0),)), figure.viewport) for k in spare_labels],
        notes=goal_notes(picture) + terrain_notes(figure.viewport),
        identity=identity,
        data=packed(data),
        hints=None if is_hopeless else table,
        is_steered=rules.data["steered"] is not None,
    )


def _solution(
    picture: Picture, board: Board, found: Solution, labels: dict[str, int]
) -> list[tuple[object, str | None, bool]]:
    moves: list[tuple[object, str | None, bool]] = []
    for i, move in enumerate(found.moves or ()):
        motions = picture.motions(found.path[i], move, found.path[i + 1])
        name = move.get("name")
        listed = [listed_motion(board, motion, labels) for motion in motions]
        moves.append((listed, name, name in picture.permutations))
    return moves


def _bends(picture: Picture, board: Board, figure: Figure) -> dict[str, list[Point]]:
    pairs = [(line.source, line.target) for line in picture.links]
    pairs += [(line.target, line.source) for line in picture.links if line.both_ways]
    point = figure.viewport.point
    return {
        f"{square_number(board, a)} {square_number(board, b)}": between
        for a, b in pairs
        if (between := following(figure.links, [point(a), point(b)])[1:-1])
    }
