from itertools import count

import pytest


@pytest.fixture(autouse=True)
def cache_folder(tmp_path_factory, monkeypatch):
    """Every test starts with no stored tables."""
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("LEAPER_CACHE", str(folder))
    return folder


@pytest.fixture
def nothing_compiled(tmp_path_factory, monkeypatch):
    """New processes find no stored code, so plain Python has its longer try."""
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path_factory.mktemp("code")))


@pytest.fixture
def fake_clock(monkeypatch):
    """Gives Leaper a clock that moves on by `step` seconds each time that it is read."""

    def install(step):
        monkeypatch.setattr("leaper.runtime.clock.perf_counter", count(0, step).__next__)

    return install


@pytest.fixture
def stored_tables(cache_folder):
    """Lists the tables that this test has stored so far."""
    return lambda: [path for path in cache_folder.iterdir() if path.suffix != ".lock"]
