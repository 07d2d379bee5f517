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
        ("4 5\n" + MAZE, None),
        ("5   4\r\n" + spelled("1", "0"), "1"),
        ("4,5,,,\n" + spelled("1", "0", ","), "1"),
        ("#####\n#... \n . ..\n#####", "# "),
    ],
)
def test_a_map_in_every_spelling(text, walls):
    assert Board.parse(text, walls=walls) == Board.parse(MAZE)


@pytest.mark.parametrize("one", ["1.0", "1E+00", "1.00", "01"])
def test_a_wall_is_its_number_however_that_is_written(one):
    assert Board.parse(f"0,1\n{one},0", walls="1") == Board.parse(".#/#.")


def test_a_first_row_of_small_numbers_is_a_size_only_if_it_fits():
    assert Board.parse("1,0\n0,0", walls="1") == Board.parse("#./..")
    assert Board.parse("2,5\n0,2\n0,0", walls="5") == Board.parse(".#/../..")
    with pytest.raises(InputError, match="may be squares or the size"):
        Board.parse("3 2\n0 1\n0 0\n0 0", walls="1")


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
    [("..*\n*..", r"'\*' and '\.' would all be floor"), ("# #\n# #", "floor is spaces")],
)
def test_a_doubtful_map_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        Board.parse(text)


@pytest.mark.parametrize("text", [spelled("#", " "), spelled("#", "0", ",")])
def test_a_title_is_never_taken_for_floor(text):
    with pytest.raises(InputError, match="line 1: "):
        Board.parse(f"Level one\n{text}", walls="#")


def test_walls_that_are_not_in_a_varied_map_are_refused_unless_there_are_none():
    with pytest.raises(InputError, match=r"no cell has a mark.*'#' and '\.'.*walls=''"):
        Board.parse(MAZE, walls="1")
    assert (
        Board.parse("..*/*..", walls="") == Board.parse("0.0,0,0/0,0,0", walls="1") == Board(3, 2)
    )


@pytest.mark.parametrize("gap", ",;\t ")
@pytest.mark.parametrize(("text", "meant"), [("012\n001", ".#./..#"), ("00\n10\n21", "../#./.#")])
def test_a_numbered_row_or_column_is_squares_only_if_the_user_says_so(gap, text, meant):
    table = "\n".join(map(gap.join, text.split()))
    with pytest.raises(InputError, match=r"numbers the.*no_heading=True"):
        Board.parse(table, walls="1")
    assert Board.parse(table, walls="1", no_heading=True) == Board.parse(meant)


@pytest.mark.parametrize("gap", ", ")
def test_a_wall_with_a_fraction_is_one_number(gap):
    table = "9 9.50 0\nNaN 5 1".replace(" ", gap)
    assert Board.parse(table, walls=["9.5", "nan", "1.0"]) == Board.parse(".#./#.#")


@pytest.mark.parametrize("odd", [np.inf, -np.inf, np.nan, -1])
def test_a_mask_with_costs_for_holes_is_refused(odd):
    with pytest.raises(InputError, match=f"holds {odd}.*pass booleans"):
        Board.from_mask([[1, odd], [1, 1]])


@pytest.mark.parametrize("row", [[True] * 3, [1, 1, 1], [1, -1, 1], [1, np.nan, 1]])
def test_a_masked_entry_is_a_hole(row):
    masked = np.ma.masked_array(row, [False, True, False])
    assert Board.from_mask(masked[None]) == Board.from_mask([masked]) == Board.parse(".#.")
