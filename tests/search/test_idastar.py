"""IDA* can be read at any pause and taken up elsewhere, in either tier, without losing a node."""

from contextlib import nullcontext
from functools import partial
from math import inf
from random import Random

import pytest

from leaper import Board, InputError, Journey, Problem, Puzzle
from leaper.runtime.bounds import Found
from leaper.runtime.context import Context
from leaper.runtime.limits import Limits
from leaper.runtime.subtrees import RemainingWork, Subtrees, next_bound
from leaper.search.idastar import idastar
from leaper.solver.families import family_of
from leaper.solver.tiers import in_kernel, in_python

import oracle
from engine import TIERS, without

SCOI2005 = Puzzle.load("scoi2005")
FARTHEST = Puzzle("0.000/10000/01010/11101/11111", SCOI2005.goal)
KORF_1 = Puzzle(  # The first of Korf's (1985) hundred, which takes 57 moves.
    "14 13 15 7/11 12 9 5/6 . 2 1/4 8 10 3", ". 1 2 3/4 5 6 7/8 9 10 11/12 13 14 15", piece="wazir"
)


def run(family, heuristic, tier, given=None, *, nodes=None, last=False, workers=1):
    """The path, the counters and what is left, after at most `nodes` nodes."""
    context = Context.under(Limits(max_nodes=nodes, workers=workers))
    family.remaining = remaining = RemainingWork(given, last=last)
    how = {"informed": True, "resumes": True}
    if tier == "compiled":
        steps = in_kernel("kernels.idastar.search:idastar", family, heuristic, context, **how)
    else:
        steps = in_python(idastar, family, heuristic, context, **how)
    path = None
    with context.budget.until_limit():
        for report in steps:
            if report is None:
                context.proceed()
            path = report.path if isinstance(report, Found) else None
    return path, context.counters, remaining.read()


def in_pieces(family, heuristic, random, tiers=TIERS):
    """A path found by searches that each get a few subtrees and a few nodes."""
    path, _, work = run(family, heuristic, random.choice(tiers), nodes=1)
    while not path and work.bound < inf:
        cut = random.randint(1, 3)
        share, kept = work._replace(paths=work.paths[:cut]), work.paths[cut:]
        tier, nodes = random.choice(tiers), random.choice([1, 5, 200])
        path, _, work = run(family, heuristic, tier, share, nodes=nodes, last=True)
        work = work._replace(paths=work.paths + kept)
        if not work.paths:
            starts = [[family.show(start)] for start in family.space.starts]
            work = Subtrees(next_bound(family.space, work.least_cut), inf, starts, 10**6)
    return path


def test_puzzles_searched_in_pieces_cost_what_brute_force_says():
    random, solved = Random(1), 0
    while solved < 40:
        puzzle = oracle.random_puzzle(random)
        if 2 < (cost := oracle.puzzle_distances(puzzle).get(puzzle.start, 0)) < 10:
            family, solved = family_of(puzzle), solved + 1
            assert family.replay(in_pieces(family, "distance", random)).cost == cost, puzzle


def test_journeys_searched_in_pieces_cost_what_brute_force_says():
    random = Random(2)
    for _ in range(30):
        journey = oracle.random_journey(random, most=6)
        if (cost := oracle.journey_cost(journey)) and cost < 7:
            assert len(in_pieces(family_of(journey), "manhattan", random)) == cost + 1, journey


def test_several_starts_zero_costs_and_parallel_edges_survive_being_handed_on():
    random = Random(3)
    for _ in range(60):
        graph = {a: [(random.randrange(8), random.randrange(4)) for _ in "abc"] for a in range(8)}
        family = family_of(Problem(starts=[0, 1], goal=7, edges=graph.__getitem__))
        path = in_pieces(family, "none", random, ["plain"])
        cheapest = min(oracle.graph_costs(graph, start).get(7, inf) for start in (0, 1))
        steps = zip(path or (), (path or ())[1:], strict=False)
        cost = sum(min(c for child, c in graph[a] if child == b) for a, b in steps)
        assert (cost if path else inf) == cheapest, graph


def slopes(state):
    x, y = state
    for child in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
        if 0 <= child[0] < 4 and 0 <= child[1] < 3:
            yield child, (x + 2 * child[1]) % 3


