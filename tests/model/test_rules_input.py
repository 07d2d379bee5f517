"""Reading blocks, cars, walls, links, several goals and pawns, and refusing what makes no sense."""

import pickle
import warnings

import pytest

from leaper import InputError, Journey, Puzzle
from leaper.model.puzzle import read_start, with_start

KLOTSKI = "ACCB/ACCB/DEEF/DGHF/I..J", "????/????/????/?CC?/?CC?"
RING = (((0, 0), (1, 0)), ((1, 0), (0, 0)), ((1, 0), (1, 1)))


def test_the_default_piece_follows_from_the_rules():
    assert Puzzle("A./..", ".A/..").piece == "knight"
    assert Puzzle("A./..", ".A/..", blocks=True).piece == "wazir"
    assert Puzzle("A./..", ".A/..", links="a1-b2").piece == "link"
    cars = Puzzle("AA./B..", ".AA/B..", pieces={"A": "car"})
    assert (cars.blocks, cars.piece) == (True, "wazir")


@pytest.mark.parametrize(
    "links",
    [
        "a1-b1 b1>b2",
        "A1-B1, B1>B2",
        "a1 - b1;\r\n  b1 -> b2\r\n",
        "\ufeffa1<->b1 b2<b1",
        "a1-b1>b2",
        "a1-b1 a1>b1 b1>b2",
        "0,0-1,0 (1, 0)>(1, 1)",
        ["a1-b1", "b1>b2"],
        [("a1", (1, 0)), "b1>b2"],
    ],
)
def test_links_as_people_write_them(links):
    assert Puzzle("A./..", ".A/..", links=links).links == RING


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"links": "a1-c1"}, "links: c1 is off the 2x2 board"),
        ({"links": "a1-a1"}, "a1 is linked to itself"),
        ({"links": "a1=b2"}, "found 'a1=b2', expected links such as"),
        ({"links": "a1-b1 b2"}, "found 'b2'"),
        ({"links": "a1-b1-"}, "found 'a1-b1-'"),
        ({"links": "xa1-b1"}, "found 'xa1-b1'"),
        ({"links": " "}, "found none"),
        ({"links": 3}, "found 3"),
        ({"links": [("a1", "b1", "b2")]}, "expected links such as"),
        ({"piece": "wazir+link"}, "needs lines to follow"),
        ({"links": "a1-b1", "piece": "wazir"}, "no piece follows them"),
        ({"blocks": "yes"}, "expected true or false"),
        ({"blocks": False, "piece": "car"}, "a car is a block"),
        ({"blocks": True, "no_attack": True}, "no_attack does not apply to blocks"),
        ({"piece": "car"}, "'A' on a2 is a car of one square"),
        ({"piece": "octile"}, "octile is for journeys"),
        ({"wall": "."}, "stands for an empty square"),
        ({"wall": "x", "empty": "x"}, "stands for an empty square"),
        ({"wall": "a b"}, "expected the mark in a cell"),
        ({"goals": ["A./.."]}, "both goal and goals"),
    ],
)
def test_bad_rules_are_refused(keywords, message):
    with pytest.raises(InputError, match=message):
        Puzzle("A./..", ".A/..", **keywords)


@pytest.mark.parametrize(
    ("start", "goals", "keywords", "message"),
    [
        ("A#/..", [".#/A."], {"links": "a1-b2"}, "b2 is a hole, but a link"),
        ("AA./A..", [".AA/.A."], {"piece": "car"}, "'A' on a2 is a car that is bent"),
        ("A.A./....", [".A.A/...."], {"piece": "car"}, "bent or broken"),
        ("AA./...", [".AA/..."], {"blocks": True, "piece": "horse"}, "can move as a horse"),
        ("AA./...", [".AA/..."], {"blocks": True, "links": "a1-b1"}, "can follow links"),
        ("AA./...", ["A../A.."], {"blocks": True}, r"another shape in the goal \(a2 a1\)"),
        ("AA./...", ["??A/???"], {"blocks": True}, "expected all of it there"),
        ("A./..", [".A/..", "../.A/.."], {}, "goal 2: the board is 2x3, expected 2x2 like goal 1"),
        ("A./..", [".A/..", "../.B"], {}, "the pieces differ from goal 2's"),
        ("A./..", [".A/..", "?#/??"], {}, "b2 is a hole in only one of the start and goal 2"),
        ("A./..", ".A/..", {}, "expected a list of one or more boards"),
        ("A./..", [], {}, "expected a list of one or more boards"),
        ("A./..", None, {}, "the goal is missing"),
        ("A./..", [".A/.."] * 1001, {}, "past the limit of 1,000"),
        ("../P.", ["QQ/??"], {"piece": "chess"}, "names what the start lacks"),
        ("../P.", ["q?/??"], {"piece": "chess"}, "names what the start lacks"),
        ("../P.", ["../.."], {"piece": "chess"}, "names what the start lacks"),
        ("../P.", ["Q?/??"], {"piece": "chess", "pieces": {"P": "king"}}, "the start lacks"),
        ("../P.", ["Q?/??"], {"piece": "chess", "no_attack": True}, "does not apply to pawns"),
        ("../P.", ["Q?/??"], {"piece": "chess", "blocks": True}, "does not apply to pawns"),
    ],
)
def test_boards_that_do_not_suit_the_rules_are_refused(start, goals, keywords, message):
    with pytest.raises(InputError, match=message):
        Puzzle(start, goals=goals, **keywords)


@pytest.mark.parametrize("piece", ["car", "wazir+link"])
def test_a_journey_has_no_cars_or_links(piece):
    with pytest.raises(InputError, match="is for puzzles"):
        Journey("a1", "h8", piece=piece)


def test_each_start_may_bring_its_own_walls():
    puzzle = Puzzle("AAo/xoo", "?AA/???", piece="car", empty="o", wall="x")
    assert (puzzle.goal, puzzle.board.holes) == (tuple("?AA#??"), {(0, 0)})
    other = with_start(puzzle, read_start(puzzle, "AAooox"))
    assert other == Puzzle("AA./..#", "?AA/??#", piece="car")
    assert pickle.loads(pickle.dumps(other)) == other
    with pytest.raises(InputError, match="c2 is a hole in only one"):
        read_start(puzzle, "AAx/ooo")


def test_sliding_tiles_that_look_like_blocks_are_refused():
    with pytest.raises(InputError, match="--blocks"):
        Puzzle(*KLOTSKI, piece="wazir")
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        Puzzle(*KLOTSKI, blocks=True)
        Puzzle(*KLOTSKI, piece="wazir", blocks=False)
        Puzzle("AAB/B.C", "???/AA?", piece="wazir")  # The two Bs are apart.
        Puzzle("AAB/C.D", "???/??A", piece="wazir")  # The goal takes the As apart.


def test_a_puzzle_file_has_every_rule(tmp_path):
    file = tmp_path / "all.toml"
    file.write_text(
        'start = "Ax/.."\ngoals = ["?x/A?", "??/?A"]\nwall = "x"\nblocks = true\n'
        'links = [["a2", "a1"], "a1>b1"]\n'
    )
    expected = Puzzle("A#/..", goals=["?#/A?", "?#/?A"], blocks=True, links="a2-a1>b1")
    assert Puzzle.load(file) == expected
    assert expected != Puzzle("A#/..", "?#/A?", blocks=True, links="a2-a1>b1")
