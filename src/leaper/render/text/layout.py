"""Plain text for a terminal: aligned columns, and blocks of lines."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from textwrap import wrap
from unicodedata import combining, east_asian_width


def width_of(text: str) -> int:
    """How many columns of a terminal `text` takes."""
    if text.isascii():
        return len(text)
    return sum(1 + (east_asian_width(char) in "WF") for char in text if not combining(char))


def pad(text: str, width: int, side: str = "<") -> str:
    """`text` filled out to `width` columns, against the left (`<`) or the right (`>`)."""
    gap = " " * (width - width_of(text))
    return text + gap if side == "<" else gap + text


def table(rows: Sequence[Sequence[str]], sides: str, gap: str = "  ") -> list[str]:
    """Aligned lines. `sides` has a `<` or `>` for each column."""
    widths = [max(map(width_of, column)) for column in zip_longest(*rows, fillvalue="")]
    return [gap.join(map(pad, row, widths, sides)).rstrip() for row in rows]


def beside(blocks: Sequence[Sequence[str]], width: int = 80) -> list[str]:
    """Blocks of lines side by side, going on below where they pass `width` columns."""
    gap = "     "
    widest = max(width_of(line) for block in blocks for line in block)
    across = max(1, (width + len(gap)) // (widest + len(gap)))
    bands = (blocks[i : i + across] for i in range(0, len(blocks), across))
    return paragraphs(
        *(table(list(zip_longest(*band, fillvalue="")), "<" * across, gap) for band in bands)
    )


def columns(items: Sequence[str]) -> list[str]:
    """Short items in reading order, as many to a line as fit 80 columns once indented."""
    gap = "   "
    across = max(1, (78 + len(gap)) // (max(map(width_of, items), default=0) + len(gap)))
    return table([items[i : i + across] for i in range(0, len(items), across)], "<" * across, gap)


def paragraphs(*blocks: Sequence[str]) -> list[str]:
    """The blocks that are not empty, with a blank line between each two."""
    return [line for block in blocks if block for line in ("", *block)][1:]


def wrapped(text: str, indent: str = "") -> list[str]:
    """Prose in lines of 80 columns, with `indent` before all but the first."""
    return wrap(text, 80, subsequent_indent=indent, break_on_hyphens=False)


def indented(lines: Iterable[str]) -> list[str]:
    """The lines, moved two columns to the right."""
    return [f"  {line}".rstrip() for line in lines]
