import pytest


@pytest.fixture(autouse=True)
def cache_folder(tmp_path_factory, monkeypatch):
    """Every test starts with no stored tables."""
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("LEAPER_CACHE", str(folder))
    return folder
