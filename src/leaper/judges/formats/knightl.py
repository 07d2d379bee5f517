"""HackerRank KnightL: from corner to opposite corner, for every leaper that fits the board."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations_with_replacement
from random import Random

from leaper.judges.format import Format, cost_of
from leaper.judges.sizes import below
from leaper.judges.source import Source
from leaper.limits import MAX_LEAP
from leaper.model.board import Board
from leaper.model.journey import Journey

_LEAST, _MOST = 5, 25


class KnightL(Format[int]):
    """A case is the board's side. Row `a` and column `b` of the answer are for the `a,b` leaper."""

    title = "HackerRank KnightL on a Chessboard: corner to corner for every leaper"
    aliases = ("knightl-on-chessboard",)
    random_inputs = 0  # The boundaries are all the inputs there are.

    def read(self, source: Source) -> int:
        return source.number("the side", 2, MAX_LEAP + 1, f"{MAX_LEAP} squares on leaps")

    def write(self, case: int) -> str:
        return f"{case}\n"

    def problem(self, case: int, index: int = 0) -> Journey:
        a, b = divmod(index, case - 1)
        return _journey(case, a + 1, b + 1)

    def answers(self, cases: Sequence[int], algorithm: str = "auto") -> list[str]:
        session = self.session(cases, algorithm)
        answers = []
        for side in cases:
            leaps = range(1, side)
            costs = {}
            for a, b in combinations_with_replacement(leaps, 2):
                costs[a, b] = costs[b, a] = str(cost_of(_journey(side, a, b), session))
            answers.append("".join(" ".join(costs[a, b] for b in leaps) + "\n" for a in leaps))
        return answers

    def boundaries(self, rng: Random) -> Iterator[list[int]]:
        return ([side] for side in range(_LEAST, _MOST + 1))

    def random_input(self, rng: Random) -> list[int]:
        return [rng.randint(_LEAST, _MOST)]

    def largest_input(self, rng: Random) -> list[int]:
        return [_MOST]

    def simpler(self, case: int) -> Iterable[int]:
        return below(case, _LEAST)


def _journey(side: int, a: int, b: int) -> Journey:
    return Journey((0, 0), (side - 1, side - 1), board=Board(side, side), piece=(a, b))


FORMAT = KnightL()
