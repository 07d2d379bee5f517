"""Cutting board text into rows of cells, without its frame, separators and coordinates."""

import re
from collections import Counter
from collections.abc import Sequence
from string import ascii_lowercase

from leaper.errors import InputError
from leaper.notation.cells import EMPTY, EMPTY_MARKS

Row = tuple[str, Sequence[str]]
"""A row's place in the text, for messages, and its cells."""

Line = tuple[str, str]
"""A row's place and its text."""

SEPARATORS = frozenset(",;|│┃║")

_NAMES = {",": "commas", ";": "semicolons", "|": "bars", "\t": "tabs"}
_BARS = str.maketrans("│┃║", "|||")
_BORDER = re.compile(r"(?=.*?(--|==|-\+|[─━═]))[-=+:|\s\u2500-\u257f]*+")
_BARRED = re.compile(r"^\s*\|.*\|\s*$|\w\s*\|\s*\w| \| ")
_FLOAT = re.compile(r"-?[0-9]+(\.[0-9]+|(\.[0-9]+)?e\+[0-9]{2})", re.IGNORECASE)
_DOT_IN_A_WORD = re.compile(r"[.*_][^\s;|]|[^\s;|][.*_]")


def rows(text: str, empty: str | None = None) -> list[Row]:
    """The rows, which all have the same length. `empty` is one more mark for an empty square."""
    found = lines(text if text.isascii() else text.translate(_BARS))
    if "|" in text or not text.isascii():
        found = _without_borders(found)
    table = _without_coordinates(found, empty) or _cut(found, empty)
    if len({len(cells) for _, cells in table}) > 1:
        raise _uneven_error(found, table, empty)
    return _undecorated(even(table))


def lines(text: str) -> list[Line]:
    """The text of each row. A blank row is left out, unless tabs may separate its cells."""
    split = text.removeprefix("\ufeff").splitlines()
    found = [
        (number, part)
        for number, line in enumerate(split, 1)
        for part in line.split("/")
        if part.strip(" ")
    ]
    if len(split) > 1:
        return [(f"line {number}", part) for number, part in found]
    return [(f"row {count}", part) for count, (_, part) in enumerate(found, 1)]


def even(found: list[Row]) -> list[Row]:
    """The rows, after checking that there are some and that they are equally long."""
    if not any(cells for _, cells in found):
        raise InputError("the board has no cells")
    if odd := _odd_row(found):
        raise InputError(odd[1])
    return found


def _odd_row(table: list[Row]) -> tuple[int, str] | None:
    """The index of the first row whose length is not the most common one, and a message."""
    [(width, _)] = Counter(len(cells) for _, cells in table).most_common(1)
    for index, (place, cells) in enumerate(table):
        if len(cells) != width:
            count = "1 cell" if len(cells) == 1 else f"{len(cells)} cells"
            return index, f"{place}: row has {count}, expected {width}"
    return None


def _uneven_error(found: list[Line], table: list[Row], empty: str | None) -> InputError:
    """The error for rows of different lengths, with the likeliest cause and its remedy."""
    texts = [(place, line) for place, line in found if line.strip()]
    spaced = [place for place, line in texts if " " in line.strip()]
    has_separators = any(not SEPARATORS.isdisjoint(line) for _, line in texts)
    is_drawing = len({len(line) for _, line in texts}) == 1 and not has_separators
    if is_drawing and 0 < len(spaced) < len(texts):
        return InputError(
            f"{spaced[0]}: spaces separate cells, so the rows differ in length; if a space is a"
            " square, write '.' for it"
        )
    odd = _odd_row(table)
    assert odd
    index, message = odd
    lengths = [len(cells) for _, cells in table]
    is_short = lengths[index] < max(lengths)
    has_gap = any(place == table[index][0] and "   " in line.strip() for place, line in texts)
    if any("[[" in line for _, line in texts):
        message += "; a board that is a list must have no other text with it"
    elif is_short and (has_gap or not _has_empty_mark(table, empty)):
        message += "; if an empty square was left blank, write '.' for it"
    elif index == 0 and (len(set(lengths[1:])) == 1 or 2 * lengths[0] <= max(lengths)):
        message += "; if it is a title or gives the board's size, remove it"
    return InputError(message)


