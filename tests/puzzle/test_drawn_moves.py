"""Random drawn rules, sliders and barriers, against a brute force."""

from itertools import pairwise, product

import pytest
from drawn_oracle import KINDS, cost_of, fits, game_of, successors

from leaper import Puzzle
from leaper.puzzle.layout import layout_of

from engine import (
    ALGORITHMS,
    INFORMED,
    TIERS,
    applies,
    heuristics_to_try,
    solver,
    without,
)

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

SEEDS = range(3)


def check_solution(game, result):
    """The path is legal by the brute force, and its counted moves are as many as it says."""
    costs = [
        min(cost for child, cost in successors(game, a) if child == b)
        for a, b in pairwise(result.path)
    ]
    assert result.path[0] == game.start
    assert fits(result.path[-1], game.goal)
    assert sum(costs) == result.cost


def check_costs(name, tier, games):
    for game in games:
        puzzle = game.puzzle()
        if not applies(name, puzzle):
            continue
        cost = cost_of(game, game.start)
        # Iterative deepening takes too long on long solutions, so it proves a bound there.
        cap = 4 if name == "idastar" else None
        expected = None if cost is None or (cap and cost > cap) else cost
        for heuristic in heuristics_to_try(name, puzzle) if name in INFORMED else ["auto"]:
            result = solver(name, heuristic, tier=tier, max_cost=cap)(puzzle)
            assert result.cost == expected, (puzzle, heuristic)
            if expected is not None:
                check_solution(game, result)


@pytest.mark.parametrize("tier", TIERS)
@pytest.mark.parametrize("name", ALGORITHMS)
def test_every_algorithm_and_heuristic_finds_the_cost(name, tier):
    with without("walker", "pebbles"):
        check_costs(name, tier, [game_of(kind, seed) for kind, seed in product(KINDS, SEEDS)])


@pytest.mark.parametrize("name", ["bidirectional", "table"])
def test_a_walker_finds_the_same_costs(name):
    check_costs(name, "compiled", [game_of("lone mover", seed) for seed in range(30)])


@pytest.mark.parametrize(
    ("rules", "conserves", "reversible", "tracked"),
    [
        (["a. -> .a", "ab -> .a"], False, False, "a"),
        (["a. -> .a", "ab. -> .ab"], True, False, "b"),
        (["bb. -> ..b"], False, False, "a"),
        (["a. -> .a", "a. -> ab", "ab -> a."], False, True, "a"),
        (["ab -> ba", "a. -> .a"], True, True, "b"),
        (["a. -> .b", "b. -> .a"], False, True, "ab"),
        (["(a1 b1 c1)"], True, False, ""),
        (["(a1 b1 c1)", "(a1 c1 b1)"], True, True, ""),
    ],
)
def test_the_facts_follow_from_the_table(rules, conserves, reversible, tracked):
    moves = {f"m{number}": rule for number, rule in enumerate(rules)}
    layout = layout_of(Puzzle("abb./....", "..../abb.", moves=moves))
    assert layout.conserves_pieces == conserves
    assert layout.is_reversible == reversible
    assert {layout.pieces.labels[label] for label in layout.facts.tracked} == {*tracked}