def test_a_compiled_problem_with_wide_states_is_handed_on_between_the_tiers():
    graph = {(x, y): list(slopes((x, y))) for x in range(4) for y in range(3)}
    starts, random = [(0, 0), (0, 2)], Random(5)
    for goal in graph.keys() - starts:
        family = family_of(Problem(starts=starts, goal=goal, edges=slopes, jit=True))
        cheapest = min(oracle.graph_costs(graph, start)[goal] for start in starts)
        assert family.replay(in_pieces(family, "none", random)).cost == cheapest


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize(
    ("puzzle", "heuristic", "bound"), [(FARTHEST, "misplaced", 29), (KORF_1, "distance", 51)]
)
@without("duplicate-pruning")
def test_the_subtrees_left_by_large_blocks_hold_the_rest_of_the_tree(
    puzzle, heuristic, bound, workers, fake_clock
):
    fake_clock(0.004)  # So slow that a second thread soon joins in.
    family, whole = family_of(puzzle), Subtrees(bound, inf, [[puzzle.start]], effort=10**7)
    search = partial(run, family, heuristic, "compiled", last=True)
    total = search(whole)[1].expanded
    assert search(whole, workers=workers)[1].expanded == total
    _, done, left = search(whole, nodes=total // 2, workers=workers)
    assert done.expanded == total // 2
    _, rest, end = search(left)
    assert (end.paths, next_bound(family.space, end.least_cut)) == ([], bound + 2)
    assert total <= done.expanded + rest.expanded < 1.2 * total
    assert len(left.paths) < 1000


@pytest.mark.parametrize("tier", TIERS)
@pytest.mark.parametrize("path", [[(0, 0), (1, 1)], [(3, 3)]])
def test_a_subtree_of_another_problem_is_refused(tier, path):
    with pytest.raises(InputError, match="no move leads to"):
        run(family_of(Journey("a1", "h8")), "manhattan", tier, Subtrees(6, inf, [path]))


def test_a_path_with_a_move_that_only_the_compiled_tier_skips_is_accepted():
    # Under `plays`, it never moves one piece twice running, and the plain tier does.
    puzzle = Puzzle("AB../....", "..../BA..", piece="wazir", metric="plays")
    boards = "AB../....", "A.../...B", "A..B/...."
    twice = [Puzzle(board, puzzle.goal, piece="wazir").start for board in boards]
    work = Subtrees(4, inf, [twice, [puzzle.start]])
    assert run(family_of(puzzle), "none", "compiled", work)[0][-1] == puzzle.goal


def forward(n):
    if n < 4:
        yield n + 1, 1
        yield n + 10, 1


def hopeless_past_four(n):
    return inf if n > 4 else 0


def test_a_path_through_a_state_that_the_heuristic_rules_out_is_accepted():
    family = family_of(Problem(0, goal=4, edges=forward, heuristic=hopeless_past_four, jit=True))
    work = Subtrees(4, inf, [[0, 10], [0, 1]])
    assert run(family, hopeless_past_four, "compiled", work)[0] == [0, 1, 2, 3, 4]


@pytest.mark.parametrize("tier", TIERS)
def test_subtrees_from_a_weaker_heuristic_are_cut_and_not_searched(tier):
    family = family_of(FARTHEST)
    _, _, work = run(family, "none", tier, nodes=500)
    path, counters, left = run(family, "misplaced", tier, work, last=True)
    assert (path, counters.expanded, left.paths) == (None, 0, [])
    assert work.bound < left.least_cut < inf


@pytest.mark.parametrize(
    ("goal", "piece"), [("123/456/78.", "wazir"), ("AAB/BA./ABB", "king"), ("AB./C../..D", "wazir")]
)
def test_skipping_duplicates_saves_nodes_and_changes_no_cost(goal, piece, monkeypatch):
    monkeypatch.delenv("LEAPER_WITHOUT", raising=False)  # This is a test of the accelerator.
    distances = oracle.puzzle_distances(Puzzle(goal, goal, piece=piece))
    boards, nodes = [board for board, cost in distances.items() if cost <= 24], {True: 0, False: 0}
    for board in boards[-12:] + Random(4).sample(boards, 12):
        family = family_of(Puzzle(board, goal, piece=piece))
        for prune in nodes:
            late = Subtrees(0, inf, [[board]], effort=10**7)  # As if it had searched for long.
            with nullcontext() if prune else without("duplicate-pruning"):
                path, counters, _ = run(family, "misplaced", "compiled", late)
            assert family.replay(path).cost == distances[board]
            nodes[prune] += counters.expanded
    assert nodes[True] < nodes[False]


def test_a_bound_past_two_to_the_53_stays_exact():
    far = 10**18 - 1
    journey = Journey((0, 0), (far, 0), board=Board.infinite(), piece="wazir")
    assert run(family_of(journey), "manhattan", "plain", nodes=10)[2].bound == far
