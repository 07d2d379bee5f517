"""The flags and files that give a puzzle's boards and rules."""

import pytest

from leaper import Puzzle

import oracle

TILES = "4 1 3\n0 2 6\n7 5 8\n"


@pytest.mark.parametrize(
    ("words", "cost"),
    [
        ("guarini --start WoW/ooo/BoB --empty o", 16),
        ("--start W.W...B.B --goal B.B...W.W --board 3x3", 16),
        ("guarini --metric PLAYS", 7),
        ("six-knights --no-attack --turns W,B", 22),
        ("six-knights --piece horse", 20),
        ("--start C.P/DWB --goal ??B/??P --piece wazir", 17),
        ("--start B../.../..N --goal ???/???/N?B --piece B=bishop --piece N=rook", 2),
        ("--start B../.../..N --goal ???/???/N?B --piece chess --piece N=wazir", 3),
        ("a1 h8 --piece rook", 2),
        ("a1 h8 --piece horse", 6),
        ("0,0 1000000,0 --board infinite --piece horse", 500_000),
        ("a1 c1 --map map.txt --wall 1 --wall 2 --piece rook", 3),
    ],
)
def test_flags(leaper, write, words, cost):
    write("map.txt", "0,0,0\n0,1,0\n0,2,0\n")
    assert leaper(f"solve {words} --json").object["cost"] == cost


@pytest.mark.parametrize(
    "text",
    [
        TILES,
        "3\n" + TILES,
        "\ufeff3 3\r\n\r\n" + TILES,
        "3x3\n4 1 3 0 2 6 7 5 8",
        "# This puzzle is solvable\n#\n3\n" + TILES,
        "# my puzzle\n" + TILES.replace("6", "6 # the middle row"),
        "#comment\n" + TILES,
        "# From NumPy\n[[4 1 3]\n [0 2 6]\n [7 5 8]]\n",
        "4E+00,1,3\n0E+00,2,6.0\n7,5,8\n",
        "#a comment\n413\n.26\n758",
    ],
)
def test_a_board_in_a_file(leaper, write, text):
    write("start", text)
    write("goal.txt", "# 3x3\n1,2,3\n4,5,6\n7,8,\n")
    assert leaper("solve --start start --goal goal.txt --piece wazir --json").object["cost"] == 5


@pytest.mark.parametrize(
    "board", ["1 2/3 0", "2 3/1 4/5 6/7 0", "3/N1N/3/n1n", "#abcd/efgh.", "# 1 2/3 4 ."]
)
def test_a_first_row_is_no_size_or_comment(leaper, write, board):
    write("start.txt", board.replace("/", "\n"))
    assert leaper("solve --start start.txt --json --goal", board).object["cost"] == 0


def test_holes_in_a_file_are_no_comments(leaper, write):
    write("start.txt", "# WK WK\n. . BK\n")
    ran = leaper("solve --start start.txt --piece king --json --goal", "# WK ./WK . BK")
    assert ran.object["cost"] == 2


@pytest.mark.parametrize("board", ["# WK ./. . ./. . .", "#,WK,BK/.,.,./.,.,."])
def test_a_row_that_begins_with_a_hole_is_no_comment(leaper, write, board):
    write("start.txt", board.replace("/", "\n"))
    assert leaper("solve --start start.txt --json --goal", board).object["cost"] == 0


@pytest.mark.parametrize("size", ["4", "3 4", "4x4"])
@pytest.mark.parametrize("board", [TILES, "4 1 3 0 2 6 7 5 8"])
def test_a_size_that_disagrees_with_the_board(leaper, write, size, board):
    write("start.txt", f"# My puzzle\n{size}\n{board}")
    assert "start.txt, line 2: read as a size" in leaper("solve eight --start start.txt").err


def test_a_batch_line_whose_side_to_move_is_not_first(leaper, write):
    write("in.txt", "W1W/3/B1B b - - 0 1\n")
    assert "the FEN has Black to move" in leaper("solve guarini --turns W,B --batch in.txt").err


