"""Nothing that happens to the cache changes an answer."""

import errno
import os
import subprocess
import sys
from unittest.mock import Mock

import pytest

from leaper import InputError, Puzzle, solve
from leaper.distance import Damaged, cache, storage
from leaper.solver.verdicts import Inquiry

PUZZLE = Puzzle.load("eleventh-hour")


def stored_file():
    assert solve(PUZZLE, algorithm="table").cost == 40
    (entry,) = cache.entries()
    return entry.path


def flip(data, at):
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-1],
        lambda data: data[:30],
        lambda data: data + b"\0",
        lambda data: data.replace(b"table 1", b"table 0"),
        lambda data: flip(data, 40),
        lambda data: flip(data, len(data) - 1),
        lambda data: data[:-2000] + bytes(2000),
    ],
)
def test_a_damaged_file_is_rebuilt(damage):
    whole = (path := stored_file()).read_bytes()
    path.unlink()
    path.write_bytes(damage(whole))
    assert solve(PUZZLE).cost == 40
    assert stored_file().read_bytes() == whole


def test_another_puzzles_table_under_this_name_is_not_trusted():
    (path := stored_file()).unlink()
    solve(Puzzle.load("guarini"), algorithm="table")
    cache.entries()[0].path.rename(path)
    assert solve(PUZZLE, algorithm="table").cost == 40


def test_an_unwritable_folder(monkeypatch, cache_folder):
    (cache_folder / "file").touch()
    monkeypatch.setenv("LEAPER_CACHE", str(cache_folder / "file" / "below"))
    assert solve(PUZZLE, algorithm="table").cost == 40
    assert cache.entries() == []


def test_a_full_disk_leaves_nothing_behind(monkeypatch):
    def write(file, stored, tick):
        file.write(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(storage, "write", write)
    assert solve(PUZZLE, algorithm="table").cost == 40
    assert cache.entries() == []


def test_a_build_killed_while_writing_is_replaced():
    code = """
import os, leaper, leaper.distance.storage as storage
storage.write = lambda file, *rest: (file.write(b"half"), file.flush(), os._exit(9))
leaper.solve(leaper.Puzzle.load("eleventh-hour"), algorithm="table")
"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 9
    assert [entry.description for entry in cache.entries()] == ["unfinished"]
    assert stored_file().suffix == ".leaper"


def test_of_several_processes_only_one_builds():
    code = """
import leaper
result = leaper.solve(leaper.Puzzle.load("six-knights"), algorithm="table")
print(result.cost, result.expanded > 0)
"""
    runs = [
        subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, text=True)
        for _ in range(3)
    ]
    assert sorted(run.communicate()[0] for run in runs) == ["16 False\n", "16 False\n", "16 True\n"]


def test_clear_removes_only_leapers_files(cache_folder):
    path, others = stored_file(), [cache_folder / "notes.txt", cache_folder / "table-mine.leaper"]
    for other in others:
        other.touch()
    assert [entry.path for entry in cache.clear()] == [path]
    assert sorted(cache_folder.iterdir()) == others


def test_the_tables_used_longest_ago_make_room(monkeypatch):
    def names():
        return {entry.description.split()[2] for entry in cache.entries()}

    goals = ["AB./...", "A.B/...", "A../B.."]
    first, second, third = (Puzzle(goal, goal, piece="wazir") for goal in goals)
    for age, puzzle in enumerate((first, second)):
        solve(puzzle, algorithm="table")
        os.utime(max(cache.entries(), key=lambda e: e.path.stat().st_mtime).path, (age, age))
    monkeypatch.setenv("LEAPER_CACHE_LIMIT", str(sum(entry.size for entry in cache.entries())))
    assert solve(first).algorithm == "table"
    solve(third, algorithm="table")
    assert names() == {goals[0], goals[2]}
    monkeypatch.setenv("LEAPER_CACHE_LIMIT", "10")
    assert solve(second, algorithm="table").cost == 0  # It is used, and too large to be stored.
    assert names() == {goals[0], goals[2]}
    monkeypatch.setenv("LEAPER_CACHE_LIMIT", "plenty")
    with pytest.raises(InputError, match="LEAPER_CACHE_LIMIT is 'plenty'"):
        solve(second, algorithm="table")


def test_damage_that_only_the_choice_among_ties_comes_upon_changes_nothing(monkeypatch):
    stored_file()
    first = solve(PUZZLE, ties="first").path
    searched = Inquiry.searched

    def then_damaged(inquiry):
        family, heuristic = searched(inquiry)
        family.shared.table = Mock(distance=Mock(side_effect=Damaged))
        return family, heuristic

    monkeypatch.setattr(Inquiry, "searched", then_damaged)
    assert solve(PUZZLE, ties="first").path == first
