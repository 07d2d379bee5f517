"""Rankings and complete tables."""

from itertools import permutations
from random import Random

import numpy as np
import pytest

from leaper import Puzzle
from leaper.puzzle.accelerators import two_labels
from leaper.puzzle.distances import complete_table
from leaper.puzzle.layout import layout_of
from leaper.puzzle.packing import packing_of
from leaper.puzzle.ranking import Ranking
from leaper.runtime.context import Context
from leaper.runtime.limits import Limits

import oracle
from engine import solver


def table_of(puzzle, compiled=None):
    context = Context.under(Limits())
    return context.finish(complete_table(layout_of(puzzle), compiled).build(context))


def assert_exact(puzzle, compiled=True):
    table, layout = table_of(puzzle, compiled), layout_of(puzzle)
    expected = oracle.puzzle_distances(puzzle)
    states = [packing_of(layout).pack(layout.encode(board)) for board in expected]
    assert list(map(table.distance, states)) == list(expected.values()), puzzle
    assert table.counts == np.bincount(list(expected.values())).tolist()


@pytest.mark.parametrize("goal", ["ABC/DE.", "AAB/B.A", "A../.B.", "AA.A", "A.", "AB#/..A"])
def test_the_ranking_is_perfect(goal):
    layout = layout_of(Puzzle(goal, goal))
    ranking, boards = Ranking(layout), list(map(bytes, set(permutations(layout.goal.cells))))
    ranks = list(map(ranking.rank, boards))
    assert sorted(ranks) == list(range(len(boards)))
    assert list(map(ranking.unrank, ranks)) == boards


@pytest.mark.parametrize("compiled", [True, False])
def test_tables_of_random_puzzles(compiled):
    random = Random(1)
    for _ in range(60):
        assert_exact(oracle.random_puzzle(random), compiled)


@pytest.mark.parametrize("seed", range(12))
def test_the_bit_parallel_builder(seed):
    random = Random(seed)
    width, height = random.choice([(4, 2), (3, 3), (4, 3), (7, 2)]) if seed else (6, 3)
    whites = (width * height - 1) // 2 - random.randint(0, 1) if seed else 4
    cells = random.sample("." + "W" * whites + "B" * (width * height - 1 - whites), width * height)
    goal = "/".join("".join(cells[i : i + width]) for i in range(0, len(cells), width))
    puzzle = Puzzle(goal, goal, piece=random.choice(["knight", "wazir", "king"]))
    assert seed == 0 or two_labels.builder_applies(layout_of(puzzle))
    assert_exact(puzzle)


def test_distances_past_one_byte():
    puzzle = Puzzle("." * 148 + "AB", "AB" + "." * 148, piece="wazir")
    assert solver("table", tier="compiled")(puzzle).cost == 296


def test_the_5x5_census():
    table = table_of(Puzzle.load("scoi2005"))
    # Tim Morrow gives the total; benchmarks/baselines/knights_census.cpp gives all four.
    found = sum(table.counts), sum(table.counts[:16]), len(table.counts) - 1, table.counts[-1]
    assert found == (67_603_900, 1_671_855, 39, 62)
    assert [table.distance(state) for state in table.states_at(39, [0, 61])] == [39, 39]
