"""Costs, marks and scenarios on the command line."""

import tracemalloc
from io import BytesIO
from math import inf, sqrt

import numpy as np
import pytest

# From a3 to c3 a wazir goes round by the bottom row: 1 + 1 + 2 + 1 + 1 + 1.
ROUND = "solve a3 c3 --piece wazir --json --costs"
MAP = "type octile\nheight 3\nwidth 5\nmap\n..T.W\n.S.GW\n....W\n"


def scenarios(*ends, name="maps/small.map", size="5\t3"):
    lines = (f"0\t{name}\t{size}\t" + "\t".join(each.split()) + "\t1.5" for each in ends)
    return "\n".join(["version 1", *lines])


def saved(array):
    np.save(file := BytesIO(), array)
    return file.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "191\n1#1\n121\n",
        "\ufeff191 \r\n\r\n1#1\r\n121",
        "1 9 1\n1  inf 1\n1 2 1",
        "1,9,1\n1,Inf,1\n1,2,1\n,,\n",
        "1, 9, 1,\n1, #, 1,\n1, 2, 1,",
        '"1";"9";"1"\n"1";"inf";"1"\n"1";"2";"1"',
        "1\t9\t1\n1\tinf\t1\n1\t2\t1\n",
        "1.0e+00 9.0e+00 1.0e+00\n1.0 inf 1.0\n1.0 2.0 1.0",
        "[[1, 9, 1],\n [1, inf, 1],\n [1, 2, 1]]",
        "\t1\t9\t1\t\n\t1\tinf\t1\t\n\t1\t2\t1\t",
        "3 3\n191\n1#1\n121",
        "3\n1 9 1\n1 # 1\n1 2 1",
        "3,3,\n1,9,1\n1,#,1\n1,2,1",
    ],
)
def test_costs_as_people_save_them(leaper, write, text):
    write("costs.txt", text)
    assert repr(leaper(ROUND, "costs.txt").object["cost"]) == "7"


def test_costs_from_numpy_and_with_another_mark_for_holes(leaper, write):
    write("a.npy", saved(np.array([[1, 9, 1], [1, inf, 1], [1, 2.5, 1]])))
    write("b.npy", saved(np.array([[1, 9, 1], [1, 0, 1], [1, 2, 1]], np.uint8)))
    write("c.txt", "191\n101\n121")
    assert leaper(ROUND, "a.npy").object["cost"] == 7.5
    for name in "b.npy", "c.txt":
        assert leaper(ROUND, name, "--wall", "0").object["cost"] == 7
        assert "some libraries mean a wall" in leaper(ROUND, name).err


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("c.txt", "1 2 3\n4 5\n", "c.txt, line 2: row has 2 cells, expected 3"),
        ("c.txt", "123\n\n45\n", "line 3: row has 2 cells, expected 3"),
        ("c.txt", "123\n4.6\n", "line 2, column 2: found '.'"),
        ("c.txt", "1,,3\n4,5,6", "line 1, column 2: the cell is blank"),
        ("c.txt", "1\t\t3\n4\t\t6", "the cell is blank"),
        ("c.txt", "1,5;2\n1;2", "with no comma"),
        ("c.txt", "1,5 2,5\n1,0 2,0", "with no comma"),
        ("c.txt", "0,1,2\n4,5,6", "heading"),
        ("c.txt", "1 nan\n1 -2", "the cost is nan"),
        ("c.txt", "\n", "no costs"),
        ("c.txt", "1\t2\t\n\t3\t4", "line 2, column 1: the cell is blank"),
        ("c.txt", "\t1\t2\n3\t4\t", "line 1, column 1: the cell is blank"),
        ("c.txt", "1\t \t2\n3\t4", "line 1, column 2: the cell is blank"),
        ("c.txt", "1,2,3\n,,\n4,5,6", "line 2: the row's cells are blank"),
        ("c.txt", "1\t2\n\t\n4\t5", "line 2: the row's cells are blank"),
        ("c.txt", "3 3\n111\n111", "the size is '3 3', but the costs below it are 3x2"),
        ("c.txt", "3 2\n1 1\n1 1\n1 1", "may be squares or the size"),
        ("c.npy", saved(np.ones((2, 2))).replace(b"}", b" "), "np.save"),
        ("c.npy", saved(np.ones((2, 2))).replace(b"'shape'", b"['sha']"), "np.save"),
        ("c.npy", "123", "np.save"),
        ("c.npy", saved(np.ones((9, 9)))[:200], "np.save"),
        ("c.npy", saved(np.array([[{}]])), "np.save"),
        ("c.npy", saved(np.ones(3)), "shape (3,)"),
    ],
)
def test_a_bad_file_of_costs_says_where(leaper, write, name, content, message):
    write(name, content)
    ran = leaper("solve a1 a1 --costs", name)
    assert (ran.code, message in ran.err) == (2, True), ran.err


