"""The command under what Windows does differently, with a stand-in for each difference."""

import gc
import io
import os
import sys
from errno import EACCES, EINVAL, ENOSPC
from pathlib import Path
from types import SimpleNamespace

import click
import pytest

from leaper.__main__ import run


@pytest.fixture
def exit_code(tmp_path, monkeypatch):
    """Run the process's entry point here, and give its exit code."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(gc, "set_threshold", lambda _: None)
    monkeypatch.setattr(gc, "freeze", lambda: None)

    def start(words):
        monkeypatch.setattr(sys, "argv", ["leaper", *words.split()])
        with pytest.raises(SystemExit) as ended:
            run()
        return ended.value.code

    return start


def test_a_star_is_not_the_names_of_files(exit_code, write, monkeypatch):
    write("map.txt", ".*.")
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    assert exit_code("solve a1 c1 --map map.txt --piece wazir --wall *") == 1


def test_redirected_output_is_utf8(exit_code, monkeypatch):
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252"))
    assert exit_code("solve --start é../.../... --goal .../.../..é") == 0
    assert "é".encode() in sys.stdout.buffer.getvalue()


@pytest.mark.parametrize("words", ["solve a1 h8", "solve --batch in.txt", "--help"])
@pytest.mark.parametrize(("errno", "code"), [(EINVAL, 141), (ENOSPC, 2)])
def test_a_closed_pipe_or_a_full_disk_is_no_traceback(
    exit_code, write, monkeypatch, words, errno, code
):
    class Failing(io.FileIO):
        def write(self, data):
            if os.path.samestat(os.fstat(self.fileno()), os.stat(self.name)):
                raise OSError(errno, os.strerror(errno))
            return super().write(data)

    write("in.txt", "a1 h8")
    with io.TextIOWrapper(io.BufferedWriter(Failing("out", "w"))) as stdout:
        monkeypatch.setattr(sys, "stdout", stdout)
        assert exit_code(words) == code


def test_clearing_names_a_table_that_is_in_use_and_removes_the_rest(
    leaper, cache_folder, monkeypatch
):
    mapped, idle = (cache_folder / f"table-{digit * 24}.leaper" for digit in "01")
    cache_folder.mkdir(exist_ok=True)
    mapped.touch()
    idle.touch()

    def unlink(path, missing_ok, real=Path.unlink):
        if path == mapped:
            raise OSError(EACCES, "Access is denied")
        real(path, missing_ok)

    monkeypatch.setattr(Path, "unlink", unlink)
    ran = leaper("cache clear")
    assert (ran.code, ran.out, idle.exists()) == (2, "", False)
    assert f"cannot remove {mapped}: Access is denied" in ran.err
