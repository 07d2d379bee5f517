"""Signs that a puzzle can be read, but probably not as its writer meant.

Each message names the cause, and the keyword that says that the puzzle is meant as it stands.
A doubt that could end in a wrong cost is raised when the start is read. One that can only end in
`unsolvable` is raised in place of that verdict, so that well-meant input still runs.
"""

from collections.abc import Iterator, Sequence
from string import ascii_lowercase
from typing import TYPE_CHECKING

from leaper.errors import quote
from leaper.model.blocks import Outline, blocks_in, is_connected, length_axis, outline_of
from leaper.model.drawn import has_permutations
from leaper.model.rules import CHESS, has_open_goal, piece_of
from leaper.notation.cells import ANY, EMPTY, HOLE, Position, is_numbered

if TYPE_CHECKING:
    from leaper.model.puzzle import Puzzle

_COORDINATES = (
    "the {0} is read as pieces; if it holds coordinates, remove it, or give both the rank numbers"
    " and the file letters; if they are pieces, give the board's size with shape= (--board {1})"
)
_BRACKETS = (
    "brackets are read as pieces or as parts of labels; if the board is a list, check that its"
    " brackets and quotes pair up, and give nothing else with it; if they are labels, give the"
    " board's size with shape= (--board WxH)"
)
_SIDE_TO_MOVE = (
    "the FEN has {} to move, but the turns begin with {}; begin turns= (--turns) with that side,"
    " or give the FEN's first field alone"
)
_FULL = (
    "no square is empty, so nothing can move; if a label stands for an empty square, name it with"
    " empty= (--empty), and if the board is meant to be full, give empty='.'"
)
_ONE_ROW = (
    "the board is read as one row of {0} squares; end its rows with '/', or give its size with"
    " shape= (--board WxH), which is {0}x1 if one row is meant"
)
_LOOKS_LIKE_BLOCKS = (
    "the labels look like blocks; give blocks=True (--blocks) to move all the squares of a label as"
    " one piece, or blocks=False (--no-blocks) if every square is a piece of its own"
)
_SCATTERED = (
    "the squares labelled {} do not all touch; give each block a label of its own or, if they are"
    " meant to move as one piece, give blocks='scattered' (--scattered-blocks)"
)
_NUMBERED_KNIGHTS = (
    "the numbered pieces move as knights, and cannot reach the goal; give piece='wazir'"
    " (--piece wazir) for sliding tiles, or piece='knight' if knights are meant"
)
_OTHER_LANE = (
    "the puzzle's goal is for car {}, which is in another lane here; give the goal with --goal,"
    " for whichever car is meant"
)
_SLIDES = ((-1, 0), (0, -1), (0, 1), (1, 0))


def text_doubts(puzzle: "Puzzle") -> Iterator[str]:
    """A message for each sign that a bracket or a coordinate was taken for a piece."""
    start = puzzle.start
    sides = puzzle._written.shape
    marks = set("".join(start))
    if not marks.isdisjoint("[({") and not marks.isdisjoint("])}"):
        yield _BRACKETS
    edges = {
        "first column": slice(0, None, sides.width),
        "first row": slice(sides.width),
        "last row": slice(-sides.width, None),
    }
    for name, edge in () if has_permutations(puzzle) else edges.items():
        if min(sides) > 1 and (cells := start[edge]) == puzzle.goal[edge]:
            runs = filter(_is_a_run, (cells, cells[1:]))  # The corner may hold anything.
            if any(not _are_tiles(start, run) for run in runs):
                yield _COORDINATES.format(name, sides)
                return


def turn_doubts(to_move: str | None, turns: Sequence[str] | None) -> Iterator[str]:
    """A message if FEN's side to move, `w` or `b`, is not the one that begins the turns."""
    if to_move and turns:
        by_letter = {label.upper() for label in turns} == {"W", "B"}
        white_begins = turns[0] in "Ww" if by_letter else turns[0].isupper()
        if white_begins != (to_move == "w"):
            yield _SIDE_TO_MOVE.format("Black" if white_begins else "White", quote(turns[0]))


