"""Traces, against textbook searches that keep their frontiers in plain lists."""

from functools import cache
from itertools import islice, pairwise
from math import inf
from random import Random

import pytest

from leaper import Board, InputError, Journey, Problem, Puzzle, solve, trace

from engine import SEARCHES, UNPROVED, solver

SEEDS = range(40)


@cache
def random_graph(seed, weighted=True):
    """A graph, its last node, and estimates that are admissible but seldom consistent."""
    random = Random(seed)
    size, degree = random.choice([(8, 2), (25, 3), (70, 6)])
    graph = {
        node: {
            other: random.randint(1, 5) if weighted else 1
            for other in random.sample(range(size), degree)
            if other != node
        }
        for node in range(size)
    }
    left = dict.fromkeys(graph, 99) | {size - 1: 0}
    for _ in graph:
        for node, edges in graph.items():
            left[node] = min([left[node], *(cost + left[other] for other, cost in edges.items())])
    return graph, size - 1, {node: random.randint(0, left[node]) for node in graph}


def reverse(graph):
    return {node: {a: edges[node] for a, edges in graph.items() if node in edges} for node in graph}


def event(kind, state, g, h, frontier, side=0):
    return kind, side, state, g, h, tuple(frontier)[:20]


def without_parents(events):
    return [each[:6] for each in events]


def textbook_bfs(graph, goal):
    queue, depth = [0], {0: 0}
    while queue:
        node = queue.pop(0)
        for child in [child for child in graph[node] if child not in depth]:
            depth[child] = depth[node] + 1
            if child == goal:
                yield event("expand", node, depth[node], None, queue)
                yield event("goal", child, depth[child], None, queue)
                return
            queue.append(child)
        yield event("expand", node, depth[node], None, queue)


def textbook_astar(graph, goal, estimates):
    """Ties go to the newest node, except that on reaching a new f its nodes are sorted by g."""
    waiting, g, highest = [0], {0: 0}, -1

    def f(node):
        return g[node] + estimates.get(node, 0)

    while waiting:
        node = waiting.pop(0)
        highest = max(highest, f(node))
        if node == goal:
            yield event("goal", node, g[node], estimates.get(node), waiting)
            return
        for child, cost in graph[node].items():
            if g[node] + cost < g.get(child, inf):
                g[child] = g[node] + cost
                waiting = [child, *(other for other in waiting if other != child)]
        waiting.sort(key=lambda n: (f(n), -g[n] if f(n) > highest else 0))
        yield event("expand", node, g[node], estimates.get(node), waiting)


def textbook_idastar(graph, goal, h):
    def search(path, g, later):
        if (node := path[-1]) == goal:
            yield event("goal", node, g, h[node], later)
            return
        children = {n: g + cost for n, cost in graph[node].items() if n not in path}
        kept = [n for n in children if children[n] + h[n] <= bound]
        yield event("expand", node, g, h[node], kept + later)
        yield from (
            event("cut", n, children[n], h[n], kept + later) for n in children if n not in kept
        )
        while kept:
            child = kept.pop(0)
            yield from search([*path, child], children[child], kept + later)

    bound = h[0]
    while bound < inf:
        yield event("bound", None, bound, None, [0])
        least = inf
        for step in search([0], 0, []):
            yield step
            if step[0] == "goal":
                return
            if step[0] == "cut":
                least = min(least, step[3] + step[4])
        bound = least


def textbook_bidirectional(graph, goal):
    graphs, queues, depths = (graph, reverse(graph)), ([0], [goal]), ({0: 0}, {goal: 0})
    while all(queues):
        side = int(len(queues[1]) < len(queues[0]))
        queue, ours, theirs = queues[side], depths[side], depths[1 - side]
        for node in list(queue):
            queue.remove(node)
            for child in [child for child in graphs[side][node] if child not in ours]:
                ours[child] = ours[node] + 1
                if child in theirs:
                    yield event("expand", node, ours[node], None, queue, side)
                    yield event("meet", child, ours[child], None, queue, side)
                    yield event("goal", goal, ours[child] + theirs[child], None, queues[0])
                    return
                queue.append(child)
            yield event("expand", node, ours[node], None, queue, side)


def textbook_beam(graph, goal, h, width):
    """The first pass, as far as its first solution."""
    candidates, kept = {0: 0}, {}

    def ranked():
        return sorted(candidates, key=lambda node: candidates[node] + h[node])

    yield event("bound", None, h[0], None, [0])
    while candidates:
        layer, dropped = ranked()[:width], ranked()[width:]
        yield from (event("cut", node, candidates[node], h[node], layer) for node in dropped)
        kept |= {node: candidates[node] for node in layer}
        candidates = {}
        while layer:
            if (node := layer.pop(0)) == goal:
                yield event("goal", node, kept[node], 0, layer + ranked())
                return
            for child, cost in graph[node].items():
                if kept[node] + cost < min(kept.get(child, inf), candidates.get(child, inf)):
                    candidates.pop(child, None)
                    candidates[child] = kept[node] + cost
            yield event("expand", node, kept[node], h[node], layer + ranked())


