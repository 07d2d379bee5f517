"""Checking a user's moves, by playing them from a puzzle's start."""

from itertools import pairwise

from leaper.model.attempt import Attempt, IllegalMove, Stage, hops
from leaper.model.legality import after_move, objection, promotions, via
from leaper.model.puzzle import Puzzle
from leaper.model.rules import at_goal, labels_of
from leaper.notation.cells import EMPTY, HOLE, Position
from leaper.notation.moves import WrittenMove, read_moves
from leaper.notation.squares import square_name
from leaper.puzzle import drawn_attempt


def attempt(puzzle: Puzzle, moves: object) -> Attempt:
    """Read the moves and play them."""
    if puzzle.moves:
        return drawn_attempt.attempt(puzzle, moves)
    written = read_moves(moves, sorted(labels_of(puzzle)))
    stages = list[Stage]()
    illegal = _play(puzzle, written, stages)
    illegal = (_pass_among(stages) if puzzle.turns else None) or illegal
    return Attempt(puzzle, stages, illegal, not illegal and at_goal(puzzle, stages[-1].state))


def _play(puzzle: Puzzle, moves: list[WrittenMove], stages: list[Stage]) -> IllegalMove | None:
    stages.append(Stage(0, 0, puzzle.start))
    plays = puzzle.metric == "plays"
    turns = puzzle.turns or ()
    landed = None
    for number, move in enumerate(moves if plays else hops(moves), 1):
        last, source = stages[-1], move.squares[0]
        cells = dict(puzzle.cells(last.state))
        label = cells.get(source, EMPTY)
        due = turns[int(last.cost) % len(turns)] if turns else None
        # The same piece goes on with its play, unless the rotation gives its label a second one.
        same = landed is not None and (
            label == cells[landed] if puzzle.blocks else source == landed
        )
        goes_on = plays and same and label != due
        if move.label and label not in (EMPTY, HOLE) and move.label.lower() != label.lower():
            name = square_name(source, puzzle.board.width)
            return IllegalMove(number, f"{label} is on {name}, not {move.label}")
        position = _followed(puzzle, last.state, move)
        landed = move.squares[-1]
        if isinstance(position, str):
            return IllegalMove(number, position)
        if due not in (None, label) and not goes_on:
            return IllegalMove(number, f"it is {due}'s turn, not {label}'s")
        if goes_on:
            stages[-1] = last._replace(state=position)
        else:
            stages.append(Stage(number, last.cost + 1, position))
    return None


def _followed(puzzle: Puzzle, position: Position, move: WrittenMove) -> Position | str:
    """The position after a piece has visited the move's squares, or else why it cannot.

    A play may give its two ends alone. A promotion is made at whichever step calls for it.
    """
    cells = dict(puzzle.cells(position))
    first, last = move.squares[0], move.squares[-1]
    label = cells.get(first, HOLE)
    becomes = move.becomes and (move.becomes.upper() if label.isupper() else move.becomes.lower())
    for source, target in pairwise(move.squares):
        is_last = (source, target) == move.squares[-2:]
        due = label not in (EMPTY, HOLE) and promotions(puzzle, label, target)
        new, becomes = (becomes, None) if due or is_last else (None, becomes)
        if reason := objection(puzzle, position, source, target, new):
            own = first == last or (puzzle.blocks and cells.get(last) == label)
            movable = label not in (EMPTY, HOLE) and (own or cells.get(last) == EMPTY)
            if not (puzzle.metric == "plays" and len(move.squares) == 2 and movable):
                return reason
            if via(puzzle, position, source, target, new) is None:
                return f"{reason}, and no run of moves leads there"
        position = after_move(puzzle, position, source, target, new)
        label = new or label
    return position


def _pass_among(stages: list[Stage]) -> IllegalMove | None:
    """The first play that ends where it began, and so would pass the turn, if there is one.

    The stages from there on are dropped.
    """
    for index, (before, after) in enumerate(pairwise(stages), 1):
        if before.state == after.state:
            del stages[index:]
            return IllegalMove(after.move, "the play ends where it began, and nobody may pass")
    return None
