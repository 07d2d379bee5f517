from itertools import pairwise
from math import hypot, inf, nan
from operator import ne
from random import Random

import pytest

from leaper import Board, InputError, Journey, Problem, Puzzle, audit
from leaper.model.display import details_of
from leaper.render.text import audit as text

import oracle


def verdicts(found):
    return found.admissible, found.consistent


def test_counting_the_empty_square_overestimates_one_move_from_the_goal():
    puzzle = Puzzle.load("scoi2005")
    found = audit(puzzle, lambda state: sum(map(ne, state, puzzle.goal)), max_nodes=2000)
    assert verdicts(found) == (False, False)
    assert (found.overestimate.estimate, found.overestimate.distance) == (2, 1)
    assert (found.max_excess, found.checked) == (1, 2000)
    assert details_of(found).proof == [found.overestimate.state, puzzle.goal]
    step = found.inconsistency
    assert (step.estimate, step.next, step.next_estimate, step.cost) == (2, puzzle.goal, 0, 1)


def test_the_default_budget_proves_the_eight_puzzle():
    found = audit(Puzzle.load("eight"), "misplaced")
    assert (*verdicts(found), found.checked, found.max_excess) == (True, True, 181_440, 0)


@pytest.mark.parametrize(
    ("limit", "reason"),
    [({"max_nodes": 500}, "nodes"), ({"max_cost": 4}, None), ({"time_limit": 0}, "time")],
)
def test_a_partial_audit_claims_no_proof(limit, reason):
    found = audit(Journey((0, 0), (3, 3), board=Board.infinite()), "open-board", **limit)
    assert verdicts(found) == (None, None)
    assert details_of(found).reason == reason


def test_strength_is_reported_by_distance():
    distances = oracle.square_distances((7, 7), 8, 8)
    found = audit(Journey("a1", "h8"), lambda square: square[0] / 10)
    assert found.checked == 64
    for distance, strength in details_of(found).strength.items():
        values = [x / 10 for (x, _), d in distances.items() if d == distance]
        mean = sum(values) / len(values)
        assert strength == pytest.approx((len(values), min(values), mean, max(values)))


def test_puzzles_are_checked_on_boards_with_the_first_to_move():
    random = Random(1)
    for _ in range(40):
        puzzle = oracle.random_puzzle(random)
        distances = oracle.puzzle_distances(puzzle)
        assert (audit(puzzle, "matching").admissible, audit(puzzle, "none").consistent) == (1, 1)
        board = random.choice(sorted(distances))
        found = audit(puzzle, lambda state, board=board: 1000 * (state == board))
        assert (found.checked, found.overestimate.state) == (len(distances), board)
        assert found.overestimate.distance == len(details_of(found).proof) - 1 == distances[board]


def test_an_excess_on_a_later_turn_prevents_a_proof():
    puzzle = Puzzle("W../..B", ".W./.B.", piece="wazir", turns="W,B")
    board = tuple(".W...B")  # Black is one move away, but White would have to leave first.
    assert oracle.puzzle_distances(puzzle)[board] > 2
    assert audit(puzzle, lambda state: 2 * (state == board)).admissible is None


