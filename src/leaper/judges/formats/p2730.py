"""Luogu P2730: the first shortest moves that take the Magic Board to a goal."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from random import Random

from leaper.judges.permutations import PermutationFormat, first_moves
from leaper.judges.source import Source
from leaper.model.puzzle import Puzzle
from leaper.runtime.context import Context
from leaper.runtime.limits import Limits
from leaper.search.traversal import layers

_START = "12345678"


class P2730(PermutationFormat):
    """The goal's eight numbers, clockwise from the top left. Every arrangement can be reached."""

    title = "Luogu P2730: the Magic Board, with its moves"
    aliases = ("luogu2730", "msquare", "魔板")
    built_in = "magic-board"
    random_inputs = 10

    def read(self, source: Source) -> str:
        case = "".join(str(source.number(f"number {n} of 8", 1, 8)) for n in range(1, 9))
        if missing := [digit for digit in _START if digit not in case]:
            raise source.error(f"the goal has no {missing[0]}, expected each of 1 to 8 once")
        return case

    def write(self, case: str) -> str:
        return " ".join(case) + "\n"

    def problem(self, case: str, index: int = 0) -> Puzzle:
        return self.puzzle_from(_reordered(_START), [_reordered(case)])

    def moves(self, case: str, algorithm: str = "auto") -> str:
        moves = first_moves(self.problem(case), algorithm)
        assert moves is not None
        return moves

    def spell(self, case: str, moves: str) -> str:
        return f"{len(moves)}\n{moves}\n"

    def boundaries(self, rng: Random) -> Iterator[list[str]]:
        for distance, layer in enumerate(self._layers):
            yield from ([goal] for goal in (layer if distance <= 2 else [rng.choice(layer)]))

    def random_input(self, rng: Random) -> list[str]:
        return ["".join(rng.sample(_START, 8))]

    def largest_input(self, rng: Random) -> list[str]:
        return [rng.choice(self._layers[-1])]

    def simpler(self, case: str) -> Iterable[str]:
        """The positions on the way to the goal."""
        return [_reordered("".join(position)) for position in self.path(case)[:-1]]

    @cached_property
    def _layers(self) -> list[list[str]]:
        """The goals at each distance from the start."""

        def neighbors(cells: str) -> list[str]:
            return ["".join(move(cells)) for move in self.permutations.values()]

        found = layers([_reordered(_START)], neighbors, Context.under(Limits()))
        return [sorted(map(_reordered, layer)) for layer in found]


def _reordered(cells: str) -> str:
    """The squares in reading order if they are given clockwise, and the other way round."""
    return cells[:4] + cells[:3:-1]


FORMAT = P2730()
