"""Every input that Leaper makes or shrinks keeps the promises of its problem's statement.

The promises are stated here on the text, as a problem setter's validator would state them.
"""

import re
from itertools import combinations, islice
from random import Random

import pytest

from leaper import judges
from leaper.judges.running import CRASH, ProgramRun
from leaper.judges.stress import Stress


def numbers(line, count):
    assert re.fullmatch(" ".join([r"(0|[1-9]\d*)"] * count), line)
    return [int(word) for word in line.split()]


def counted(lines, size, most=float("inf")):
    [count] = numbers(lines[0], 1)
    assert 1 <= count <= most
    assert len(lines) == 1 + count * size
    return [lines[i : i + size] for i in range(1, len(lines), size)]


def side(lines, least, most):
    [line] = lines
    assert least <= numbers(line, 1)[0] <= most


def knights(lines, empty, most):
    for rows in counted(lines, 5, most):
        assert [len(row) for row in rows] == [5] * 5
        assert sorted("".join(rows)) == sorted("01" * 12 + empty)


def uva439(lines):
    assert lines
    assert all(re.fullmatch("[a-h][1-8] [a-h][1-8]", line) for line in lines)


def poj1915(lines):
    for size, start, goal in counted(lines, 3):
        side([size], 4, 300)
        assert max(numbers(start, 2) + numbers(goal, 2)) < int(size)


def p1443(lines):
    [line] = lines
    n, m, x, y = numbers(line, 4)
    assert 1 <= x <= n <= 400
    assert 1 <= y <= m <= 400


def knightjump(lines):
    rows = [row for [row] in counted(lines, 1, 100)]
    assert all(re.fullmatch(f"[.#K]{{{len(rows)}}}", row) for row in rows)
    assert "".join(rows).count("K") == 1
    assert rows[0][0] != "#"


def cses3218(lines):
    for [line] in counted(lines, 1, 10**5):
        assert all(1 <= number <= 10**9 for number in numbers(line, 2))


def p1379(lines):
    [digits] = lines
    assert sorted(digits) == list("012345678")
    start, goal = (
        sum(a > b for a, b in combinations(board.replace("0", ""), 2))
        for board in (digits, "123804765")
    )
    assert start % 2 == goal % 2, "the start must be solvable"


def uva1343(lines):
    *boards, end = lines
    assert end == "0"
    assert 1 <= len(boards) <= 30
    assert all(sorted(numbers(board, 24)) == sorted([1, 2, 3] * 8) for board in boards)


def p2730(lines):
    [goal] = lines
    assert sorted(numbers(goal, 8)) == list(range(1, 9))


PROMISES = {
    "uva439": uva439,
    "scoi2005": lambda lines: knights(lines, "*", 10),
    "uva10422": lambda lines: knights(lines, " ", 13),
    "poj1915": poj1915,
    "p1443": p1443,
    "knightjump": knightjump,
    "cses3217": lambda lines: side(lines, 4, 1000),
    "cses3218": cses3218,
    "knightl": lambda lines: side(lines, 5, 25),
    "p1379": p1379,
    "uva1343": uva1343,
    "p2730": p2730,
}


def validate(name, text):
    assert text.endswith("\n")
    PROMISES[name](text[:-1].split("\n"))


@pytest.mark.parametrize("name", judges.names())
def test_made_inputs_and_their_simpler_cases_keep_the_promises(name):
    format, rng = judges.load(name), Random(1)
    made = list(format.inputs(seed=1, random=40))
    for cases in made:
        validate(name, format.compose(cases))
    simpler = [
        other
        for cases in rng.sample(made, 12)
        for other in islice(format.simpler(rng.choice(cases)), 60)
    ]
    assert simpler
    for case in simpler:
        validate(name, format.compose([case]))
        assert format.parse(format.compose([case])) == [case]


@pytest.mark.parametrize("name", judges.names())
def test_a_program_is_given_only_legal_input_while_a_failure_shrinks(name):
    format, given = judges.load(name), []

    def crash(command, input, time_limit):
        given.append(input.decode())
        return ProgramRun(b"", b"", 1, CRASH)

    stress = Stress(format, ["program"], 60, crash)
    stress.shrink(stress.check(format.random_input(Random(5))))
    assert len(given) > 1
    for text in given:
        validate(name, text)
