"""POJ 1915: the fewest knight moves between two squares of a square board."""

from collections.abc import Iterable, Iterator
from itertools import product
from random import Random
from typing import NamedTuple

from leaper.judges.format import Format
from leaper.judges.sizes import any_scale, below, lowered
from leaper.judges.source import Source
from leaper.limits import MAX_COORDINATE
from leaper.model.board import Board
from leaper.model.journey import Journey

_LEAST, _MOST = 4, 300


class KnightQuery(NamedTuple):
    """The board's side, the start `u, v` and the goal `x, y`."""

    side: int
    u: int
    v: int
    x: int
    y: int


class Poj1915(Format[KnightQuery]):
    """A count, then for each case the side, the start and the goal, from 0."""

    title = "POJ 1915 Knight Moves: two squares of a square board"
    aliases = ("baekjoon7562", "boj7562")
    counted = True
    random_inputs = 30

    def read(self, source: Source) -> KnightQuery:
        side = source.number("the side", 1, MAX_COORDINATE + 1, "10^18 on coordinates")
        names = ("the start's x", "the start's y", "the goal's x", "the goal's y")
        return KnightQuery(side, *(source.number(name, 0, side - 1) for name in names))

    def write(self, case: KnightQuery) -> str:
        return "{}\n{} {}\n{} {}\n".format(*case)

    def problem(self, case: KnightQuery, index: int = 0) -> Journey:
        return Journey((case.u, case.v), (case.x, case.y), board=Board(case.side, case.side))

    def boundaries(self, rng: Random) -> Iterator[list[KnightQuery]]:
        yield [KnightQuery(_LEAST, 0, 0, 0, 0)]
        for side in (4, 5):
            yield [KnightQuery(side, *squares) for squares in product(range(side), repeat=4)]
        yield [query for side in (8, 4, 7, 6) for query in _near_corners(side)]
        corners = _near_corners(_MOST)
        yield [query for query in corners if abs(query.u - query.x) + abs(query.v - query.y) < 3]
        last = _MOST - 1
        yield [
            KnightQuery(_MOST, 0, 0, last, last),
            KnightQuery(4, 0, 0, 3, 3),
            KnightQuery(_MOST, last, 0, 0, last),
        ]
        yield [
            KnightQuery(_MOST, last, last, last, 0),
            *(_random_query(rng, _MOST) for _ in range(9)),
        ]

    def random_input(self, rng: Random) -> list[KnightQuery]:
        sides = [any_scale(rng, _LEAST, _MOST) for _ in range(rng.randint(1, 20))]
        return [_random_query(rng, side) for side in sides]

    def largest_input(self, rng: Random) -> list[KnightQuery]:
        """A thousand cases, since the statement sets no bound on their number."""
        return [_random_query(rng, _MOST) for _ in range(1000)]

    def simpler(self, case: KnightQuery) -> Iterable[KnightQuery]:
        for side in below(case.side, _LEAST):
            yield KnightQuery(side, *(min(n, side - 1) for n in case[1:]))
            yield KnightQuery(side, *(max(n - case.side + side, 0) for n in case[1:]))
        yield from (KnightQuery(case.side, *squares) for squares in lowered(case[1:], (0, 0, 0, 0)))


def _near_corners(side: int) -> list[KnightQuery]:
    """Every pair among the corners and their diagonal neighbors."""
    squares = [square for i in (0, 1) for square in product((i, side - 1 - i), repeat=2)]
    return [KnightQuery(side, *start, *goal) for start, goal in product(squares, repeat=2)]


def _random_query(rng: Random, side: int) -> KnightQuery:
    return KnightQuery(side, *(rng.randrange(side) for _ in range(4)))


FORMAT = Poj1915()
