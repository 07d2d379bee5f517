"""Checking a user's moves in a puzzle that has drawn moves, by playing them from its start."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from leaper.errors import InputError
from leaper.family.picture import move_squares, move_text
from leaper.model.attempt import Attempt, IllegalMove, Stage
from leaper.model.board import shape
from leaper.model.drawn import drawings, is_free
from leaper.model.drawn_legality import Step, free_walks, move_names, steps
from leaper.model.lurd import WORDS, is_sokoban, read_lurd, squares_visited
from leaper.model.puzzle import Puzzle
from leaper.model.rules import at_goal, labels_of
from leaper.notation.cells import Position, shaped
from leaper.notation.moves import WrittenMove
from leaper.notation.named_moves import Vocabulary, read_named_moves
from leaper.notation.squares import Square

_MOST_EXAMPLES = 3


def attempt(puzzle: Puzzle, moves: object) -> Attempt:
    """Read the moves and play them."""
    if is_sokoban(puzzle) and (letters := read_lurd(moves)):
        played = play(puzzle, map(WrittenMove, pairwise(squares_visited(puzzle, letters))))
        if illegal := played.illegal:
            way = WORDS[letters[illegal.move - 1]]
            return played._replace(illegal=IllegalMove(illegal.move, f"the way {way} is blocked"))
        return played
    known = Vocabulary(puzzle.moves, drawings(puzzle), labels_of(puzzle), shape(puzzle.board))
    return play(puzzle, read_named_moves(moves, known))


def play(puzzle: Puzzle, moves: Iterable[WrittenMove]) -> Attempt:
    """Play moves that are given by name, by some of the squares that they change, or by both.

    The free moves that lead up to a counted one may be left out.
    """
    width = shape(puzzle.board).width
    stages = [Stage(0, 0, puzzle.start)]
    for number, move in enumerate(moves, 1):
        _, cost, position = stages[-1]
        if not (made := _made(puzzle, position, move, number)):
            illegal = IllegalMove(number, _objection(puzzle, position, move))
            return Attempt(puzzle, stages, illegal, False)
        cost += sum(not is_free(puzzle, step.name) for step in made)
        stages.append(Stage(number, cost, shaped(made[-1].position, width)))
    return Attempt(puzzle, stages, None, at_goal(puzzle, stages[-1].state))


def _made(puzzle: Puzzle, position: Position, move: WrittenMove, number: int) -> list[Step]:
    """The one step that was meant or, for a chain such as `d2-d4-f4`, each; none if illegal."""
    if step := _meant(puzzle, position, move, number):
        return [step]
    chain: list[Step] = []
    for hop in pairwise(move.squares) if len(move.squares) > 2 else ():
        here = chain[-1].position if chain else position
        if not (step := _meant(puzzle, here, move._replace(squares=hop), number)):
            return []
        chain.append(step)
    return chain


def _meant(puzzle: Puzzle, position: Position, move: WrittenMove, number: int) -> Step | None:
    """The legal step that fits what was written, here or else after the fewest free moves."""
    counted, free = (
        [name for name in move_names(puzzle, free=are_free) if move.name in (None, name)]
        for are_free in (False, True)
    )
    is_permutation = move.name is not None and move.name not in drawings(puzzle)
    squares = () if is_permutation else move.squares
    for here, walk in free_walks(puzzle, position):
        names = counted if walk else [*free, *counted]
        legal = [step for name in names for step in steps(puzzle, here, name)]
        exact = [step for step in legal if move_squares(step.move) == list(squares)]
        fitting = exact or [step for step in legal if _visits(move_squares(step.move), squares)]
        if len({step.position for step in fitting}) > 1:
            examples = _examples(puzzle, fitting)
            raise InputError(f"move {number} could be {examples}; give its name and its squares")
        if fitting:
            return fitting[0]
        if not (squares and counted):
            break
    return None


def _objection(puzzle: Puzzle, position: Position, move: WrittenMove) -> str:
    if move.name is None:
        squares = move_text(puzzle.board, {"name": "", "squares": list(move.squares)})
        return f"no move here changes the squares {squares}"
    written = move_text(puzzle.board, {"name": move.name, "squares": list(move.squares)})
    if legal := list(steps(puzzle, position, move.name)):
        return f"{written} does not fit here, but {_examples(puzzle, legal)} would"
    return f"{written} does not fit here"


def _examples(puzzle: Puzzle, some: Sequence[Step]) -> str:
    by_result = {step.position: step.move for step in reversed(some)}
    texts = [move_text(puzzle.board, move) for move in reversed(by_result.values())]
    return " or ".join(texts[:_MOST_EXAMPLES])


def _visits(squares: Sequence[Square], some: Sequence[Square]) -> bool:
    """Whether `some` are among the squares, and in the same order."""
    remaining = iter(squares)
    return all(square in remaining for square in some)