def follow_both_sides(events, roots, edges, rank, prunes=False):
    """Check the events against a sorted list for each side, and give the best meeting's cost.

    A search that `prunes` drops a child that lies too far from the other side to beat that cost.
    """
    waiting, costs, best = [[root] for root in roots], [{root: 0} for root in roots], inf
    for step in events[:-1]:
        side, g = step.side, costs[step.side]
        if step.kind == "expand":
            node = waiting[side].pop(0)
            assert (step.state, step.g) == (node, g[node])
            theirs, known = costs[1 - side], best
            for child, cost in edges(side, node):
                if child in theirs:
                    known = min(known, g[node] + cost + theirs[child])
                elif prunes and g[node] + cost + theirs[waiting[1 - side][0]] >= known:
                    continue
                if g[node] + cost < g.get(child, inf):
                    g[child] = g[node] + cost
                    waiting[side] = [*(other for other in waiting[side] if other != child), child]
            waiting[side].sort(key=lambda n, side=side, g=g: rank(side, n, g[n]))
        else:
            assert step.kind == "meet"
            earlier, best = best, step.g + costs[1 - side][step.state]
            assert best < earlier
        assert step.frontier == tuple(waiting[side][:20])
    return best


@pytest.mark.parametrize(
    ("algorithm", "textbook"), [("bfs", textbook_bfs), ("bidirectional", textbook_bidirectional)]
)
def test_breadth_first_frontiers_are_queues(algorithm, textbook):
    for seed in SEEDS:
        graph, goal, _ = random_graph(seed, weighted=False)
        events = trace(Problem.from_graph(graph, 0, goal), algorithm)
        assert without_parents(events) == list(textbook(graph, goal)), seed


@pytest.mark.parametrize("algorithm", ["astar", "dijkstra"])
def test_best_first_frontiers_are_sorted_and_hold_no_outdated_node(algorithm):
    longest = 0
    for seed in SEEDS:
        graph, goal, h = random_graph(seed)
        events = list(trace(Problem.from_graph(graph, 0, goal, heuristic=h), algorithm))
        expected = textbook_astar(graph, goal, h if algorithm == "astar" else {})
        assert without_parents(events) == list(expected), seed
        longest = max(longest, *(len(each.frontier) for each in events))
    assert longest == 20


def test_idastar_has_its_stack_as_the_frontier():
    for seed in SEEDS:
        graph, goal, h = random_graph(seed)
        events = trace(Problem.from_graph(graph, 0, goal, heuristic=h.get), "idastar", limit=300)
        assert without_parents(events) == list(islice(textbook_idastar(graph, goal, h), 300)), seed


def test_a_beam_shows_its_layer_then_its_candidates_and_cuts_the_rest():
    for seed in SEEDS:
        graph, goal, h = random_graph(seed)
        expected = list(textbook_beam(graph, goal, h, width=4))
        events = trace(Problem.from_graph(graph, 0, goal, heuristic=h), "beam", limit=len(expected))
        assert without_parents(events) == expected, seed


def test_each_side_of_a_search_with_costs_takes_its_cheapest_node():
    for seed in SEEDS:
        graph, goal, _ = random_graph(seed)
        problem, graphs = Problem.from_graph(graph, 0, goal), (graph, reverse(graph))
        events = list(trace(problem, "bidirectional"))
        best = follow_both_sides(
            events,
            (0, goal),
            lambda side, n, both=graphs: both[side][n].items(),
            lambda s, n, g: g,
            prunes=True,
        )
        assert best == (solve(problem).cost or inf), seed
        assert best == inf or events[-1][:4] == ("goal", 0, goal, best)


