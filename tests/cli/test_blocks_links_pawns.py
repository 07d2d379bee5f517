"""Blocks, cars, walls, links, several goals and pawns as flags, in files and in batches."""

import json

HARDEST = "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM"


def test_rush_hour_reads_the_usual_36_characters(leaper):
    assert leaper("solve rush-hour --json --start", HARDEST).object["cost"] == 60
    one_in_the_way = "o" * 9 + "Boo" + "AAoBoo" + "o" * 18
    assert "Solved in 2 moves." in leaper("solve rush-hour --start", one_in_the_way).out


def test_each_line_of_a_batch_has_its_own_cars_and_walls(leaper, write):
    lines = [HARDEST, "o" * 12 + "AAoooo" + "o" * 18, "o" * 12 + "AAxooo" + "o" * 18]
    write("boards.txt", "\r\n".join([*lines, "BB" + "o" * 4 + "B" + "o" * 5 + "AA" + "o" * 22]))
    ran = leaper("solve rush-hour --batch boards.txt")
    assert (ran.out.split(), ran.code) == (["60", "1", "unsolvable", "error"], 2)
    assert "line 4: 'B' on a6 is a car that is bent" in ran.err


def test_a_batch_of_blocks_needs_only_a_goal(leaper, write):
    write("boards.txt", "AA./B..\nxAA/...\n")
    ran = leaper("solve --goal ???/?AA --blocks --wall x --batch boards.txt --json")
    assert [found["cost"] for found in ran.objects] == [2, 1]


def test_a_blocks_move_is_that_of_its_first_square(leaper):
    found = leaper("solve --start .A./AA./... --goal ???/?A?/AA? --blocks --json").object
    assert found["moves"] == [{"piece": "A", "from": [1, 2], "to": [1, 1]}]


def test_tiles_that_look_like_blocks_get_the_remedy(leaper):
    ran = leaper("solve --start AA./B.. --goal ???/?AA --piece wazir")
    assert (ran.code, "--blocks" in ran.err, "--no-blocks" in ran.err) == (2, True, True)
    assert leaper("solve --start AA./B.. --goal ???/?AA --piece wazir --no-blocks").code == 0


def test_a_repeated_goal_is_any_of_them(leaper):
    words = "solve --start A../... --piece wazir --json --goal .../..A"
    assert leaper(words).object["cost"] == 3
    assert leaper(words, "--goal", "?A?/???").object["cost"] == 1
    assert leaper("solve eight --goal 123/456/78. --goal 12/34").code == 2


def test_links_go_one_way_or_both(leaper):
    words = "solve --start A./.. --goal .A/.. --json --links"
    assert leaper(words, "a2-b2").object["cost"] == 1
    assert leaper(words, "b2>a2>a1>b1>b2").object["cost"] == 3
    assert leaper(words, "b2>a2").object["status"] == "unsolvable"


def test_check_reads_back_a_promotion_from_each_form_of_the_report(leaper, write):
    puzzle = "--start ../P. --goal ?Q/?? --piece chess"
    report, as_json = leaper(f"solve {puzzle}").out, leaper(f"solve {puzzle} --json").out
    assert "a1-a2=Q" in report
    assert json.loads(as_json)["moves"][0]["becomes"] == "Q"
    for text in (report, as_json):
        write("moves.txt", text)
        assert leaper(f"check {puzzle} --moves moves.txt").code == 0


def test_a_play_may_promote_and_come_back(leaper):
    puzzle = "--start ./P --goal ./R --piece chess --metric plays"
    move = {"piece": "P", "from": [0, 0], "to": [0, 0], "via": [[0, 1]], "becomes": "R"}
    assert leaper(f"solve {puzzle} --json").object["moves"] == [move]
    for moves in ("a1-a2-a1=R", "a1-a1=R", "a1-a2=R a2-a1"):
        assert leaper(f"check {puzzle} --moves", moves).code == 0


def test_generated_cars_keep_their_labels_and_are_read_back(leaper, write):
    levels = leaper("generate rush-hour --cost 40 --count 3 --seed 1").out
    assert all("GGG" in line[0::7] and "MMM" in line[5::7] for line in levels.split())
    write("levels.txt", levels)
    assert leaper("solve rush-hour --batch levels.txt").out.split() == ["40"] * 3
