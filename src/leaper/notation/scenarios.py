"""The scenario files of the Moving AI benchmarks (Sturtevant 2012)."""

import re
from typing import NamedTuple

from leaper.errors import InputError, quote

_HEADER = re.compile(r"\ufeff?\s*version\s+[0-9.]+\s*", re.IGNORECASE)
_FIELDS = "bucket, map, width, height, start x, start y, goal x, goal y and cost"


class Scenario(NamedTuple):
    """One journey on a named map. Its ends are `[row, column]` from the top left."""

    map_name: str
    width: int
    height: int
    start: tuple[int, int]
    goal: tuple[int, int]


def is_header(line: str) -> bool:
    """Whether the line is the `version 1` with which a scenario file begins."""
    return bool(_HEADER.fullmatch(line))


def parse_scenario(line: str) -> Scenario:
    """The scenario on one line. Its bucket and its published cost are not needed."""
    fields = line.split()
    numbers = fields[-7:-1]
    if len(fields) < 9 or not all(word.isdecimal() and len(word) < 10 for word in numbers):
        raise InputError(f"found {quote(line)}, expected a scenario: {_FIELDS}")
    width, height, u, v, x, y = map(int, numbers)
    return Scenario(" ".join(fields[1:-7]), width, height, (v, u), (y, x))