def test_bidirectional_astar_ranks_by_f_plus_the_error_so_far():
    ends, size = ((0, 0), (11, 6)), 12
    leaps = sorted((x, y) for x in range(-2, 3) for y in range(-2, 3) if abs(x * y) == 2)

    def h(square, end):
        return -(-(abs(square[0] - end[0]) + abs(square[1] - end[1])) // 3)

    def edges(side, square):
        landings = ((square[0] + x, square[1] + y) for x, y in leaps)
        return [(each, 1) for each in landings if min(each) >= 0 and max(each) < size]

    def rank(side, square, g):
        return 2 * g + h(square, ends[1 - side]) - h(square, ends[side]), -g

    events = list(
        trace(Journey(*ends, board=Board(size, size)), "bidirectional-astar", "manhattan")
    )
    assert follow_both_sides(events, ends, edges, rank) == events[-1].g == 7
    assert all(each.h == h(each.state, ends[1 - each.side]) for each in events)


PROBLEMS = {
    "journey": Journey("a1", "h8"),
    "infinite board": Journey((0, 0), (5, -4), board=Board.infinite()),
    "map": Journey(
        "a1", "c3", board=Board.from_costs([[1, 2, 3], [4, 9, 1], [1, 1, 2]]), piece="wazir"
    ),
    "puzzle": Puzzle("WW./.../..B", "..B/.../WW.", piece="king"),
    "problem": Problem(1, goal=11, neighbors=lambda n: (n + 1, n - 1, -n), reversible=True),
}
NOT_APPLICABLE = {"problem": ["bidirectional-astar"], "map": ["bidirectional-astar"]}


@pytest.mark.parametrize("algorithm", ["auto", *SEARCHES, *UNPROVED])
@pytest.mark.parametrize("name", PROBLEMS)
def test_a_trace_is_the_search_that_solve_runs(name, algorithm):
    problem = PROBLEMS[name]
    if algorithm in NOT_APPLICABLE.get(name, ()):
        with pytest.raises(InputError, match="does not apply"):
            trace(problem, algorithm)
        return
    if algorithm == "dfs" and name in ("infinite board", "problem"):
        pytest.skip("it goes straight past the goal")
    events = list(trace(problem, algorithm, limit=None))
    expansions = [each for each in events if each.kind == "expand"]
    result = solver(algorithm, tier="plain")(problem)
    goal = [each for each in events if each.kind == "goal"][-1]
    best = result.best
    assert (expansions[0].state, goal.state, goal.g) == (best.path[0], problem.goal, best.cost)
    assert goal.parent == best.path[-2]
    assert algorithm == "auto" or len(expansions) == result.expanded
    for side in 0, 1:
        for before, after in pairwise(each for each in events if each.side == side):
            assert after.kind != "expand" or after.state == before.frontier[0]


@pytest.mark.parametrize("algorithm", ["bfs", "bidirectional", "astar", "idastar", "beam"])
def test_an_endless_search_runs_only_as_far_as_it_is_read(algorithm):
    asked = set()

    def neighbors(n):
        asked.add(n)
        return n + 2, n - 2

    endless = Problem(0, goal=1, neighbors=neighbors, reversible=True)
    events = trace(endless, algorithm, limit=None)
    assert not asked
    assert len(list(islice(events, 5))) == 5
    assert len(asked) < 20
    assert [len(list(trace(endless, algorithm, limit=n))) for n in (0, 1, 77)] == [0, 1, 77]


def test_the_default_limit_is_ten_thousand():
    assert sum(1 for _ in trace(Problem(0, goal=-1, neighbors=lambda n: [n + 1]))) == 10_000


@pytest.mark.parametrize("algorithm", [*SEARCHES, *UNPROVED])
def test_a_start_that_is_the_goal_is_not_expanded(algorithm):
    events = [each for each in trace(Journey("c3", "c3"), algorithm) if each.kind != "bound"]
    assert [each[:4] for each in events] == [("goal", 0, (2, 2), 0)]


def test_idastar_lists_and_cuts_the_other_starts():
    problem = Problem(
        starts=[0, 2, 1], goal=3, neighbors=lambda n: [n + 1], heuristic=lambda n: 3 - n
    )
    assert without_parents(trace(problem, "idastar")) == [
        event("bound", None, 1, None, [0, 2, 1]),
        event("cut", 0, 0, 3, [2, 1]),
        event("expand", 2, 0, 1, [3, 1]),
        event("goal", 3, 1, 0, [1]),
    ]


def test_a_proof_leaves_nothing_to_trace():
    assert not list(trace(Journey("a1", "a2", piece="ferz")))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"algorithm": "sideways"}, "algorithm"),
        ({"algorithm": "table"}, "no search to trace"),
        ({"algorithm": "bfs", "heuristic": "manhattan"}, "uses no heuristic"),
        ({"heuristic": "misplaced"}, "heuristic for a journey"),
        ({"limit": -1}, "limit is -1"),
        ({"limit": "5"}, "limit is '5'"),
    ],
)
def test_bad_options_are_refused_at_the_call(options, message):
    with pytest.raises(InputError, match=message):
        trace(Journey("a1", "h8"), **options)


@pytest.mark.parametrize(
    "algorithm", [name for name in (*SEARCHES, *UNPROVED) if name != "bidirectional-astar"]
)
@pytest.mark.parametrize("weighted", [False, True])
def test_a_parent_was_expanded_before_and_leads_there_at_the_right_cost(algorithm, weighted):
    for seed in SEEDS:
        graph, goal, h = random_graph(seed, weighted)
        graphs, expanded = (graph, reverse(graph)), set()
        for each in trace(Problem.from_graph(graph, 0, goal, heuristic=h), algorithm, limit=300):
            if each.kind == "bound":
                expanded.clear()
            elif each.parent is None:
                assert (each.state, each.g) == ((0, goal)[each.side], 0)
            elif (each.kind, algorithm) != ("goal", "bidirectional"):
                before = each.g - graphs[each.side][each.parent][each.state]
                assert (each.side, each.parent, before) in expanded, seed
            if each.kind == "expand":
                expanded.add((each.side, each.state, each.g))
