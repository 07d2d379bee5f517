"""UVa 1343: the first shortest moves that win the Rotation Game.

To bring one number to the middle, it does not matter which of the others is where. With those made
alike, a puzzle of 9.5 billion positions becomes three *parts* of 735,471, which share one table of
distances. A board's answer is the best of its parts' answers.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from random import Random

from leaper.distance import policy
from leaper.judges.permutations import PermutationFormat, Permute, first_moves
from leaper.judges.source import Source
from leaper.model.puzzle import Puzzle
from leaper.notation.cells import ANY, EMPTY
from leaper.puzzle.distances import complete_table
from leaper.puzzle.layout import Layout, layout_of
from leaper.puzzle.ranking import Ranking
from leaper.runtime.context import Context
from leaper.runtime.limits import Limits

_NUMBERS = "123"
_SQUARES = 24
_MIDDLE = (6, 7, 8, 11, 12, 15, 16, 17)
_MOST_CASES = 30
_SEARCH_SECONDS = 0.08
"""About how long plain Python searches for a random board's answer."""
_CHOSEN = "x"
"""The label of the number that a part brings to the middle. Its other squares are empty."""
_ALIKE = {
    chosen: {ord(number): _CHOSEN if number == chosen else EMPTY for number in _NUMBERS}
    for chosen in _NUMBERS
}


class Uva1343(PermutationFormat):
    """Boards of 24 numbers in reading order, until a `0`. The statement has eight of each."""

    title = "UVa 1343 The Rotation Game: make the middle eight alike, with the moves"
    aliases = ("poj2286",)
    built_in = "rotation-game"
    random_inputs = 10

    def __init__(self) -> None:
        self._tables: dict[int, _Table] = {}
        self._boards_asked = 0

    def parse(self, text: str) -> list[str]:
        source = Source(text)
        cases = []
        while not source.is_finished() and (first := source.number("number 1 of 24, or 0", 0, 3)):
            rest = (source.number(f"number {n} of 24", 1, 3) for n in range(2, _SQUARES + 1))
            cases.append("".join(map(str, (first, *rest))))
        source.finish("the end of the input after its 0")
        return cases

    def write(self, case: str) -> str:
        return " ".join(case) + "\n"

    def compose(self, cases: Sequence[str]) -> str:
        return super().compose(cases) + "0\n"

    def problem(self, case: str, index: int = 0) -> Puzzle:
        return self.puzzle_from(case, map(_goal, _candidates(case)))

    def spell(self, case: str, moves: str) -> str:
        last = self._after(case, moves)
        [number] = {last[square] for square in _MIDDLE}
        return f"{moves or 'No moves needed'}\n{number}\n"

    def moves(self, case: str, algorithm: str = "auto") -> str:
        parts = [case.translate(_ALIKE[number]) for number in _candidates(case)]
        # With more than eight of a number, there can be too many goals to search back from.
        is_uneven = any(part.count(_CHOSEN) > len(_MIDDLE) for part in parts)
        if algorithm == "table" or (algorithm == "auto" and is_uneven):
            return self._from_tables(parts)
        found: list[str] = []
        for part in sorted(parts, key=lambda part: [part[i] for i in _MIDDLE].count(EMPTY)):
            puzzle = self.puzzle_from(part, [_goal(_CHOSEN)])
            moves = first_moves(puzzle, algorithm, max_cost=min(map(len, found), default=None))
            found += [] if moves is None else [moves]
        return min(found, key=lambda moves: (len(moves), moves))

    def answers(self, cases: Sequence[str], algorithm: str = "auto") -> list[str]:
        self._boards_asked += len(cases)
        if algorithm == "auto" and self._table_pays():
            algorithm = "table"
        return super().answers(cases, algorithm)

    def boundaries(self, rng: Random) -> Iterator[list[str]]:
        won = [_won(number, rng) for number in _NUMBERS]
        yield won
        yield [self._after(board, name) for board in won for name in self.permutations]
        for length in range(2, 12):
            yield [self._scrambled(length, rng) for _ in range(length)]
        yield [_shuffled(rng), won[0], _shuffled(rng)]
        yield self.largest_input(rng)

    def random_input(self, rng: Random) -> list[str]:
        return [_shuffled(rng) for _ in range(rng.randint(1, _MOST_CASES))]

    def largest_input(self, rng: Random) -> list[str]:
        return [_shuffled(rng) for _ in range(_MOST_CASES)]

    def simpler(self, case: str) -> Iterable[str]:
        """The boards on the way to the goal."""
        moves = self.moves(case, "table" if self._table_pays() else "auto")
        return list(self.played(case, moves))[:0:-1]

    def _table_pays(self) -> bool:
        """Whether searching for all the boards so far would take longer than getting the table."""
        if len(_MIDDLE) in self._tables:
            return True
        table = complete_table(self._layout(len(_MIDDLE)))
        searching = self._boards_asked * _SEARCH_SECONDS
        return policy.build_seconds(table, Context.under(Limits())) <= searching

    def _from_tables(self, parts: Sequence[str]) -> str:
        """The first moves of the nearest parts."""
        tables = {part: self._table(part.count(_CHOSEN)) for part in parts}
        distances = {part: table.distance(part) for part, table in tables.items()}
        least = min(distances.values())
        return min(tables[part].moves(part, least) for part in parts if distances[part] == least)

    def _table(self, count: int) -> "_Table":
        if count not in self._tables:
            self._tables[count] = _Table(self._layout(count), self.permutations)
        return self._tables[count]

    def _layout(self, count: int) -> Layout:
        """The layout of the parts that have so many of their number."""
        start = (_CHOSEN * count).ljust(_SQUARES, EMPTY)
        return layout_of(self.puzzle_from(start, [_goal(_CHOSEN)]))

    def _after(self, board: str, moves: Sequence[str]) -> str:
        *_, last = self.played(board, moves)
        return last

    def _scrambled(self, length: int, rng: Random) -> str:
        moves = rng.choices([*self.permutations], k=length)
        return self._after(_won(rng.choice(_NUMBERS), rng), moves)


