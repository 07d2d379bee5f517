"""Stating a `Problem`, and reading a graph as one."""

import pickle
import random
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from scipy import sparse

from leaper import InputError, Problem, distances, solve


def up(n):
    return [n + 1] if n < 5 else []


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"goal": 1}, "one of start and starts"),
        ({"start": 0, "starts": [0], "goal": 1}, "one of start and starts"),
        ({"start": 0, "goal": 1, "goals": [1]}, "one of goal and is_goal"),
        ({"start": 0, "goal": 1, "moves": up}, "one of neighbors and edges"),
        ({"starts": [], "goal": 1}, "starts is empty"),
        ({"starts": "abc", "goal": 1}, "for one, use start="),
        ({"start": 0, "goals": 1}, "for one, use goal="),
        ({"start": 0, "goal": {3, 4}}, "for several, use goals="),
        ({"starts": [[0]], "goal": 1}, "hashable"),
        ({"start": 0, "goal": 1, "data": 5}, "neighbors must take two arguments"),
        ({"start": (0, 0.5), "goal": (1, 1), "jit": True}, "64-bit integer"),
        ({"start": (0, 0), "goal": (1, 1, 1), "jit": True}, "one length"),
    ],
)
def test_a_problem_that_makes_no_sense_is_refused(keywords, message):
    with pytest.raises(InputError, match=message):
        Problem(neighbors=up, **keywords)


@pytest.mark.parametrize(
    ("goal", "remedy"),
    [(lambda n: n == 3, "is_goal="), (frozenset({3, 4}), "goals="), ((3, 4), "goals="),
     (range(3, 5), "goals=")],
)  # fmt: skip
def test_a_goal_that_is_unlike_a_state_is_refused_unless_it_is_listed(goal, remedy):
    for limits in {}, {"max_cost": 2}:
        with pytest.raises(InputError, match=remedy):
            solve(Problem(0, goal=goal, neighbors=up), **limits)
    assert solve(Problem(0, goals=[goal], neighbors=up)).status == "unsolvable"


def test_a_goal_that_is_unlike_the_start_may_be_reached():
    assert solve(Problem(0, goal=(4, 5), neighbors=lambda n: [(4, 5)])).cost == 1


@pytest.mark.parametrize("goals", [(3, 4), [3, 4], (3, 3)])
def test_one_goal_given_as_goals_is_refused(goals):
    with pytest.raises(InputError, match="for one, use goal="):
        solve(Problem((0, 0), goals=goals, neighbors=lambda state: ()))


@pytest.mark.parametrize(
    ("start", "ends"),
    [
        (frozenset(), {"goal": frozenset({3, 4})}),
        (((1, 2), ()), {"goal": ((), (1, 2))}),
        ((0, 0), {"goals": ((3, 4), (5, 6))}),
        ((0, 0), {"goals": ["done"]}),
    ],
)
def test_states_that_are_collections_raise_no_doubt(start, ends):
    assert solve(Problem(start, neighbors=lambda state: [state], **ends)).status == "unsolvable"


def test_edges_that_are_no_pairs_of_state_and_cost_are_refused():
    for edges in nx.path_graph([1, 2, 3]).edges, {1: {(2, 1): 5}, 2: {}}.get:
        with pytest.raises(InputError, match="from_graph"):
            solve(Problem(1, goal=3, edges=edges))


@pytest.mark.parametrize("pair", [("b", 2), (2.5, "b")])
def test_neighbors_that_come_with_costs_are_refused(pair):
    with pytest.raises(InputError, match="use edges="):
        solve(Problem("a", goal="b", neighbors=lambda node: [pair] if node == "a" else []))


@pytest.mark.parametrize("algorithm", ["auto", "bfs", "astar", "idastar"])
def test_neighbors_as_a_dict_of_costs_are_refused_unless_they_are_listed(algorithm):
    roads = {"s": {"a": 1, "t": 5}, "a": {"t": 1}, "t": {}}
    graph = nx.DiGraph([("s", "t", {"weight": 5})])
    for neighbors in roads.get, graph.__getitem__:
        with pytest.raises(InputError, match=r"a dict of costs.*list\(\)"):
            solve(Problem("s", goal="t", neighbors=neighbors), algorithm=algorithm)
    assert solve(Problem("s", goal="t", neighbors=lambda node: list(roads[node]))).cost == 1


