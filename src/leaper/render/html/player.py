"""What the solve page plays: the steps of a solution, and where each piece is at each step."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from leaper.family.picture import Diagram, Picture, move_squares
from leaper.model.result import Move, Solution
from leaper.notation.squares import Square
from leaper.render.svg.figure import STAGE_SIZE, Figure, position_figure, token, trail
from leaper.render.svg.pieces import styles
from leaper.render.svg.scene import (
    ends,
    gap_notes,
    goal_notes,
    goal_thumbnails,
    overview,
    squares_moved,
)
from leaper.render.svg.viewport import Point
from leaper.render.words.values import number

Change = tuple[int, Point | None]
"""A piece's index on the page, and its new place; `None` is out of sight."""


class ListedStep(NamedTuple):
    """A line of the list: a move's number and name, and its piece, cost or resulting state."""

    number: int
    move: str
    detail: str = ""


class Highlight(NamedTuple):
    """A move on the board: the first square's `stops`, the `line` drawn, and the squares `lit`."""

    stops: Sequence[Point] = ()
    line: Sequence[Point] = ()
    lit: Sequence[Point] = ()


class Player(NamedTuple):
    """The boards and the list of moves, with the `changes` and the highlight at each step."""

    figures: Sequence[Figure] = ()
    notes: Sequence[str] = ()
    steps: Sequence[ListedStep] = ()
    changes: Sequence[Sequence[Change]] = ()
    highlights: Sequence[Highlight] = ()


def player(picture: Picture, found: Solution | None, most_steps: int) -> Player:
    """The player for a solution. Without one it has no steps, and shows only the problem."""
    path, moves = (found.path, found.moves) if found else ((), None)
    shown = ends(len(path), most_steps)
    if picture.board is None:
        made = Player(steps=[_step_with_state(picture, path, moves, i) for i in shown])
    elif not moves:
        made = Player(*overview(picture, STAGE_SIZE, path))
    elif picture.diagram(path[0]):
        made = _positions(picture, path, moves, shown)
    else:
        made = _route(picture, path, moves, shown)
    return made._replace(notes=[*made.notes, *gap_notes(len(path), len(shown))])


def _step_with_state(
    picture: Picture, path: Sequence[object], moves: Sequence[object] | None, i: int
) -> ListedStep:
    state = picture.state_name(path[i])
    if moves is None:
        return ListedStep(i, state)
    return ListedStep(i, picture.move_name(moves[i - 1]) if i else "Start", state)


def _route(
    picture: Picture, path: Sequence[Square], moves: Sequence[Move], shown: list[int]
) -> Player:
    """One piece follows its route, on the main board and on any close-ups."""
    figures, notes = overview(picture, STAGE_SIZE, path)
    viewports = [figure.viewport for figure in figures]
    for figure in figures:
        figure.tokens = figure.tokens or [figures[0].tokens[0]._replace(hidden=True)]
    steps = [ListedStep(0, f"Start on {picture.state_name(path[0])}")]
    for i in shown[1:]:
        cost = picture.move_cost(moves[i - 1])
        detail = "" if cost is None else f"costs {number(round(cost, 4) or cost)}"
        steps.append(ListedStep(i, picture.move_name(moves[i - 1]), detail))
    changes = [
        [(k, each.point(path[i]) if path[i] in each else None) for k, each in enumerate(viewports)]
        for i in shown
    ]
    return Player(figures, notes, steps, changes)


def _positions(
    picture: Picture, path: Sequence[object], moves: Sequence[Move], shown: list[int]
) -> Player:
    """The pieces move from one position to the next, beside the goals."""
    diagrams = [*filter(None, (picture.diagram(path[i]) for i in shown))]
    board = position_figure(picture, diagrams[0], STAGE_SIZE)
    steps = [ListedStep(0, "Start")]
    highlights = [Highlight()]
    for i in shown[1:]:
        move = moves[i - 1]
        name = styles(picture)[picture.label_moved(move)].name
        steps.append(ListedStep(i, picture.move_name(move), name))
        highlights.append(_highlight(board, picture.diagram(path[i - 1]) or diagrams[0], move))
    changes = _changes(picture, diagrams, board)
    return Player(
        [board, *goal_thumbnails(picture)], goal_notes(picture), steps, changes, highlights
    )


def _highlight(board: Figure, before: Diagram, move: Move) -> Highlight:
    piece = squares_moved(before, move)
    stops = move_squares(move)
    point = board.viewport.point
    (u, v), (x, y) = move["from"], move["to"]
    lit = dict.fromkeys([*piece, *((a + x - u, b + y - v) for a, b in piece)])
    return Highlight([*map(point, stops)], trail(board, piece, stops), [*map(point, lit)])


def _changes(picture: Picture, diagrams: Sequence[Diagram], board: Figure) -> list[list[Change]]:
    """The pieces that move between diagrams, which need not be one move apart.

    The piece that a pawn becomes is added to the board, hidden at first, and the pawn then hides.
    """
    index = {piece: i for i, piece in enumerate(diagrams[0].pieces)}
    changes: list[list[Change]] = [[(i, each.point) for i, each in enumerate(board.tokens)]]
    for before, after in pairwise(diagram.pieces for diagram in diagrams):
        lifted = defaultdict(list)
        for piece in sorted({*before} - {*after}):
            lifted[piece.label].append(index.pop(piece))
        change: list[Change] = []
        for piece in sorted({*after} - {*before}):
            drawn = token(picture, piece, board.viewport)
            if not lifted[piece.label]:
                lifted[piece.label].append(len(board.tokens))
                changes[0].append((len(board.tokens), None))
                board.tokens.append(drawn._replace(hidden=True))
            index[piece] = lifted[piece.label].pop()
            change.append((index[piece], drawn.point))
        changes.append(change + [(i, None) for gone in lifted.values() for i in gone])
    return changes
