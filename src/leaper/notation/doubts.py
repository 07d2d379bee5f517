"""Signs in a board's text that it was not read as its writer meant."""

from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from leaper.errors import quote
from leaper.notation.cells import EMPTY, HOLE, Position, Shape

COORDINATES = (
    "the {} is read as pieces; if it holds coordinates, remove it, or give both the rank numbers"
    " and the file letters; if they are pieces, give the board's size with shape= (--board WxH)"
)
BRACKETS = (
    "brackets are read as pieces or as parts of labels; if the board is a list, check that its"
    " brackets and quotes pair up, and give nothing else with it; if they are labels, give the"
    " board's size with shape= (--board WxH)"
)
SIDE_TO_MOVE = (
    "the FEN has {} to move, but the turns begin with {}; begin turns= (--turns) with that side,"
    " or give the FEN's first field alone"
)


def text_doubts(start: Position, goal: Position, sides: Shape) -> Iterator[str]:
    """A message for each sign that a mark was taken for a piece."""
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


def has_room_for_rows(row: Position) -> bool:
    """Whether the cells of one row could fill a rectangle of several rows and columns."""
    return bool(_widths(row))


def is_numbered(row: Position) -> bool:
    """Whether the cells are one empty square and at least four tiles that count from 1."""
    return len(row) > 4 and {*row} == {EMPTY, *map(str, range(1, len(row)))}


def differ_within_a_row(start: Position, goal: Position) -> bool:
    """Whether the cells that differ lie in one row, whichever rectangle the cells fill."""
    changed = [index for index, cell in enumerate(start) if cell != goal[index]]
    return all(len({index // width for index in changed}) <= 1 for width in _widths(start))


def _widths(row: Position) -> list[int]:
    return [width for width in range(2, len(row)) if len(row) % width == 0]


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
