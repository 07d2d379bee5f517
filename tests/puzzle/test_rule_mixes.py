"""Random mixes of blocks, cars, links, pawns and several goals with the other rules.

Every expected value comes from the brute force in `mixes_oracle`.
"""

from collections import Counter
from functools import cache
from random import Random

import pytest
from mixes_oracle import CARS, Mix, random_mix, with_blocks

from leaper import (
    InputError,
    Puzzle,
    audit,
    census,
    check,
    count_solutions,
    generate,
    solutions,
    solve,
)
from leaper.puzzle.distances import distance_table
from leaper.puzzle.layout import layout_of
from leaper.puzzle.packing import packing_of
from leaper.runtime.context import Context
from leaper.runtime.limits import Limits
from leaper.solver.batch import answer_lines

from engine import INFORMED, SEARCHES, TIERS, applies, heuristics_of, heuristics_to_try, solver

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

MIXES = 80


def puzzle_of(mix):
    start, keywords = mix.arguments()
    return Puzzle(start, **keywords)


@cache
def cases():
    """Each mix with its puzzle, its cost and its number of optimal solutions."""
    random = Random(22)
    mixes = [random_mix(random, most_states=200) for _ in range(MIXES)]
    return [(mix, puzzle_of(mix), *mix.solved()) for mix in mixes]


def test_the_mixes_are_worth_solving():
    costs = Counter(cost if cost is None else min(cost, 4) for _, _, cost, _ in cases())
    assert costs[None] >= 3
    assert costs[4] >= 15
    moves = [move for _, puzzle, _, _ in cases() for move in solve(puzzle).moves or ()]
    assert sum("becomes" in move for move in moves) >= 3


@pytest.mark.parametrize("tier", TIERS)
@pytest.mark.parametrize("name", SEARCHES)
def test_every_algorithm_and_heuristic_finds_the_cost(name, tier):
    tried = 0
    for _, puzzle, cost, _ in cases():
        if not applies(name, puzzle) or (layout_of(puzzle).is_pebble_motion and tier == "compiled"):
            continue
        for heuristic in (
            ["none", *heuristics_to_try(name, puzzle)] if name in INFORMED else ["none"]
        ):
            # Iterative deepening takes too long on long solutions, so it proves a bound there.
            cap = 3 if name == "idastar" else None
            result = solver(name, heuristic, tier=tier, max_cost=cap)(puzzle)
            within = cost is not None and (cap is None or cost <= cap)
            assert result.cost == (cost if within else None), (puzzle, heuristic)
            assert result.status != ("stopped" if cost is None else "unsolvable")
            tried += 1
    assert tried > 20


@pytest.mark.parametrize("name", ["auto", "table"])
def test_auto_and_tables_find_the_cost(name):
    for _, puzzle, cost, _ in cases():
        assert solve(puzzle, algorithm=name).cost == cost, puzzle


def test_each_step_of_a_solution_is_a_move_of_the_brute_force():
    for mix, puzzle, cost, _ in cases():
        path = ["".join(position) for position in solve(puzzle).path or ()]
        for turn in range(cost or 0):
            now, then = (t % len(puzzle.turns or "?") for t in (turn, turn + 1))
            assert (path[turn + 1], then) in mix.children((path[turn], now)), puzzle


def test_solutions_are_counted_and_listed():
    for _, puzzle, _, ways in cases():
        assert count_solutions(puzzle) == ways, puzzle
        if ways < 10:
            assert len({tuple(each.path) for each in solutions(puzzle)}) == ways, puzzle


def test_a_census_counts_from_the_nearest_goal():
    for mix, puzzle, _, _ in cases()[::2]:
        expected, found = mix.distances(), census(puzzle)
        assert +Counter(dict(enumerate(found.counts))) == Counter(expected.values()), puzzle
        for board in found.farthest:
            assert expected[mix.likeness(board.replace("/", ""))] == len(found.counts) - 1


def test_generated_levels_have_the_cost_that_was_asked_for():
    for mix, puzzle, cost, _ in cases()[1::3]:
        if cost:
            expected = mix.distances()
            count = min(3, Counter(expected.values())[cost])
            levels = generate(puzzle, cost=cost, count=count, seed=1)
            starts = {mix.likeness("".join(level.start)) for level in levels}
            assert [expected[start] for start in starts] == [cost] * count, puzzle


def test_check_accepts_a_solution_and_finds_what_is_left_of_a_part():
    for _, puzzle, cost, _ in cases()[::2]:
        if cost:
            moves = solve(puzzle).moves
            assert check(puzzle, moves), puzzle
            part = check(puzzle, moves[:-1])
            assert (part.legal, part.solved, part.first_wasted) == (True, False, None), puzzle


def test_every_heuristic_is_consistent():
    for _, puzzle, _, _ in cases()[::3]:
        for heuristic in heuristics_of(puzzle):
            assert audit(puzzle, heuristic).consistent, (puzzle, heuristic)


def test_a_puzzle_is_what_its_repr_says():
    for _, puzzle, _, _ in cases():
        assert eval(repr(puzzle)) == puzzle


def test_a_kernel_lists_the_reachable_positions_too():
    for mix, puzzle, _, _ in cases()[::2]:
        if not (layout := layout_of(puzzle)).is_rankable:
            context, expected = Context.under(Limits()), mix.distances()
            start, packing = layout.encode(puzzle.start), packing_of(layout)
            table = context.finish(distance_table(layout, start, context, compiled=True))
            found = {
                mix.likeness("".join(packing.position(state))): table.distance(state)
                for distance, count in enumerate(table.counts)
                for state in table.states_at(distance, range(count))
            }
            assert (found, sum(table.counts)) == (expected, len(expected)), puzzle


def test_a_batch_of_cars_with_their_own_walls():
    random, goal = Random(6), "?????/?????/???AA/?.???"
    mixes = []
    while len(mixes) < 60:
        board = with_blocks(random, CARS, 5, 4, 7)
        in_lane = "AA" in board[10:15] or ("AA" in board and random.random() < 0.05)
        if in_lane and board.count("A") == 2 and "#" not in board[13:15] + board[16]:
            mixes.append(Mix(board, (goal.replace("/", ""),), 5, {"piece": "car", "blocks": True}))
    template = Puzzle("...../...../AA.../.....", goal, piece="car", wall="x")
    lines = [mix.start.replace("#", "x") for mix in mixes]
    answers = [answer for _, answer in answer_lines(template, [*lines, "AAB" + "." * 17])]
    assert isinstance(answers.pop(), InputError)
    costs = [answer if isinstance(answer, int) else answer.cost for answer in answers]
    assert costs == [mix.solved()[0] for mix in mixes]
    assert len(set(costs)) > 4
