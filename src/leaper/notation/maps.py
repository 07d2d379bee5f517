"""Maps: boards that have only floor and holes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from textwrap import dedent

from leaper.errors import InputError, quote
from leaper.notation.cells import EMPTY_MARKS, HOLE
from leaper.notation.headings import require_no_numbering, size_or_squares, stated_size, words
from leaper.notation.literals import as_plain_rows
from leaper.notation.rows import Row, even, lines, rows

_REMEDY = "name the marks of the holes with walls= (--wall), and every other cell is floor"
_NO_WALLS = "if the map has no holes, give walls='' (--wall '')"
_MOVING_AI = re.compile(
    r"\ufeff?\s*type\s+\w+\s+height\s+([0-9]{1,9})\s+width\s+([0-9]{1,9})\s+map\s", re.IGNORECASE
)
_NUMBER = re.compile(r"-?([0-9.]+(e[-+]?[0-9]+)?|inf|nan)", re.IGNORECASE)
_FLOOR = "".join(sorted(EMPTY_MARKS))
FIRST_MARK = 2
ALL_BUT_WATER = ".GS@OT"
_STRAY = 255
_USUAL_CODES = bytes(
    1 if c in _FLOOR else 0 if c == HOLE else ord("\n") if c in "/\r\n" else _STRAY
    for c in map(chr, range(256))
)


def floor_rows(
    text: str, walls: str | Iterable[str] | None, ends: Sequence[str], no_heading: bool
) -> Iterator[bytes]:
    """For each row from the top, a byte for each square that is 0 at a hole and 1 on the floor.

    The marks in `ends` are numbered from `FIRST_MARK` instead.
    """
    marked = {end: code for code, end in enumerate(ends, FIRST_MARK)}
    if not isinstance(text, str):
        raise InputError(f"found {quote(text)}, expected board text")
    if not no_heading and (sized := _rows_below_a_size(text, walls, ends)):
        return iter(sized)
    if walls is not None and not no_heading:
        _require_no_heading(text)
    text = as_plain_rows(text)
    if header := _MOVING_AI.match(text):
        found = _moving_ai_rows(text, header)
        if walls is None:
            return _strictly(found, ".GS", "@OTW", marked)
        return _around(found, _marks(walls), marked)
    if walls is not None:
        return _around(_walled_rows(text, marks := _marks(walls)), marks, marked)
    found_rows = _marked_rows(text, marked)
    _require_plain_floor(text, ends)
    return found_rows


def _rows_below_a_size(
    text: str, walls: str | Iterable[str] | None, ends: Sequence[str]
) -> list[bytes] | None:
    """The rows after the first line, if that line is their size."""
    first, _, rest = text.lstrip("\ufeff\r\n").partition("\n")
    size = stated_size(first)
    height = size and sum(1 for line in rest.splitlines() if line.strip("\t,;"))
    if not size or size == {1} or height not in size:
        return None
    if walls is not None:
        _require_no_heading(rest)
    try:
        found = list(floor_rows(rest, walls, ends, no_heading=True))
    except InputError:  # The first line may be a row that the map cannot do without.
        return None
    if size != {len(found), len(found[0])}:
        return None
    if len(found[0]) == len(words(first)):
        raise size_or_squares(first)
    return found


def _require_no_heading(text: str) -> None:
    table = [line for _, line in lines(text) if line.strip(" \t,;")] or [""]
    first_column = ["".join(words(line[:40])[:1]) for line in table]
    require_no_numbering(words(table[0]), first_column)


def _marked_rows(text: str, ends: dict[str, int]) -> Iterator[bytes]:
    """The rows of a map in the usual marks, `.` and `#`."""
    if text.isascii() and not ends:  # Most maps are rows of marks and nothing else.
        coded = text.encode().translate(_USUAL_CODES)
        usual = [] if _STRAY in coded else coded.split()
        if len(set(map(len, usual))) == 1:
            return iter(usual)
    try:
        return _strictly(rows(text), _FLOOR, HOLE, ends)
    except InputError as error:
        one_mark = " " in text.strip() and len(set(text) - {*" /\r\n\ufeff", *ends}) == 1
        if one_mark or (re.search(r"#[# ]", text) and not re.search(r"[.*_]", text)):
            raise InputError(f"{error}; if the floor is spaces, {_REMEDY}") from None
        raise


def is_moving_ai(text: str) -> bool:
    """Whether the map has the header of the Moving AI benchmarks."""
    return bool(_MOVING_AI.match(text))


def has_water(text: str) -> bool:
    """Whether it is a Moving AI map with some water."""
    return bool((header := _MOVING_AI.match(text)) and text.find("W", header.end()) >= 0)


def _require_plain_floor(text: str, ends: Sequence[str]) -> None:
    """Refuse a map in the usual marks that would have no floor, or two kinds and no hole."""
    marks = [mark for mark in _FLOOR if mark in text and mark not in ends]
    if len(marks) > 1 and HOLE not in text:
        found = f"{' and '.join(map(quote, marks))} would all be floor"
        raise InputError(f"{found}; {_REMEDY}; {_NO_WALLS}")
    if not marks and not ends and " " in text.strip() and not set(text) - {*"# /\r\n\ufeff"}:
        raise InputError(f"every square would be a hole; if the floor is spaces, {_REMEDY}")


def _strictly(found: list[Row], floor: str, holes: str, ends: dict[str, int]) -> Iterator[bytes]:
    known = dict.fromkeys(floor, 1) | dict.fromkeys(holes, 0) | ends
    codes = bytes(known.get(chr(byte), _STRAY) for byte in range(256))
    for place, cells in found:
        marks = cells if isinstance(cells, str) else "".join(cells)
        if marks.isascii() and len(marks) == len(cells):
            row = marks.encode().translate(codes)
        else:
            row = bytes(known.get(cell, _STRAY) for cell in cells)
        if _STRAY in row:
            stray = cells[row.index(_STRAY)]
            raise InputError(
                f"{place}: found {quote(stray)}, expected '.' or '{holes[0]}'; or {_REMEDY}"
            )
        yield row


def _around(found: Iterable[Row], marks: Sequence[str], ends: dict[str, int]) -> Iterator[bytes]:
    """The rows of a map whose holes have these marks, of which it must have one if it is varied."""
    characters = set("".join(marks))
    wall_words = _wall_words(marks)
    codes = bytes(ends.get(c, c not in characters) for c in map(chr, range(256)))
    floor_marks: set[str] = set()
    has_holes = False
    for _, cells in found:
        if isinstance(cells, str) and cells.isascii():
            row = cells.encode().translate(codes)
        else:
            holes = characters if isinstance(cells, str) else wall_words
            floor = {cell: holes.isdisjoint((cell, _plain_number(cell))) for cell in {*cells}}
            row = bytes(map((floor | ends).__getitem__, cells))
        has_holes = has_holes or 0 in row
        if not has_holes and len(floor_marks) < 2:
            floor_marks.update(map(_plain_number, {*cells} - {*ends}))
        yield row
    if any(marks) and not has_holes and len(floor_marks) > 1:
        first, second = map(quote, sorted(floor_marks)[:2])
        found_none = "no cell has a mark that walls= (--wall) names"
        raise InputError(f"{found_none}, so {first} and {second} would both be floor; {_NO_WALLS}")


def _plain_number(word: str) -> str:
    """One spelling for each number: `1` for `1.0` and `1E+00`. Any other word stays."""
    with suppress(ValueError):
        if _NUMBER.fullmatch(word):
            number = float(word)
            return str(int(number) if number.is_integer() else number)
    return word


def _marks(walls: str | Iterable[str]) -> list[str]:
    given = walls if isinstance(walls, list | tuple | set | frozenset) else [walls]
    if not all(isinstance(mark, str | int) for mark in given):
        raise InputError(f"walls is {quote(walls)}, expected the marks of the holes, such as '1'")
    return [str(mark) for mark in given]


def _moving_ai_rows(text: str, header: re.Match[str]) -> list[Row]:
    body = "\n" * header[0].count("\n") + text[header.end() :]
    found = even([(place, row) for place, line in lines(body) if (row := line.strip())])
    width, height = len(found[0][1]), len(found)
    if (height, width) != (int(header[1]), int(header[2])):
        expected = f"{header[2]}x{header[1]} as its header says"
        raise InputError(f"the map is {width}x{height}, expected {expected}")
    return found


def _walled_rows(text: str, marks: Sequence[str]) -> Iterable[Row]:
    """The rows of a map whose walls have these marks.

    Spaces are floor, unless another mark is: then they part the cells, or are a margin.
    """
    walls = set("".join(marks))
    found: list[Row] = [(place, row) for place, line in lines(text) if (row := line.strip())]
    if not any(gap in text for gap in " \t,;"):
        return even(found)
    cells = set(re.split(r"[\s,;/\ufeff]+", text)) - {""}
    floor = cells - _wall_words(marks)
    is_table = any(mark in text and mark not in walls for mark in ",;")
    is_spaced = all(len(word) == 1 or _NUMBER.fullmatch(word) for word in cells)
    has_floor = any(len(word) == 1 or not {*word} <= walls for word in floor)
    if is_table or (is_spaced and has_floor and " " not in walls):
        return rows(text, "0" if "0" in floor else None)
    is_solid = {row for _, row in found} == cells and len(set(map(len, cells))) == 1
    if is_solid and not {*"".join(cells)} <= walls and " " not in walls:
        return even(found)
    return _drawn_rows(text.removeprefix("\ufeff"), walls)


def _wall_words(marks: Sequence[str]) -> set[str]:
    """The cells that are walls in a map of words: a number whole, and any other mark's letters."""
    numbers = {mark for mark in marks if _NUMBER.fullmatch(mark) and mark[0] != "." != mark[-1]}
    return {*marks, *map(_plain_number, numbers), *"".join(set(marks) - numbers)}


def _drawn_rows(text: str, walls: set[str]) -> Iterable[Row]:
    """The rows of a maze whose floor is spaces. If its corners are walls, they may be ragged."""
    split = text.splitlines() if "\n" in text.strip("\r\n") else text.strip("\r\n").split("/")
    drawn: list[Row] = [(f"line {number}", line) for number, line in enumerate(split, 1) if line]
    block = dedent("\n".join(filter(None, split))).strip("\n")
    trimmed = [line.rstrip() for line in block.split("\n")]
    top = trimmed[0]
    bottom = trimmed[-1]
    width = max(map(len, trimmed))
    is_box = min(width, len(trimmed)) > 2 and width == len(top) == len(bottom)
    has_open_edge = len(trimmed) < len(drawn) and len({len(line) for _, line in drawn}) == 1
    if is_box and {top[0], top[-1], bottom[0], bottom[-1]} <= walls and not has_open_edge:
        return (("", line.ljust(width)) for line in trimmed)
    return even(drawn)
