"""A compiled search gives up its arrays when it ends, without waiting for the cycle collector."""

import gc
import weakref

import pytest

from leaper import Problem, Puzzle, census, distances
from leaper.jit.pacing import Storage

from engine import solver

EIGHT = Puzzle("867/254/3.1", "123/456/78.", piece="wazir")


def doubling(n):
    return [(n + 1) % 5000, 2 * n % 5000]


@pytest.fixture
def arrays(monkeypatch):
    """A weak reference to each array that a search allocates."""
    made, allocate = [], Storage.zeros

    def zeros(*arguments):
        made.append(weakref.ref(array := allocate(*arguments)))
        return array

    monkeypatch.setattr(Storage, "zeros", zeros)
    return made


def alive_after(work, arrays):
    work()  # Numba's compiler leaves cycles of its own.
    arrays.clear()
    gc.disable()
    try:
        work()
        assert arrays
        return sum(array() is not None for array in arrays)
    finally:
        gc.enable()


@pytest.mark.parametrize("algorithm", ["bfs", "bidirectional", "astar", "beam"])
@pytest.mark.parametrize("max_nodes", [None, 100])
def test_after_solving_or_stopping(algorithm, max_nodes, arrays):
    def work():
        solver(algorithm, tier="compiled", max_nodes=max_nodes)(EIGHT)

    assert alive_after(work, arrays) == 0


@pytest.mark.parametrize("analysis", [census, distances])
def test_after_an_analysis(analysis, arrays):
    problem = Problem(0, goal=-1, neighbors=doubling, jit=True)
    assert alive_after(lambda: analysis(problem), arrays) == 0


def test_after_a_census_that_stopped(arrays):
    problem = Problem(0, goal=-1, neighbors=doubling, jit=True)
    assert alive_after(lambda: census(problem, max_nodes=100), arrays) == 0
