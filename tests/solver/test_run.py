"""Pausing a search changes nothing about it."""

from random import Random

import pytest

from leaper import Board, Journey, Problem, Puzzle
from leaper.runtime.context import Context
from leaper.runtime.limits import Limits
from leaper.solver.families import family_of
from leaper.solver.registry import SEARCHES, algorithms_for, for_problem, parse_request
from leaper.solver.run import Run

from engine import TIERS

PROBLEMS = [
    (Puzzle("413/728/.65", "123/456/78.", piece="wazir"), "misplaced"),
    (Journey("a1", "h8", board=Board(8, 8, ["d4", "c2"])), "manhattan"),
    (
        Problem(
            1,
            goal=47,
            edges=lambda n: ((n + 1, 2), (2 * n, 3)) if n < 100 else (),
            predecessors=lambda n: [(n - 1, 2), *[(n // 2, 3)] * (n % 2 == 0)],
        ),
        "none",
    ),
]


def run(family, name, heuristic, tier, allowances):
    context = Context.under(Limits(workers=1))
    algorithm = algorithms_for(for_problem(parse_request(name, "auto"), family))[name]
    start = getattr(algorithm, tier if family.compilable and algorithm.compiled else "plain")
    search = Run(context, name, start(family, heuristic if algorithm.informed else "none", context))
    counters, bounds = context.counters, []
    for nodes in allowances:
        before = counters.expanded
        ended = search.advance(nodes=nodes)
        bounds.append(context.bounds.lower)
        assert counters.expanded - before <= nodes
        assert ended == context.bounds.settled or not algorithm.optimal
        if ended:
            break
    search.close()
    assert bounds == sorted(bounds)
    return context.bounds.best.cost, counters.expanded, counters.generated, len(bounds)


@pytest.mark.parametrize("tier", TIERS)
@pytest.mark.parametrize("name", SEARCHES)
def test_pausing_at_random_points_changes_no_result(name, tier):
    random, pauses = Random(1), 0
    for problem, heuristic in PROBLEMS:
        if SEARCHES[name].applies_to(family := family_of(problem)):
            *whole, _ = run(family, name, heuristic, tier, [10**9])
            allowances = (random.choice([0, 1, 2, 7, 30]) for _ in range(10**6))
            *paused, turns = run(family, name, heuristic, tier, allowances)
            assert paused == whole
            pauses += turns
    assert pauses > 5
