"""Luogu P1379: the fewest slides that solve an 8-puzzle."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from random import Random

from leaper.judges.puzzles import PuzzleFormat
from leaper.judges.source import Source
from leaper.notation.cells import EMPTY, Position

_DIGITS = "012345678"


class P1379(PuzzleFormat):
    """Nine digits, with `0` for the empty square. The statement promises a solvable start."""

    title = "Luogu P1379: the 8-puzzle"
    aliases = ("luogu1379", "八数码难题")
    goal = "123/8.4/765"
    piece = "wazir"
    empty = "0"
    random_inputs = 10

    def read(self, source: Source) -> Position:
        digits = source.board(3, _DIGITS)
        if missing := [digit for digit in _DIGITS if digit not in digits]:
            raise source.error(f"{digits} has no {missing[0]}, expected each of 0 to 8 once")
        return tuple(digits.replace(self.empty, EMPTY))

    def write(self, case: Position) -> str:
        return "".join(case).replace(EMPTY, self.empty) + "\n"

    def boundaries(self, rng: Random) -> Iterator[list[Position]]:
        for distance, layer in enumerate(self._layers):
            yield from ([board] for board in (layer if distance <= 2 else [rng.choice(layer)]))

    def random_input(self, rng: Random) -> list[Position]:
        return [rng.choice(rng.choice(self._layers))]

    def largest_input(self, rng: Random) -> list[Position]:
        return [rng.choice(self._layers[-1])]

    @cached_property
    def _layers(self) -> list[Sequence[Position]]:
        return list(self.by_distance())


FORMAT = P1379()
