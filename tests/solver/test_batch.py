"""Streams of problems and of lines, in one process."""

import os
import random
from itertools import count, islice

import pytest

from leaper import Board, InputError, Journey, Problem, Puzzle, Result, Status, solve, solve_many
from leaper.journey.lines import JourneyLines
from leaper.runtime.accelerators import is_on
from leaper.solver.batch import answer_lines

from engine import solved_problems, without
from oracle import one_line

GUARINI = Puzzle.load("guarini")


def plainly(answers):
    """Each answer as the cost, the status, or the error's message."""
    return [
        (n, a.status if isinstance(a, Result) else str(a) if isinstance(a, InputError) else a)
        for n, a in answers
    ]


def shuffled(puzzle, number, seed=1):
    rng = random.Random(seed)
    pieces = [cell for cell in puzzle.goal if cell != "#"]
    for _ in range(number):
        mixed = iter(rng.sample(pieces, len(pieces)))
        cells = [cell if cell == "#" else next(mixed) for cell in puzzle.goal]
        yield one_line(cells, puzzle.board.width)


@pytest.fixture
def solved_singly():
    """The problems that took the ordinary path."""
    with solved_problems() as problems:
        yield problems


def test_results_of_every_kind_come_in_input_order():
    doubling = Problem(1, goal=100, neighbors=lambda n: (n + 1, n * 2))
    assert [r.cost for r in solve_many([Journey("a1", "h8"), GUARINI, doubling])] == [6, 16, 8]


def test_problems_are_read_only_as_results_are_asked_for():
    numbers = count()
    results = solve_many(Journey("a1", "b3") for _ in numbers)
    assert [result.cost for result in islice(results, 3)] == [1, 1, 1]
    assert next(numbers) == 3


def test_limits_apply_to_each_problem_afresh():
    easy, hard = Journey("a1", "d4"), Journey("a1", "h8")
    results = solve_many([easy, hard] * 5, algorithm="bfs", max_nodes=10)
    assert [result.status for result in results] == [Status.SOLVED, Status.STOPPED] * 5


def test_bad_arguments_are_refused_before_any_problem_is_read():
    with pytest.raises(InputError, match="unknown algorithm"):
        solve_many([], algorithm="guess")
    with pytest.raises(InputError, match="max_cost"):
        answer_lines(GUARINI, [], max_cost=-1)
    with pytest.raises(InputError, match="expected an iterable"):
        solve_many(GUARINI)
    with pytest.raises(InputError, match="Executor"):
        solve_many([], executor=4)
    with pytest.raises(InputError, match="unknown piece"):
        JourneyLines(Board(8, 8), "pawn")


def test_journey_lines_keep_their_numbers_and_a_bad_one_does_not_end_the_batch():
    lines = ["a1 h8\r\n", " \n", "A1\tB2 ", "0, 0  1 ,2", "a1", "a1 z9", "f6 f6"]
    assert plainly(answer_lines(JourneyLines(Board(8, 8), "knight"), lines)) == [
        (1, 6),
        (3, 4),
        (4, 1),
        (5, "found 'a1', expected two squares such as a1 h8 or 0,0 7,7"),
        (6, "goal: square z9 is off the 8x8 board"),
        (7, 0),
    ]


def test_a_few_detailed_answers_have_moves_even_from_a_table():
    answers = answer_lines(GUARINI, ["W.W/.../B.B"] * 300, detailed=True, algorithm="table")
    assert {len(result.moves) for _, result in answers} == {16}


@pytest.mark.parametrize("max_cost", [None, 5])
@pytest.mark.parametrize(
    ("goal", "rules"),
    [
        ("B.B/.../W.W", {}),
        ("B.B/.../W.W", {"turns": "W,B"}),
        ("W###/...B/WB.#/..##", {}),
        ("10 11 12/1 2 .", {"piece": "wazir"}),
        ("♘♞?/0..", {"piece": "wazir"}),
    ],
)
def test_looking_up_many_lines_at_once_agrees_with_search(goal, rules, max_cost, solved_singly):
    puzzle = Puzzle(goal, goal, **rules)
    boards = list(shuffled(puzzle, 60))
    costs = [solve(Puzzle(board, goal, **rules), algorithm="bfs").cost for board in boards]
    solved_singly.clear()
    answers = plainly(answer_lines(puzzle, boards * 20, algorithm="table", max_cost=max_cost))
    assert len(solved_singly) < 200 or not is_on("lookup")
    for (_, answer), cost in zip(answers, costs * 20, strict=True):
        if cost is None:
            assert answer == "unsolvable" or (max_cost and answer == "too-far")
        else:
            assert answer == ("too-far" if max_cost and cost > max_cost else cost)


@pytest.mark.parametrize("goal", ["123/45.", "10 11 12/1 2 .", "ab#/ba.", "0a./a.."])
def test_mangled_lines_get_the_same_answer_with_and_without_the_look_up(goal, solved_singly):
    puzzle, rng = Puzzle(goal, goal, piece="wazir", shape=(3, 2)), random.Random(2)
    lines = list(shuffled(puzzle, 1500))
    for i, line in enumerate(lines):
        at, mark = rng.randrange(len(line)), rng.choice(["", *" ,/#*_0.1aé\t\x7f\0\ud800"])
        lines[i] = rng.choice([line, line[:at] + mark + line[at + rng.randrange(2) :]])
    looked_up = plainly(answer_lines(puzzle, lines, algorithm="table"))
    assert len(solved_singly) < 500 or not is_on("lookup")
    assert looked_up == plainly(answer_lines(puzzle, lines, algorithm="bfs"))


def test_a_pipe_gets_each_answer_before_it_gives_the_next_line():
    reading, writing = os.pipe()
    os.set_blocking(reading, False)  # Reading ahead then ends the batch, where it would hang.
    with open(reading) as source, open(writing, "w") as sink:
        answers = answer_lines(GUARINI, source, algorithm="table")
        for number in range(1, 300):
            print("W.W/.../B.B", file=sink, flush=True)
            assert next(answers) == (number, 16)


def test_a_full_pipe_is_looked_up_at_once(solved_singly):
    reading, writing = os.pipe()
    with open(writing, "w") as sink:
        sink.write("W.W/.../B.B\n" * 300)
    with open(reading) as source:
        assert [cost for _, cost in answer_lines(GUARINI, source, algorithm="table")] == [16] * 300
    assert len(solved_singly) == 1 or not is_on("lookup")


def test_an_endless_source_is_read_a_bounded_way_ahead():
    numbers = count()
    answers = answer_lines(GUARINI, ("W.W/.../B.B" for _ in numbers), algorithm="table")
    assert {cost for _, cost in islice(answers, 50_000)} == {16}
    assert next(numbers) < 55_000


@pytest.mark.parametrize(
    "rules",
    [
        {"piece": "wazir"},
        {"piece": "wazir", "turns": "W,B"},
        {"piece": "wazir", "barriers": "a1|a2"},
        {"moves": {"white": "W. -> .W", "black": "B. -> .B"}},
    ],
)
def test_the_moves_of_many_lines_are_as_short_with_and_without_the_descent(rules):
    puzzle = Puzzle("WW./.../.BB", "WW./.../.BB", **rules)
    lines = list(shuffled(puzzle, 450))

    def lengths():
        answers = answer_lines(puzzle, lines, algorithm="table", detailed=True)
        return [len(answer.moves or ()) for _, answer in answers]

    together = lengths()
    with without("descent"):
        assert together == lengths()
    assert max(together) > 8
