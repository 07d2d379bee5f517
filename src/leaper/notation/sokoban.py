"""Sokoban collections (`.xsb` and `.sok`): levels, with titles and comments between them."""

import os
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from leaper.errors import InputError, quote
from leaper.limits import MAX_PUZZLE_SQUARES
from leaper.notation.cells import ANY, EMPTY, HOLE, Position, shaped
from leaper.printable import clip

PLAYER = "@"
BOX = "$"

_WALL = "#"
_PLAYERS = "@+"
_BOXES = "$*"
_TARGETS = ".*+"
_MARKS = " #@+$*."
_OTHER_MARKS = str.maketrans("-_\xa0pPbB", "   @+$*")
"""The other ways to write floor, and the letters that `.sok` allows for the player and boxes."""
_RUN = re.compile(r"([0-9]{1,2})(?=[^0-9|])(.)")
_WORD = re.compile(r"[^\W\d_]{2}")
_FIELD = re.compile(r"([A-Za-z][A-Za-z -]*):\s*(.*)")
_SAVED_GAME = re.compile(r"(?i)(best |saved )?(solution|snapshot|game)\b.*|[lurd]{8,}")

Place = tuple[int, int]
"""A row and a column of a level, from 0."""


class Level(NamedTuple):
    """One level of a collection, as yet unchecked. `rows` has each row with its line's number."""

    number: int
    title: str | None
    rows: tuple[tuple[int, str], ...]

    @property
    def name(self) -> str:
        """The level's number, with its title if that says more."""
        numbered = f"level {self.number}"
        if self.title is None or self.title.lower() in (numbered, str(self.number)):
            return numbered
        return f"{numbered} ({clip(self.title, 60)})"

    def boards(self) -> tuple[Position, Position]:
        """The start and the goal, cut down to the squares that the walls enclose with the player.

        The goal has a box on each target, and `?` on every other square.
        """
        for place in self._places(f"[^{_MARKS}]"):
            cause = f"found {quote(self._mark(place))}, expected one of {quote(_MARKS)}"
            raise self._error(place, cause)
        marks = self._enclosed()
        for place in self._places("[$.]"):  # A box on its target may stand outside, as an ornament.
            if place not in marks:
                thing = "box" if self._mark(place) == BOX else "target"
                raise self._error(place, f"the {thing} is walled off from the player")
        boxes = {place for place, mark in marks.items() if mark in _BOXES}
        targets = {place for place, mark in marks.items() if mark in _TARGETS}
        if len(boxes) != len(targets):
            more = "targets than boxes" if len(targets) > len(boxes) else "boxes than targets"
            counts = sorted((len(boxes), len(targets)))
            raise InputError(f"there are more {more}, {counts[1]} to {counts[0]}")
        if not boxes:
            raise InputError("there is no box, expected at least one '$' or '*'")
        start = {
            place: PLAYER if mark in _PLAYERS else BOX if place in boxes else EMPTY
            for place, mark in marks.items()
        }
        goal = {place: BOX if place in targets else ANY for place in marks}
        return _position(start), _position(goal)

    def _mark(self, place: Place) -> str:
        """The mark at a place, or nothing if no row reaches there."""
        row, column = place
        is_inside = 0 <= row < len(self.rows) and column >= 0
        return self.rows[row][1][column : column + 1] if is_inside else ""

    def _places(self, pattern: str) -> Iterator[Place]:
        for row, (_, text) in enumerate(self.rows):
            yield from ((row, found.start()) for found in re.finditer(pattern, text))

    def _enclosed(self) -> dict[Place, str]:
        """The mark on each square that the player could walk to, if there were no boxes."""
        players = sum(text.count(mark) for _, text in self.rows for mark in _PLAYERS)
        if players != 1:
            raise InputError(f"there are {players} players, expected one '@' or '+'")
        frontier = list(self._places(f"[{_PLAYERS}]"))
        reached = {place: self._mark(place) for place in frontier}
        for row, column in frontier:
            for place in (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1):
                if not (mark := self._mark(place)):
                    raise self._error((row, column), "the walls have a gap, expected '#'")
                if mark != _WALL and place not in reached:
                    reached[place] = mark
                    frontier.append(place)
            if len(reached) > MAX_PUZZLE_SQUARES:
                limit = f"the limit of {MAX_PUZZLE_SQUARES} squares for a puzzle"
                raise InputError(f"the squares inside the walls are past {limit}")
        return reached

    def _error(self, place: Place, cause: str) -> InputError:
        return InputError(f"line {self.rows[place[0]][0]}, column {place[1] + 1}: {cause}")


