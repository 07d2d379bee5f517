"""Each accelerator of a search is chosen where it applies, and switching it off changes no cost."""

from random import Random

import pytest

from leaper import Puzzle
from leaper.puzzle.accelerators import costs, duplicates, flow
from leaper.puzzle.accelerators.tiles import recipe as tiles
from leaper.puzzle.accelerators.two_labels import beam, expander, layered

import oracle
from engine import solver, without

TILES = "123/45.", "wazir"
TWO_LABELS = "AAAA/AA.B/BBBB", "knight"


@pytest.mark.parametrize(
    ("name", "module", "entry", "board", "search"),
    [
        ("two-label-expander", expander, "recipe", TWO_LABELS, ("idastar", "distance")),
        ("cost-expander", costs, "recipe", TILES, ("idastar", "distance")),
        ("tile-expander", tiles, "recipe", TILES, ("idastar", "patterns")),
        ("packed-patterns", tiles, "is_worth_packing", TILES, ("idastar", "patterns")),
        ("duplicate-pruning", duplicates, "sequences_for", TILES, ("idastar", "distance")),
        ("flow", flow, "flow_heuristic", TWO_LABELS, ("astar", "matching")),
        ("two-label-step", layered, "two_label_problem", TWO_LABELS, ("bidirectional-astar",)),
        ("two-label-beam", beam, "layered_beam", TWO_LABELS, ("beam", "matching")),
    ],
)
def test_a_switch_turns_its_accelerator_off(name, module, entry, board, search, monkeypatch):
    goal, piece = board
    distances = oracle.puzzle_distances(Puzzle(goal, goal, piece=piece))
    starts = [max(distances, key=distances.get), *Random(0).sample(list(distances), 4)]
    real = getattr(module, entry)
    calls = []

    def recorded(*arguments):
        calls.append(arguments)
        return real(*arguments)

    def check_costs():
        solve = solver(*search, tier="compiled", workers=1)
        for start in starts:
            assert solve(Puzzle(start, goal, piece=piece)).cost == distances[start]

    monkeypatch.setattr(module, entry, recorded)
    monkeypatch.delenv("LEAPER_WITHOUT", raising=False)
    with without(name):
        check_costs()
    assert not calls
    check_costs()
    assert calls