@pytest.mark.parametrize(
    ("graph", "start", "goal"),
    [
        ({"a": [(1, "b")], "b": [(2, "c")], "c": []}, "a", "c"),
        ({"1": [2], "2": [3], "3": []}, "1", "3"),
        ({0: [(1, 2)], 1: [], 2: [(9, 3)], 3: []}, 0, 3),
        ({(0, 0): [[0, 1]], (0, 1): []}, (0, 0), (0, 1)),
    ],
)
def test_a_graph_whose_listed_nodes_are_not_its_keys_is_refused(graph, start, goal):
    with pytest.raises(InputError, match="one of its keys"):
        solve(Problem.from_graph(graph, start, goal))


def test_a_graph_whose_nodes_all_have_entries_may_have_no_route():
    assert solve(Problem.from_graph({"a": ["b"]}, "a", "b")).cost == 1
    assert solve(Problem.from_graph({"a": ["b"], "b": []}, "b", "a")).status == "unsolvable"


def test_pairs_may_be_lists_as_in_json():
    roads = {"home": [["work", 7], ["park", 2]], "park": [["work", 3]]}
    assert solve(Problem.from_graph(roads, "home", "work")).cost == 5
    for item in [7, "work"], ["work", 7, 1], {"to": "work"}, [[0, 1], 7]:
        with pytest.raises(InputError, match="expected a hashable node"):
            Problem.from_graph({"home": [item]}, "home", "home")


def test_collections_are_read_once():
    problem = Problem(starts=iter([0, 2, 2]), goals=(n for n in (4, 5)), neighbors=up)
    assert solve(problem).path == solve(replace(problem, reversible=False)).path == [2, 3, 4]


def spellings(graph):
    """The graph in each form that `from_graph` reads."""
    yield graph
    if not graph.is_multigraph():
        yield nx.to_dict_of_dicts(graph)
        yield {n: {m: edge["weight"] for m, edge in graph[n].items()} for n in graph}
        yield {n: [(m, edge["weight"]) for m, edge in graph[n].items()] for n in graph}
        for form in "csr", "csc", "coo":
            yield nx.to_scipy_sparse_array(graph, dtype=np.uint8, format=form)


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize("weight", ["weight", None])
def test_graphs_cost_what_networkx_finds(kind, weight):
    seeded = random.Random(3)
    graph = nx.empty_graph(12, kind)
    for _ in range(24):
        graph.add_edge(*seeded.sample(range(12), 2), weight=seeded.choice([0, 90, 200, 250]))
    costs = nx.shortest_path_length(graph, 0, weight=weight)
    for spelling in spellings(graph):
        for goal in graph:
            problem = Problem.from_graph(spelling, 0, goal, weight)
            assert solve(problem).cost == costs.get(goal)
        assert distances(pickle.loads(pickle.dumps(problem))) == costs


def test_a_weight_may_be_a_function_that_hides_edges():
    graph = nx.DiGraph([(0, 1), (1, 2), (2, 3), (0, 3), (0, 2)])
    for spelling in graph, nx.to_dict_of_dicts(graph):
        problem = Problem.from_graph(
            spelling, 0, 3, lambda a, b, _: (b - a) ** 2 if b != 1 else None
        )
        assert solve(problem).cost == 5


def test_lists_hold_nodes_or_pairs_and_a_node_needs_no_entry():
    squares = {(0, 0): [(0, 1)], (0, 1): [(5, 7)]}
    assert solve(Problem.from_graph(squares, (0, 0), (5, 7)), algorithm="bfs").cost == 2
    assert solve(Problem.from_graph({(0, 0): [((0, 1), 7)]}, (0, 0), (0, 1))).cost == 7


@pytest.mark.parametrize(
    ("graph", "message"),
    [
        ({0: [2]}, "goal is 1, expected a node"),
        ({0: [1], 5: {6: -1}}, "cost -1 for a move from 5"),
        ({0: 1}, "a dict or a list"),
        (sparse.csr_array([[0, 1, 0], [0, 0, 0], [-2, 0, 0]]), "for a move from 2"),
        (sparse.csr_array((2, 3)), "square"),
        (np.ones((2, 2)), "expected a networkx graph"),
    ],
)
def test_a_bad_graph_is_refused(graph, message):
    with pytest.raises(InputError, match=message):
        Problem.from_graph(graph, 0, 1)


def test_the_zeros_that_fill_a_block_are_no_edges():
    path = nx.to_scipy_sparse_array(nx.path_graph(4))
    for matrix in path.tobsr(blocksize=(2, 2)), path.todia():
        assert solve(Problem.from_graph(matrix, 0, 3)).cost == 3


