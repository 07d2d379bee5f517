"""Boards pasted from programs, tables and chess software: the right value, or the cause."""

import json
from random import Random

import numpy as np
import pytest

from leaper import InputError, Puzzle, solve
from leaper.notation.literals import as_plain_rows

pytestmark = pytest.mark.filterwarnings("error")

PRINTERS = [
    repr,
    json.dumps,
    lambda grid: json.dumps(grid, indent=2),
    lambda grid: json.dumps(grid, separators=(",", ":")),
    lambda grid: repr(tuple(map(tuple, grid))),
    lambda grid: "\r\n".join(map(repr, grid)) + "\r\n",
    lambda grid: ",\n".join(map(repr, grid)) + ",",
    lambda grid: f"\ufeffstart = {grid}\n",
    lambda grid: repr(grid).replace("'", ""),
    lambda grid: repr(grid).replace("[", "{").replace("]", "}") + ";",
    lambda grid: "[" + "; ".join(" ".join(map(repr, row)) for row in grid) + "]",
    lambda grid: str(np.array(grid)),
    lambda grid: repr(np.array(grid)),
    lambda grid: f"np.array({grid})",
    lambda grid: repr([list(row) for row in np.array(grid)]),
]
NUMBER_PRINTERS = [
    lambda grid: str(np.array(grid, float)),
    lambda grid: repr(np.array(grid, np.uint8)),
    lambda grid: json.dumps([[tile or None for tile in row] for row in grid]),
    lambda grid: repr([[tile or None for tile in row] for row in grid]),
]


@pytest.mark.parametrize("numbers", [False, True])
def test_a_printed_list_or_array_is_that_value(numbers):
    random = Random(19)
    for _ in range(20):
        width, height = random.randint(2, 5), random.randint(2, 4)
        size = width * height
        cells = [*range(size)] if numbers else [".", *random.choices([*"WB.#é", "WK"], k=size - 1)]
        random.shuffle(cells)
        grid = [cells[i : i + width] for i in range(0, size, width)]
        for printed in PRINTERS + NUMBER_PRINTERS * numbers:
            assert Puzzle(printed(grid), grid).start == Puzzle(grid, grid).start, printed(grid)


@pytest.mark.parametrize(
    ("start", "goal", "piece", "cost"),
    [
        ("[[1,2,3],[8,0,4],[7,6,5]]", "[[1,0,3],[8,2,4],[7,6,5]]", "wazir", 1),
        ("(1, 2, 3, 8, 0, 4, 7, 6, 5)", "[1 0 3 8 2 4 7 6 5]", "wazir", 1),
        ('["W.W", "...", "B.B"]', "('B.B', '...', 'W.W')", "knight", 16),
        ("[['W', '.'], ['.', '.']]", "[['?', '?'], ['?', 'W']]", "wazir", 2),
        ("N1N/3/n1n w - - 0", "n1n/3/N1N  b  HAha c3 0 1", "knight", 16),
        ("| 1 | __ |\n| 2 | 3 |", "__ 1/2 3", "wazir", 1),
        (",1,3\n4,2,5\n7,8,6", "1,2,3\n4,5,6\n7,8,", "wazir", 4),
        (",W,.,\n,.,.,\n,,,", "../.W", "wazir", 2),
    ],
)
def test_costs(start, goal, piece, cost):
    assert solve(Puzzle(start, goal, piece=piece)).cost == cost


@pytest.mark.parametrize("board", ["[[1,2]/[3,.", "[1][2]/[3][.]", "[./.]"])
def test_brackets_that_are_no_list_are_refused(board):
    with pytest.raises(InputError, match=r"brackets are read as pieces.*shape="):
        Puzzle(board, board)


@pytest.mark.parametrize(
    "row", ["| {} |", "|{}|", "│ {} │", "{}", "{},", "{};", "{}\t"], ids=lambda row: repr(row)
)
def test_a_blank_beside_empty_marks_is_never_dropped(row):
    gap = {"| {} |": " | ", "|{}|": "|", "│ {} │": " │ ", "{}": " | "}.get(row, row[-1])
    row = row if gap not in ",;\t" else "{}"
    random = Random(3)
    for _ in range(100):
        cells = random.sample(["W", ".", " ", *random.choices("W. ", k=6)], 9)
        grid = [cells[:3], cells[3:6], cells[6:]]
        edges = [grid[0], grid[1], grid[2], cells[::3], cells[1::3], cells[2::3]]
        if "|" not in row and any({*edge} == {" "} for edge in edges):
            continue  # A spreadsheet's margin.
        text = "\n".join(row.format(gap.join(each)) for each in grid)
        with pytest.raises(InputError, match=r"is blank; write '\.' if .* or '#' if it is a hole"):
            Puzzle(text, text)


@pytest.mark.parametrize(
    ("board", "message"),
    [
        ("| W | . |   |\n|   | . | . |", "line 1: a cell between bars is blank"),
        ("| W | . |   |\n| . | . |   |", "line 1: a cell between bars is blank"),
        ("| W | B |   |\n| B | W |   |", "column at the edge is blank"),
        ("W,.\n,\n.,.", "line 2: a cell between commas is blank"),
        (",1,3\n4,0,5\n7,8,6", "line 1: a cell between commas is blank"),
        ("1 2 3\n4   5\n7 8 6", "line 2: row has 2 cells, expected 3; if an empty square was"),
        ("  1 3\n4 2 5\n7 8 6", "line 1: row has 2 cells, expected 3; if an empty square was"),
        ("123\n4 5\n786", "line 2: spaces separate cells.* write '.' for it"),
        ("*****\n*   *\n*****", "line 2: spaces separate cells"),
        ("3\n1 2 3\n4 5 6\n7 8 0", "line 1: row has 1 cell, expected 3; .* size, remove it"),
        ("W./.../B.B", "row 1: row has 2 cells, expected 3"),
        ("N1N/4/n1n", "row 2: as FEN it has 4 squares, expected 3"),
        ("N1/3/n1n w - - 0 1", "row 1: as FEN it has 2 squares, expected 3"),
        ("N1N/3/n1n[Qq] w - - 0 1", "expected standard FEN; give only its first field"),
        ("N1N/3/n1n w - - 3+3 0 1", "expected standard FEN"),
        ("N1N/3/n1n w - - bm Nb1;", "expected standard FEN"),
    ],
)
def test_the_message_gives_the_line_the_cause_and_the_remedy(board, message):
    with pytest.raises(InputError, match=message):
        Puzzle(board, board)


@pytest.mark.parametrize(
    ("start", "agrees", "differs", "side"),
    [
        ("N1N/3/n1n b - - 0 1", "n,N", "N,n", "Black"),
        ("N1N/3/n1n w", "N,n", "n,N", "White"),
        ("W1W/3/B1B b", "B,W", "W,B", "Black"),
    ],
)
def test_a_side_to_move_that_the_turns_contradict_is_refused(start, agrees, differs, side):
    assert Puzzle(start, start, turns=agrees).turns == tuple(agrees.split(","))
    with pytest.raises(InputError, match=f"the FEN has {side} to move, but the turns begin"):
        Puzzle(start, start, turns=differs)


@pytest.mark.parametrize(
    ("text", "rows"),
    [("[[0, 1], [1, 0]]", "0 1\n1 0"), ("['.#', '..']", ".#\n.."), ("[.#\n..]", "[.#\n..]")],
)
def test_a_list_as_plain_rows(text, rows):
    assert as_plain_rows(text) == rows