@pytest.mark.parametrize("two_way", [False, True])
def test_random_weighted_graphs_match_a_brute_force(two_way):
    random = Random(2)
    for _ in range(300):
        graph = {n: [(random.randrange(7), random.randint(1, 4)) for _ in "ab"] for n in range(7)}
        backward = {n: [(p, c) for p in graph for s, c in graph[p] if s == n] for n in graph}
        distances = oracle.graph_costs(backward, 6)
        roots = distances if two_way else [0]
        scope = oracle.breadth_first(roots, lambda n, graph=graph: [s for s, _ in graph[n]])
        h = {
            n: random.randint(0, min(distances.get(n, 5), 5) + random.randrange(9) // 8)
            for n in graph
        }
        excess = {n: h[n] - d for n, d in distances.items() if n in scope and h[n] > d}
        drops = {(n, s, c) for n in scope for s, c in graph[n] if h[n] > c + h[s]}
        way_back = backward.get if two_way else None
        found = audit(Problem(0, goal=6, edges=graph.get, predecessors=way_back, heuristic=h.get))
        assert verdicts(found) == (not excess, not excess and not drops)
        assert found.max_excess == max(excess.values(), default=0)
        if over := found.overestimate:
            assert over.distance == distances[over.state] == min(map(distances.get, excess))
            proof = pairwise(details_of(found).proof)
            assert sum(min(c for s, c in graph[a] if s == b) for a, b in proof) == over.distance
        step = found.inconsistency
        assert (step.state, step.next, step.cost) in drops if drops else step is None


def test_an_endless_one_way_problem_is_refuted_but_never_proved():
    problem = Problem(1, goal=100, neighbors=lambda n: (n + 1, n * 2))
    assert verdicts(audit(problem, "none", max_nodes=5000)) == (None, None)
    found = audit(problem, lambda n: abs(100 - n), max_nodes=5000)
    assert (found.overestimate.state, found.overestimate.distance) == (50, 1)


def test_a_distance_from_a_partial_graph_is_confirmed():
    graph = {0: [("goal", 10), (1, 1)], 1: [(2, 1)], 2: [(3, 1)], 3: [("goal", 1)], "goal": []}
    problem = Problem(0, goal="goal", edges=graph.get)
    found = audit(problem, lambda state: 11 * (state == 0), max_nodes=2)
    assert (found.overestimate.distance, found.max_excess) == (4, 7)
    assert details_of(found).proof == [0, 1, 2, 3, "goal"]


def test_rounding_is_not_an_overestimate():
    def edges(n):
        return [(m, hypot(0.1, 0.3)) for m in (n - 1, n + 1) if 0 <= m <= 200]

    problem = Problem(200, goal=0, edges=edges, reversible=True)
    assert verdicts(audit(problem, lambda n: hypot(0.1 * n, 0.3 * n))) == (True, True)
    assert verdicts(audit(problem, lambda n: hypot(0.1 * n, 0.3000001 * n))) == (False, False)


def test_a_dead_end_may_be_estimated_as_infinite():
    problem = Problem(0, goal=1, neighbors={0: [1, 2], 1: [], 2: [3], 3: []}.get)
    assert verdicts(audit(problem, lambda n: inf if n > 1 else 0)) == (True, True)


@pytest.mark.parametrize("value", [nan, None, "3"])
def test_an_estimate_must_be_a_number(value):
    with pytest.raises(InputError, match=r"for \(7, 7\), expected a number"):
        audit(Journey("a1", "h8"), lambda square: value)


def test_a_journey_needs_a_goal():
    with pytest.raises(InputError, match="no goal"):
        audit(Journey("a1"))


LINE = Problem.from_graph({"s": {"a": 2}, "a": {"t": 2}, "t": {}}, "s", "t")


def test_the_mean_ratio_tells_a_strong_heuristic_from_a_weak_one():
    heuristics = {
        "zero": "none",
        "half": {"s": 1, "a": 1.5, "t": 0},
        "all": {"s": 4, "a": 2, "t": 0},
    }
    ratios = {name: found.mean_ratio for name, found in audit(LINE, heuristics).items()}
    assert ratios == {"zero": 0, "half": (1 / 4 + 1.5 / 2) / 2, "all": 1}
    assert audit(LINE, heuristics["half"]).mean_ratio == 0.5
    assert audit(Problem(0, goal=0, neighbors=lambda n: [])).mean_ratio is None


@pytest.mark.parametrize(
    ("estimates", "negative", "at_goal", "admissible"),
    [
        ((1, 1, 0), None, None, True),
        ((-3, -1, 0), ("a", -1), None, True),
        ((1, 1, 1), None, ("t", 1), False),
        ((1, 0, -1), ("t", -1), ("t", -1), True),
    ],
)
def test_estimates_below_zero_and_at_a_goal_are_reported(estimates, negative, at_goal, admissible):
    found = audit(LINE, dict(zip("sat", estimates, strict=True)))
    odd = [each and (each.state, each.estimate) for each in (found.negative, found.nonzero_goal)]
    assert (*odd, found.admissible) == (negative, at_goal, admissible)
    report = "\n".join(text.audit(LINE, "h", found))
    assert ("below 0" in report, "at a goal" in report) == (bool(negative), bool(at_goal))
