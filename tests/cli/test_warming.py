"""`leaper cache warm`."""

import subprocess
import sys

from click.testing import CliRunner

from leaper import Puzzle
from leaper.cli import main
from leaper.model.puzzle_file import built_in_names
from leaper.solver.warming import usual_problems, warm


def test_it_leaves_nothing_to_compile_and_no_table(tmp_path, monkeypatch, cache_folder):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    assert len(list(warm([Puzzle.load("six-by-six")]))) == 1
    assert not list(cache_folder.iterdir())
    compiled = set(tmp_path.rglob("*.nbc"))
    subprocess.run([sys.executable, "-m", "leaper", "solve", "seventh-guest"], check=True)
    assert set(tmp_path.rglob("*.nbc")) == compiled != set()


def test_it_covers_every_built_in_puzzle_and_some_maps():
    problems = list(usual_problems())
    assert all(Puzzle.load(name) in problems for name in built_in_names())
    assert len(problems) > len(built_in_names())


def test_it_refuses_at_once_if_the_code_could_not_be_kept(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "file"))
    result = CliRunner().invoke(main, ["cache", "warm"])
    assert result.exit_code == 2
    assert f"cannot write compiled code in {tmp_path / 'file' / 'leaper'}" in result.output
