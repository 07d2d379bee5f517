"""Users' own problems as `solve` runs them by default, with every check of their code."""

import json
import sys

from benchmarks.report import alone
from benchmarks.workshop import HERE

_SCRIPT = """
import gc, json, sys, time
sys.path.append(sys.argv[1])
from dataclasses import replace
from benchmarks import domains, tasks
from leaper import solve

problem, runs = eval(sys.argv[2]), []
while len(runs) < 2 or sum(runs[1:]) < 0.7:
    gc.collect()
    started = time.perf_counter()
    cost = solve(problem).cost
    runs.append(time.perf_counter() - started)
print(json.dumps([min(runs), cost]))
"""

_CASES = {
    "Plain A* on the hardest 8-puzzle": "domains.eight()",
    "Plain, from both ends of it": "replace(domains.eight(), heuristic=None, reversible=True)",
    "Plain, on a maze with keys and doors": "tasks.keys()",
    "`jit=True`, on a weighted grid with headings": "tasks.compiled(tasks.headings())",
    "`jit=True`, on a maze with keys and doors": "tasks.compiled(tasks.keys())",
    "`jit=True`, on a round trip of 15 towns": "tasks.compiled(tasks.tour())",
}


def checks(shop):
    """Own problems with their checks, each in a process of its own."""
    for work, problem in _CASES.items():
        run = shop.run(sys.executable, "-c", _SCRIPT, HERE.parent, problem)
        seconds, cost = json.loads(run.output)
        shop.answers.append(cost)
        yield alone(f"{work}, with its checks", seconds)
