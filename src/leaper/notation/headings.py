"""The lines of a map or a table of costs that are not squares: headings and sizes."""

import re
from collections.abc import Sequence

from leaper.errors import InputError, quote

_NO_HEADING = "give no_heading=True (--no-heading) if these are squares"

_WORD = re.compile(r'[^\s,;|"]+')
_SIZE = re.compile(r'[\s"]*([1-9][0-9]{0,8})(?:"? *[ \t,;xX] *"?([1-9][0-9]{0,8}))?[\s,;"]*')


def words(line: str) -> list[str]:
    """The cells of a line, whichever of the usual separators it has."""
    return _WORD.findall(line)


def stated_size(line: str) -> set[int] | None:
    """The lengths of the sides, in no order, if the line could give a size: `3 4`, `3x4` or `3`."""
    match = _SIZE.fullmatch(line)
    return {int(side) for side in match.groups() if side} if match else None


def size_or_squares(line: str) -> InputError:
    """The error for a first line that is as wide as the rows below it, and also their size."""
    found = f"the first line, {quote(line.strip())}, may be squares or the size of the rest"
    return InputError(f"{found}; remove it if it is the size, or {_NO_HEADING}")


def require_no_numbering(
    first_row: Sequence[str], first_column: Sequence[str], fewest_columns: int = 3
) -> None:
    """Refuse a table whose first row or column counts 0, 1, 2 and so on, as pandas writes them.

    A mere `0,1` begins too many maps to be taken for a heading, unless `fewest_columns` is 2.
    """
    edges = ("row", "columns", first_row, fewest_columns), ("column", "rows", first_column, 3)
    for name, counted, cells, fewest in edges:
        if len(cells) >= fewest and all(cell == str(i) for i, cell in enumerate(cells)):
            found = (
                f"the first {name} is 0, 1, 2 and so on, like a heading that numbers the {counted}"
            )
            remedy = "remove it (in pandas, header=False and index=False)"
            raise InputError(f"{found}; {remedy}, or {_NO_HEADING}")
