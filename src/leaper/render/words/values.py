"""Numbers, times, sizes and the user's own text, made fit to print."""

import re
from collections.abc import Sequence
from math import ceil

from leaper.errors import quote
from leaper.printable import clip as clip
from leaper.printable import plural_of
from leaper.printable import safe as safe

Group = tuple[float, float, int]
"""The first key, the last key and the total of the counts that share a bar."""


def safe_lines(text: str) -> str:
    """Like `safe`, but line breaks stay, except the last."""
    return "\n".join(map(safe, text.removesuffix("\n").split("\n")))


def number(value: float) -> str:
    """A number with commas between its thousands, and without a float's rounding noise."""
    if isinstance(value, int):
        return f"{value:,}" if value.bit_length() <= 200 else quote(value)
    return f"{float(value):,.12g}"


def brief(text: str) -> str:
    """The text with each long decimal cut short, for a page: `9.8994…` for 7 times √2."""
    return re.sub(r"(?<=\d)(\.0*\d{4})\d{3,}", r"\1…", text)


def short_cost(cost: float) -> str:
    """A cost to write on a square: a whole number in full, and any other to one decimal place."""
    return f"{cost:.1f}" if cost % 1 else str(int(cost))


def digits(count: int) -> str:
    """A whole number in decimal, however long: `str` refuses past 4,300 digits."""
    from decimal import Decimal

    return str(Decimal(count))


def plural(count: float, noun: str) -> str:
    """A count with its noun: `1 move`, `2 moves`."""
    return f"{number(count)} {noun if count == 1 else plural_of(noun)}"


def listed(items: Sequence[str], joint: str = "and", most: int = 100) -> str:
    """The items as a phrase: `a, b and c` or, if they are too many, `a, b and 7 more`."""
    if len(items) > most:
        items = [*items[: most - 1], f"{number(len(items) - most + 1)} more"]
    return f" {joint} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def grouped(keys: Sequence[float], counts: Sequence[int], most: int) -> list[Group]:
    """The counts added up in runs of equal length, for a histogram of at most `most` bars."""
    each = ceil(len(keys) / most) or 1
    return [
        (keys[i], keys[min(i + each, len(keys)) - 1], sum(counts[i : i + each]))
        for i in range(0, len(keys), each)
    ]


def duration(seconds: float) -> str:
    """A time with its unit: `0.4 ms` or `3.25 s`."""
    return f"{seconds * 1000:.1f} ms" if seconds < 1 else f"{seconds:,.2f} s"


def size(count: float) -> str:
    """Bytes in binary units."""
    unit = min(4, max(0, int(count).bit_length() - 1) // 10)
    return f"{count / 1024**unit:,.1f} {' KMGT'[unit]}iB" if unit else f"{count} B"
