"""`distances` and `optimal_states` of puzzles and problems."""

import pytest

from leaper import Journey, Problem, Puzzle, Stopped, distances, optimal_states, solutions

import oracle


def test_a_puzzle_counts_from_its_start():
    puzzle = Puzzle.load("guarini")
    costs = oracle.puzzle_distances(Puzzle(puzzle.goal, puzzle.start))
    assert distances(puzzle) == costs
    assert distances(puzzle, max_cost=3.5) == {state: c for state, c in costs.items() if c <= 3}


@pytest.mark.parametrize(
    "problem",
    [Journey("a1", "h8"), Journey("a1", "h8", piece="rook"),
     Puzzle("123/4.6/758", "123/456/78.", piece="wazir"),
     Puzzle("W.W/.../B.B", "B.B/.../W.W", metric="plays"), Puzzle("W../.../..B", "???/???/W??")],
)  # fmt: skip
def test_the_optimal_states_are_those_of_the_solutions(problem):
    states = {state for result in solutions(problem) for state in result.path}
    assert optimal_states(problem) == states != set()


@pytest.mark.parametrize("verb", [distances, optimal_states])
@pytest.mark.parametrize(
    "moves", [{"neighbors": lambda n: [n + 1]}, {"edges": lambda n: [(n + 1, 0)]}]
)
@pytest.mark.parametrize(
    ("limit", "reason"),
    [({"max_nodes": 50}, "nodes"), ({"time_limit": 0}, "time"), ({"memory_limit": "1M"}, "memory")],
)
def test_a_limit_raises(verb, moves, limit, reason):
    with pytest.raises(Stopped) as stop:
        verb(Problem(0, goal=-1, **moves), **limit)
    assert stop.value.reason == reason
