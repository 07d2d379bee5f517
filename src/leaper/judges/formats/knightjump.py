"""Kattis knightjump: the fewest knight moves to the top left of a board with blocked squares."""

from collections.abc import Iterable, Iterator
from math import isqrt
from random import Random

from leaper.judges.format import Format
from leaper.judges.sizes import any_scale, below
from leaper.judges.source import Source
from leaper.model.board import Board
from leaper.model.journey import Journey
from leaper.notation.squares import Square

_MOST = 100


class KnightJump(Format[str]):
    """The side, then rows of `.`, `#` and one `K`. A case is the cells, row by row.

    The statement promises that the top left square is not blocked.
    """

    title = "Kattis Knight Jump: to the top left, past blocked squares"

    def read(self, source: Source) -> str:
        side = source.side()
        line = source.line
        cells = source.board(side, ".#Kk").upper()
        if (knights := cells.count("K")) != 1:
            raise source.error(f"the board has {knights} knights, expected one K", line)
        return cells

    def write(self, case: str) -> str:
        return f"{isqrt(len(case))}\n" + "\n".join(_rows(case)) + "\n"

    def problem(self, case: str, index: int = 0) -> Journey | None:
        if case[0] == "#":
            return None
        side = isqrt(len(case))
        row, column = divmod(case.index("K"), side)
        board = Board.parse("\n".join(_rows(case.replace("K", "."))))
        return Journey((column, side - 1 - row), (0, side - 1), board=board)

    def show(self, case: str, state: Square) -> str:
        return f"({isqrt(len(case)) - state[1]},{state[0] + 1})"

    def boundaries(self, rng: Random) -> Iterator[list[str]]:
        for side in range(1, 5):
            yield from ([_with("." * side**2, "K", i)] for i in range(side**2))
        # One, the other and both of the squares that lead to the goal are blocked.
        for blocked in (7,), (11,), (7, 11):
            yield [_with("." * 24 + "K", "#", *blocked)]
        yield ["." + "#" * 23 + "K"]
        yield from ([_random_board(rng, _MOST, share)] for share in (0.2, 0.4, 0.6))
        yield ["." * (_MOST**2 - 1) + "K"]
        yield [_winding_board()]
        yield self.largest_input(rng)

    def random_input(self, rng: Random) -> list[str]:
        return [_random_board(rng, any_scale(rng, 4, _MOST), rng.uniform(0, 0.6))]

    def largest_input(self, rng: Random) -> list[str]:
        """The largest board, on which the knight can reach every square but the goal."""
        return [_with("." * (_MOST**2 - 1) + "K", "#", _MOST + 2, 2 * _MOST + 1)]

    def simpler(self, case: str) -> Iterable[str]:
        rows = _rows(case)
        for side in below(len(rows), 1):
            cells = "".join(row[:side] for row in rows[:side])
            yield cells if "K" in cells else cells[:-1] + "K"
        holes = [i for i, cell in enumerate(case) if cell == "#"]
        for kept in below(len(holes), 0):
            yield _with(case, ".", *holes[kept:])
        yield from (_with(case, ".", hole) for hole in holes[:-1])


def _rows(cells: str) -> list[str]:
    side = isqrt(len(cells))
    return [cells[i : i + side] for i in range(0, len(cells), side)]


def _with(cells: str, mark: str, *places: int) -> str:
    changed = list(cells)
    for place in places:
        changed[place] = mark
    return "".join(changed)


def _random_board(rng: Random, side: int, share: float) -> str:
    cells = rng.choices(".#", (1 - share, share), k=side * side - 1)
    return _with("." + "".join(cells), "K", rng.randrange(side * side))


def _winding_board() -> str:
    """A board whose thick walls, open at alternate ends, force over a thousand moves."""
    corridor = "." * 2 * _MOST
    wall = "#" * (_MOST - 4) + "...."
    bend = corridor + wall * 2 + corridor + wall[::-1] * 2
    return _with((bend * _MOST)[: _MOST**2], "K", _MOST * (_MOST - 3) - 1)


FORMAT = KnightJump()
