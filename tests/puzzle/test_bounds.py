"""Heuristics and proofs that are derived from the table of rewrites, against a brute force."""

from collections import deque
from math import inf
from random import Random

import numpy as np
import pytest

from leaper import Puzzle, solve
from leaper.jit.decorators import kernel
from leaper.jit.interface import NEVER
from leaper.model.puzzle import with_start
from leaper.puzzle import alike
from leaper.puzzle.compiled.words import words_of
from leaper.puzzle.layout import layout_of
from leaper.runtime.budget import Budget
from leaper.runtime.context import Context
from leaper.runtime.limits import Limits
from leaper.solver.families import family_of

from drawn_oracle import KINDS, costs_from, fits, game_of, successors
from engine import TIERS, heuristics_of, solver

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

SEEDS = range(3)
PEGS = {"jump": "oo. -> ..o"}
SOKOBAN = {"step": "@. -> .@", "push": "@$. -> .@$"}


@pytest.fixture
def small_patterns(monkeypatch):
    """Tables so small that even a 3x3 board needs some labels made alike."""
    monkeypatch.setattr(alike, "_MOST_ENTRIES", [300])


def estimator(puzzle, name):
    family = family_of(puzzle)
    estimate = family.heuristic(name, Budget(Limits())).plain().of
    return lambda board: estimate(family.packing.state_of(family.layout.encode(tuple(board))))


def costs_to_goal(game):
    """The cost from each position that the start leads to, which is infinite at a dead end."""
    boards = costs_from(game._replace(goal=()), game.start)
    parents = {board: [] for board in boards}
    for board in boards:
        for child, step in successors(game, board):
            parents[child].append((board, step))
    costs = dict.fromkeys(boards, inf)
    queue = deque((board, 0) for board in boards if fits(board, game.goal))
    while queue:
        board, cost = queue.popleft()
        if cost < costs[board]:
            costs[board] = cost
            queue += ((parent, cost + step) for parent, step in parents[board])
    return costs


@pytest.mark.usefixtures("small_patterns")
@pytest.mark.parametrize("kind", KINDS)
def test_every_heuristic_is_admissible_and_consistent_under_random_rules(kind):
    informative = 0
    for seed in SEEDS:
        game = game_of(kind, seed)
        puzzle, costs = game.puzzle(), costs_to_goal(game)
        for name in heuristics_of(puzzle):
            estimates = dict(zip(costs, map(estimator(puzzle, name), costs), strict=True))
            for board, h in estimates.items():
                assert 0 <= h <= costs[board], (puzzle, name, board)
                for child, step in successors(game, board):
                    assert h <= step + estimates[child], (puzzle, name, board, child)
            informative += any(0 < h < inf for h in estimates.values())
    assert informative >= len(SEEDS)


@kernel
def estimate_of(domain, heuristic, state, memo):
    return heuristic.begin(domain, state, memo)


@pytest.mark.usefixtures("small_patterns")
@pytest.mark.parametrize("kind", ["permutations", "mixed", "lone mover"])
def test_the_compiled_estimates_equal_the_plain_ones(kind):
    for seed in SEEDS:
        game = game_of(kind, seed)
        family, budget = family_of(game.puzzle()), Budget(Limits())
        words = words_of(family.layout)
        domain = family.kernel_space(budget).domain
        states = [family.packing.state_of(family.layout.encode(b)) for b in costs_to_goal(game)]
        for name in family.heuristics:
            heuristic = family.heuristic(name, budget)
            compiled = heuristic.compiled()
            memo = np.zeros(compiled.memo_size(), np.int32)
            for state in states[::5]:
                expected = min(heuristic.plain().of(state), NEVER)
                assert estimate_of(domain, compiled, words.words(state), memo) == expected, game


@pytest.mark.parametrize("kind", KINDS)
def test_no_proof_is_false_under_random_rules(kind):
    for seed in SEEDS:
        game = game_of(kind, seed)
        puzzle = game.puzzle()
        solvable = [board for board, cost in costs_to_goal(game).items() if cost < inf]
        for board in Random(seed).sample(solvable, min(len(solvable), 20)):
            assert not family_of(with_start(puzzle, board)).disproof(), (puzzle, board)


def test_a_box_on_a_dead_square_has_no_way():
    puzzle = Puzzle("..../.@$./....", "????/?$??/????", moves=SOKOBAN, metric="push")
    for name in ["distance", "matching"]:
        estimate = estimator(puzzle, name)
        assert estimate(".....@$.....") == 1
        assert estimate("..$..@......") == inf


