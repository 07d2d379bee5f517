"""`leaper play`."""

from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("words", "said", "hints"),
    [
        ("guarini", "Solved in 16 moves.", "with"),
        ("a1 h8 --piece rook", "Solved in 2 moves.", "with"),
        ("a1 b2 --board 3x3", "Unsolvable", "without"),
        ("guarini --max-nodes 1", "Stopped at the node limit.", "with"),
    ],
)
def test_the_page_is_written_whatever_the_search_finds(leaper, words, said, hints):
    ran = leaper(f"play {words} --html page.html")
    assert (ran.code, ran.out.startswith(said)) == (0, True)
    assert f"Wrote page.html, {hints} hints." in ran.out
    assert 'id="hint"' in Path("page.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("guarini", "--html is missing"),
        ("a1 --html page.html", "no goal"),
        ("0,0 1,2 --board infinite --html page.html", "the board is infinite"),
        ("0,0 1,2 --board 1025x8 --html page.html", "limit of 1,024 squares a side"),
        ("own.py:problem --html page.html", "no board to play on"),
    ],
)
def test_what_cannot_be_played_is_refused(leaper, write, words, said):
    write("own.py", "from leaper import Problem\nproblem = Problem(0, goal=0, neighbors=list)")
    ran = leaper(f"play {words}")
    assert (ran.code, said in ran.err, Path("page.html").exists()) == (2, True, False)


def test_a_counted_solutions_pictures_give_the_count(leaper):
    leaper("solve a1 h8 --count --html page.html --svg picture.svg")
    assert "one of 108 optimal solutions" in Path("page.html").read_text("utf-8")
    assert "108" in Path("picture.svg").read_text("utf-8")


ROOMS = "; First\n#####\n#@$.#\n#####\n\n; Second\n#####\n#$@.#\n#####\n"


def test_a_batch_of_starts_is_a_pack_with_a_title(leaper, write):
    write("levels.txt", "\ufeffstart\r\nW.W/.../B.B\r\n\r\nW.B/.../B.W\r\n")
    ran = leaper("play guarini --batch levels.txt --html pack.html --name", "Mine & yours")
    assert (ran.code, ran.out.startswith("Level 2: Unsolvable")) == (0, True)
    assert "Wrote pack.html: 2 levels, 1 with hints." in ran.out
    page = Path("pack.html").read_text("utf-8")
    assert ("<h1>Mine &amp; yours</h1>" in page, page.count("function playGame")) == (True, 1)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("rooms.xsb", "2 levels, 1 with hints"),
        ("--batch rooms.xsb --metric push", "2 levels, 1 with hints"),
        ("rooms.xsb --level 1", "Solved in 1 move"),
    ],
)
def test_a_sokoban_collection_is_a_pack_unless_a_level_is_named(leaper, write, words, said):
    write("rooms.xsb", ROOMS)
    assert said in leaper(f"play {words} --html pack.html").out


@pytest.mark.parametrize(
    ("words", "lines", "said"),
    [
        ("guarini", "W.W/.../B.B\n\nW.W/B.B\n", "levels.txt, line 3: the board is 3x2"),
        ("guarini", "\n", "there are no levels"),
        ("guarini", "W.W/.../B.B\n" * 1001, "limit of 1,000"),
        ("a1 h8", "a1 b3\n", "--batch takes a puzzle"),
    ],
    ids=["bad line", "empty", "too many", "journey"],
)
def test_a_bad_pack_is_refused(leaper, write, words, lines, said):
    write("levels.txt", lines)
    ran = leaper(f"play {words} --batch levels.txt --html pack.html")
    assert (ran.code, said in ran.err, Path("pack.html").exists()) == (2, True, False)