@pytest.mark.parametrize(
    ("name", "content", "walls"),
    [
        ("c.npy", saved(np.array([[1, 999.9, 1]], np.float32)), "999.9"),
        ("c.npy", saved(np.array([[1, 999.9, 1]], np.float16)), "999.9"),
        ("c.npy", saved(np.array([[1, np.nan, 1]])), "nan"),
        ("c.npy", saved(np.array([[1, 7, 1]], np.uint8)), "7 --wall -1"),
        ("c.txt", "1,9.999000244140625000e+02,1", "999.9"),
        ("c.txt", "1,1000000000,1", "1e9"),
        ("c.txt", "1,NaN,1", "nan"),
        ("c.txt", "181", "8.0 --wall 9"),
    ],
)
def test_a_wall_is_its_number_however_that_is_stored(leaper, write, name, content, walls):
    write(name, content)
    ran = leaper(f"solve a1 c1 --piece wazir --json --costs {name} --wall {walls}")
    assert ran.object["status"] == "unsolvable"


def test_a_heading_above_two_columns_of_costs_is_refused(leaper, write):
    write("c.csv", "0,1\n1,1\n")
    assert "--no-heading" in leaper("solve a1 b1 --costs c.csv --wall 0").err


@pytest.mark.parametrize("flag", ["--map", "--costs"])
def test_a_heading_from_pandas_is_no_route(leaper, write, flag):
    write("c.csv", "0,1,2,3\n1,1,0,1\n")
    words = f"solve a1 d1 --piece wazir --json {flag} c.csv --wall 0"
    assert "--no-heading" in leaper(words).err
    assert leaper(words, "--no-heading").object["status"] == "solved"


@pytest.mark.parametrize("flag", ["--map", "--costs"])
@pytest.mark.parametrize(
    "content", [b"\x89PNG\r\n\x1a\n", b"P5\n# A map\n2 1\n255\n\xff\0", b"P2 2 1 9 9 0"]
)
def test_an_image_points_to_from_mask(leaper, write, flag, content):
    write("image", content)
    assert "Board.from_mask" in leaper(f"solve a1 a1 {flag} image").err


@pytest.mark.parametrize("flag", ["--map", "--costs"])
def test_a_table_past_the_limit_is_refused_before_its_cells_are_read(
    leaper, write, monkeypatch, flag
):
    for module in "costs", "map_files":
        monkeypatch.setattr(f"leaper.model.{module}.MAX_SEARCHED_SQUARES", 90)
    write("big.csv", "?,?,?\n" * 70)
    write("full.csv", "3,30\n" + "1,1,1\n" * 30)
    assert "past the limit" in leaper(f"solve a1 a1 {flag} big.csv").err
    assert leaper("solve a1 a1 --costs full.csv").code == 0


def test_the_other_verbs_take_costs(leaper, write):
    write("c.txt", "191\n1#1\n121")
    write("lines.txt", "a3 c3\nc3 b3\n")
    flags = "--piece wazir --costs c.txt"
    assert leaper(f"solve --batch lines.txt {flags}").out.split() == ["7", "9"]
    counted = leaper(f"census a3 {flags} --json --out field.npy").object
    assert np.load("field.npy").tolist() == [[0, 9, 7], [1, -1, 6], [2, 4, 5]]
    assert counted["counts"] == [1, 1, 1, 0, 1, 1, 1, 1, 0, 1]
    assert leaper(f"audit a3 c3 {flags}").code == 0
    assert "not proved cheapest" in leaper(f"solve a3 c3 {flags} --algorithm bfs").out


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("S#E\n.#.\n...", ""),
        ("S # E\n. # .\n. . .", ""),
        ("#####\n#S#E#\n# # #\n#   #\n#####", "--wall #"),
        ("S,1,E\n0,1,0\n0,0,0", "--wall 1"),
    ],
)
def test_an_end_may_be_a_mark(leaper, write, text, flags):
    write("m.txt", text)
    ran = leaper(f"solve S E --map m.txt --piece wazir --json {flags}")
    assert (ran.object["cost"], ran.err) == (6, "")


@pytest.mark.parametrize(
    ("text", "message"),
    [("S.E\n..E", "'E' occurs 2 times"), ("S..\n...", "'E' is no square"), ("SXE", "found 'X'")],
)
def test_a_mark_must_occur_once(leaper, write, text, message):
    write("m.txt", text)
    assert message in leaper("solve S E --map m.txt").err


