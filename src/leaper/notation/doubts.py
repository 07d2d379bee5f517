"""Warnings about boards that can be read, but probably not as their writer meant."""

from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from leaper.errors import quote
from leaper.notation.cells import ANY, EMPTY, HOLE, Position, Shape

FULL = (
    "no square is empty, so nothing can move; if a label stands for an empty square, name it with"
    " empty= (--empty)"
)
ONE_ROW = (
    "the board is read as one row of {} squares; end its rows with '/', or give its size with"
    " shape= (--board WxH)"
)
COORDINATES = (
    "the {} is read as pieces; if it holds coordinates, remove it, or give both the rank numbers"
    " and the file letters"
)
BRACKETS = (
    "brackets are read as pieces or as parts of labels; if the board is a list, check that its"
    " brackets and quotes pair up, and give nothing else with it"
)
SIDE_TO_MOVE = (
    "the FEN has {} to move, but the turns begin with {}; the order of turns= (--turns) is used"
)


def doubts(start: Position, goal: Position, sides: Shape) -> Iterator[str]:
    """A message for each sign that a mark was taken for a piece."""
    if EMPTY not in start and not (start == goal and ANY in goal):
        yield FULL
    marks = set("".join(start))
    if not marks.isdisjoint("[({") and not marks.isdisjoint("])}"):
        yield BRACKETS
    width = sides.width
    edges = {"first column": slice(0, None, width), "first row": slice(width)}
    for name, edge in (edges | {"last row": slice(-width, None)}).items():
        if min(sides) > 1 and (cells := start[edge]) == goal[edge]:
            runs = filter(_is_a_run, (cells, cells[1:]))  # The corner may hold anything.
            if any(not _are_tiles(start, run) for run in runs):
                yield COORDINATES.format(name)
                return


def turn_doubts(to_move: str | None, turns: Sequence[str] | None) -> Iterator[str]:
    """A message if FEN's side to move, `w` or `b`, is not the one that begins the turns."""
    if to_move and turns:
        by_letter = {label.upper() for label in turns} == {"W", "B"}
        white_begins = turns[0] in "Ww" if by_letter else turns[0].isupper()
        if white_begins != (to_move == "w"):
            yield SIDE_TO_MOVE.format("Black" if white_begins else "White", quote(turns[0]))


def may_have_rows(start: Position, goal: Position, longest_leap: int) -> bool:
    """Whether a board of one row looks like a rectangle that was written without its breaks."""
    now, then = ([cell for cell in board if cell not in (EMPTY, ANY)] for board in (start, goal))
    if len(start) < 4 or all(len(start) % width for width in range(2, len(start))):
        return False
    numbered = len(start) > 4 and set(now) == {str(n) for n in range(1, len(start))}
    must_pass = len(now) == len(then) and now != then
    return numbered or longest_leap == 0 or (longest_leap == 1 and must_pass)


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