def test_matching_sees_that_two_boxes_need_one_target():
    puzzle = Puzzle(".$.$./.@.../.....", "??$??/??$??/?????", moves=SOKOBAN, metric="push")
    assert estimator(puzzle, "distance")(puzzle.start) == 2
    assert estimator(puzzle, "matching")(puzzle.start) == inf


def test_the_pegs_to_be_taken_are_a_bound():
    puzzle = Puzzle.load("peg-solitaire")
    assert estimator(puzzle, "auto")(puzzle.start) == 31


@pytest.mark.parametrize(
    ("start", "goal", "proof"),
    [("oo.../.....", "ooo../.....", "count"), ("oo.../.....", "...o./.....", "invariant")],
)
def test_pegs_are_shown_unsolvable_without_a_search(start, goal, proof):
    result = solve(Puzzle(start, goal, moves=PEGS))
    assert (result.status, result.proof) == ("unsolvable", proof)


def test_the_central_game_on_the_french_board_breaks_the_rule_of_three():
    start = "##ooo##/#ooooo#/ooooooo/ooo.ooo/ooooooo/#ooooo#/##ooo##"
    goal = start.translate(str.maketrans("o.", ".o"))
    assert solve(Puzzle(start, goal, moves=PEGS)).proof == "invariant"


@pytest.mark.parametrize("tier", TIERS)
@pytest.mark.usefixtures("small_patterns")
def test_patterns_serve_open_goals_several_goals_and_blocks(tier):
    puzzles = [
        Puzzle("854/2.7/361", "123/???/???", piece="wazir"),
        Puzzle("abc/cba/b.a", goals=["aaa/???/???", "???/???/bbb"], piece="wazir"),
        Puzzle("AAb./AAc./de..", "????/??AA/??AA", blocks=True),
        Puzzle("AAb./AAc./de..", "????/??AA/??AA", blocks=True, metric="plays"),
    ]
    for puzzle in puzzles:
        blind = solver("bfs", tier="plain")(puzzle)
        guided = solver("astar", "patterns", tier=tier)(puzzle)
        assert guided.cost == blind.cost > 0
        assert estimator(puzzle, "patterns")(puzzle.start) > 0


def test_the_english_board_takes_31_jumps():
    assert solve(Puzzle.load("peg-solitaire")).cost == 31


def test_auto_leaves_out_pushes_onto_dead_squares():
    puzzle = Puzzle("...../.$.../..@../.....", "?????/?????/???$?/?????", moves=SOKOBAN)
    blind, pruned = solve(puzzle, algorithm="bidirectional"), solve(puzzle, heuristic="none")
    assert pruned.cost == blind.cost
    assert pruned.generated < blind.generated


def test_goals_that_name_different_labels_are_read_from_one_stored_pattern(stored_tables):
    ring, swap = [1, 2, 3, 4, 5, 6, 7, 8, 0], [1, 0, 2, 3, 4, 5, 6, 7, 8]
    goals = [f"{label * 3}/???/???" for label in "abc"]
    puzzle = Puzzle("abc/abc/abc", goals=goals, moves={"ring": ring, "swap": swap})
    starts = ["".join(Random(seed).sample("aaabbbccc", 9)) for seed in range(10)]
    puzzles = [with_start(puzzle, tuple(start)) for start in starts]
    costs = [solve(each, algorithm="bfs").cost for each in puzzles]
    context = Context.within(Budget(Limits()))
    context.finish(alike.exact_patterns(layout_of(puzzle)).table().build(context))
    results = list(map(solve, puzzles))
    assert [(each.algorithm, each.cost) for each in results] == [("table", c) for c in costs]
    assert len(stored_tables()) == 1


@pytest.mark.parametrize("tier", TIERS)
@pytest.mark.parametrize("name", ["astar", "bidirectional-astar", "beam"])
def test_a_search_ends_when_only_dead_ends_are_left(name, tier):
    # Each box could get home alone, but they stand side by side on the edge.
    puzzle = Puzzle(".$$.../....../..$@../......", "???$$?/??????/???$??/??????", moves=SOKOBAN)
    assert estimator(puzzle, "distance")(puzzle.start) < inf
    assert solver(name, "distance", tier=tier, max_nodes=50_000)(puzzle).status == "unsolvable"
