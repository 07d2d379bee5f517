"""A puzzle's boards in every spelling that is read, and the messages for those that are not."""

import pickle
import re
from random import Random

import numpy as np
import pytest

from leaper import InputError, Puzzle, generate, solve

pytestmark = pytest.mark.filterwarnings("error")

TILES = "123/456/78."


def joined(gap, mark=".", end="\n", edge=""):
    def spell(grid):
        rows = ([mark if cell == "." else cell for cell in row] for row in grid)
        return end.join(edge + gap.join(row) + edge[::-1] for row in rows)

    return spell


def boxed(mark, bar="|", corner="+", dash="-"):
    def spell(grid):
        rule = corner + (dash * 4 + corner) * len(grid[0])
        rows = joined(f" {bar} ", mark, edge=f"{bar} ")(grid).split("\n")
        return "\n".join([rule, *(f"{row}\n{rule}" for row in rows)])

    return spell


def quoted(separator):
    return lambda grid: "\n".join(separator.join(f'"{cell}"' for cell in row) for row in grid)


def diagram(gap, right=False):
    def spell(grid):
        ranks = zip(range(len(grid), 0, -1), grid, strict=True)
        rows = [f"{n} {gap.join(row)}" + f" {n}" * right for n, row in ranks]
        return "\n".join([*rows, "  " + gap.join("abcdefgh"[: len(grid[0])])])

    return spell


def fen(grid):
    return re.sub(r"\.+", lambda run: str(len(run[0])), joined("", end="/")(grid))


def values(grid, empty):
    return [[empty if c == "." else int(c) if c.isdecimal() else c for c in row] for row in grid]


ANY_LABELS = [
    *(joined(gap, mark) for gap in (" ", "\t", ",", ", ", ";", "|", " | ") for mark in ".*_0-"),
    *(joined(gap, "") for gap in (",", ";", "\t")),
    joined(" ", end="/"),
    joined(" ", end=" \r\n\r\n"),
    joined("|", edge="|"),
    lambda grid: "\ufeff" + joined(";", end=";\r\n")(grid) + ";\r\n;;;\r\n",
    boxed("."),
    boxed(" "),
    boxed("-"),
    boxed(" ", "│", "┼", "─"),
    diagram(" "),
    lambda grid: re.sub(r"(?m)^(\d) ", r"\1 | ", diagram(" ")(grid)).replace(
        "\n  a", "\n +---\n  a"
    ),
    diagram(" ", right=True),
    *map(quoted, ",;|\t"),
    lambda grid: grid,
    lambda grid: values(grid, 0),
    lambda grid: tuple(map(tuple, values(grid, None))),
    lambda grid: np.array(grid),
    lambda grid: [" ".join(row) + "\n" for row in grid],
]
LETTERS = [
    *(joined("", mark, end) for mark in ".0-" for end in "/\n"),
    diagram(""),
    fen,
    lambda grid: fen(grid) + " w - - 0 1",
    lambda grid: fen(grid).split("/"),
    lambda grid: ["".join(row) for row in grid],
    lambda grid: "+---+\n" + joined("", "-", edge="|")(grid) + "\n+---+",
]
NUMBERS = [
    lambda grid: "\n".join(" ".join(f"{n:e}" for n in row) for row in values(grid, 0)),
    lambda grid: "\n".join(",".join(f'"{n}"' for n in row) for row in values(grid, 0)),
    joined(" ", "x"),
    joined(" ", "__"),
    lambda grid: np.array(values(grid, 0)),
    lambda grid: np.array(values(grid, 0), float),
    lambda grid: np.array(values(grid, np.nan)),
]


def random_grids(random, numbers):
    """A start and a goal. Every edge has a piece, without which blank cells would be a margin."""
    width, height = random.randint(2, 5), random.randint(2, 4)
    size = width * height
    if numbers:
        cells = [".", *map(str, range(1, size))]
    else:
        cells = [".", "W", "W", *random.choices("WB.#", [2, 2, 4, 1], k=size - 3)]
    random.shuffle(cells)
    movable = [cell for cell in cells if cell != "#"]
    random.shuffle(movable)
    boards = cells, [cell if cell == "#" else movable.pop() for cell in cells]
    grids = [[board[i : i + width] for i in range(0, size, width)] for board in boards]
    edges = [
        edge for g in grids for edge in (g[0], g[-1], *list(zip(*g, strict=True))[:: width - 1])
    ]
    return grids if all({*edge} != {"."} for edge in edges) else random_grids(random, numbers)


@pytest.mark.parametrize("numbers", [False, True])
def test_every_spelling_gives_the_clean_puzzle(numbers):
    random, spellings = Random(10), ANY_LABELS + (NUMBERS if numbers else LETTERS)
    for _ in range(60):
        start, goal = random_grids(random, numbers)
        clean = Puzzle(joined(" ")(start), joined(" ")(goal))
        assert clean.start == tuple(cell for row in start for cell in row)
        for spell in spellings:
            written = spell(start), random.choice([spell, *spellings])(goal)
            assert Puzzle(*written) == clean, written


