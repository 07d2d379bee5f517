"""Boards, squares, pieces and puzzle files, as people write them."""

from importlib.resources import files

import numpy as np
import pytest

from leaper import Board, InputError, Journey, Problem, Puzzle, solve

GOAL = "B.B/.../W.W"


@pytest.mark.parametrize(
    "text",
    [
        "W.W\n...\nB.B\n",
        "\ufeffW*W\r\n\r\n___\r\nB.B  ",
        "  W . W\n\t. . .\nB\t.\tB",
        "W,.,W/., ., ./B,.,B,",
        "W.W / ... / B.B",
        "W.W...B.B",
        "W . W . . . B . B",
        tuple("W.W...B.B"),
    ],
)
def test_board_text_in_every_spelling(text):
    assert Puzzle(text, GOAL).start == tuple("W.W...B.B")


def test_a_lone_zero_is_the_empty_square_only_where_nothing_else_is():
    assert Puzzle("1 0/2 10", "0 1/2 10").start == ("1", ".", "2", "10")
    assert Puzzle("10/2.", "01/2.").start == ("1", "0", "2", ".")


@pytest.mark.parametrize("goal", ["AB/.#", "10 2/. 3", "10 2 . 3", "A/./B"])
def test_a_board_is_written_on_one_line_as_it_was_read(goal):
    assert repr(Puzzle(goal, goal)).startswith(f"Puzzle({goal!r}, {goal!r}")


def test_cells_count_from_the_bottom_left():
    puzzle = Puzzle("AB/.#", "AB/.#")
    assert dict(puzzle.cells(puzzle.start)) == {(0, 1): "A", (1, 1): "B", (0, 0): ".", (1, 0): "#"}


def test_squares_and_pieces_in_any_case_and_spacing():
    journey = Journey(" E4", "2 , 3", piece=" 1,2 + Camel")
    assert (journey.start, journey.goal, journey.piece) == ((4, 3), (2, 3), "1,2+camel")


def test_maps_and_masks_have_the_top_row_first():
    board = Board(3, 2, holes=["a2"])
    assert board == Board.parse("#..\r\n\r\n...") == Board.parse("# . ./. . .")
    assert board == Board.from_mask(np.array([[0, 1], [1, 1], [1, 1]]).T)
    assert (board.index("a2"), board.holes) == ((0, 0), {(0, 1)})


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Puzzle("W.W\n..\nB.B", GOAL), "start, line 2: row has 2 cells, expected 3"),
        (lambda: Puzzle("W.W/.../B.W", GOAL), "3 of 'W'"),
        (lambda: Puzzle("W.W/.#./B.B", GOAL), "b2 is a hole in only one"),
        (lambda: Puzzle("W.W/B.B", GOAL), "3x2, expected 3x3"),
        (lambda: Puzzle("W,,W/.,.,./B,.,B", GOAL), "between commas is blank"),
        (lambda: Puzzle("", GOAL), "no cells"),
        (lambda: Puzzle(GOAL, GOAL, turns="W,X"), "no piece is labelled 'X'"),
        (lambda: Puzzle("A" + "." * 256, "A" + "." * 256), "limit of 256"),
        (lambda: Puzzle.load("nine"), "unknown puzzle 'nine'"),
        (lambda: Puzzle.load("missing.toml"), "missing.toml: No such file"),
        (lambda: Journey("a1", "i9"), "goal: square i9 is off the 8x8 board"),
        (lambda: Journey("a1", "b3", board=Board(3, 3, ["a1"])), "start: square a1 is a hole"),
        (lambda: Journey("a0", "b3"), "not a square"),
        (lambda: Journey((0, 1.5), "b3"), "whole number"),
        (lambda: Journey((0, 10**18 + 1), board=Board.infinite()), "limit of 10\\^18"),
        (lambda: Journey("a1", piece="pawn"), "unknown piece"),
        (lambda: Journey("a1", piece="1,101"), "limit of 100"),
        (lambda: Journey("a1", piece="0,0"), "goes nowhere"),
        (lambda: Board(0, 3), "at least 1"),
        (lambda: Board(10**5, 10**5, ["a1"]), "limit of 10\\^8"),
        (lambda: Board.parse("..\n.x"), "line 2: found 'x'"),
        (lambda: Board.from_mask([1, 0]), "rows and columns"),
        (lambda: Problem(1, neighbors=range), "one of goal and is_goal"),
        (lambda: Problem([], goal=1, neighbors=range), "hashable"),
        (lambda: solve(Journey("a1", "b3"), memory_limit="lots"), "such as 2G"),
    ],
)
def test_bad_input_says_where_and_why(make, message):
    with pytest.raises(InputError, match=message):
        make()


def test_a_puzzle_file_as_windows_saves_it(tmp_path):
    path = tmp_path / "mine.toml"
    text = f'\ufeffStart = """\r\nW.W\r\n...\r\nB.B\r\n"""\r\ngoal = "{GOAL}"\r\nturns = ["W", "B"]'
    path.write_bytes(text.encode())
    assert Puzzle.load(path) == Puzzle("W.W/.../B.B", GOAL, turns="W,B")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'start = "A."', "goal is missing"),
        (b'start = "A."\ngoal = ".A"\npeice = "king"', "unknown key 'peice'"),
        (b'start = 12\ngoal = ".A"', "text in quotes"),
        (b"start = ", "not valid TOML"),
        (b"\xff\xfe", "not UTF-8"),
        (b"#" * (2**20 + 1), "limit of 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_puzzle_file_is_named(tmp_path, content, message):
    (path := tmp_path / "bad.toml").write_bytes(content)
    with pytest.raises(InputError, match=f"bad.toml: .*{message}"):
        Puzzle.load(path)


def test_every_built_in_puzzle_loads():
    names = [file.name.removesuffix(".toml") for file in (files("leaper") / "puzzles").iterdir()]
    assert len({Puzzle.load(name) for name in names}) == len(names) > 12
