"""UVa 1343: the first shortest moves that win the Rotation Game.

To bring one number to the middle, it does not matter which of the others is where. With those made
alike, a puzzle of 9.5 billion positions becomes three *parts* of 735,471, which share one table of
distances. A board's answer is the best of its parts' answers.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from random import Random

from leaper.distance import Damaged
from leaper.judges.permutations import PermutationFormat, first_moves
from leaper.judges.source import Source
from leaper.model.puzzle import Puzzle
from leaper.notation.cells import ANY, EMPTY, HOLE, Position, shaped
from leaper.puzzle.layout import Cells, Layout, layout_of
from leaper.puzzle.ranking import Ranking
from leaper.solver.session import Session

_NUMBERS = "123"
_SQUARES = 24
_SIDE = 7
_MIDDLE = (6, 7, 8, 11, 12, 15, 16, 17)
_MOST_CASES = 30
_CHOSEN = "x"
"""The label of the number that a part brings to the middle. Its other squares are empty."""
_ALIKE = {
    chosen: {ord(number): _CHOSEN if number == chosen else EMPTY for number in _NUMBERS}
    for chosen in _NUMBERS
}

_Place = tuple[Cells, Callable[[Cells], int]]
"""A position of a part, with the function that gives the distances of that part's positions."""


class Uva1343(PermutationFormat):
    """Boards of 24 numbers in reading order, until a `0`. The statement has eight of each."""

    title = "UVa 1343 The Rotation Game: make the middle eight alike, with the moves"
    aliases = ("poj2286",)
    built_in = "rotation-game"
    random_inputs = 10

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
        return self._puzzle(case, _candidates(case))

    def show(self, case: str, state: Position) -> str:
        return "\n".join("".join(state[i : i + _SIDE]) for i in range(0, len(state), _SIDE))

    def spell(self, case: str, moves: str) -> str:
        last = self._after(case, moves)
        [number] = {last[square] for square in _MIDDLE}
        return f"{moves or 'No moves needed'}\n{number}\n"

    def moves(self, case: str, session: Session) -> str:
        """The best of the parts' moves. They are searched for until the session has the tables."""
        parts = [case.translate(_ALIKE[number]) for number in _candidates(case)]
        with suppress(Damaged):  # A search then drops the table.
            starts = [self._in_table(part, session) for part in parts]
            if all(starts):
                return self._walk_down(list(filter(None, starts)))
        found = [first_moves(self._puzzle(part, _CHOSEN), session) for part in parts]
        return min(found, key=lambda moves: (len(moves), moves))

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
        return list(self.played(case, self.moves(case, self.session([case]))))[:0:-1]

    def _in_table(self, part: str, session: Session) -> _Place | None:
        """The part's place in its table of distances, if the session has that table."""
        layout, ranking = self._ranked(part.count(_CHOSEN))
        if not (table := session.shared(layout).table):
            return None
        table.stored.verify()
        entries, offset, rank = table.entries, table.offset, ranking.rank
        cells = bytes(map(layout.pieces.codes.__getitem__, part))
        return cells, lambda cells: entries[rank(cells)] - offset

    def _walk_down(self, places: list[_Place]) -> str:
        """Again and again, take the first move that brings one of the nearest parts nearer."""
        least = min(distance(cells) for cells, distance in places)
        places = [(cells, distance) for cells, distance in places if distance(cells) == least]
        moves = ""
        for left in reversed(range(least)):
            for name, permute in self.permutations.items():
                nearer = [
                    (child, distance)
                    for cells, distance in places
                    if distance(child := bytes(permute(cells))) == left
                ]
                if nearer:
                    moves += name
                    places = nearer
                    break
        return moves

    @cache  # noqa: B019 (there is only one format)
    def _ranked(self, count: int) -> tuple[Layout, Ranking]:
        """The layout of the parts that have so many of their number, and its ranking."""
        layout = layout_of(self._puzzle((_CHOSEN * count).ljust(_SQUARES, EMPTY), _CHOSEN))
        return layout, Ranking(layout)

    def _puzzle(self, cells: str, labels: Iterable[str]) -> Puzzle:
        """The puzzle of filling the middle with any one of the labels."""
        goals = ([label if i in _MIDDLE else ANY for i in range(_SQUARES)] for label in labels)
        boards = [self._on_board(each) for each in (cells, *goals)]
        return Puzzle(boards[0], goals=boards[1:], moves=self.keys["moves"])

    def _on_board(self, cells: Iterable[str]) -> Position:
        rest = iter(cells)
        return shaped((HOLE if cell == HOLE else next(rest) for cell in self.puzzle.start), _SIDE)

    def _after(self, board: str, moves: Sequence[str]) -> str:
        *_, last = self.played(board, moves)
        return last

    def _scrambled(self, length: int, rng: Random) -> str:
        moves = rng.choices([*self.permutations], k=length)
        return self._after(_won(rng.choice(_NUMBERS), rng), moves)


def _candidates(case: str) -> list[str]:
    """The numbers of which there are enough to fill the middle. There is always one."""
    return [number for number in _NUMBERS if case.count(number) >= len(_MIDDLE)]


def _shuffled(rng: Random) -> str:
    return "".join(rng.sample(_NUMBERS * 8, _SQUARES))


def _won(number: str, rng: Random) -> str:
    """A random board with that number in the middle."""
    others = iter(_shuffled(rng).replace(number, ""))
    return "".join(number if i in _MIDDLE else next(others) for i in range(_SQUARES))


FORMAT = Uva1343()
