"""Puzzles written as a user would write them, for Leaper and its rivals to share."""

from collections.abc import Iterator
from operator import ne

import numpy as np

from leaper import Problem, Puzzle

KNIGHT = ((1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2))
WAZIR = ((0, 1), (1, 0), (0, -1), (-1, 0))


def packed_cube(cube: Puzzle) -> Problem[int]:
    """The pocket cube with `jit=True`: three bits for each of the 21 stickers that move."""
    turns = [move.sources for move in cube.moves.values()]
    stickers = [cell for cell in cube.goal if cell != "#"]
    moving = [i for i in range(len(stickers)) if any(turn[i] != i for turn in turns)]
    colours = sorted({*stickers})
    solved = sum(colours.index(stickers[square]) << 3 * i for i, square in enumerate(moving))
    sources = np.array([[moving.index(turn[square]) for square in moving] for turn in turns])
    return Problem(solved, goals=(), neighbors=_turned_cubes, data=sources, jit=True)


def _turned_cubes(state: int, sources: np.ndarray) -> Iterator[int]:
    for turn in range(9):
        child = 0
        for i in range(21):
            child |= (state >> 3 * sources[turn, i] & 7) << 3 * i
        yield child


def knights(puzzle: Puzzle) -> Problem[str]:
    """An SCOI2005 position on strings, with the number of misplaced knights as its heuristic."""
    goal = "".join(puzzle.goal)

    def misplaced(state: str) -> int:
        return sum(map(ne, state, goal)) - (state[12] != ".")

    return Problem(
        "".join(puzzle.start), goal=goal, neighbors=_moves(5, KNIGHT), heuristic=misplaced
    )


def eight() -> Problem[str]:
    """A hardest 8-puzzle on strings, with Manhattan distance as its heuristic."""
    goal = "12345678."
    apart = [
        {tile: abs(i // 3 - j // 3) + abs(i % 3 - j % 3) for j, tile in enumerate(goal)} | {".": 0}
        for i in range(9)
    ]

    def manhattan(state: str) -> int:
        return sum(map(dict.__getitem__, apart, state))

    return Problem("8672543.1", goal=goal, neighbors=_moves(3, WAZIR), heuristic=manhattan)


def packed_knights(puzzle: Puzzle) -> Problem[int]:
    """An SCOI2005 position for `jit=True`: 25 bits of black knights under the empty square."""
    goal = _pack(puzzle.goal)

    def neighbors(state: int) -> Iterator[int]:
        empty, black = state >> 25, state & 0x1FFFFFF
        x, y = empty % 5, empty // 5
        for dx, dy in KNIGHT:
            if 0 <= x + dx < 5 and 0 <= y + dy < 5:
                source = empty + dx + 5 * dy
                bit = black >> source & 1
                yield source << 25 | black ^ bit << source ^ bit << empty

    def misplaced(state: int) -> int:
        wrong = ((state ^ goal) & 0x1FFFFFF | 1 << 12) & ~(1 << (state >> 25))
        count = 0
        while wrong:
            wrong &= wrong - 1
            count += 1
        return count

    start = _pack(puzzle.start)
    return Problem(start, goal=goal, neighbors=neighbors, heuristic=misplaced, jit=True)


def _pack(position: tuple[str, ...]) -> int:
    return position.index(".") << 25 | sum(1 << i for i, c in enumerate(position) if c == "1")


def _moves(side: int, steps: tuple[tuple[int, int], ...]):
    squares = [divmod(i, side) for i in range(side * side)]
    links = [[j for j, (u, v) in enumerate(squares) if (u - x, v - y) in steps] for x, y in squares]

    def neighbors(state: str) -> Iterator[str]:
        empty = state.index(".")
        for source in links[empty]:
            cells = list(state)
            cells[empty], cells[source] = cells[source], "."
            yield "".join(cells)

    return neighbors
