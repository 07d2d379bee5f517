"""UVa 439: the fewest knight moves between two squares of a chessboard."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import product
from typing import TYPE_CHECKING, TypeVar

from leaper.errors import InputError, quote
from leaper.judges.format import Format
from leaper.judges.source import lines_in_pieces, lines_of
from leaper.model.journey import Journey
from leaper.model.knight import rectangle_distance
from leaper.notation.squares import Square, square_name

if TYPE_CHECKING:
    from random import Random

Query = tuple[str, str]
T = TypeVar("T")

_SQUARES = {square_name((x, y), 8): (x, y) for x in range(8) for y in range(8)}
_QUERY = re.compile(r"([a-h][1-8])\s*([a-h][1-8])")


class Uva439(Format[Query]):
    """Lines such as `e2 e4`, until the input ends."""

    title = "UVa 439 Knight Moves: two squares of a chessboard"
    aliases = ("poj2243", "hdu1372")
    random_inputs = 20

    def parse(self, text: str) -> list[Query]:
        return [query for piece in _read(text, lambda query: query) for query in piece]

    def write(self, case: Query) -> str:
        return f"{case[0]} {case[1]}\n"

    def problem(self, case: Query, index: int = 0) -> Journey:
        return Journey(*case)

    def show(self, case: Query, state: Square) -> str:
        return square_name(state, 8)

    def say(self, case: Query, cost: int) -> str:
        return f"To get from {case[0]} to {case[1]} takes {cost} knight moves.\n"

    def answers(self, cases: Sequence[Query], algorithm: str = "auto") -> list[str]:
        if algorithm != "auto":
            return super().answers(cases, algorithm)
        costs = (rectangle_distance(8, 8, *_SQUARES[a], *_SQUARES[b]) for a, b in cases)
        return list(map(self.say, cases, costs))

    def judge(self, text: str, algorithm: str = "auto") -> Iterable[str]:
        return map("".join, _read(text, lambda query: self.answers([query], algorithm)[0]))

    def boundaries(self, rng: "Random") -> Iterator[list[Query]]:
        yield [("a1", "a1")]
        corners = "a1", "b2", "a8", "b7", "h1", "g2", "h8", "g7"
        yield list(product(corners, corners))
        every = list(product(_SQUARES, _SQUARES))
        yield every
        yield rng.sample(every, len(every))

    def random_input(self, rng: "Random") -> list[Query]:
        return _random_queries(rng, rng.randint(1, 100))

    def largest_input(self, rng: "Random") -> list[Query]:
        """A million queries, since the statement sets no bound."""
        return _random_queries(rng, 10**6)

    def simpler(self, case: Query) -> Iterable[Query]:
        return [other for other in (("a1", "a1"), ("a1", case[1]), (case[0], "a1")) if other < case]


def _read(text: str, convert: Callable[[Query], T]) -> list[list[T]]:
    """`convert` of every query, in several lists. Each distinct line is converted only once."""

    @cache
    def read(line: str) -> T | None:
        if match := _QUERY.fullmatch(line.strip().lower()):
            return convert((match[1], match[2]))
        if line.strip():
            number = lines_of(text).index(line) + 1
            expected = "two squares from a1 to h8, such as 'e2 e4'"
            raise InputError(f"line {number}: found {quote(line)}, expected {expected}")
        return None

    return [list(filter(None, map(read, lines))) for lines in lines_in_pieces(text)]


def _random_queries(rng: "Random", count: int) -> list[Query]:
    return rng.choices(list(product(_SQUARES, _SQUARES)), k=count)


FORMAT = Uva439()