def test_scenarios_count_rows_from_the_top_and_cut_no_corner(leaper, write):
    write("small.map", MAP)
    write("s.scen", scenarios("1 0 3 0", "0 2 1 1", "4 0 4 2"))
    ran = leaper("solve --batch s.scen")
    assert ([*map(float, ran.out.split())], ran.err) == ([4, sqrt(2), 2], "")
    assert leaper("solve --batch s.scen --piece king").out.split() == ["2", "1", "2"]


def test_a_bad_scenario_spoils_only_its_own_line(leaper, write):
    write("other.map", MAP)
    write("s.scen", scenarios("0 0 1 0", "2 0 0 0", "0 0 0 3", "3 0 4 0", "0 0", "0 0 0 0"))
    ran = leaper("solve --batch s.scen --map other.map")
    assert (ran.code, ran.out.split()) == (2, ["1.0", *["error"] * 4, "0.0"])
    for message in "line 3: start", "2,0 is a hole", "0,3 is off", "water", "expected a scenario":
        assert message in ran.err


def test_a_missing_or_different_map_is_one_error(leaper, write):
    write("s.scen", scenarios("0 0 1 0", "0 0 1 1", size="3\t5"))
    missing = leaper("solve --batch s.scen")
    write("small.map", MAP)
    different = leaper("solve --batch s.scen")
    assert "'small.map' was not found" in missing.err
    assert "a map of 3x5, but the map is 5x3" in different.err
    for ran in missing, different:
        assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1)


def test_numbers_on_a_moving_ai_map_need_an_origin(leaper, write):
    write("small.map", MAP)
    write("lines.txt", "1,0 3,0\n4,0 4,1\n")
    flags = "--map small.map --piece wazir"
    for ends in "1,0 3,0", "--batch lines.txt":
        ran = leaper(f"solve {ends} {flags}")
        assert (ran.code, "--origin" in ran.err) == (2, True)
    for origin, costs in ("top-left", ["4", "1"]), ("bottom-left", ["2", "1"]):
        assert leaper(f"solve --batch lines.txt {flags} --origin {origin}").out.split() == costs
        assert leaper(f"solve 1,0 3,0 {flags} --origin {origin} --json").object["cost"] == int(
            costs[0]
        )
    assert leaper(f"solve b3 d3 {flags} --json").object["cost"] == 4


def test_a_small_map_with_costs_imports_no_numpy(spawn, write):
    write("c.txt", "191\n1#1\n121")
    out, err = spawn(f"{ROUND} c.txt", python=["-X", "importtime"]).communicate()
    assert ('"cost": 7,' in out, "numpy" in err) == (True, False)


@pytest.mark.parametrize("unit", ["1", "1,", "2.5 ", "\0", " ", "[1, 2], ", "1," + "0" * 500])
@pytest.mark.parametrize("limit", [1_000, 10**8])  # With the second, its size is no warning.
def test_a_line_of_too_many_costs_is_not_read_whole(leaper, write, monkeypatch, unit, limit):
    monkeypatch.setattr("leaper.model.costs.MAX_SEARCHED_SQUARES", 1_000)
    monkeypatch.setattr("leaper.model.map_files.MAX_SEARCHED_SQUARES", limit)
    monkeypatch.setattr("leaper.model.map_files._PIECE_LENGTH", 2**12)
    write("costs.txt", unit * (2**23 // len(unit)))
    leaper("solve a1 b1 --costs missing.txt")  # What the command imports is not to be counted.
    tracemalloc.start()
    try:
        ran = leaper("solve a1 b1 --costs costs.txt")
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (ran.code, "past the limit of 10^8 squares" in ran.err) == (2, True)
    assert peak < 2**20


@pytest.mark.parametrize(("cell", "gap"), [("2", ""), ("2", ","), ("2.000000000000e+00", " ")])
@pytest.mark.parametrize("height", [1, 2, 1_000])
def test_costs_at_the_limit_are_read_in_pieces(leaper, write, monkeypatch, cell, gap, height):
    for module in "costs", "map_files":
        monkeypatch.setattr(f"leaper.model.{module}.MAX_SEARCHED_SQUARES", 3_000)
    monkeypatch.setattr("leaper.model.map_files._PIECE_LENGTH", 2**9)
    width = 3_000 // height
    write("costs.txt", "\r\n".join([f"{width}x{height}", *[gap.join([cell] * width)] * height]))
    ran = leaper(f"solve 0,0 {width - 1},0 --piece wazir --json --costs costs.txt")
    assert ran.object["cost"] == 2 * (width - 1)
