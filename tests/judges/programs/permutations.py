"""A contestant's programs for the permutation puzzles: `python permutations.py FORMAT [FAULT]`.

Without a fault each is a right answer that owes nothing to Leaper.
"""

import sys
from functools import cache
from itertools import count

LINES = {
    "A": [0, 2, 6, 11, 15, 20, 22],
    "B": [1, 3, 8, 12, 17, 21, 23],
    "C": [10, 9, 8, 7, 6, 5, 4],
    "D": [19, 18, 17, 16, 15, 14, 13],
}
LINES |= {undoes: LINES[move][::-1] for undoes, move in zip("EFGH", "BADC", strict=True)}
MIDDLE = sum(1 << cell for cell in (6, 7, 8, 11, 12, 15, 16, 17))


@cache
def halves(move):
    """Where a move takes each set of the first twelve cells, and of the last twelve."""
    line = LINES[move]
    target = dict(zip(line[1:] + line[:1], line, strict=True))
    tables = [0], [0]
    for cell in range(24):
        table = tables[cell // 12]
        table += [cells | 1 << target.get(cell, cell) for cells in table]
    return tables


def shifted(sets, move):
    low, high = halves(move)
    return {low[cells & 4095] | high[cells >> 12] for cells in sets}


@cache
def layer(distance):
    """The sets of eight cells that are this many moves from the middle."""
    if distance <= 0:
        return {MIDDLE} if distance == 0 else set()
    onward = set().union(*(shifted(layer(distance - 1), move) for move in LINES))
    return onward - layer(distance - 1) - layer(distance - 2)


def way(cells, distance, order):
    if distance == 0:
        return ""
    move = next(move for move in order if shifted([cells], move) <= layer(distance - 1))
    return move + way(*shifted([cells], move), distance - 1, order)


def uva1343(text, fault):
    words = text.split()
    order = "HGFEDCBA" if fault == "last-moves" else "ABCDEFGH"
    for first in range(0, len(words) - 23, 24):
        sets = {n: sum(1 << i for i in range(24) if words[first + i] == n) for n in "123"}
        distance = next(d for d in count() if layer(d) & {*sets.values()})
        ways = [(way(sets[n], distance, order), n) for n in sets if sets[n] in layer(distance)]
        moves, number = ways[0] if fault == "first-number-wins" else min(ways)
        yield moves or "No moves needed"
        if moves or fault != "no-number-without-moves":
            yield number


@cache
def magic_ways(fault):
    """The first shortest moves to each goal. The rules are given clockwise, as a goal is."""
    rules = {"A": "87654321", "B": "41236785", "C": "17245368"}
    ways, queue = {"12345678": ""}, ["12345678"]
    for board in queue:
        for move in "CBA" if fault == "last-moves" else "ABC":
            other = "".join(board[int(place) - 1] for place in rules[move])
            if other not in ways:
                ways[other] = ways[board] + move
                queue.append(other)
    return ways


def p2730(text, fault):
    goal = "".join(text.split())
    moves = magic_ways(fault)[goal[:4] + goal[:3:-1] if fault == "reads-rows" else goal]
    return len(moves), moves


def answer(text, name, fault=None):
    return "".join(f"{line}\n" for line in globals()[name](text, fault))


if __name__ == "__main__":
    print(answer(sys.stdin.read(), *sys.argv[1:]), end="")
