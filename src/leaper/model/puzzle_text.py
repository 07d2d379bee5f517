"""Reading a puzzle's start and goals together, since each helps to tell the others' shape."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from leaper.errors import InputError, at, quote
from leaper.limits import MAX_GOALS, MAX_PUZZLE_SQUARES
from leaper.model.puzzle_file import FromFile, unwrapped
from leaper.notation.boards import BoardLike, Spelling, Written, parse_shape, read_board
from leaper.notation.cells import ANY, EMPTY, EMPTY_MARKS, HOLE, Position, Shape, shaped
from leaper.notation.marks import USUAL_MARKS, Marks, listed_marks


class WrittenPuzzle(NamedTuple):
    """How a puzzle was written: what reading another start for it, and doubting one, needs.

    The `goals` are as they were given, so a `?` may lie over a hole. `spelling` is the first
    goal's. `marks` and `walls` are for other starts. A `flattened` puzzle became one row because
    nothing gave it another shape. `file_start` is the start, if a puzzle file holds it, and `doubt`
    is one about that start, which was read all the same.
    """

    goals: tuple[Position, ...]
    shape: Shape
    spelling: Spelling
    marks: Marks
    walls: tuple[str, ...]
    flattened: bool
    as_text: bool
    goals_from_file: bool
    aliases: tuple[tuple[str, str], ...] = ()
    start_given: bool = True
    piece_given: bool = False
    blocks_given: bool = False
    scattered: bool = False
    file_start: Position | None = None
    doubt: str | None = None

    def goal_name(self, index: int) -> str:
        """What a message calls one of the goals."""
        return "the goal" if len(self.goals) == 1 else f"goal {index + 1}"

    def goals_for(self, start: Sequence[str]) -> tuple[Position, ...]:
        """The goals, with a label's alias in its place if the start has that alias."""
        names = {label: alias for label, alias in self.aliases if alias in start}
        if not names:
            return self.goals
        renamed = ([names.get(cell, cell) for cell in goal] for goal in self.goals)
        return tuple(shaped(cells, self.shape.width) for cells in renamed)


def read_puzzle_boards(
    start: BoardLike,
    goal: BoardLike | None,
    goals: Sequence[BoardLike] | None,
    empty: object,
    wall: object,
    shape: str | Sequence[int] | None,
    literally: bool = False,
) -> tuple[Written, WrittenPuzzle]:
    """The start, which is yet to be checked, and the goals. The arguments are `Puzzle`'s.

    Read `literally`, a board needs no empty square, so no digit or lone letter is taken for one.
    """
    given = _listed_goals(unwrapped(goal), unwrapped(goals))
    goals_from_file = isinstance(goal, FromFile) or isinstance(goals, FromFile)
    marks, start_marks, goal_marks = (
        marks_of(empty, from_file)._replace(literal=literally)
        for from_file in (False, isinstance(start, FromFile), goals_from_file)
    )
    walls = _parse_walls(wall, marks)
    with at("start"):
        first = read_board(unwrapped(start), start_marks)
    with at("goal"):
        last = read_board(given[0], goal_marks, like=first)
    sides = common_shape(first, last, shape)
    found = [last]
    for number, board in enumerate(given[1:], 2):
        with at(f"goal {number}"):
            found.append(read_board(board, goal_marks, like=first))
            if (own := found[-1].filling(sides)) != sides:
                raise InputError(f"the board is {own}, expected {sides} like goal 1")
    written = WrittenPuzzle(
        goals=tuple(shaped(with_walls(each, walls).cells, sides.width) for each in found),
        shape=sides,
        spelling=last.spelling,
        marks=marks,
        walls=walls,
        flattened=shape is None and first.flat and last.flat and sides.height == 1,
        as_text=isinstance(unwrapped(start), str),
        goals_from_file=goals_from_file,
    )
    return with_walls(first, walls), written


def cell_meanings(start: Written, known: WrittenPuzzle) -> dict[str, str]:
    """The marks that stand for an empty square or a hole in a drawn move, as in the start."""
    empty = known.marks.every.difference(start.cells)
    return dict.fromkeys(empty, EMPTY) | dict.fromkeys(known.walls, HOLE)


def marks_of(empty: object, board_from_file: bool = False) -> Marks:
    """The marks of an empty square on a board, given `empty=`.

    A mark that the user names replaces `*` and `_`. One that a puzzle file names is only one more
    way to write an empty square, and is a label on a board from elsewhere that has a `.`.
    """
    named = listed_marks("empty", unwrapped(empty), refused=HOLE)
    if board_from_file or isinstance(empty, FromFile):
        return Marks(named, EMPTY_MARKS, yield_to_dot=not board_from_file)
    return Marks(named, frozenset(EMPTY)) if named else USUAL_MARKS


def parse_aliases(aliases: object, goals: Sequence[Position]) -> tuple[tuple[str, str], ...]:
    """Each label of the goals that has an alias, with that alias."""
    if aliases is None:
        return ()
    if not isinstance(aliases, Mapping):
        raise InputError(f"aliases is {quote(aliases)}, expected one such as {{'A': 'X'}}")
    named = {cell for goal in goals for cell in goal} - {EMPTY, HOLE, ANY}
    taken = {*named, EMPTY, HOLE, ANY}
    for label, alias in aliases.items():
        if str(label) not in named:
            raise InputError(f"aliases: no goal has the label {quote(label)}")
        if not isinstance(alias, str | int) or str(alias) in taken:
            expected = "one label that no goal or other alias has"
            raise InputError(f"aliases, {quote(label)}: found {quote(alias)}, expected {expected}")
        taken.add(str(alias))
    return tuple((str(label), str(alias)) for label, alias in aliases.items())


def common_shape(start: Written, goal: Written, given: str | Sequence[int] | None) -> Shape:
    """The puzzle's shape: the one given, else the goal's or, if that is flat, the start's."""
    if (squares := len(goal.cells) - goal.cells.count(HOLE)) > MAX_PUZZLE_SQUARES:
        limit = f"the limit of {MAX_PUZZLE_SQUARES} squares for a puzzle"
        raise InputError(f"goal: {squares} squares are past {limit}")
    if given is None:
        return goal.filling((start.square or goal.square) if start.flat else start.shape)
    with at("shape"):
        sides = parse_shape(given)
    if (found := goal.filling(sides)) != sides:
        raise InputError(f"goal: the board is {found}, expected {sides}")
    return sides


def with_walls(board: Written, walls: Sequence[str]) -> Written:
    """The board with a hole for each wall's mark."""
    if not walls:
        return board
    # On a board with no usual mark for an empty square, the reader may have taken a wall for one.
    marks = [*walls, EMPTY] if board.spelling.mark in walls else walls
    return board._replace(cells=[HOLE if cell in marks else cell for cell in board.cells])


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


def _parse_walls(wall: object, marks: Marks) -> tuple[str, ...]:
    walls = listed_marks("wall", wall)
    for mark in walls:
        if mark in (*marks.every, ANY):
            meaning = "anything" if mark == ANY else "an empty square"
            raise InputError(f"wall is {quote(mark)}, which stands for {meaning}; use another mark")
    return walls
