"""LURD, the usual notation for Sokoban's solutions.

It has a letter for each of the player's moves left, up, right and down. A capital marks a push.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TypeGuard

from leaper.errors import InputError
from leaper.limits import MAX_LISTED_MOVES
from leaper.model.board import shape
from leaper.model.drawn import Drawing
from leaper.model.pieces import STILL
from leaper.model.puzzle import Puzzle
from leaper.notation.cells import EMPTY, Position
from leaper.notation.sokoban import BOX, PLAYER
from leaper.notation.squares import Square

WORDS = {"l": "left", "u": "up", "r": "right", "d": "down"}

_DIRECTIONS = {"l": (-1, 0), "u": (0, 1), "r": (1, 0), "d": (0, -1)}
_STEP = Drawing(((PLAYER, EMPTY),), ((EMPTY, PLAYER),))
_PUSH = Drawing(((PLAYER, BOX, EMPTY),), ((EMPTY, PLAYER, BOX),))
_RUN = r"([0-9]{0,6})([lurd])"


def is_sokoban(problem: object) -> TypeGuard[Puzzle]:
    """Whether this is a puzzle with one player and Sokoban's two moves, under any names."""
    if not isinstance(problem, Puzzle) or problem.pieces or problem.piece != STILL:
        return False
    return {*problem.moves.values()} == {_STEP, _PUSH} and problem.start.count(PLAYER) == 1


def lurd(problem: object, path: Sequence[Position]) -> str | None:
    """The letters for a path, or `None` if the problem is not Sokoban."""
    if not is_sokoban(problem):
        return None
    sides = shape(problem.board)
    letter_for = {direction: letter for letter, direction in _DIRECTIONS.items()}
    letters = []
    for before, after in pairwise(path):
        target = after.index(PLAYER)
        (x, y), (new_x, new_y) = sides.square_at(before.index(PLAYER)), sides.square_at(target)
        letter = letter_for[new_x - x, new_y - y]
        letters.append(letter.upper() if before[target] == BOX else letter)
    return "".join(letters)


def squares_visited(puzzle: Puzzle, letters: str) -> Iterator[Square]:
    """The player's square at the start and after each letter, whatever is in the way."""
    x, y = shape(puzzle.board).square_at(puzzle.start.index(PLAYER))
    yield x, y
    for dx, dy in map(_DIRECTIONS.__getitem__, letters):
        x, y = x + dx, y + dy
        yield x, y


def read_lurd(moves: object) -> str | None:
    """The letters in lower case, or `None` if the moves are not LURD. A number repeats a letter.

    >>> read_lurd("3r U\\nld")
    'rrruld'
    """
    if not isinstance(moves, str):
        return None
    bare = "".join(moves.lower().split()).removeprefix("\ufeff").removeprefix("lurd:")
    if not re.fullmatch(f"(?:{_RUN})+", bare):
        return None
    runs = [(int(count or 1), letter) for count, letter in re.findall(_RUN, bare)]
    if sum(count for count, _ in runs) > MAX_LISTED_MOVES:
        raise InputError(f"the moves are past the limit of {MAX_LISTED_MOVES:,}")
    return "".join(count * letter for count, letter in runs)