def is_collection(path: str | os.PathLike[str]) -> bool:
    """Whether the file's name is that of a Sokoban collection."""
    return os.fspath(path).lower().endswith((".xsb", ".sok"))


def parse_levels(text: str) -> list[Level]:
    """The levels of a collection, numbered from 1 in the order of the file.

    >>> [level.name for level in parse_levels("; Easy\\n#####\\n#@$.#\\n#####")]
    ['level 1 (Easy)']
    """
    boards = []
    notes: list[list[str]] = [[]]  # The lines before each level, and those after the last.
    for is_board, group in groupby(_lines(text), key=lambda line: bool(line.rows)):
        lines = list(group)
        rows = tuple((line.number, row) for line in lines for row in line.rows)
        if not is_board:
            notes[-1] += [line.text.strip(" \t;'\"") for line in lines]
        elif any(mark in row for _, row in rows for mark in "@+$."):  # Else it is a banner.
            boards.append(rows)
            notes.append([])
    if not boards:
        raise InputError("found no level, expected rows such as '#@$.#' with walls around them")
    titled = enumerate(zip(_titles(notes), boards, strict=True), 1)
    return [Level(number, title, rows) for number, (title, rows) in titled]


class _Line(NamedTuple):
    number: int
    text: str
    rows: Sequence[str]


def _lines(text: str) -> Iterator[_Line]:
    """Each line with the rows that it draws. The lines of a `Comment:` block are left out."""
    comments = r"(?im)^comment:[ \t]*$(?:\n(?!comment:).*)*?\n(?=comment[-_ ]?end\b)"
    text = re.sub(comments, lambda comment: "\n" * comment[0].count("\n"), text)
    for number, line in enumerate(text.split("\n"), 1):
        yield _Line(number, line, _rows(line))


def _rows(line: str) -> list[str]:
    """The rows that a line draws: none if it is text, and several if `|` parts them.

    A line between two walls is a row even if it has a stray mark, so that the mark is reported.
    """
    drawn = line.partition(";")[0].rstrip().translate(_OTHER_MARKS)
    bare = drawn.strip()
    if not re.fullmatch(r"[0-9\s]*[#*].*", bare) or _WALL not in bare or _WORD.search(bare):
        return []
    if not set(bare) <= set(_MARKS) and not bare.endswith((_WALL, "|")):
        return []
    return _RUN.sub(lambda run: int(run[1]) * run[2], drawn).rstrip("|").split("|")


def _titles(notes: Sequence[Sequence[str]]) -> list[str | None]:
    """Each level's title, given the lines before each level and after the last.

    It is a `Title:` field, or else the nearest plain line. A file has its titles either all above
    their levels or all below, which shows in whether one follows the last level.
    """
    fields = [[title for line in lines if (title := _title_field(line))] for lines in notes]
    if fields[-1]:
        return [titles[0] if titles else None for titles in fields[1:]]
    plain = [list(filter(_is_plain, lines)) for lines in notes]
    if plain[-1] and (not plain[0] or all(lines and _is_plain(lines[0]) for lines in notes[1:])):
        return [lines[0] if lines else None for lines in plain[1:]]
    above = fields if any(fields[1:]) else [a or b for a, b in zip(plain, fields, strict=True)]
    return [lines[-1] if lines else None for lines in above[:-1]]


def _title_field(line: str) -> str | None:
    field = _FIELD.fullmatch(line)
    return field[2] if field and field[1].lower() == "title" else None


def _is_plain(line: str) -> bool:
    """Whether the line could be a title: no field, rule, `::` remark or saved game."""
    is_other = line.startswith("::") or _FIELD.fullmatch(line) or _SAVED_GAME.fullmatch(line)
    return not is_other and any(map(str.isalnum, line))


def _position(cells: dict[Place, str]) -> Position:
    """The smallest rectangle around the cells, with a hole wherever there is none."""
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*cells, strict=True))
    return shaped((cells.get((r, c), HOLE) for r in rows for c in columns), len(columns))
