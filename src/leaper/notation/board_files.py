"""Files that hold one board, as sliding-puzzle programs write them."""

import re

from leaper.errors import InputError
from leaper.notation.boards import Written, read_board
from leaper.notation.cells import EMPTY, is_numbered
from leaper.notation.marks import Marks
from leaper.notation.reading import opened, read_puzzle_text

# A comment is told from a row that begins with a hole by a word or a size in it.
_PROSE = re.compile(r"[^\W\d_]{2}|\dx\d")
_GAP = re.compile(r"\S[ \t,;]+\S")
_SIZE = re.compile(
    r"\s*([0-9]{1,3})(?:[ \t]*[xX,; \t][ \t]*([0-9]{1,3}))?[ \t,;]*\n(.*)", re.DOTALL
)
"""A first line that gives the size. A spreadsheet pads it with separators, as in `4,4,,`."""


def board_in_file(path: str, marks: Marks) -> str:
    """The board's text, without comments or a first line that gives its size."""
    with opened(path) as file:
        text = _without_size(_without_comments(read_puzzle_text(file)), marks)
        read_board(text, marks)  # Read it here, so that an error names the file.
        return text


def _without_comments(text: str) -> str:
    """The text with its comments blanked out.

    A `#` is also a hole, so `# red blue` stays if the other rows have words too, and so does
    `#abc` if their cells are single characters.
    """
    lines = text.split("\n")
    in_words = any(_GAP.search(line.partition("#")[0]) for line in lines)
    widths = {len(_words(line)) for line in lines if not _PROSE.search(line)}
    rest = [line if _is_row(line, widths) else _before_comment(line, in_words) for line in lines]
    if rest == lines or any(_GAP.search(line) and _PROSE.search(line) for line in rest):
        return text
    return "\n".join("" if line.strip() == "#" else line for line in rest)


def _words(line: str) -> list[str]:
    return re.findall(r"[^\s,;]+", line)


def _is_row(line: str, widths: set[int]) -> bool:
    """Whether the line has as many cells as a plain row, with an empty square or CSV's commas."""
    words = _words(line)
    is_csv = len(words) > 1 and len(line.split()) == 1
    return len(words) in widths and (is_csv or EMPTY in words)


def _before_comment(line: str, in_words: bool) -> str:
    if not (prose := _PROSE.search(line, max(0, line.find("#")))):
        return line
    marks = list(re.finditer(r"(?<!\S)#+", line[: prose.start()]))
    is_comment = marks and (in_words or _GAP.search(line, marks[-1].start()))
    return line[: marks[-1].start()] if is_comment else line


def _without_size(text: str, marks: Marks) -> str:
    """The text without a first line such as `3` or `4x3`, which must agree with the board."""
    if not (match := _SIZE.fullmatch(text)) or _is_whole(text, marks):
        return text
    rest = "\n" * text.count("\n", 0, match.start(3)) + match[3]  # Line numbers stay true.
    a, b = int(match[1]), int(match[2] or match[1])
    number = text.count("\n", 0, match.start(1)) + 1
    if not (below := _board_or_none(rest, marks)):
        return rest
    sides = below.shape
    whole = _board_or_none(text, marks)
    if min(a, b) > 1 and sides in ((a, b), (b, a), (a * b, 1)):
        is_padded = text[: match.start(3)].rstrip().endswith((",", ";"))
        if (
            is_padded
            and whole
            and whole.shape.width == sides.width
            and not is_numbered(below.cells)
        ):
            raise InputError(
                f"line {number}: this is either the board's size, or a row with blank cells; remove"
                " it, or write '.' for its empty squares"
            )
        return rest
    if not whole:
        raise InputError(
            f"line {number}: read as a size, this line says {a}x{b}, but the board below it is"
            f" {sides}; correct the line or remove it"
        )
    return text


def _is_whole(text: str, marks: Marks) -> bool:
    """Whether the first line belongs to the board, as a row of FEN or of numbered tiles."""
    board = _board_or_none(text, marks)
    return bool(board and (board.spelling.fen or is_numbered(board.cells)))


def _board_or_none(text: str, marks: Marks) -> Written | None:
    try:
        return read_board(text, marks)
    except InputError:
        return None