def doubts_about_cost(puzzle: "Puzzle", start: Position) -> Iterator[str]:
    """The doubts about a start under which a solution may be found, at the wrong cost."""
    written = puzzle._written
    if puzzle.blocks and not written.scattered and (label := scattered_label(puzzle, start)):
        yield _SCATTERED.format(quote(label))
    if not written.blocks_given and looks_like_blocks(puzzle, start):
        yield _LOOKS_LIKE_BLOCKS
    if _may_have_rows(puzzle, start) and not _is_harmless_as_a_row(puzzle, start):
        yield _ONE_ROW.format(len(start))


def doubt_about_moves(puzzle: "Puzzle") -> str | None:
    """A doubt about the board under which the pieces have few moves or none."""
    if not puzzle.moves and EMPTY not in puzzle.start and EMPTY not in puzzle._written.marks.named:
        return _FULL
    return _ONE_ROW.format(len(puzzle.start)) if _may_have_rows(puzzle, puzzle.start) else None


def doubt_about_unsolvable(puzzle: "Puzzle") -> str | None:
    """Why the verdict `unsolvable` would probably be about another puzzle than the one meant."""
    written = puzzle._written
    if doubt := doubt_about_moves(puzzle) or written.doubt:
        return doubt
    if not written.piece_given and _are_numbered_knights(puzzle):
        return _NUMBERED_KNIGHTS
    if written.goals_from_file and puzzle.start != written.file_start:
        return next((_OTHER_LANE.format(quote(car)) for car in _cars_off_their_lanes(puzzle)), None)
    return None


def may_doubt_some_starts(puzzle: "Puzzle") -> bool:
    """Whether other arrangements of the start's pieces must each be examined for doubts."""
    written = puzzle._written
    if written.flattened or doubt_about_unsolvable(puzzle):
        return True
    shown = tuple([EMPTY if cell == ANY else cell for cell in puzzle.goal])
    return not written.blocks_given and looks_like_blocks(puzzle, shown)


def scattered_label(puzzle: "Puzzle", start: Position) -> str | None:
    """A label whose squares do not hold together by their sides. A car never is one."""
    if puzzle.piece == "car" and not puzzle.pieces:
        return None
    outlines = _outlines(puzzle, start)
    return next((label for label, each in outlines.items() if not is_connected(each)), None)


def looks_like_blocks(puzzle: "Puzzle", start: Position) -> bool:
    """Whether separate pieces look like blocks.

    Each label's squares hold together, and the goal shows a group of them in the same shape. That
    is enough for sliding tiles with an open goal. Otherwise chance is ruled out by asking for four
    labels in three shapes, all of which the goal keeps.
    """
    goal = puzzle.goal
    if puzzle.blocks or puzzle.links or puzzle.moves or puzzle.piece == CHESS or ANY in start:
        return False
    if ANY not in goal and not 4 < len({*start}) <= len(start) - 2:
        return False
    now, then = _outlines(puzzle, start), _outlines(puzzle, goal)
    then.pop(ANY, None)
    kept = [outline for label, outline in then.items() if outline == now.get(label)]
    if all(len(outline) == 1 for outline in kept) or not all(map(is_connected, now.values())):
        return False
    if ANY in goal and all(piece_of(puzzle, label).steps == _SLIDES for label in now):
        return True
    return len(kept) == len(then) and len(now) >= 4 and len({*now.values()}) >= 3


def _is_a_run(cells: Sequence[str]) -> bool:
    """Whether the cells count from 1, or down to it, or spell the start of the alphabet."""
    if len(cells) < 2 or EMPTY in cells:
        return False
    numbers = [str(number) for number in range(1, len(cells) + 1)]
    letters = list(ascii_lowercase[: len(cells)])
    return list(cells) in (numbers, numbers[::-1], letters)


