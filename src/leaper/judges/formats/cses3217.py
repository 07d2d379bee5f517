"""CSES 3217: a knight's distance from every square of a square board to its top left."""

from collections.abc import Iterable, Iterator
from random import Random

from leaper.judges.grids import FieldFormat
from leaper.judges.sizes import any_scale, below
from leaper.judges.source import Source
from leaper.model.board import Board
from leaper.model.journey import Journey

_LEAST, _MOST = 4, 1000


class Cses3217(FieldFormat[int]):
    """A case is the board's side."""

    title = "CSES Knight Moves Grid: the distance from every square to a corner"
    aliases = ("knightmovesgrid",)
    cell = "%d "
    last_cell = "%d\n"
    random_inputs = 20

    def read(self, source: Source) -> int:
        return source.side()

    def write(self, case: int) -> str:
        return f"{case}\n"

    def journey(self, case: int) -> Journey:
        return Journey((0, case - 1), board=Board(case, case))

    def boundaries(self, rng: Random) -> Iterator[list[int]]:
        return ([side] for side in (*range(_LEAST, 17), 100, _MOST - 1, _MOST))

    def random_input(self, rng: Random) -> list[int]:
        return [any_scale(rng, 17, _MOST)]

    def largest_input(self, rng: Random) -> list[int]:
        return [_MOST]

    def simpler(self, case: int) -> Iterable[int]:
        return below(case, _LEAST)


FORMAT = Cses3217()