@pytest.mark.parametrize(
    ("start", "goal", "options", "cost"),
    [
        (["W.W", "...", "B.B"], ["B.B", "...", "W.W"], {}, 16),
        ("W0W/000/B0B", "B0B/000/W0W", {}, 16),
        ("W-W/---/B-B", "B-B/---/W-W", {}, 16),
        ("N1N/3/n1n", "n1n/3/N1N", {}, 16),
        ("WoW/ooo/BoB", "BoB/ooo/WoW", {"empty": "o"}, 16),
        ("W.W...B.B", "B.B...W.W", {"shape": (3, 3)}, 16),
        ([[4, 1, 3], [0, 2, 6], [7, 5, 8]], [[1, 2, 3], [4, 5, 6], [7, 8, 0]], None, 5),
        ("4 1 3 0 2 6 7 5 8", "1 2 3 4 5 6 7 8 0", None, 5),
        ("413026758", "123456780", None, 5),
        ([4, 1, 3, 0, 2, 6, 7, 5, 8], np.array([1, 2, 3, 4, 5, 6, 7, 8, 0]), None, 5),
        ("2 3 4/1 5 x/7 6 8", "1 2 3/4 5 6/7 8 x", None, 19),
        ("2 3 4 1 5 x 7 6 8", "1 2 3 4 5 6 7 8 x", None, 19),
        ("413/926/758", "123/456/789", {"empty": 9, "piece": "wazir"}, 5),
        ("4;1;3\n.;2;6\n7;5;8", TILES, None, 5),
        ("4\t1\t3\n\t2\t6\n7\t5\t8", "1\t2\t3\n4\t5\t6\n7\t8\t", None, 5),
        ("| 4 | 1 | 3 |\n|---|---|---|\n|   | 2 | 6 |\n| 7 | 5 | 8 |", TILES, None, 5),
        ("N9/10/10", "10/10/1N8", {}, 1),
    ],
)
def test_boards_that_would_be_unsolvable_if_misread(start, goal, options, cost):
    options = {"piece": "wazir"} if options is None else options
    assert solve(Puzzle(start, goal, **options)).cost == cost


def test_positions_keep_their_shape():
    puzzle = Puzzle.load("guarini")
    assert Puzzle(puzzle.start, puzzle.goal) == puzzle
    path = pickle.loads(pickle.dumps(solve(puzzle).path))
    assert solve(Puzzle(path[2], path[7])).cost == 5
    first, second = generate(Puzzle.load("six-knights"), cost=3, count=2, seed=1)
    assert Puzzle(first.start, second.start).board == first.board


@pytest.mark.parametrize(
    ("start", "goal", "read"),
    [
        ("W0W/000", "?0?/??W", "?.???W"),
        ("10./011", "?0?/??1", "?0???1"),
        ("N2/3", "2?/?1N", "..??.N"),
        ("1 2/x 3", "x ?/? ?", ".???"),
        ("12/3.", "?1/23", "?123"),
    ],
)
def test_an_open_goal_is_read_as_its_start_was(start, goal, read):
    assert Puzzle(start, goal).goal == tuple(read)


@pytest.mark.parametrize(
    ("start", "goal", "piece", "message"),
    [
        ("WoW/ooo/BoB", "BoB/ooo/WoW", "knight", "no square is empty.*empty= \\(--empty\\)"),
        ("413/926/758", "123/456/789", "wazir", "no square is empty"),
        ("3 W . W/2 . . ./1 B . B", "3 B . B/2 . . ./1 W . W", "knight", "first column"),
        ("W.W/.../B.B/abc", "B.B/.../W.W/abc", "knight", "last row.*coordinates"),
        ("2 W ./1 . ./+ a b", "2 . ./1 . W/+ a b", "king", "last row"),
        ("0,1,2/4,1,3/0,2,5", "0,1,2/1,2,3/4,5,0", "wazir", "first row"),
        ("W.W...B.B", "B.B...W.W", "knight", "one row of 9 squares.*shape= \\(--board"),
        ("1 2 0 4 5 3", "1 2 3 4 5 0", "wazir", "one row of 6"),
        (list("W.W...B.B"), list("W.....BWB"), "king", "one row of 9"),
        (list("W........"), list("........W"), "wazir", "one row of 9"),
        ("12345.786", "12345678.", "wazir", "one row of 9"),
        ("12.345678", "123.45678", "wazir", "one row of 9"),
    ],
)
def test_a_doubtful_board_gets_no_verdict(start, goal, piece, message):
    with pytest.raises(InputError, match=message):
        solve(Puzzle(start, goal, piece=piece))


@pytest.mark.parametrize(
    "board", ["345/267/18.", "abc/def/gh.", "A;./.;B/;;.", "|./.|", "+-+/...", "-+/.|", "A;."]
)
def test_labels_that_look_like_something_else_are_labels(board):
    assert Puzzle(board, board).start == tuple(board.replace("/", ""))


@pytest.mark.parametrize(
    ("start", "options", "message"),
    [
        ("7 4 1 3 0 2 6 7 5 8", {}, "10x1, expected 3x3 .* only counts the boards, remove it"),
        ("4;1;3\n.;;6\n7;5;8", {}, "line 2: a cell between semicolons is blank"),
        ("\t4\t1\t3\n\t\t2\t6\n\t7\t5\t8", {}, "column at the edge is blank"),
        ([[4, 1, 3], [0, 2], [7, 5, 8]], {}, "start, row 2: row has 2 cells, expected 3"),
        ([[4, 1, 3], 0], {}, "row 2: found 0, expected a list of cells"),
        (np.zeros((2, 2, 2), int), {}, "expected a label of one word"),
        ([], {}, "no cells"),
        (None, {}, "expected board text, a list of rows or an array"),
        ({"a": 1}, {}, "expected board text"),
        (TILES, {"shape": (2, 4)}, "goal: the board is 3x3, expected 2x4"),
        (TILES, {"shape": 3}, "shape: found 3, expected a size"),
        (TILES, {"empty": "#"}, "empty is '#'"),
    ],
)
def test_what_cannot_be_read_names_the_cause(start, options, message):
    with pytest.raises(InputError, match=message):
        Puzzle(start, TILES, **options)
