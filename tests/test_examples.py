"""The programs in examples/ run, and agree with independent answers."""

import random
import runpy
import subprocess
import sys
from itertools import pairwise, product
from math import inf
from pathlib import Path

import networkx as nx
import pytest

from leaper import audit, solve

EXAMPLES = Path(__file__).parents[1] / "examples"


def run(name):
    return runpy.run_path(str(EXAMPLES / f"{name}.py"), run_name="__main__")


def test_the_word_ladder_changes_each_letter_once(capsys):
    words = run("word_ladder")["WORDS"]
    ladder = capsys.readouterr().out.splitlines()[0].split(" -> ")
    assert (ladder[0], ladder[-1], len(ladder)) == ("cold", "warm", 5)  # All four letters differ.
    assert set(ladder) <= words
    assert all(sum(map(str.__ne__, a, b)) == 1 for a, b in pairwise(ladder))


def test_the_walk_costs_what_bellman_ford_finds(capsys):
    example = run("terrain")
    effort = {example["START"]: 0}
    for _ in example["GROUND"]:
        for place, so_far in list(effort.items()):
            for other, cost in example["edges"](place):
                effort[other] = min(effort.get(other, inf), so_far + cost)
    assert capsys.readouterr().out.endswith(f"effort {effort[example['GOAL']]}\n")
    assert audit(example["problem"]).admissible


def test_pancakes_take_the_flips_that_a_flood_finds(capsys):
    example = run("pancakes")
    assert capsys.readouterr().out.splitlines()[-2].split() == [str(n) for n in range(1, 16)]
    queue = [(1, 2, 3, 4, 5, 6)]
    flips = {queue[0]: 0}
    for stack in queue:
        for other in (stack[:n][::-1] + stack[n:] for n in range(2, 7)):
            if other not in flips:
                flips[other] = flips[stack] + 1
                queue.append(other)
    for stack in random.Random(1).sample(queue, 30):
        result = solve(example["sorting"](stack), algorithm="idastar")
        assert (result.cost, result.compiled) == (flips[stack], True)


def test_the_drive_costs_what_networkx_finds():
    example = runpy.run_path(str(EXAMPLES / "headings.py"))
    grid = example["problem"].data[:20, :30]
    cars = product(range(30), range(20), range(4))
    graph = nx.DiGraph(
        (car, other, {"weight": int(cost)})
        for car in cars
        for other, cost in example["edges"](car, grid)
    )
    costs = nx.single_source_dijkstra_path_length(graph, (0, 0, 0))
    result = solve(example["crossing"](grid))
    assert (result.cost, result.compiled) == (min(costs[29, 19, h] for h in range(4)), True)
    assert run("headings")["result"].compiled


def test_the_river_is_crossed_in_the_two_known_ways(capsys):
    run("river_crossing")
    way = "over with the goat, back alone, over with the {}, back with the goat, over with the {}, "
    way += "back alone, over with the goat"
    ways = {way.format("wolf", "cabbage"), way.format("cabbage", "wolf")}
    assert set(capsys.readouterr().out.splitlines()) == ways


def test_klotski_takes_the_published_81_plays(capsys):
    run("klotski")
    assert capsys.readouterr().out == "81 plays\n"


def test_the_network_agrees_with_networkx(capsys):
    graph = run("network")["GRAPH"]
    lightest = [*nx.all_shortest_paths(graph, "Napoleon", "Brujon", weight="weight")]
    path, on_some, _ = capsys.readouterr().out.splitlines()
    assert path.endswith(f"weighs {nx.path_weight(graph, lightest[0], 'weight')}")
    assert set(on_some.split(": ")[1].split()) == set().union(*lightest)


TYPED = """
from typing import assert_type
from collections.abc import Sequence
from leaper import Journey, Problem, distances, optimal_states, solutions, solve
from river_crossing import Bank, problem

assert_type(solve(problem).path, Sequence[Bank] | None)
assert_type(next(solutions(problem)).path, Sequence[Bank] | None)
assert_type(optimal_states(problem), set[Bank])
assert_type(distances(problem), dict[Bank, float])
assert_type(solve(Journey("a1", "h8")).path, Sequence[tuple[int, int]] | None)
assert_type(solve(Problem.from_graph({}, "a", "b")).path, Sequence[str] | None)
if best := solve(Problem(starts=[1], goal=9, neighbors=lambda n: [n + 1])).best:
    assert_type(best.path[0], int)
"""


def test_a_type_checker_knows_what_a_path_holds(tmp_path):
    pytest.importorskip("mypy")
    (tmp_path / "typed.py").write_text(TYPED)
    # From the project's folder it reuses the cache that linting leaves.
    command = [sys.executable, "-m", "mypy", tmp_path / "typed.py", EXAMPLES / "river_crossing.py"]
    checked = subprocess.run(command, cwd=EXAMPLES.parent, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout


def test_the_road_map_has_a_sound_heuristic_and_a_route_that_networkx_confirms(capsys):
    example = run("roads")
    graph = nx.Graph()
    graph.add_weighted_edges_from(example["ROADS"])
    cost = nx.dijkstra_path_length(graph, "Alder", "Juniper")
    assert capsys.readouterr().out.count(f" {cost}, the cheapest") == 4
    assert audit(example["problem"]).consistent
