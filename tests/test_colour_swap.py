"""The 7x7 colour swap: its example, and the manual's solution and counts."""

import json
import re
import runpy
from pathlib import Path

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment

import oracle

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs" / "colour-swap.md").read_text("utf-8")
EXCHANGE = str.maketrans("BW", "WB")
# The squares are numbered by rows, from a1.
START = "WWWWWWW WWWWWWB WWWWWBB WWW.BBB WWBBBBB WBBBBBB BBBBBBB".replace(" ", "")
GOAL = START.translate(EXCHANGE)
SQUARES = [(x, y) for y in range(7) for x in range(7)]
FIELDS = [oracle.square_distances(square, 7, 7) for square in SQUARES]
DISTANCES = np.array([[field[square] for square in SQUARES] for field in FIELDS])
LEAPS = [np.flatnonzero(row == 1) for row in DISTANCES]


def block(language):
    return re.search(rf"(?s)```{language}\n(.*?)```", PAGE)[1]


def moved(board, source):
    """The board after the knight on `source` has moved to the empty square."""
    filled = board.replace(".", board[source])
    return f"{filled[:source]}.{filled[source + 1 :]}"


def matching(board, end):
    """The least total distance that takes each knight to its own square of its colour in `end`."""
    total = 0
    for colour in "BW":
        here, there = ([s for s in range(49) if each[s] == colour] for each in (board, end))
        costs = DISTANCES[here][:, there]
        total += costs[linear_sum_assignment(costs)].sum()
    return total


def test_the_example_prints_a_bracket_and_its_solution(capsys):
    runpy.run_path(str(ROOT / "examples" / "colour_swap.py"))["close_in"](gap=0.15)
    *_, bound, solution = capsys.readouterr().out.splitlines()
    cost, _, *moves = solution.split()
    assert 80 <= int(bound.split()[-1]) <= 86
    assert 88 <= int(cost) == len(moves) <= 96


def test_the_manual_gives_a_solution_of_88_moves():
    board, moves = START, block("text").split()
    for move in moves:
        source, target = ("abcdefg".index(x) + 7 * (int(y) - 1) for x, y in move.split("-"))
        assert board[target] == "."
        assert target in LEAPS[source]
        board = moved(board, source)
    assert (board, len(moves)) == (GOAL, 88)


@pytest.mark.parametrize(
    ("name", "own", "far"), [("streamed", START, GOAL), ("stored", GOAL, START)]
)
def test_the_manual_counts_the_first_layers_as_it_defines_them(name, own, far):
    side = json.loads(block("json"))[name]

    def kept(board, g):
        ahead = matching(board, far)
        return g + ahead <= 86 and 2 * g + ahead - matching(board, own) <= side["threshold"]

    layer, seen = {own}, {own}
    for g in range(1, 8):
        children = (moved(board, s) for board in layer for s in LEAPS[board.index(".")])
        classes = {min(child, child[::-1].translate(EXCHANGE)) for child in children}
        layer = {board for board in classes - seen if kept(board, g)}
        seen |= layer
        assert len(layer) == side["counts"][g]
