"""How a beam widens, in either tier."""

from collections.abc import Iterator
from itertools import count
from math import isqrt


def widths(first: int) -> Iterator[int]:
    """The width of each pass. Tripling makes a pass about twice as long as all before it."""
    return (first * 3**n for n in count())


def patience(width: int) -> int:
    """How many layers a pass may go without nearing the goal. A narrow beam might never end."""
    return 32 + 2 * isqrt(width)