def _cut(found: list[Line], empty: str | None) -> list[Row]:
    text = "\n".join([line for _, line in found])
    inside = _inside_frame(found) if "|" in text else None
    found = inside or found
    separator = _separator(found, text, framed=bool(inside))
    if separator and (table := _with_blanks(found, separator, empty)):
        return table
    if separator:
        found = [(place, line.replace(separator, " ")) for place, line in found]
    kept = [(place, row) for place, line in found if (row := line.strip())]
    if separator == "," or any(len(row.split(None, 1)) > 1 for _, row in kept):
        return [(place, row.split()) for place, row in kept]
    return list(kept)


def _separator(found: list[Line], text: str, framed: bool) -> str | None:
    """The character that separates the cells, other than a space."""
    if "," in text:
        return ","
    texts = [line.strip() for _, line in found]
    for mark in ";|":
        if mark in text and (_is_table(mark, texts, framed) or _separates_cells(mark, texts, text)):
            return mark
    return "\t" if "\t" in text else None


def _is_table(mark: str, texts: list[str], framed: bool) -> bool:
    """Whether `mark` cuts every row into as many cells of at most one word, some perhaps blank."""
    table = [text.split(mark) for text in texts if text]
    if all(_is_quoted(cell) for cells in table for cell in cells):
        return True
    widths = set(map(len, table))
    could_be_labels = len(set(map(len, texts))) == 1 and not any(" " in text for text in texts)
    return (
        len(widths) == 1
        and min(widths) >= (2 if framed else 3)
        and not could_be_labels
        and all(len(cell.split()) <= 1 for cells in table for cell in cells)
    )


def _separates_cells(mark: str, texts: list[str], whole: str) -> bool:
    """Whether a `;` or `|` separates cells in rows that may be uneven. If not, it is a label."""
    if not all(mark in text for text in texts if text) or _DOT_IN_A_WORD.search(whole):
        return False
    counts = {inner.count(mark) for text in texts if (inner := text.strip(mark))}
    if len(texts) == 1:
        return max(counts, default=0) > 2
    return EMPTY_MARKS.isdisjoint(whole) or (len(counts) == 1 and 0 not in counts)


def _with_blanks(found: list[Line], separator: str, empty: str | None) -> list[Row] | None:
    """The rows of a table whose blank cells are its empty squares; `None` for any other board."""
    table: list[Row] = [
        (place, [cell.strip() for cell in line.split(separator)])
        for place, line in found
        if separator in line or line.strip()
    ]
    # Which cells are filled: "x x" for `W,,W`.
    outlines = ["".join(["x" if cell else " " for cell in cells]) for _, cells in table]
    # Between bars a blank cell is drawn with a width, so it is a square even at the edge.
    drawn = [place for place, line in found if separator == "|" and _has_drawn_blank(line)]
    if _has_empty_mark(table, empty):
        if blanks := drawn or _rows_with_blanks(table, outlines, separator):
            title = "; remove the row if it is a title" if blanks[0] == table[0][0] else ""
            raise InputError(
                f"{blanks[0]}: a cell between {_NAMES[separator]} is blank; write '.' if it is an"
                f" empty square, or '#' if it is a hole{title}"
            )
        return None
    gaps = any(" " in row.strip() for row in outlines)
    filled = {row for row in outlines if row.strip()}
    has_blank_row = not all(map(str.strip, outlines[1:-1]))
    only_margins = not (gaps or drawn or has_blank_row) and len(filled) <= 1
    is_ragged = len(set(map(len, outlines))) > 1
    if only_margins or not filled or (is_ragged and (separator == "\t" or not gaps)):
        return None
    even(table)
    columns = ["".join(column) for column in zip(*outlines, strict=True)]
    if not all(edge.strip() for edge in (outlines[0], outlines[-1], columns[0], columns[-1])):
        raise InputError("a row or column at the edge is blank: remove it, or write '.' if empty")
    return [(place, [cell or EMPTY for cell in cells]) for place, cells in table]


def _has_drawn_blank(line: str) -> bool:
    cells = line.split("|")
    return len(cells) > 1 and any(map(str.isspace, cells))


