"""CSES 3218: a knight's distance to the corner of a quarter plane."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from random import Random
from typing import Any

from leaper.judges.format import Format
from leaper.judges.sizes import any_scale, below, lowered
from leaper.judges.source import Source
from leaper.limits import MAX_COORDINATE
from leaper.model.board import Board
from leaper.model.journey import Journey
from leaper.model.knight import rectangle_distance
from leaper.notation.squares import Square

_MOST = 10**9
_MOST_CASES = 10**5
_PLAIN_NUMBERS = re.compile(r"[ \t\r\n]*[0-9][0-9 \t\r\n]*")
_LEAST_CHARACTERS_FOR_NUMPY = 100_000


class Cses3218(Format[Square]):
    """A count, then squares `x y`, from 1."""

    title = "CSES Knight Moves Queries: the distance to the corner of a quarter plane"
    aliases = ("knightmovesqueries",)
    counted = True
    random_inputs = 30

    def read(self, source: Source) -> Square:
        x, y = (source.number(name, 1, MAX_COORDINATE, "10^18 on coordinates") for name in "xy")
        return x, y

    def write(self, case: Square) -> str:
        return f"{case[0]} {case[1]}\n"

    def problem(self, case: Square, index: int = 0) -> Journey:
        """The journey, on a board large enough to have the quarter plane's distance."""
        width, height = (min(n + 4, MAX_COORDINATE + 1) for n in case)
        return Journey((case[0] - 1, case[1] - 1), (0, 0), board=Board(width, height))

    def show(self, case: Square, state: Square) -> str:
        return f"({state[0] + 1},{state[1] + 1})"

    def answers(self, cases: Sequence[Square], algorithm: str = "auto") -> list[str]:
        if algorithm != "auto":
            return super().answers(cases, algorithm)
        return [f"{_distance(x, y)}\n" for x, y in cases]

    def judge(self, text: str, algorithm: str = "auto") -> Iterable[str]:
        """The output. A long input with no faults is read and answered as NumPy arrays."""
        is_long = len(text) > _LEAST_CHARACTERS_FOR_NUMPY
        if algorithm == "auto" and is_long and _PLAIN_NUMBERS.fullmatch(text):
            import numpy as np

            numbers = np.fromstring(text, dtype=np.int64, sep=" ")
            in_range = numbers.min() >= 1 and numbers.max() <= MAX_COORDINATE
            if in_range and len(numbers) == 1 + 2 * numbers[0]:
                costs = _distance(numbers[1::2], numbers[2::2]).tolist()
                return ["%d\n" * len(costs) % tuple(costs)]
        return super().judge(text, algorithm)

    def boundaries(self, rng: Random) -> Iterator[list[Square]]:
        yield [(1, 1)]
        yield list(product(range(1, 41), range(1, 41)))
        ends = [*range(1, 7), *range(_MOST - 5, _MOST + 1)]
        yield list(product(ends, ends))
        # A formula changes its case near the line that a run of equal moves follows.
        line = [any_scale(rng, 3, _MOST // 2 - 3) for _ in range(30)] + [_MOST // 2 - 3]
        near = [(2 * n + off, n) for n in line for off in range(-5, 6)]
        yield near + [(y, x) for x, y in near]
        yield self.largest_input(rng)

    def random_input(self, rng: Random) -> list[Square]:
        count = any_scale(rng, 1, 1000)
        return [(any_scale(rng, 1, _MOST), any_scale(rng, 1, _MOST)) for _ in range(count)]

    def largest_input(self, rng: Random) -> list[Square]:
        return [(rng.randint(1, _MOST), rng.randint(1, _MOST)) for _ in range(_MOST_CASES)]

    def simpler(self, case: Square) -> Iterable[Square]:
        x, y = case
        yield from ((n, max(1, y * n // x)) for n in below(x, 1))
        yield from ((u, v) for u, v in lowered(case, (1, 1)))


def _distance(x: Any, y: Any) -> Any:
    return rectangle_distance(MAX_COORDINATE + 1, MAX_COORDINATE + 1, 0, 0, x - 1, y - 1)


FORMAT = Cses3218()
