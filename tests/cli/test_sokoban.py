"""Sokoban collections through the command, with solutions in LURD."""

import re

import pytest

from leaper import Puzzle

BEND = "  ####\n###  #\n#@$  ##\n# #* .#\n#     #\n#######\n"
NOOK = "#####\n#+$ #\n#   #\n#####\n"
STUCK = "#####\n#@.$#\n#####\n"
STEPS = {"l": -1, "r": 1, "u": -1j, "d": 1j}


def squares(level, marks):
    rows = enumerate(level.splitlines())
    return {x + y * 1j for y, row in rows for x, mark in enumerate(row) if mark in marks}


def moves(level, player, boxes):
    for letter, step in STEPS.items():
        ahead, beyond = player + step, player + 2 * step
        if ahead not in squares(level, "#") | boxes:
            yield letter, (ahead, boxes)
        elif ahead in boxes and beyond not in squares(level, "#") | boxes:
            yield letter.upper(), (ahead, boxes - {ahead} | {beyond})


def start(level):
    return *squares(level, "@+"), frozenset(squares(level, "$*"))


def wins(level, letters):
    state = start(level)
    for letter in letters:
        state = dict(moves(level, *state))[letter]
    return state[1] == squares(level, ".*+")


def pushes(letters):
    return sum(map(str.isupper, letters))


def best(level, cost):
    """A cheapest solution, by improving the way to each state until none can be."""
    ways, queue = {start(level): ""}, [start(level)]
    for state in queue:
        for letter, other in moves(level, *state):
            if other not in ways or cost(ways[state] + letter) < cost(ways[other]):
                ways[other] = ways[state] + letter
                queue.append(other)
    return min((way for state, way in ways.items() if state[1] == squares(level, ".*+")), key=cost)


@pytest.fixture(autouse=True)
def collection(write):
    write("mine.xsb", f"; Bend\n{BEND}\n; Nook\n{NOOK}\n; Stuck\n{STUCK}")


@pytest.mark.parametrize(("metric", "cost"), [("moves", len), ("push", pushes)])
def test_a_level_is_solved_in_moves_or_in_pushes(leaper, metric, cost):
    found = leaper(f"solve mine.xsb --level 1 --metric {metric} --json").object
    assert wins(BEND, found["lurd"])
    assert found["cost"] == cost(found["lurd"]) == cost(best(BEND, cost))
    assert len(found["moves"]) == len(found["lurd"])
    report = leaper(f"solve mine.xsb --level 1 --metric {metric}").out
    assert "level 1 (Bend)" in report
    assert f"LURD: {found['lurd']}\n" in report


def test_the_built_in_level_is_a_level_like_any_other(leaper, write):
    level = "########\n### . ##\n#  $   #\n# # *# #\n# @$   #\n##  .###\n########\n"
    write("same.xsb", level)
    assert Puzzle.load("same.xsb") == Puzzle.load("sokoban")
    assert wins(level, leaper("solve sokoban --metric push --json").object["lurd"])


def test_only_sokoban_has_lurd(leaper):
    assert leaper("solve mine.xsb --level 3 --json").object["lurd"] is None
    assert "lurd" not in leaper("solve guarini --json").object
    drawn = "--move", "a=@. -> .@", "--move", "b=@$. -> .@$"
    assert leaper("solve --start @.$. --goal ???$ --json", *drawn).object["lurd"] == "rR"


def test_all_lists_solutions_in_lurd(leaper):
    assert leaper("solve mine.xsb --level 2 --all").out.endswith("\n\ndrruL\n")


@pytest.mark.parametrize(("metric", "cost"), [("moves", len), ("push", pushes)])
def test_a_batch_answers_each_level_and_names_a_bad_one(leaper, write, metric, cost):
    write("all.sok", f"{BEND}\nOdd\n#####\n#+$.#\n#####\n\n{STUCK}\n{NOOK}")
    ran = leaper(f"solve --batch all.sok --metric {metric}")
    first, last = (str(cost(best(level, cost))) for level in (BEND, NOOK))
    assert (ran.code, ran.out.split()) == (2, [first, "error", "unsolvable", last])
    assert "all.sok, level 2 (Odd): there are more targets than boxes" in ran.err
    assert leaper("solve --batch all.sok --json").objects[-1]["lurd"] == "drruL"


@pytest.mark.parametrize("typed", ["drruL", "DRRUL", "d2r u\nL", "LURD: drruL"])
def test_check_reads_lurd(leaper, write, typed):
    assert leaper("check mine.xsb --level 2 --moves", typed).code == 0
    write("moves.txt", f"\ufeff{typed}\r\n")
    assert leaper("check mine.xsb --level 2 --moves moves.txt").code == 0


@pytest.mark.parametrize("flags", ["", "--json", "--metric push"])
def test_check_reads_what_solve_printed(leaper, write, flags):
    write("solved.txt", leaper(f"solve mine.xsb --level 1 {flags}").out)
    assert leaper(f"check mine.xsb --level 1 --moves solved.txt {flags}").code == 0


@pytest.mark.parametrize(
    ("typed", "metric", "expected"),
    [
        ("dudrruL", "moves", {"solved": True, "cost": 7, "first_wasted": 2}),
        ("dudrruL", "push", {"solved": True, "cost": 1, "first_wasted": None}),
        ("dd", "moves", {"legal": False, "first_illegal": 2}),
        ("RR", "moves", {"legal": False, "first_illegal": 2}),
        ("R", "push", {"legal": True, "first_wasted": 1}),
    ],
)
def test_check_finds_the_letter_that_is_wasted_or_illegal(leaper, typed, metric, expected):
    found = leaper(f"check mine.xsb --level 2 --moves {typed} --metric {metric} --json").object
    assert found.items() >= expected.items()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("solve mine.xsb", "there are 3 levels; choose one"),
        ("solve mine.xsb --level first", "--level is 'first'"),
        ("solve guarini --level 1", "only to a Sokoban collection"),
        ("solve --start a. --goal .a --level 1", "only to a Sokoban collection"),
        ("solve --batch mine.xsb --level 1", "--level does not apply"),
        ("solve guarini --batch mine.xsb", "its own boards and rules"),
        ("solve --batch mine.xsb --metric pushes", "expected one of .* push"),
    ],
)
def test_a_wrong_request_is_explained(leaper, words, message):
    ran = leaper(words)
    assert (ran.code, ran.out) == (2, "")
    assert re.search(message, ran.err)


def test_a_title_in_an_older_encoding_does_not_keep_the_levels_from_being_read(leaper, tmp_path):
    text = "; Entrep\xf4t\n#####\n#@$.#\n#####\n"
    (path := tmp_path / "old.sok").write_bytes(text.encode("latin-1"))
    assert leaper("solve --batch", str(path)).out == "1\n"
    path.write_bytes(text.encode("utf-16"))
    assert "not UTF-8" in leaper("solve --batch", str(path)).err