def test_a_puzzle_file_has_a_key_for_each_rule(leaper, write):
    write(
        "mine.toml",
        'start = ["Bxx", "xxx", "xNx"]\ngoal = "???/???/N?B"\nempty = "x"\nNo-Attack = true\n'
        'metric = "plays"\npiece = "king"\npieces = { B = "bishop" }\nshape = [3, 3]',
    )
    rules = {"piece": "king", "pieces": {"B": "bishop"}, "metric": "plays", "no_attack": True}
    puzzle = Puzzle("B../.../.N.", "???/???/N?B", **rules)
    assert Puzzle.load("mine.toml") == puzzle == eval(repr(puzzle))
    assert leaper("solve mine.toml --piece N=wazir --json").object["cost"] == 2


@pytest.mark.parametrize(
    "flags", ["eight --empty x", "lodging-house", "six-knights --no-attack", "guarini --empty 0"]
)
def test_batch_lines_read_alike_from_a_table_and_one_by_one(leaper, write, flags):
    starts = leaper(f"generate {flags} --cost 3 --count 2 --seed 1").out.split()
    odd = [
        s.replace(".", mark, n) for s in starts for mark in ("0", "-", "x", "*", "") for n in (1, 9)
    ]
    lines = [*starts, *odd, starts[0][::-1], starts[0].replace("/", ""), "B../..W/B.B/WW."]
    write("few.txt", "\n".join(lines))
    write("many.txt", "\n".join(lines * 5))
    one_by_one = leaper(f"solve {flags} --batch few.txt --algorithm bfs").out
    assert one_by_one.startswith("3\n3\n")
    assert leaper(f"solve {flags} --batch many.txt --algorithm table").out == one_by_one * 5


def test_an_open_goal_alone_is_refused(leaper):
    ran = leaper("census --goal A??/??. --piece wazir")
    assert (ran.code, "--start is missing" in ran.err) == (2, True)


def test_batch_lines_bring_their_own_pieces_to_an_open_goal(leaper, write):
    write("starts.txt", "A../.../...\nAB./.../...\nB../.../...\n")
    cost = oracle.puzzle_distances(Puzzle("A../.../...", ".../.../..A"))[tuple("A........")]
    ran = leaper("solve --goal ???/???/??A --batch starts.txt")
    assert ran.out.split() == [str(cost), str(cost), "error"]
    write("chess.txt", "R../.../..n\n" * 70)
    ran = leaper("solve --goal ???/???/R?? --piece chess --batch chess.txt")
    assert (ran.out, ran.err) == ("1\n" * 70, "")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--start AB/.. --goal ?C/??", "the goal names what the start lacks: found 0 of 'C'"),
        ("--start AB/C. --goal ../??", "found 1 of '.' (the goal has 2)"),
        ("guarini --piece X=rook", "pieces: no piece is labelled 'X'"),
        ("guarini --piece W=pawn", "pieces, 'W': unknown piece 'pawn'"),
        ("--start Nz/.. --goal ../Nz --piece chess", "start: b2: 'z' is no chess piece"),
        ("guarini --piece chess", "a3: 'W' is no chess piece"),
        ("guarini --piece rook --no-attack", "start: W on a3 attacks B on a1, which no_attack"),
        ("guarini --metric turns", "unknown metric 'turns', expected one of moves, plays"),
        ("a1 h8 --board infinite --piece knight+rook", "endless moves on the infinite board"),
        ("a1 h8 --piece W=rook", "LABEL=PIECE does not apply to a journey"),
        ("a1 h8 --no-attack", "--no-attack does not apply to a journey"),
        ("a1 h8 --wall 1", "--wall does not apply to a journey without --map"),
        ("eight --start absent.txt", "absent.txt: No such file"),
        ("eight --start ragged.txt", "ragged.txt, line 4: row has 2 cells, expected 3"),
        ("switch.toml", "no_attack is 'false', expected true or false"),
    ],
)
def test_bad_input_says_what_and_where(leaper, write, words, cause):
    write("ragged.txt", "# A comment\n3\n1 2 3\n4 5\n6 7 0")
    write("switch.toml", 'start = "A./.."\ngoal = "../.A"\nno_attack = "false"')
    ran = leaper(f"solve {words}")
    assert (ran.code, ran.out) == (2, "")
    assert cause in ran.err