def test_repeated_entries_add_up_only_where_scipy_always_adds_them():
    for form in sparse.csr_array, sparse.csc_array:
        twice = form(([3.0, 4.0], [1, 1], [0, 2, 2]), shape=(2, 2))
        with pytest.raises(InputError, match="two entries for one column"):
            Problem.from_graph(twice, 0, 1)
    narrow = sparse.coo_array((np.array([200, 200], np.uint8), ([0, 0], [1, 1])), shape=(2, 2))
    assert solve(Problem.from_graph(narrow, 0, 1)).cost == 400


def test_an_undirected_view_costs_what_networkx_finds():
    seeded = random.Random(4)
    for _ in range(20):
        graph = nx.gnp_random_graph(8, 0.4, seeded, directed=True)
        nx.set_edge_attributes(graph, {e: seeded.randint(1, 9) for e in graph.edges}, "weight")
        view = graph.to_undirected(as_view=True)
        costs = nx.single_source_dijkstra_path_length(view, 0)
        assert [solve(Problem.from_graph(view, 0, n)).cost for n in view] == [*map(costs.get, view)]


@pytest.mark.parametrize("kind", [nx.DiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize("cost", [-9, float("nan"), "9"])
def test_a_bad_weight_that_no_search_would_meet_is_refused(kind, cost):
    graph = kind()
    graph.add_weighted_edges_from([("s", "t", 1), ("s", "a", 2), ("a", "b", cost), ("b", "t", 2)])
    with pytest.raises(InputError, match="for a move from 'a'"):
        Problem.from_graph(graph, "s", "t")
    with pytest.raises(InputError, match="cost -1"):
        Problem.from_graph(graph, "s", "t", lambda a, b, _: -1 if a == "a" else 1)


def test_a_large_graph_is_checked_each_time():
    graph = nx.path_graph(10_002)
    Problem.from_graph(graph, 0, 1)
    graph[500][501]["weight"] = -1
    with pytest.raises(InputError, match="cost -1"):
        Problem.from_graph(graph, 0, 1)


def test_a_weight_that_no_edge_has_is_an_error_that_lists_the_attributes():
    graph = nx.Graph([(0, 1, {"length": 5, "name": "High Street"})])
    for spelling in graph, nx.MultiGraph(graph), nx.to_dict_of_dicts(graph):
        for weight in "lenght", "weight":
            with pytest.raises(InputError, match=f"'{weight}'.*'length', 'name'.*weight=None"):
                Problem.from_graph(spelling, 0, 1, weight)
        assert solve(Problem.from_graph(spelling, 0, 1, None)).cost == 1
    assert solve(Problem.from_graph(nx.path_graph(2), 0, 1)).cost == 1
    assert solve(Problem.from_graph(nx.empty_graph(2), 0, 1, "length")).status == "unsolvable"


def test_a_weight_of_none_hides_an_edge():
    graph = nx.Graph([(0, 2, {"weight": None}), (0, 1, {"weight": 2}), (1, 2, {"weight": 3})])
    for spelling in graph, nx.MultiGraph(graph), nx.to_dict_of_dicts(graph):
        assert solve(Problem.from_graph(spelling, 0, 2)).cost == 5


@pytest.mark.parametrize(
    "ends", [{"goal": 4}, {"start": -1}, {"start": 0.5}, {"goal": None, "goals": [3, 4]}]
)
def test_new_ends_must_be_nodes_too(ends):
    for spelling in spellings(nx.Graph([(n, n + 1, {"weight": 1}) for n in range(3)])):
        problem = pickle.loads(pickle.dumps(Problem.from_graph(spelling, 0, 3)))
        with pytest.raises(InputError, match="expected a node"):
            replace(problem, **ends)


def test_new_moves_free_a_problem_from_its_graph():
    problem = Problem.from_graph({0: [1]}, 0, 1)
    assert solve(replace(problem, neighbors=up, predecessors=None, goal=4)).cost == 4


def test_a_graph_may_have_a_heuristic():
    roads, estimates = {"s": {"a": 1, "b": 1}, "a": {"t": 1}}, {"s": 2, "a": 1, "b": 9, "t": 0}
    for heuristic in estimates, estimates.__getitem__:
        result = solve(Problem.from_graph(roads, "s", "t", heuristic=heuristic))
        assert (result.cost, result.algorithm, result.expanded) == (2, "astar", 2)
