"""FEN, chess's notation for a position, in which a number stands for that many empty squares."""

import re
from collections import Counter

from leaper.errors import InputError, quote
from leaper.limits import MAX_PUZZLE_SQUARES
from leaper.notation.cells import EMPTY

_ROWS = r"(?:[A-Za-z#?.]|[1-9][0-9]?(?![0-9])|\s*[/\n]\s*)++"
# The side to move, castling rights, the en passant square and two counts of moves.
_FIELDS = r"(?: +([wb])(?: +[-A-HKQa-hkq]+ +(?:-|[a-z][0-9]+)(?: +[0-9]+){0,2})?)?"
_FEN = re.compile(rf"\ufeff?\s*+({_ROWS}){_FIELDS}\s*")
_WITH_ANY_FIELDS = re.compile(r"\ufeff?\s*+[^\s/]++/\S++ +[wb](?:\s.*)?", re.DOTALL)


def fen_rows(text: str) -> list[str] | None:
    """The rows, if the text is letters and numbers that expand to a rectangle of a legal size."""
    found = _expanded(text)
    fits = len(set(map(len, found))) == 1 and len(found) * len(found[0]) <= MAX_PUZZLE_SQUARES
    return found if fits else None


def side_to_move(text: str) -> str | None:
    """The side to move, `w` or `b`, if the text is FEN that has this field."""
    match = _FEN.fullmatch(text)
    return match[2] if match else None


def fen_error(text: str) -> InputError | None:
    """What is wrong with a board that could not be read, if it seems to be meant as FEN."""
    has_fields = _WITH_ANY_FIELDS.fullmatch(text)
    if lengths := [len(row) for row in _expanded(text)]:
        [(usual, _)] = Counter(lengths).most_common(1)
        for number, length in enumerate(lengths, 1):
            if length != usual and (has_fields or (EMPTY not in text and "/" in text)):
                return InputError(f"row {number}: as FEN it has {length} squares, expected {usual}")
    if not has_fields:
        return None
    return InputError(
        f"found {quote(text.strip())}, expected standard FEN; give only its first field, with"
        " letters for the pieces and numbers for the empty squares"
    )


def _expanded(text: str) -> list[str]:
    """The rows with each number written out as empty squares, or none if the text is not FEN."""
    if not (match := _FEN.fullmatch(text)) or not re.search("[A-Za-z?]", match[1]):
        return []
    expanded, numbers = re.subn("[0-9]+", lambda count: EMPTY * int(count[0]), match[1])
    return expanded.replace("/", " ").split() if numbers else []
