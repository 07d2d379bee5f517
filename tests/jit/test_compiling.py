"""The kernels in other processes: warm, bounds-checked, uncompiled and with a broken cache."""

import ctypes
import os
import signal
import subprocess
import sys
from collections import namedtuple
from pathlib import Path

import numba
import pytest
from numba.extending import intrinsic

from leaper import Journey
from leaper.jit.decorators import kernel

from engine import solver

CODE = """
from leaper import Board, Journey, Puzzle
from engine import solver
ways = {ways}
problems = Puzzle.load("scoi2005"), Journey("a1", "h8", board=Board(8, 8, ["d4"]))
print(*(solver(way, tier="compiled")(p).cost for p in problems[:{kinds}] for way in ways))
"""

SCRIPT = """
import sys
from leaper.jit.decorators import kernel
double = kernel(lambda n: 2 * n)
print(double(21), "compiled" if "numba" in sys.modules else "loaded")
"""


def run(ways, kinds=1, **environment):
    command = [sys.executable, "-W", "ignore", "-c", CODE.format(ways=ways, kinds=kinds)]
    tests = Path(__file__).parents[1]
    return subprocess.check_output(
        command, cwd=tests, env=os.environ | environment, text=True
    ).split()


def test_with_the_jit_off():
    ways = ["bfs", "bidirectional", "astar", "idastar"]
    assert run(ways, kinds=2, NUMBA_DISABLE_JIT="1") == ["7"] * 4 + ["6"] * 4


def test_a_kernel_stays_within_its_arrays():
    assert run(["bidirectional"], NUMBA_BOUNDSCHECK="1") == ["7"]


def test_processes_that_start_together_compile_once_and_again_only_after_damage(tmp_path):
    def start():
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
        return subprocess.Popen([sys.executable, script], env=environment, stdout=subprocess.PIPE)

    (script := tmp_path / "script.py").write_text(SCRIPT)
    outputs = sorted(process.communicate()[0].split() for process in [start(), start()])
    assert outputs == [[b"42", b"compiled"], [b"42", b"loaded"]]
    (path,) = (tmp_path / "leaper").iterdir()
    content = path.read_bytes()
    path.write_bytes(content[:100] + bytes(b ^ 0x55 for b in content[100:200]) + content[200:])
    assert start().communicate()[0].split() == [b"42", b"compiled"]


@intrinsic
def interrupt(_):
    def emit(context, *_):
        ctypes.CFUNCTYPE(None)(lambda: signal.raise_signal(signal.SIGINT))()
        return context.get_dummy_value()

    return numba.types.none(), emit


def test_ctrl_c_inside_a_callback_from_llvm_is_not_lost(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            kernel(lambda: interrupt())()
        assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    finally:
        signal.signal(signal.SIGINT, before)


def test_a_kernel_with_no_source_file_runs_and_is_not_stored(tmp_path):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    output = subprocess.check_output([sys.executable, "-c", SCRIPT], env=environment)
    assert (output.split(), os.listdir(tmp_path)) == ([b"42", b"compiled"], [])


def test_a_method_of_a_domain_hides_no_field_of_another_named_tuple():
    assert solver("bfs", tier="compiled")(Journey("a1", "h8")).compiled
    edge = namedtuple("Edge", "cost moves")(2.5, 4)
    assert numba.njit(lambda edge: edge.cost * edge.moves)(edge) == 10


WARM = """
import sys
import numpy as np
from leaper import Board, Journey, Puzzle
from engine import solver

terrain = Board.from_costs(np.arange(1, 101).reshape(10, 10))
results = [
    solver("bidirectional", tier="compiled")(Puzzle.load("scoi2005")),
    solver("idastar", "misplaced", tier="compiled")(Puzzle.load("scoi2005")),
    solver(tier="compiled")(Puzzle.load("six-by-six")),
    solver(tier="compiled")(Journey("a10", "j10", board=terrain, piece="wazir")),
]
print(*(result.cost for result in results if result.compiled), "numba" in sys.modules)
"""


def test_a_process_whose_kernels_are_stored_does_not_import_numba():
    def solve():
        return subprocess.check_output(command, cwd=Path(__file__).parents[1], text=True).split()

    command = [sys.executable, "-c", WARM]
    if (output := solve())[-1] == "True":
        output = solve()
    assert output == ["7", "7", "39", str(sum(range(2, 11))), "False"]


def test_only_the_compiler_and_a_users_compiled_functions_import_numba():
    code = """
import importlib, pkgutil, sys, leaper
for module in pkgutil.walk_packages(leaper.__path__, "leaper."):
    if not module.name.startswith(("leaper.jit.compiler.", "leaper.problem.compiled.")):
        importlib.import_module(module.name)
        assert "numba" not in sys.modules, module.name
"""
    subprocess.run([sys.executable, "-c", code], check=True)
