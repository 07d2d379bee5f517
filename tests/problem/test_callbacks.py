"""A user's compiled code is used again while it is current, and never once it is stale."""

import enum
import os
import subprocess
import sys
import time
import warnings
from types import ModuleType

import numba
import numpy as np
import pytest

from leaper import InputError, Problem, solve
from leaper.jit.compiler import callbacks
from leaper.problem.compiled import compiling
from leaper.problem.compiled.snapshot import Snapshot

SCRIPT = """
import sys, numpy as np
from leaper import Problem, solve
STEP = int(sys.argv[1])
def stride(k): return k * STEP
def neighbors(n, limit): return [n + stride(k) for k in range(1, 2) if n < limit[0]]
result = solve(Problem(0, goal=9, neighbors=neighbors, data=np.array([int(sys.argv[2])]), jit=True))
print(result.cost, result.compiled, "numba.cpython.listobj" in sys.modules)
"""


def test_a_second_run_compiles_nothing_unless_the_code_reads_something_new():
    def run(step, limit, **environment):
        command = [sys.executable, "-c", script, str(step), str(limit)]
        return subprocess.check_output(command, env=os.environ | environment, text=True).split()

    # The constant makes it code that no earlier run has stored.
    script = SCRIPT.replace("return k", f"return k % {time.time_ns()}")
    assert run(2, 20) == ["None", "True", "True"]
    assert run(3, 20) == ["3", "True", "True"]
    assert run(3, 5) == ["None", "True", "False"]
    assert run(3, 20, NUMBA_DISABLE_JIT="1") == ["3", "False", "False"]


def test_a_changed_array_is_seen_even_through_a_helper_that_is_already_jitted():
    steps = np.array([2])
    step = numba.njit(lambda: steps[0])
    problem = Problem(0, goal=9, neighbors=lambda n: (min(n + step(), 20),), jit=True)
    assert solve(problem).status == "unsolvable"
    steps[0] = 3
    assert solve(problem).cost == 3


def test_a_module_is_the_users_by_where_it_lies_and_not_by_its_name(tmp_path, monkeypatch):
    (tmp_path / "wave.py").write_text("LIMIT = 2")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(sys.modules, "wave", None)
    del sys.modules["wave"]
    import wave

    problem = Problem(0, goal=5, neighbors=lambda n: (min(n + 1, wave.LIMIT),), jit=True)
    assert solve(problem).status == "unsolvable"
    wave.LIMIT = 9
    with warnings.catch_warnings(action="error"):
        assert solve(problem).cost == 5


def module_with(**attributes):
    module = ModuleType("settings")
    vars(module).update(attributes)
    return module


def abs_(n):
    return abs(n)


def digest(source, value):
    scope = {"X": value, "np": np, "unread": object()}
    exec(source, scope)
    return Snapshot(scope["f"], "purpose").digest


@pytest.mark.parametrize(
    ("source", "one", "other"),
    [
        ("f = lambda n: n + X", 2, 3),
        ("f = lambda n: n + X", 1, 1.0),
        ("f = lambda n: n + X", np.int8(1), np.uint8(1)),
        ("f = lambda n: X[n]", np.arange(5000), np.arange(5000) + (np.arange(5000) == 2500)),
        ("f = lambda n: X[n]", np.zeros((2, 3)), np.zeros((3, 2))),
        ("f = lambda n: X[n]", [(1, 2)], [(2, 1)]),
        ("f = lambda n: [n + X for _ in (1, 2)]", 2, 3),
        ("f = (lambda x: lambda n: n + x)(X)", 2, 3),
        ("f = lambda n, x=X: n + x", 2, 3),
        ("g = lambda n: n and g(n - 1) + X\nf = lambda n: np.abs(g(n))", 2, 3),
        ("f = lambda n: X(n)", lambda n: n + 2, lambda n: n + 3),
        ("f = lambda n: X(n)", np.floor, np.ceil),
        ("f = lambda n: X(n)", min, max),
        ("f = lambda n: n + X.step", module_with(step=2), module_with(step=3)),
        ("f = lambda n: X.go(n)", module_with(go=lambda n: 2), module_with(go=lambda n: 3)),
        ("f = lambda n: n + X.A", enum.IntEnum("E", {"A": 2}), enum.IntEnum("E", {"A": 3})),
        ("f = lambda n: X(n)", numba.njit(abs_, error_model="numpy"), numba.njit(abs_)),
        ("f = lambda n: X(n)", numba.njit(abs_, locals={"n": numba.uint8}), numba.njit(abs_)),
    ],
)
def test_the_digest_follows_whatever_a_function_reads(source, one, other):
    assert digest(source, one) == digest(source, one) != digest(source, other)


def test_code_that_reads_something_unknown_is_never_used_again():
    unknown = (n for n in ())
    assert digest("f = lambda n: X", unknown) != digest("f = lambda n: X", unknown)


def test_a_refusal_names_the_line_in_a_helper():
    roads = {0: 1}

    def helper(n):
        return roads[n]

    line = helper.__code__.co_firstlineno + 1
    with pytest.raises(InputError, match=f"line {line}: Numba cannot compile helper: .*dict"):
        solve(Problem(0, goal=1, neighbors=lambda n: (helper(n),), jit=True))


def test_a_change_in_numbas_internals_costs_only_a_compilation(monkeypatch):
    monkeypatch.setattr(callbacks, "numba", ModuleType("numba"))
    monkeypatch.setattr(compiling, "_callbacks", {})
    result = solve(Problem(0, goal=8, neighbors=lambda n: (n + 4,), jit=True))
    assert (result.cost, result.compiled) == (2, True)
