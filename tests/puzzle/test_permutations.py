"""Counting puzzles of permutations, against the growth functions in CayleyPy's data."""

import pytest

from leaper import Puzzle, census

from engine import without

PANCAKES_8 = [1, 7, 42, 251, 1191, 4281, 10561, 15011, 8520, 455]
TOP_SPIN_8 = [1, 3, 6, 12, 23, 44, 85, 148, 244, 389, 621, 996, 1584, 2484, 3764, 5452, 6968, 7138]
TOP_SPIN_8 += [6292, 3036, 848, 166, 16]
CUBE_BY_FACE_TURNS = [1, 9, 54, 321, 1847, 9992, 50136, 227536]
CUBE_BY_QUARTER_TURNS = [1, 6, 27, 120, 534, 2256, 8969, 33058, 114149]


def in_a_row(size, lists):
    labels = "abcdefghijklmnop"[:size]
    moves = {f"m{number}": sources for number, sources in enumerate(lists)}
    return Puzzle(labels[::-1], labels, shape=(size, 1), moves=moves)


def pancakes(size):
    order = list(range(size))
    return in_a_row(size, [order[:n][::-1] + order[n:] for n in range(2, size + 1)])


def top_spin(size):
    order = list(range(size))
    return in_a_row(
        size, [order[1:] + order[:1], order[-1:] + order[:-1], order[3::-1] + order[4:]]
    )


def cube(names):
    whole = Puzzle.load("pocket-cube")
    moves = {name: list(whole.moves[name].sources) for name in names}
    return Puzzle(whole.start, whole.goal, shape=(8, 6), moves=moves)


def test_pancakes_and_top_spin_have_their_published_counts():
    assert census(pancakes(8)).counts == PANCAKES_8
    assert census(top_spin(8)).counts == TOP_SPIN_8


@pytest.mark.parametrize("off", [(), ("orbit",)])
def test_the_pocket_cube_has_its_published_counts(off):
    with without(*off):
        assert census(Puzzle.load("pocket-cube"), max_cost=7).counts == CUBE_BY_FACE_TURNS
        by_quarters = cube(["U", "U'", "R", "R'", "F", "F'"])
        assert census(by_quarters, max_cost=8).counts == CUBE_BY_QUARTER_TURNS


def test_no_inverse_is_added():
    one_way = cube(["U", "R", "F"])
    faster = census(one_way, max_cost=12)
    with without("orbit"):
        general = census(one_way, max_cost=12)
    assert faster.counts == general.counts
    assert faster.counts[:3] == [1, 3, 9]


def test_a_census_of_permutations_stops_at_the_node_limit():
    found = census(Puzzle.load("pocket-cube"), max_nodes=100_000)
    assert found.counts == CUBE_BY_FACE_TURNS
    assert not found.complete