class _Table:
    """The complete table for the parts that have one layout. It is loaded, or built and stored."""

    def __init__(self, layout: Layout, permutations: Mapping[str, Permute]) -> None:
        context = Context.under(Limits())
        self._table = context.finish(policy.build(complete_table(layout), context))
        self._ranking = Ranking(layout)
        self._codes = bytes(layout.pieces.codes.get(chr(byte), 0) for byte in range(256))
        self._permutations = permutations
        # Many boards' solutions end in the same few ways.
        self.moves = lru_cache(2**14)(self._moves)

    def distance(self, part: str) -> int:
        """The fewest moves that solve the part."""
        rank = self._ranking.rank(part.encode().translate(self._codes))
        return self._table.entries[rank] - self._table.offset

    def _moves(self, part: str, distance: int) -> str:
        """The first move that brings the part nearer, followed by the moves from there."""
        for name, permute in self._permutations.items() if distance else ():
            child = "".join(permute(part))
            if self.distance(child) < distance:
                return name + self.moves(child, distance - 1)
        return ""


def _candidates(case: str) -> list[str]:
    """The numbers of which there are enough to fill the middle. There is always one."""
    return [number for number in _NUMBERS if case.count(number) >= len(_MIDDLE)]


def _goal(label: str) -> list[str]:
    return [label if square in _MIDDLE else ANY for square in range(_SQUARES)]


def _shuffled(rng: Random) -> str:
    return "".join(rng.sample(_NUMBERS * 8, _SQUARES))


def _won(number: str, rng: Random) -> str:
    """A random board with that number in the middle."""
    others = iter(_shuffled(rng).replace(number, ""))
    return "".join(number if i in _MIDDLE else next(others) for i in range(_SQUARES))


FORMAT = Uva1343()
