"""An output replaces only a file of its own kind that the command does not otherwise use."""

import os
from errno import ENOSPC
from pathlib import Path

import pytest

FILES = {
    "map.txt": "....\n" * 5,
    "start.txt": "W.W\n...\nB.B\n",
    "moves.toml": 'start = "W../.../..."\ngoal = ".../..W/..."',
    "mine.py": "from leaper import Journey\nproblem = Journey('a1', 'b3')\nzero = lambda state: 0",
}
INPUTS = [
    ("a1 d5 --map map.txt", "map.txt", "--map"),
    ("guarini --start start.txt", "start.txt", "--start"),
    ("guarini --goal start.txt", "start.txt", "--goal"),
    ("moves.toml", "moves.toml", "PROBLEM"),
    ("mine.py:problem", "mine.py", "PROBLEM"),
]
OUTPUTS = [
    "solve --html",
    "solve --svg",
    "solve --checkpoint",
    "census --html",
    "census --out",
    "compare --html",
    "play --html",
]


@pytest.fixture(autouse=True)
def _files(write):
    for name, text in FILES.items():
        write(name, text)


@pytest.mark.parametrize("output", OUTPUTS)
@pytest.mark.parametrize(("problem", "path", "reader"), INPUTS)
def test_every_output_refuses_every_input(leaper, output, problem, path, reader):
    ran = leaper(f"{output} {path} {problem}")
    assert (ran.code, ran.out) == (2, "")
    assert f"{path} would overwrite the file that {reader} reads" in ran.err
    assert Path(path).read_text() == FILES[path]


def test_a_heuristics_file_is_an_input(leaper):
    assert "--heuristic reads" in leaper("solve a1 h8 --heuristic mine.py:zero --svg mine.py").err


@pytest.mark.parametrize("path", ["./map.txt", "sub/../map.txt", "soft", "hard", "here/map.txt"])
def test_another_path_to_the_input(leaper, path):
    os.mkdir("sub")
    os.symlink("map.txt", "soft")
    os.symlink(".", "here")
    os.link("map.txt", "hard")
    assert leaper(f"solve a1 d5 --map map.txt --html {path}").code == 2
    assert Path("map.txt").read_text() == FILES["map.txt"]


def test_stdin_can_be_the_input(spawn, tmp_path):
    with open(tmp_path / "map.txt") as file:
        process = spawn("solve a1 d5 --map - --html map.txt", stdin=file)
        assert "the file that --map reads" in process.communicate()[1]


@pytest.mark.parametrize("path", ["new", "./new", "link"])
def test_two_outputs_cannot_share_a_file_that_is_yet_to_be_made(leaper, path):
    os.symlink("new", "link")
    ran = leaper(f"solve a1 h8 --checkpoint new --html {path}")
    assert "would overwrite the file that --checkpoint writes" in ran.err
    assert not os.path.exists("new")


@pytest.mark.parametrize(
    "words",
    [
        "guarini --html guarini",
        "a1 h8 --piece king --svg king --html a1",
        f"a1 h8 --svg {os.devnull} --html {os.devnull}",
    ],
)
def test_an_output_that_is_no_input_can_be_written_twice(leaper, words):
    assert [leaper(f"solve {words}").code for _ in range(2)] == [0, 0]


WRITERS = ["solve a1 h8 --html", "solve a1 h8 --svg", "census a1 --out", "solve a1 h8 --checkpoint"]


@pytest.mark.parametrize("first", WRITERS)
@pytest.mark.parametrize("second", WRITERS)
def test_an_output_replaces_only_its_own_kind(leaper, first, second):
    assert leaper(first, "file").code == 0
    before = Path("file").read_bytes()
    ran = leaper(second, "file")
    assert ran.code == (0 if first == second else 2)
    assert first == second or Path("file").read_bytes() == before


@pytest.mark.parametrize("output", OUTPUTS)
def test_no_output_replaces_a_users_notes(leaper, write, output):
    write("notes.html", "Use <html> and <svg>.")
    ran = leaper(f"{output} notes.html a1 h8")
    assert (ran.code, ran.out, "notes.html" in ran.err) == (2, "", True)
    assert Path("notes.html").read_text() == "Use <html> and <svg>."


@pytest.mark.parametrize("old", ["", '\ufeff<?xml version="1.0"?>\r\n<!-- Edited -->\r\n<svg/>'])
def test_a_replaced_file_keeps_its_links_and_permissions(leaper, write, old):
    write("old.svg", old)
    os.chmod("old.svg", 0o600)
    os.symlink("old.svg", "link")
    assert leaper("solve a1 h8 --svg link").code == 0
    assert "<title>" in Path("old.svg").read_text()
    assert (os.path.islink("link"), os.stat("old.svg").st_mode & 0o777) == (True, 0o600)


def test_a_full_disk_leaves_the_old_page(leaper, write, monkeypatch):
    def full(_):
        raise OSError(ENOSPC, os.strerror(ENOSPC))

    write("page", "<!DOCTYPE html>Old")
    monkeypatch.setattr(os, "fsync", full)
    ran = leaper("solve a1 h8 --html page")
    assert (ran.code, os.strerror(ENOSPC) in ran.err) == (2, True)
    assert Path("page").read_text() == "<!DOCTYPE html>Old"
    assert set(os.listdir()) == {*FILES, "page"}
