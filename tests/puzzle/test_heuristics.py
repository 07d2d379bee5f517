"""Built-in heuristics never overestimate, and mean the same in both tiers."""

from itertools import permutations
from random import Random

import numpy as np
import pytest

from leaper import Journey, Puzzle
from leaper.jit.decorators import kernel
from leaper.jit.interface import NO_MOVE, scratch_for
from leaper.puzzle.layout import layout_of
from leaper.puzzle.patterns.partition import partition, symmetric_partitions
from leaper.puzzle.proofs import disproof
from leaper.runtime.budget import Budget
from leaper.runtime.limits import Limits
from leaper.solver.families import family_of

import engine
import oracle


@pytest.mark.parametrize("name", engine.heuristics_for(Puzzle))
def test_admissible_on_every_state_of_random_puzzles(name):
    random = Random(1)
    for _ in range(40):
        family = family_of(puzzle := oracle.random_puzzle(random))
        estimate = family.heuristic(name, Budget(Limits())).plain()
        for board, distance in oracle.puzzle_distances(puzzle).items():
            assert 0 <= estimate.of(family.packing.pack(family.layout.encode(board))) <= distance, (
                puzzle
            )


@pytest.mark.parametrize("name", engine.heuristics_for(Journey))
def test_admissible_on_every_square_of_random_journeys(name):
    random = Random(2)
    for _ in range(40):
        family = family_of(journey := oracle.random_journey(random))
        estimate, board = family.heuristic(name, Budget(Limits())).plain(), journey.board
        costs = oracle.square_distances(
            journey.goal, board.width, board.height, journey.piece, board.holes
        )
        assert all(estimate.of(family.states.grid.number(s)) <= cost for s, cost in costs.items())


@kernel
def wander(domain, heuristic, scratch, memo, choices, states, estimates):
    state, out, costs, _ = scratch
    h, row = heuristic.begin(domain, state, memo), heuristic.memo_size()
    for i in range(len(choices)):
        low, high = domain.moves(state, NO_MOVE, 0, out, costs)
        move = domain.pick(state, out, low + choices[i] % (high - low))
        h = heuristic.after(domain, state, move, h, memo, i * row, (i + 1) * row)
        domain.play(state, move)
        states[i], estimates[i] = state[0], h


@pytest.mark.parametrize("name", engine.heuristics_for(Puzzle))
@pytest.mark.parametrize(
    ("goal", "piece"),
    [
        ("123/456/78.", "wazir"),
        ("AAAA/ABB./BBBA/CC.C", "knight"),
        ("AAAB/AABB/ABB.", "king"),
        ("AAAAAA/AAAAA./.BB.../......", "knight"),
    ],
)
def test_updating_in_the_kernel_equals_working_it_out_afresh(name, goal, piece):
    family, budget = family_of(Puzzle(goal, goal, piece=piece)), Budget(Limits(memory_limit="8M"))
    bound, setting = family.heuristic(name, budget), family.kernel_space(budget)
    scratch, heuristic = scratch_for(setting), bound.compiled()
    scratch.state[:] = setting.start
    choices, (states, estimates) = (
        np.random.default_rng(1).integers(0, 999, 300),
        np.zeros((2, 300), np.int64),
    )
    wander(
        setting.domain,
        heuristic,
        scratch,
        np.zeros(301 * heuristic.memo_size(), np.int32),
        choices,
        states,
        estimates,
    )
    boards = (family.layout.encode(setting.show(state)) for state in states[:, None])
    assert estimates.tolist() == [bound.plain().of(family.packing.pack(cells)) for cells in boards]


def test_matching_is_the_cheapest_assignment():
    random = Random(3)
    for _ in range(40):
        start, goal = ("".join(random.sample("AAAAA" + "." * 15, 20)) for _ in range(2))
        family = family_of(Puzzle(start, "/".join(goal[i : i + 5] for i in range(0, 20, 5))))
        pieces, targets = (
            [(i % 5, i // 5) for i in range(20) if b[i] == "A"] for b in (start, goal)
        )
        apart = [oracle.square_distances(piece, 5, 4) for piece in pieces]
        best = min(sum(map(dict.get, apart, order)) for order in permutations(targets))
        assert family.heuristic("matching", Budget(Limits())).plain().of(family.space.start) == best


def test_the_15_puzzle_gets_compact_6_6_3_patterns_and_its_reflection():
    layout = layout_of(Puzzle.load("fifteen"))
    groups = partition(layout, 2**24)
    assert sorted(map(len, groups)) == [3, 6, 6]
    assert len(symmetric_partitions(layout, groups)) == 2


def test_a_proof_is_never_false():
    random, proved = Random(4), 0
    for _ in range(300):
        puzzle = oracle.random_puzzle(random, turns=False)
        layout, solvable = layout_of(puzzle), oracle.puzzle_distances(puzzle)
        assert not any(disproof(layout, layout.encode(board)) for board in list(solvable)[:300])
        proved += disproof(layout, layout.encode(puzzle.start)) is not None
    assert proved > 30


@pytest.mark.parametrize(
    ("goal", "piece"),
    [("123/45.", "wazir"), ("AB./.#C/A..", "knight"), ("AB.C.", "wazir"), ("AB./C.A", "ferz")],
)
def test_parity_cycles_paths_and_components_are_decided_exactly(goal, piece):
    puzzle = Puzzle(goal, goal, piece=piece)
    layout = layout_of(puzzle)
    solvable = set(map(layout.encode, oracle.puzzle_distances(puzzle)))
    assert {
        c for c in map(bytes, set(permutations(layout.goal.cells))) if not disproof(layout, c)
    } == solvable
