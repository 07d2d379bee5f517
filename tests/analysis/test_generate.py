from random import Random

import pytest

from leaper import InputError, Journey, Puzzle, Stopped, generate, solve
from leaper.analysis import generate as module

import oracle


@pytest.fixture(params=["flood", "table", "walks"])
def method(request, monkeypatch):
    if request.param != "flood":
        monkeypatch.setattr(module, "_FLOOD_MOVES", -(10**9))
    if request.param == "walks":
        monkeypatch.setattr(module, "_CHEAP_TABLE_SECONDS", -1)
        monkeypatch.setattr(module, "_PATIENCE", 20)


@pytest.mark.usefixtures("method")
def test_starts_are_distinct_and_at_the_cost_by_a_brute_force():
    random = Random(1)
    for seed in range(30):
        puzzle = oracle.random_puzzle(random)
        distances = oracle.puzzle_distances(puzzle)
        cost = random.choice(sorted(set(distances.values())))
        layer = {board for board, distance in distances.items() if distance == cost}
        count = min(len(layer), 5)
        made = generate(puzzle, cost=cost, count=count, seed=seed)
        assert len({each.start for each in made} & layer) == len(made) == count
        assert {(each.goal, each.piece, each.turns) for each in made} == {
            (puzzle.goal, puzzle.piece, puzzle.turns)
        }


@pytest.mark.usefixtures("method")
def test_asking_for_too_many_says_how_many_exist():
    puzzle = Puzzle("123/45.", "123/45.", piece="wazir")  # OEIS A090034 ends 6, 1.
    with pytest.raises(InputError, match="only 6 positions are exactly 20 moves"):
        generate(puzzle, cost=20, count=7)
    for cost in (22, 10**30):
        with pytest.raises(InputError, match="no position is"):
            generate(puzzle, cost=cost)


@pytest.mark.usefixtures("method")
def test_a_seed_repeats_whatever_is_cached():
    puzzle = Puzzle.load("six-knights")
    first = generate(puzzle, cost=9, count=5, seed=7)
    solve(puzzle, algorithm="table")
    assert generate(puzzle, cost=9, count=5, seed=7) == first
    assert generate(puzzle, cost=9, count=5, seed=8) != first


def test_a_puzzle_too_large_for_a_table_is_walked():
    made = generate(Puzzle.load("fifteen"), cost=26, count=3, seed=1)
    assert len(set(made)) == 3
    assert [solve(each, algorithm="bidirectional").cost for each in made] == [26] * 3


def test_a_limit_raises():
    with pytest.raises(Stopped, match="node"):
        generate(Puzzle.load("fifteen"), cost=40, max_nodes=100)


@pytest.mark.parametrize(
    "bad", [{"cost": -1}, {"cost": 2.5}, {"count": -1}, {"seed": []}, {"max_cost": 1}]
)
def test_bad_arguments_are_named(bad):
    with pytest.raises(InputError, match=next(iter(bad))):
        generate(Puzzle.load("guarini"), **{"cost": 2, **bad})


def test_only_puzzles_are_generated():
    with pytest.raises(InputError, match="needs a puzzle"):
        generate(Journey("a1", "h8"), cost=2)
