"""Compiled code on disk."""

import errno
import os
from pathlib import Path

import pytest
from click.testing import CliRunner

from leaper.cli.cache import command
from leaper.kernels.plumbing import store

CODE = bytes(range(100))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    return tmp_path / "leaper"


def test_no_damaged_file_is_loaded(folder):
    store.save("facts", CODE)
    assert (store.load("facts"), store.load("other facts")) == (CODE, None)
    (path,) = folder.iterdir()
    whole = path.read_bytes()
    for i in range(len(whole)):
        for damaged in whole[:i], whole[:i] + bytes([whole[i] ^ 1]) + whole[i + 1 :]:
            path.write_bytes(damaged)
            assert store.load("facts") is None


def test_a_file_under_the_name_of_another_is_not_loaded(folder):
    store.save("one", CODE)
    store.save("two", CODE[::-1])
    first, second = folder.iterdir()
    first.replace(second)
    assert store.load("one") is store.load("two") is None


def test_a_full_disk_leaves_what_was_there(folder, monkeypatch):
    def fill(path, content):
        path.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    store.save("facts", CODE)
    monkeypatch.setattr(Path, "write_bytes", fill)
    store.save("facts", b"newer")
    assert (store.load("facts"), len(os.listdir(folder))) == (CODE, 1)


def test_an_installation_that_cannot_be_written_uses_the_next_folder(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr(store, "folders", lambda: [tmp_path / "file" / "in", tmp_path / "next"])
    store.save("facts", CODE)
    assert store.load("facts") == CODE


def test_old_versions_and_what_a_kill_left_do_not_pile_up(folder):
    store.save("one", CODE)
    (current,) = folder.iterdir()
    outdated = folder / current.name.replace(store.VERSION, "0" * 12)
    abandoned, being_written = (folder / f"{current.name}.{pid}.part" for pid in (1, 2))
    others = [folder / "leaper-another-installation.nbc", folder / "notes.txt"]
    for path in outdated, abandoned, being_written, *others:
        path.touch()
    os.utime(abandoned, (0, 0))
    store.save("one", CODE)
    assert set(folder.iterdir()) == {current, being_written, *others}


def test_the_number_of_files_is_bounded(folder, monkeypatch):
    monkeypatch.setattr(store, "_MOST_FILES", 5)
    for n in range(20):
        store.save(n, CODE)
    assert (len(os.listdir(folder)), store.load(19)) == (5, CODE)


def test_the_command_lists_compiled_code_and_clears_it_only_when_asked(folder):
    store.save("facts", CODE)
    (folder / "notes.txt").touch()
    run = CliRunner().invoke
    run(command, ["clear"])
    assert f"1 file of compiled code (132 B) in {folder}" in run(command, ["list"]).output
    assert "Removed 1 file of compiled code" in run(command, ["clear", "--all"]).output
    assert os.listdir(folder) == ["notes.txt"]