def _rows_with_blanks(table: list[Row], outlines: list[str], separator: str) -> list[str]:
    """The places of the rows that have a blank cell inside the rectangle of the filled cells."""
    filled = [index for index, row in enumerate(outlines) if row.strip()]
    if separator == "\t":  # Tabs may only align the cells, unless every row has as many.
        patterns = {outlines[index] for index in filled}
        if len(patterns) == 1 or len(set(map(len, patterns))) > 1:
            return []
    left = min(outlines[index].index("x") for index in filled)
    right = max(outlines[index].rindex("x") for index in filled)
    inside = range(filled[0], filled[-1] + 1)
    return [table[index][0] for index in inside if " " in outlines[index][left : right + 1]]


def _has_empty_mark(table: list[Row], empty: str | None) -> bool:
    words = [word for _, cells in table for cell in cells for word in cell.split()]
    return words.count("0") == 1 or empty in words or not EMPTY_MARKS.isdisjoint("".join(words))


def _undecorated(table: list[Row]) -> list[Row]:
    """The table without quotes that are on every cell, and with `4` for `4.0` among numbers."""
    if isinstance(table[0][1], str):
        return table
    words = {cell for _, cells in table for cell in cells} - {EMPTY}
    floats = {word for word in words if not word.isdecimal()}
    if all(map(_is_quoted, words)):
        plain = {word: word[1:-1] or EMPTY for word in words}
    elif all(_FLOAT.fullmatch(word) and float(word).is_integer() for word in floats):
        plain = {word: str(int(float(word))) for word in floats}
    else:
        plain = {}
    if not plain:
        return table
    return [(place, [plain.get(cell, cell) for cell in cells]) for place, cells in table]


def _is_quoted(cell: str) -> bool:
    return len(cell) > 1 and cell[0] == cell[-1] == '"'


def _without_borders(found: list[Line]) -> list[Line]:
    """The lines without borders such as `+---+`, if the rows all have bars.

    Where the only bars are at the ends of the rows, `|---|` is a row of empty squares.
    """
    others = [line for _, line in found if line.strip() and not _BORDER.fullmatch(line)]
    bars = {line.count("|") for line in others if not _files(line) or "|" in line}
    if len(bars) != 1 or 0 in bars or not any(_BARRED.search(line) for line in others):
        return found
    return [
        (place, line)
        for place, line in found
        if not _BORDER.fullmatch(line) or (bars == {2} and re.fullmatch(r"\s*\|-+\|\s*", line))
    ]


def _inside_frame(found: list[Line]) -> list[Line] | None:
    """The rows without the bar at each end, if every row has both."""
    kept = [(place, row) for place, line in found if (row := line.strip())]
    if all(len(row) > 2 and row[0] == row[-1] == "|" for _, row in kept):
        return [(place, row[1:-1]) for place, row in kept]
    return None


def _without_coordinates(found: list[Line], empty: str | None) -> list[Row] | None:
    """The rows of a diagram that has rank numbers at its left and a letter for each file."""
    if len(found) < 3 or not found[1][1].lstrip("| \t")[:1].isdecimal():
        return None
    files = [_files(found[0][1]), _files(found[-1][1])]
    ranks = found[bool(files[0]) : len(found) - bool(files[1])]
    if not any(files):
        return None
    for numbers in (range(len(ranks), 0, -1), range(1, len(ranks) + 1)):
        pairs = list(zip(numbers, ranks, strict=True))
        for right in ("", r"[ \t]*{0}\s*"):
            pattern = r"[|\s]*{0}(?:\s*\|(?!.*\|))?[ \t,;:]?(.*)" + right
            matches = [(p, re.fullmatch(pattern.format(n), line)) for n, (p, line) in pairs]
            inner = [(place, match[1]) for place, match in matches if match]
            if len(inner) == len(ranks):
                board = _cut(inner, empty)
                if {len(cells) for _, cells in board} == {max(files)}:
                    return board
    return None


def _files(line: str) -> int:
    """The number of letters in a line of file letters such as `a b c`, or 0 for any other line."""
    letters = re.sub(r"[\s,;|]", "", line).lower()
    return len(letters) if len(letters) > 1 and ascii_lowercase.startswith(letters) else 0
