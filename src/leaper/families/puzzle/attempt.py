"""Playing somebody's moves in a puzzle."""

from collections.abc import Sequence
from itertools import pairwise

from leaper.model.attempt import Attempt, IllegalMove, Stage, hops
from leaper.model.legality import moved, objection, via
from leaper.model.puzzle import Puzzle
from leaper.model.rules import at_goal
from leaper.notation.cells import EMPTY, HOLE, Position
from leaper.notation.moves import WrittenMove, read_moves
from leaper.notation.squares import Square, square_name


def attempt(puzzle: Puzzle, moves: object) -> Attempt:
    """Read the moves and play them."""
    written, stages = read_moves(moves, sorted({*puzzle.start} - {EMPTY, HOLE})), list[Stage]()
    illegal = _play(puzzle, written, stages)
    illegal = (_pass_among(stages) if puzzle.turns else None) or illegal
    return Attempt(puzzle, stages, illegal, not illegal and at_goal(puzzle, stages[-1].state))


def _play(puzzle: Puzzle, moves: list[WrittenMove], stages: list[Stage]) -> IllegalMove | None:
    stages.append(Stage(0, 0, puzzle.start))
    plays, turns, landed = puzzle.metric == "plays", puzzle.turns or (), None
    for number, move in enumerate(moves if plays else hops(moves), 1):
        last, source, target = stages[-1], move.squares[0], move.squares[-1]
        label = dict(puzzle.cells(last.state)).get(source, EMPTY)
        due = turns[int(last.cost) % len(turns)] if turns else None
        # The same piece goes on with its play, unless the rotation gives its label a second one.
        goes_on = plays and source == landed and (label != due or len(set(turns)) == 1)
        reason = _route_fault(puzzle, last.state, move.squares)
        if move.label and label not in (EMPTY, HOLE) and move.label.lower() != label.lower():
            reason = f"{label} is on {square_name(source, puzzle.board.width)}, not {move.label}"
        elif not reason and due not in (None, label) and not goes_on:
            reason = f"it is {due}'s turn, not {label}'s"
        if reason:
            return IllegalMove(number, reason)
        position, landed = moved(puzzle.board, last.state, source, target), target
        if goes_on:
            stages[-1] = last._replace(state=position)
        else:
            stages.append(Stage(number, last.cost + 1, position))
    return None


def _route_fault(puzzle: Puzzle, position: Position, squares: Sequence[Square]) -> str | None:
    """Why a piece cannot visit these squares. A play may give its two ends alone."""
    for source, target in pairwise(squares):
        if reason := objection(puzzle, position, source, target):
            cells = dict(puzzle.cells(position))
            movable = cells.get(source, HOLE) not in (EMPTY, HOLE) and cells.get(target) == EMPTY
            if not (puzzle.metric == "plays" and len(squares) == 2 and movable):
                return reason
            if via(puzzle, position, source, target) is None:
                return f"{reason}, and no run of moves leads there"
        position = moved(puzzle.board, position, source, target)
    return None


def _pass_among(stages: list[Stage]) -> IllegalMove | None:
    """A play that ends where it began would pass the turn. The stages from there on are dropped."""
    for index, (before, after) in enumerate(pairwise(stages), 1):
        if before.state == after.state:
            del stages[index:]
            return IllegalMove(after.move, "the play ends where it began, and nobody may pass")
    return None
