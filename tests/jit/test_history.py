"""The try in plain Python is short only where the kernels are probably stored."""

from leaper import Puzzle
from leaper.jit import history
from leaper.runtime.loading import BEFORE_COMPILING, BEFORE_LOADING

from engine import solver


def test_a_later_process_knows_what_has_run_compiled(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(history, "_has_run", {})
    assert history.plain_allowance("one") == BEFORE_COMPILING
    history.note_run("one")
    monkeypatch.setattr(history, "_has_run", {})
    assert history.plain_allowance("one") == BEFORE_LOADING
    assert history.plain_allowance("another") == BEFORE_COMPILING


def test_middling_work_waits_for_a_stored_kernel_but_not_for_the_compiler(monkeypatch):
    records = {}
    monkeypatch.setattr(history, "_has_run", records)
    monkeypatch.setattr(history, "_look_up", records.get)
    monkeypatch.setattr("leaper.solver.tiers.loading_seconds", lambda: 0.2)
    puzzle = Puzzle("11011/10111/00110/0.101/00000", "11111/01111/00.11/00001/00000")
    first = solver("bfs", now=lambda: 0)(puzzle)
    assert BEFORE_LOADING.nodes < first.expanded < BEFORE_COMPILING.nodes
    assert (first.compiled, records) == (False, {})
    solver("bfs", tier="compiled")(puzzle)
    later = solver("bfs", now=lambda: 0)(puzzle)
    assert (later.compiled, later.cost) == (True, first.cost)
