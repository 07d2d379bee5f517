"""Stress testing catches each wrong program, and shows it a small input."""

import sys

import pytest
from judges.programs import FAULTS, answer, command

from leaper import judges
from leaper.judges.failure import WRONG, save
from leaper.judges.report import report
from leaper.judges.running import CRASH, TIMEOUT, ProgramRun, run
from leaper.judges.stress import Stress


def caught(name, program, time_limit=60, runner=run):
    stress = Stress(judges.load(name), program, time_limit, runner)
    return stress.shrink(stress.search(seed=1))


def python(source):
    return [sys.executable, "-ISc", source]


def in_process(program, input, time_limit):
    """Call a program in place of starting it, which saves thousands of start-ups."""
    try:
        return ProgramRun(answer(input.decode(), *program[3:]).encode(), b"", 0, None)
    except (IndexError, RecursionError, TypeError):
        return ProgramRun(b"", b"", 1, CRASH)


@pytest.mark.parametrize(("name", "fault"), FAULTS)
def test_a_wrong_program_is_caught_on_an_input_that_a_right_one_passes(name, fault):
    format = judges.load(name)
    failure = Stress(format, command(name, fault), 60, in_process).search(seed=2)
    assert report(format, failure, 60).startswith(failure.verdict)
    assert Stress(format, command(name), 60, in_process).check(failure.cases) is None


@pytest.mark.parametrize("name", judges.names())
def test_a_right_program_passes(name):
    stress = Stress(judges.load(name), command(name), 60)
    assert stress.search(seed=1, most=2) is None
    assert len(stress.passed) == 2


def test_a_fault_in_one_case_shrinks_to_that_case():
    failure = caught("uva439", command("uva439", "open-board-formula"))
    assert (failure.verdict, failure.cases) == (WRONG, [("a1", "b2")])
    assert report(judges.load("uva439"), failure, 60).splitlines()[:-1] == [
        "Wrong answer: on line 1 of the answer, found '2', expected '4'.",
        *("", "Input:", "a1 b2"),
        *("", "Expected output:", "To get from a1 to b2 takes 4 knight moves."),
        *("", "Your output:", "To get from a1 to b2 takes 2 knight moves."),
        *("", "An optimal solution from a1 to b2, 4 moves:"),
    ]


@pytest.mark.parametrize("name", ["poj1915", "scoi2005"])
def test_a_missing_reset_keeps_two_cases(name):
    cases = caught(name, command(name, "missing-reset"), runner=in_process).cases
    stress = Stress(judges.load(name), command(name, "missing-reset"), 60, in_process)
    assert len(cases) == 2
    assert [stress.check([case]) for case in cases] == [None, None]


def test_a_short_cap_is_shown_one_board_on_the_cap_with_its_solution():
    failure = caught("uva10422", command("uva10422", "cap-one-short"), runner=in_process)
    assert failure.answers == ["Solvable in 10 move(s).\n"]
    shown = report(judges.load("uva10422"), failure, 60).partition("solution, 10 moves:\n")[2]
    assert shown.count(".") == 11


def test_an_overflow_shrinks_to_where_it_begins():
    [(x, y)] = caught("cses3218", command("cses3218", "overflow"), runner=in_process).cases
    assert 2**31 <= 2 * x + y < 2**31 + 2**20


def test_a_grid_is_explained_at_the_square_that_is_wrong():
    failure = caught("cses3217", command("cses3217", "ignores-far-edges"))
    assert "solution from (1,1) to (1,4), 5 moves" in report(judges.load("cses3217"), failure, 60)


def test_a_search_that_never_ends_times_out():
    stress = Stress(judges.load("knightjump"), command("knightjump", "deepens-for-ever"), 0.3)
    failure = stress.check([".K.."])
    assert failure.verdict == TIMEOUT
    assert report(stress.format, failure, 0.3).endswith("no solution from (1,2) to (1,1).")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("print(0, 0)", "found '0', expected the end of the output"),
        ("", "found the end of the output, expected '0'"),
        ("print(0); raise SystemExit(7)", "Crash: exit code 7"),
        ("import os; os.kill(os.getpid(), 9)", "Crash: signal 9"),
        (r"import os; os.write(1, b'\x1b[2J\xff')", r"Your output:" "\n" r"\x1b[2J\xff"),
        ("print('0\\n' * 1000, end='')", "... 970 more lines"),
    ],
)
def test_the_report_says_what_happened(source, message):
    failure = caught("cses3218", python(source))
    assert message in report(judges.load("cses3218"), failure, 60)


def test_spacing_does_not_matter():
    stress = Stress(judges.load("cses3218"), python(r"print(' 0\r\n\n\t4 ', end='')"), 60)
    assert stress.check([(1, 1), (2, 2)]) is None


def test_saving_never_overwrites(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "knightl-failure-1.in").write_text("mine")
    assert save("knightl", caught("knightl", python("")).input) == "knightl-failure-2.in"
    assert [path.read_text() for path in sorted(tmp_path.iterdir())] == ["mine", "5\n"]
