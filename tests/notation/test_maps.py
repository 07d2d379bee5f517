"""Maps as other programs and people write them."""

import numpy as np
import pytest

from leaper import Board, InputError

pytestmark = pytest.mark.filterwarnings("error")

MAZE = "#####\n#...#\n#.#..\n#####"
HEADER = "type octile\r\nheight 4\r\nwidth 5\r\nmap\r\n"


def spelled(hole, floor, gap=""):
    cells = {"#": hole, ".": floor}
    return "\n".join(gap.join(cells[cell] for cell in row) for row in MAZE.split("\n"))


@pytest.mark.parametrize(
    ("text", "walls"),
    [
        (HEADER + "@@OTW\r\n@.GS@\r\n@.T..\r\n@@@@@\r\n", None),
        (HEADER + "@@@@@\n@.TW@\n@.@..\n@@@@@", "@"),
        (spelled("#", ".", ";"), None),
        *((spelled("1", "0", gap), "1") for gap in ("", ",", " ", "\t", ";", ", ")),
        (spelled("1", "0", ",").replace("\n", "/"), 1),
        (spelled("1.0e+00", "0.0e+00", " "), "1"),
        (spelled('"1"', '"0"', ","), "1"),
        (spelled("1", "0", ",") + "\n,,,,", "1"),
        (spelled("#", "", ","), "#"),
        (spelled("-1", "1", " "), "-1"),
        (spelled("1", "10", ","), "1"),
        (spelled("*", "."), "*"),
        (spelled("#", " "), "#"),
        (spelled("1", " "), "1"),
        (spelled("█", " "), "█"),
        ("\ufeff\n  #####  \r\n  #S  #\r\n  # # E\r\n  #####\r\n  ", "#"),
        ("#####\n#   #\n# #\n#####\n", "#"),
        ("+---+\n|   |\n| |  \n+---+", "+-|"),
        ("+---+\n|...|\n|.|..\n+---+", ["+", "-", "|"]),
        ("#####\n#... \n . ..\n#####", "# "),
    ],
)
def test_a_map_in_every_spelling(text, walls):
    assert Board.parse(text, walls=walls) == Board.parse(MAZE)


@pytest.mark.parametrize("one", ["1.0", "1E+00", "1.00", "01"])
def test_a_wall_is_its_number_however_that_is_written(one):
    assert Board.parse(f"0,1\n{one},0", walls="1") == Board.parse(".#/#.")


def test_spaces_at_the_edge_of_an_open_map_are_floor():
    assert Board.parse("   \n # \n  #", walls="#") == Board.parse(".../.#./..#")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (spelled("1", "0", ","), r"line 1: found '1'.* walls= \(--wall\)"),
        (spelled("#", " "), r"if the floor is spaces.* walls= \(--wall\)"),
        (HEADER + "@@@@@\n@...@", "the map is 5x2, expected 5x4 as its header says"),
        (HEADER + "@@@@@\n@...@\n@.x.@\n@@@@@", "line 7: found 'x'"),
    ],
)
def test_a_map_that_cannot_be_read_names_the_remedy(text, message):
    with pytest.raises(InputError, match=message):
        Board.parse(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [("..*\n*..", r"'\*' and '\.' are all read as floor"), ("# #\n# #", "floor is spaces")],
)
def test_a_doubtful_map_keeps_its_meaning_with_a_warning(text, message):
    with pytest.warns(UserWarning, match=message):
        Board.parse(text)


@pytest.mark.parametrize("text", [spelled("#", " "), spelled("#", "0", ",")])
def test_a_title_is_never_taken_for_floor(text):
    with pytest.raises(InputError, match="line 1: "):
        Board.parse(f"Level one\n{text}", walls="#")


@pytest.mark.parametrize(
    ("text", "message"), [(MAZE, "no cell has a mark"), ("0,1,2\n0,0,1", "numbers the columns")]
)
def test_walls_that_may_be_wrong_get_a_warning(text, message):
    with pytest.warns(UserWarning, match=message):
        Board.parse(text, walls="1")


@pytest.mark.parametrize("odd", [np.inf, -np.inf, np.nan, -1])
def test_a_mask_with_costs_for_holes_gets_a_warning(odd):
    with pytest.warns(UserWarning, match=f"holds {odd}.*pass booleans"):
        assert Board.from_mask([[1, odd], [1, 1]]) == Board(2, 2)