def _are_tiles(position: Position, edge: Sequence[str]) -> bool:
    """Whether the labels all differ, and the edge's run of numbers or letters goes on elsewhere."""
    labels = [cell for cell in position if cell not in (EMPTY, HOLE)]
    alike = str.isdecimal if edge[0].isdecimal() else str.islower
    return len(set(labels)) == len(labels) and sum(map(alike, labels)) > len(edge)


def _outlines(puzzle: "Puzzle", position: Position) -> dict[str, Outline]:
    width = puzzle._written.shape.width
    return {label: outline_of(squares, width) for label, squares in blocks_in(position).items()}


def _may_have_rows(puzzle: "Puzzle", start: Position) -> bool:
    """Whether a board of one row looks like a rectangle that was written without its breaks."""
    written = puzzle._written
    if not written.flattened or puzzle.links or has_permutations(puzzle) or not _widths(start):
        return False
    if puzzle.moves:
        return not written.as_text or (len(start) > 4 and is_numbered(start))
    leap = _longest_leap_in_a_row(puzzle, start)
    if (len(start) > 4 and is_numbered(start)) or leap == 0:
        return True
    return leap == 1 and (not written.as_text or _must_pass(start, puzzle.goal))


def _is_harmless_as_a_row(puzzle: "Puzzle", start: Position) -> bool:
    """Whether the single row is unsolvable, or has the solution that a rectangle would have."""
    leap = _longest_leap_in_a_row(puzzle, start)
    goal = puzzle.goal
    if puzzle.moves:
        return start == goal
    if leap == 0 or start == goal:
        return True
    return leap == 1 and (_must_pass(start, goal) or _differ_within_a_row(start, goal))


def _differ_within_a_row(start: Position, goal: Position) -> bool:
    """Whether the cells that differ lie in one row, whichever rectangle the cells fill."""
    changed = [index for index, cell in enumerate(start) if cell != goal[index]]
    return all(len({index // width for index in changed}) <= 1 for width in _widths(start))


def _widths(row: Position) -> list[int]:
    """The widths of the rectangles, of several rows and columns, that these cells could fill."""
    return [width for width in range(2, len(row)) if len(row) % width == 0]


def _longest_leap_in_a_row(puzzle: "Puzzle", start: Position) -> int:
    pieces = [piece_of(puzzle, label) for label in {*start} - {EMPTY, HOLE, ANY}]
    leaps = [dx for piece in pieces for dx, dy in piece.steps if not dy]
    return max([0, *leaps, *(piece.car or piece.slider for piece in pieces)])


def _must_pass(start: Position, goal: Position) -> bool:
    """Whether the goal has the start's pieces in another order."""
    now, then = ([cell for cell in board if cell not in (EMPTY, ANY)] for board in (start, goal))
    return len(now) == len(then) and now != then


def _are_numbered_knights(puzzle: "Puzzle") -> bool:
    tiles = [cell for cell in puzzle.start if cell not in (EMPTY, HOLE)]
    are_numbered = len(set(tiles)) == len(tiles) > 2 and all(map(str.isdecimal, tiles))
    return are_numbered and puzzle.piece == "knight" and not puzzle.pieces


def _cars_off_their_lanes(puzzle: "Puzzle") -> Iterator[str]:
    """The cars that an open goal wants in another row or column than the one they drive in."""
    if not (puzzle.blocks and has_open_goal(puzzle) and len(puzzle.goals) == 1):
        return
    width = puzzle._written.shape.width
    ends = blocks_in(puzzle.goal)
    for label, squares in blocks_in(puzzle.start).items():
        if label in ends and piece_of(puzzle, label).name == "car":
            (row, column), (end_row, end_column) = (
                divmod(each[0], width) for each in (squares, ends[label])
            )
            is_level = length_axis(outline_of(squares, width)) == (1, 0)
            if row != end_row if is_level else column != end_column:
                yield label
