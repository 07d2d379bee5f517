"""Puzzles as people type them get their true cost, or an error that names the remedy."""

import pytest

RED_CAR_X = "AA........B.XX..B..................."
RED_CAR_A = "ooooooooooBoAAooBooooooooooooooooooo"
GOAL_FOR_X = "??????/??????/????XX/??????/??????/??????"


@pytest.mark.parametrize("start", [RED_CAR_X, RED_CAR_A, RED_CAR_X.replace("B", "o")])
def test_the_red_car_is_x_or_else_a(leaper, start):
    assert leaper(f"solve rush-hour --json --start {start}").object["cost"] == 2


def test_a_red_car_of_another_name_needs_its_goal(leaper):
    words = f"solve rush-hour --json --start {RED_CAR_X.replace('X', 'R')}"
    ran = leaper(words)
    assert (ran.code, "car 'A', which is in another lane" in ran.err) == (2, True)
    assert leaper(words, "--goal", GOAL_FOR_X.replace("X", "R")).object["cost"] == 2
    assert leaper(words, "--goal", GOAL_FOR_X.replace("X", "A")).object["status"] == "unsolvable"


@pytest.mark.parametrize("copies", [1, 10])
def test_each_line_of_a_batch_has_its_own_red_car(leaper, write, copies):
    write("in.txt", f"{RED_CAR_X}\n{RED_CAR_A}\n" * copies)
    assert leaper("solve rush-hour --batch in.txt").out.split() == ["2"] * 2 * copies


def test_a_batch_is_not_checked_against_the_puzzles_own_start(leaper, write):
    write("in.txt", RED_CAR_X)
    assert leaper(f"solve rush-hour --goal {GOAL_FOR_X} --batch in.txt") == (0, "2\n", "")


@pytest.mark.parametrize(
    "text",
    [
        "02 {} 36\n",
        "moves\tboard\r\n2\t{}\r\n",
        '\ufeffName,Start\n"Card one","{}"\n',
        "2;{};36\n",
    ],
)
def test_the_field_with_the_goals_size_is_the_board(leaper, write, text):
    write("in.txt", text.format(RED_CAR_A))
    assert leaper("solve rush-hour --batch in.txt") == (0, "2\n", "")


def test_two_fields_with_the_goals_size_are_an_error(leaper, write):
    write("in.txt", f"{RED_CAR_A} {RED_CAR_X}")
    assert leaper("solve rush-hour --batch in.txt")[:2] == (2, "error\n")


@pytest.mark.parametrize(
    "rules",
    [
        'goals = ["R./../Q.", "R./../N."]',
        'goal = "Q./../.R"\nturns = ["P"]',
        'goal = "?R/??/Q?"\nturns = ["P", "R", "Q", "Q", "Q", "R"]',
    ],
)
def test_generated_levels_with_a_promoted_pawn_are_read_back(leaper, write, rules):
    write("mine.toml", f'piece = "chess"\nstart = "../P./.R"\n{rules}')
    levels = leaper("generate mine.toml --cost 0").out
    assert "P" not in levels
    write("in.txt", levels)
    assert leaper("solve mine.toml --batch in.txt") == (0, "0\n", "")


def test_labels_for_kinds_of_block_are_refused(leaper):
    words = "solve klotski --start 2112/2112/.33./4..4/4..4 --goal ????/????/????/?11?/?11?"
    ran = leaper(words)
    assert (ran.code, "labelled '2' do not all touch" in ran.err) == (2, True)
    assert leaper(words, "--scattered-blocks", "--json").object["status"] == "unsolvable"


def test_an_unnamed_empty_mark_is_an_error(leaper):
    words = "solve klotski --start HAAI/HAAI/J@@K/J@@K/N@@O --goal ????/????/????/?AA?/?AA? --json"
    ran = leaper(words)
    assert (ran.code, ran.out, "no square is empty" in ran.err) == (2, "", True)
    assert leaper(words, "--empty", "@").object["cost"] == 3


def test_a_named_mark_makes_a_star_a_label(leaper):
    words = "--blocks --start a**b/a**b/c--d --empty - --goal ????/?**?/?**?"
    assert leaper(f"solve {words} --json").object["cost"] == 1
    assert leaper(f"census {words} --html page.html").code == 0


def test_every_empty_mark_and_wall_counts(leaper):
    words = "solve --start 1,0,-1/x,y,0 --goal 0,-1,-1/x,y,1 --piece wazir --json"
    assert leaper(f"{words} --empty 0 --empty -1 --wall x --wall y").object["cost"] == 3


def test_a_star_beside_a_puzzle_files_mark_is_refused(leaper):
    words = f"solve rush-hour --json --start {RED_CAR_A.replace('B', '*')}"
    assert "both 'o' and '*' could mark" in leaper(words).err
    assert leaper(words, "--empty", "o").object["cost"] == 2


def test_a_repeated_rule_is_never_dropped(leaper):
    words = "solve --start A./.. --goal ../.A --json"
    assert leaper(f"{words} --links a2-b2 --links b2-b1").object["cost"] == 2
    for pieces in "--piece king --piece wazir", "--piece A=king --piece A=wazir":
        assert "gives both 'king' and 'wazir'" in leaper(f"{words} {pieces}").err


@pytest.mark.parametrize("size", ["3,3,", "3,,", "3;3;", "3, 3,,,"])
@pytest.mark.parametrize("rows", ["1,2,3\n4,5,6\n7,0,8\n", "1,2,3\n4,5,6\n7,,8\n"])
def test_a_size_line_that_a_spreadsheet_padded(leaper, write, size, rows):
    write("start.csv", f"{size}\n{rows}")
    assert leaper("solve eight --start start.csv --json").object["cost"] == 1


def test_a_padded_size_line_that_could_be_a_row_is_refused(leaper, write):
    write("start.csv", "3,2,\n1,1,2\n2,,1\n")
    assert "either the board's size, or a row" in leaper("census --goal start.csv").err


def test_a_census_of_blocks_says_that_it_covers_what_the_start_reaches(leaper, tmp_path):
    words = "census --blocks --start AA./B.. --goal ?AA/???"
    assert "positions that this start can reach, within" in leaper(f"{words} --html a.html").out
    assert "that this start can reach" in (tmp_path / "a.html").read_text()
    assert leaper(f"{words} --json").object["reachable_only"] is True
    assert leaper("census guarini --json").object["reachable_only"] is False
