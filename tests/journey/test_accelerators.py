"""A journey costs the same with an accelerator and without it, against SciPy's `dijkstra`."""

from math import inf

import numpy as np
import pytest
import terrain_oracle as oracle

from leaper import Board, Journey, distances

from engine import solver, without


def terrain(side, dearest):
    """Random costs with two long walls, and free corners."""
    costs = np.random.default_rng(side).integers(1, dearest + 1, (side, side)).astype(float)
    costs[side // 3, :-4] = costs[2 * side // 3, 4:] = inf
    return costs


@pytest.mark.parametrize(
    ("name", "piece", "dearest", "algorithm", "tier"),
    [
        ("jump-points", "octile", 1, "auto", "compiled"),
        ("jump-points", "wazir", 1, "auto", "compiled"),
        ("buckets", "wazir", 9, "dijkstra", "compiled"),
        ("dense", "knight", 1, "bidirectional", "compiled"),
    ],
)
def test_costs_do_not_depend_on_an_accelerator(name, piece, dearest, algorithm, tier):
    costs = terrain(30, dearest)
    board = Board.from_costs(costs)
    field = oracle.field(costs, piece, (0, 0))
    for goal in (29, 29), (15, 2), (0, 1):
        journey = Journey(board.square(0, 0), board.square(*goal), board=board, piece=piece)
        assert solver(algorithm, tier=tier)(journey).cost == pytest.approx(field[goal])
        with without(name):
            assert solver(algorithm, tier=tier)(journey).cost == pytest.approx(field[goal])


def test_a_large_field_with_costs_needs_no_buckets():
    costs = terrain(260, 9)
    board = Board.from_costs(costs)
    with without("buckets"):
        found = distances(Journey(board.square(0, 0), board=board, piece="wazir"))
    expected = oracle.field(costs, "wazir", (0, 0))
    assert np.array_equal(found[costs < inf], expected[costs < inf])


def test_a_short_journey_on_a_large_board_needs_no_windows():
    journey = Journey((300, 300), (302, 303), board=Board(600, 600), piece="zebra")
    with without("windows"):
        assert solver(tier="plain")(journey).path == [(300, 300), (302, 303)]
