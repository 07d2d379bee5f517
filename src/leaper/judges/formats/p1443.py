"""Luogu P1443: a knight's distance to every square of a rectangle."""

from collections.abc import Iterable, Iterator
from itertools import product
from random import Random
from typing import NamedTuple

from leaper.judges.grids import FieldFormat
from leaper.judges.sizes import any_scale, lowered
from leaper.judges.source import Source
from leaper.limits import MAX_SEARCHED_SQUARES
from leaper.model.board import Board
from leaper.model.journey import Journey

_MOST = 400


class BoardAndStart(NamedTuple):
    """The board's size, and the start's row and column, which count from 1."""

    rows: int
    columns: int
    row: int
    column: int


class P1443(FieldFormat[BoardAndStart]):
    """`n m x y`: rows, columns, and the start's row and column."""

    title = "Luogu P1443: the distance to every square of a rectangle"
    aliases = ("luogu1443", "马的遍历")
    # This is the statement's %-5d, except that five digits still have a space after them.
    cell = "%-4d "
    last_cell = "%-4d \n"

    def read(self, source: Source) -> BoardAndStart:
        rows = source.number("the number of rows", 1, MAX_SEARCHED_SQUARES, "10^8 squares")
        most = MAX_SEARCHED_SQUARES // rows
        columns = source.number("the number of columns", 1, most, "10^8 squares")
        row = source.number("the start's row", 1, rows)
        return BoardAndStart(rows, columns, row, source.number("the start's column", 1, columns))

    def write(self, case: BoardAndStart) -> str:
        return "{} {} {} {}\n".format(*case)

    def journey(self, case: BoardAndStart) -> Journey:
        start = case.column - 1, case.rows - case.row
        return Journey(start, board=Board(case.columns, case.rows))

    def boundaries(self, rng: Random) -> Iterator[list[BoardAndStart]]:
        for rows, columns in [*product((1, 2, 3), repeat=2), (4, 4)]:
            for row, column in product(range(1, rows + 1), range(1, columns + 1)):
                yield [BoardAndStart(rows, columns, row, column)]
        for rows, columns in (3, 4), (2, 8), (8, 3), (4, 7), (8, 8), (1, _MOST), (_MOST, 2):
            yield [BoardAndStart(rows, columns, rows, 1)]
            yield [BoardAndStart(rows, columns, (rows + 1) // 2, (columns + 1) // 2)]
        yield [BoardAndStart(3, _MOST, 2, _MOST)]
        yield [BoardAndStart(_MOST, _MOST, _MOST // 2, _MOST // 2)]
        yield self.largest_input(rng)

    def random_input(self, rng: Random) -> list[BoardAndStart]:
        rows, columns = any_scale(rng, 1, _MOST), any_scale(rng, 1, _MOST)
        return [BoardAndStart(rows, columns, rng.randint(1, rows), rng.randint(1, columns))]

    def largest_input(self, rng: Random) -> list[BoardAndStart]:
        return [BoardAndStart(_MOST, _MOST, _MOST, _MOST)]

    def simpler(self, case: BoardAndStart) -> Iterable[BoardAndStart]:
        for row, column, rows, columns in lowered((*case[2:], *case[:2]), (1, 1, 1, 1)):
            yield BoardAndStart(rows, columns, min(row, rows), min(column, columns))


FORMAT = P1443()
