"""The programs in examples/ run, and agree with independent answers."""

import random
import runpy
from itertools import pairwise
from math import inf
from pathlib import Path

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
