"""Reading a puzzle's start and goals together, since each helps to tell the others' shape."""

from collections.abc import Sequence
from typing import NamedTuple

from leaper.errors import InputError, at, quote
from leaper.limits import MAX_GOALS, MAX_PUZZLE_SQUARES
from leaper.notation.boards import (
    BoardLike,
    Spelling,
    Written,
    parse_mark,
    parse_shape,
    read_board,
    read_boards,
)
from leaper.notation.cells import ANY, EMPTY, EMPTY_MARKS, HOLE, Position, Shape, shaped


class WrittenPuzzle(NamedTuple):
    """What reading another start for the same puzzle needs.

    The `goals` are as they were given, so a `?` may lie over a hole. `spelling` and `flat` are the
    first goal's. `empty` and `walls` are the marks that the user named.
    """

    goals: tuple[Position, ...]
    shape: Shape
    spelling: Spelling
    flat: bool
    empty: str | None
    walls: tuple[str, ...]
    blocks_given: bool = False

    def goal_name(self, index: int) -> str:
        """What a message calls one of the goals."""
        return "the goal" if len(self.goals) == 1 else f"goal {index + 1}"


def read_puzzle_boards(
    start: BoardLike,
    goal: BoardLike | None,
    goals: Sequence[BoardLike] | None,
    empty: object,
    wall: object,
    shape: str | Sequence[int] | None,
) -> tuple[Written, WrittenPuzzle]:
    """The start, which is yet to be checked, and the goals. The arguments are `Puzzle`'s."""
    given, mark = _listed_goals(goal, goals), parse_mark(empty)
    walls = _parse_walls(wall, mark)
    first, last = read_boards(start, given[0], mark)
    sides, found = common_shape(first, last, shape), [last]
    for number, board in enumerate(given[1:], 2):
        with at(f"goal {number}"):
            found.append(read_board(board, mark, like=first))
            if (own := found[-1].filling(sides)) != sides:
                raise InputError(f"the board is {size(own)}, expected {size(sides)} like goal 1")
    positions = tuple(shaped(with_walls(each, walls).cells, sides.width) for each in found)
    written = WrittenPuzzle(positions, sides, last.spelling, last.flat, mark, walls)
    return with_walls(first, walls), written


def common_shape(start: Written, goal: Written, given: str | Sequence[int] | None) -> Shape:
    """The puzzle's shape: the one given, else the goal's or, if that is flat, the start's."""
    if len(goal.cells) > MAX_PUZZLE_SQUARES:
        limit = f"the limit of {MAX_PUZZLE_SQUARES} squares for a puzzle"
        raise InputError(f"goal: {len(goal.cells)} squares are past {limit}")
    if given is None:
        return goal.filling((start.square or goal.square) if start.flat else start.shape)
    with at("shape"):
        sides = parse_shape(given)
    if (found := goal.filling(sides)) != sides:
        raise InputError(f"goal: the board is {size(found)}, expected {size(sides)}")
    return sides


def with_walls(board: Written, walls: Sequence[str]) -> Written:
    """The board with a hole for each wall's mark."""
    if not walls:
        return board
    # On a board with no usual mark for an empty square, the reader may have taken a wall for one.
    marks = [*walls, EMPTY] if board.spelling.mark in walls else walls
    return board._replace(cells=[HOLE if cell in marks else cell for cell in board.cells])


def size(sides: Shape) -> str:
    """A shape as `4x3`."""
    return f"{sides.width}x{sides.height}"


def _listed_goals(goal: BoardLike | None, goals: Sequence[BoardLike] | None) -> Sequence[BoardLike]:
    if goals is None:
        if goal is None:
            raise InputError("the goal is missing: give one board, or a list of them as goals=")
        return [goal]
    if goal is not None:
        raise InputError("both goal and goals are given, expected one of them")
    if not isinstance(goals, list | tuple) or not goals:
        raise InputError(f"goals is {quote(goals)}, expected a list of one or more boards")
    if len(goals) > MAX_GOALS:
        raise InputError(f"goals: {len(goals):,} boards are past the limit of {MAX_GOALS:,}")
    return goals


def _parse_walls(wall: object, empty: str | None) -> tuple[str, ...]:
    walls = () if wall is None else wall if isinstance(wall, list | tuple) else [wall]
    for mark in walls:
        is_one_cell = isinstance(mark, str | int) and len(str(mark).split()) == 1
        if not is_one_cell or not {*", /"}.isdisjoint(str(mark)):
            raise InputError(f"wall is {quote(mark)}, expected the mark in a cell, such as 'x'")
        if str(mark) in (*EMPTY_MARKS, empty, ANY):
            meaning = "anything" if mark == ANY else "an empty square"
            raise InputError(f"wall is {quote(mark)}, which stands for {meaning}; use another mark")
    return tuple(map(str, walls))
