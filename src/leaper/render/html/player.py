"""What the solve page plays: the steps of a solution, and where each piece is at each step."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from leaper.family.picture import Diagram, Motion, Picture, Placed
from leaper.model.result import Move, Solution
from leaper.notation.squares import Square
from leaper.render.svg.figure import STAGE_SIZE, Figure, position_figure, token, trail
from leaper.render.svg.links import following
from leaper.render.svg.pieces import styles
from leaper.render.svg.scene import (
    ends,
    gap_notes,
    goal_notes,
    goal_thumbnails,
    overview,
    squares_moved,
    with_arrows,
)
from leaper.render.svg.viewport import Point
from leaper.render.words.values import number

Change = tuple[int, Point | None]
"""A piece's index on the page, and its new place; `None` is out of sight."""


class ListedStep(NamedTuple):
    """A line of the list: a move's number and name, and its piece, cost or resulting state.

    A state that the user shows on several lines has its `rows` in place of the `detail`.
    """

    number: int
    move: str
    detail: str = ""
    rows: Sequence[str] = ()


class Highlight(NamedTuple):
    """A move on the board: the `ways` of pieces' first squares, the `lines` drawn, and the squares
    that are `lit`.
    """

    ways: Sequence[Sequence[Point]] = ()
    lines: Sequence[Sequence[Point]] = ()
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
    rows = picture.state_rows(path[i])
    move = "" if moves is None else picture.move_name(moves[i - 1]) if i else "Start"
    if len(rows) > 1:
        return ListedStep(i, move, rows=rows)
    return ListedStep(i, rows[0]) if moves is None else ListedStep(i, move, rows[0])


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
    tokens = _Tokens(picture, board, diagrams[0])
    for (previous, i), diagram in zip(pairwise(shown), diagrams[1:], strict=True):
        move = moves[i - 1]
        motions = picture.motions(path[i - 1], move, path[i])
        mover = "" if "name" in move else styles(picture)[move["piece"]].name
        steps.append(
            ListedStep(i, picture.move_name(move), "free" if picture.is_free(move) else mover)
        )
        highlights.append(_highlight(board, picture.diagram(path[i - 1]) or diagram, motions))
        tokens.move_to(diagram, motions if previous == i - 1 else ())
    figures = [board, *goal_thumbnails(picture)]
    return Player(figures, goal_notes(picture), steps, tokens.changes, highlights)


def _highlight(board: Figure, before: Diagram, motions: Sequence[Motion]) -> Highlight:
    point = board.viewport.point
    lit: list[Square] = []
    for motion in motions:
        piece = squares_moved(before, motion)
        (u, v), (x, y) = motion.squares[0], motion.squares[-1]
        lit += [*piece, *((a + x - u, b + y - v) for a, b in piece)]
    drawn = with_arrows(motions)
    return Highlight(
        [following(board.links, [*map(point, motion.squares)]) for motion in drawn],
        [trail(board, squares_moved(before, motion), motion.squares) for motion in drawn],
        [*map(point, dict.fromkeys(lit))],
    )


class _Tokens:
    """The pieces drawn on a board, and the `changes` that take them through some diagrams.

    A piece that appears, or that another becomes, is added to the board, hidden at first.
    """

    def __init__(self, picture: Picture, board: Figure, start: Diagram) -> None:
        self._picture = picture
        self._board = board
        self._index = {piece: i for i, piece in enumerate(start.pieces)}
        self._hidden: defaultdict[str, list[int]] = defaultdict(list)
        self.changes: list[list[Change]] = [[(i, t.point) for i, t in enumerate(board.tokens)]]

    def move_to(self, diagram: Diagram, motions: Sequence[Motion]) -> None:
        """Add the change to a diagram. Pieces that no motion accounts for are matched by label."""
        old = {piece.squares[0]: piece for piece in self._index}
        new = {piece.squares[0]: piece for piece in diagram.pieces}
        carried = {
            new[motion.target]: self._index.pop(old[motion.source])
            for motion in motions
            if motion.source and motion.target and old[motion.source].label == motion.label
        }
        kept = {*diagram.pieces} - {*carried}
        gone = [(piece.label, self._index.pop(piece)) for piece in sorted({*self._index} - kept)]
        for label, i in gone:
            self._hidden[label].append(i)
        carried |= {piece: self._spare(piece) for piece in sorted(kept - {*self._index})}
        self._index |= carried
        places: dict[int, Point | None] = {i: None for _, i in gone}
        places |= {i: self._board.viewport.point(piece.squares[0]) for piece, i in carried.items()}
        self.changes.append([*places.items()])

    def _spare(self, piece: Placed) -> int:
        if self._hidden[piece.label]:
            return self._hidden[piece.label].pop()
        tokens = self._board.tokens
        self.changes[0].append((len(tokens), None))
        tokens.append(token(self._picture, piece, self._board.viewport)._replace(hidden=True))
        return len(tokens) - 1
