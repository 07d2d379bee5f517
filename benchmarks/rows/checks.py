"""What the checks of a user's own code cost, against the earlier Leaper, which had none."""

import json
import sys

from benchmarks.report import agree, within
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
    """Own problems with their checks, against the earlier Leaper."""
    if not shop.given.earlier:
        return
    for work, problem in _CASES.items():
        command = sys.executable, "-c", _SCRIPT, HERE.parent, problem
        rounds = [
            [json.loads(shop.run(*command, env=env).output) for env in (None, shop.earlier)]
            for _ in range(3)
        ]
        (ours, cost), (theirs, earlier_cost) = map(min, zip(*rounds, strict=True))
        agree("costs", cost, earlier_cost)
        yield within(f"{work}, with its checks", ours, "The earlier Leaper", theirs, 1.02)
