"""`leaper stress` with the user's own generator and reference."""

import os
import shlex
import signal
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from leaper.cli import main

# Seeds 0 to 5 give 1, 4, 7, 2, 5 and 8 numbers. The wrong program forgets all after the third.
GENERATOR = "import sys; print(*range(int(sys.argv[-1]) * 3 % 8 + 1))"
RIGHT = "print(sum(map(int, input().split())))"
WRONG = "print(sum(map(int, input().split()[:3])))"
HANGS = "import time; time.sleep(30)"


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def python(source):
    return [sys.executable, "-ISc", source]


def stress(flags, program=RIGHT, generator=GENERATOR, reference=RIGHT):
    generator, reference = (shlex.join(python(source)) for source in (generator, reference))
    helpers = ["--generator", generator, "--reference", reference]
    return CliRunner().invoke(main, ["stress", *helpers, *flags.split(), "--", *python(program)])


def test_a_right_program_passes():
    result = stress("--seed 7 --cases 3")
    assert (result.exit_code, result.output) == (0, "Passed 3 inputs with --seed 7.\n")


def test_the_smallest_failing_input_is_shown_with_a_seed_that_repeats_it():
    result = stress("--seed 2 --cases 4", WRONG)
    assert result.exit_code == 1
    assert result.stdout.splitlines() == [
        "Wrong answer: on line 1 of the answer, found '3', expected '10'.",
        *("", "Input:", "0 1 2 3 4", "", "Expected output:", "10", "", "Your output:", "3", ""),
        "Seed 4 gave this input, the smallest that failed of 4.",
        "Saved the input as stress-failure-1.in. Repeat with --seed 4 --cases 1.",
    ]
    assert stress("--seed 4 --cases 1", WRONG).exit_code == 1
    assert [path.read_text() for path in Path().iterdir()] == ["0 1 2 3 4\n"] * 2


def test_a_crash_of_the_program_is_a_verdict():
    result = stress("--seed 0 --cases 1", "raise SystemExit('oops')")
    assert (result.exit_code, result.stderr) == (1, "")
    assert "Crash: exit code 1." in result.stdout
    assert "Your error output:\noops" in result.stdout


@pytest.mark.parametrize("role", ["generator", "reference"])
def test_a_crash_of_another_command_is_not_blamed_on_the_program(role):
    result = stress("--seed 1", WRONG, **{role: r"raise SystemExit('\x1b[2J')"})
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith(f"The {role} failed on seed 1: exit code 1.")
    assert "Its error output:\n\\x1b[2J" in result.stderr
    saved = [path.read_text() for path in Path().iterdir()]
    assert saved == (["0 1 2 3\n"] if role == "reference" else [])


def test_a_generator_that_hangs_is_named():
    result = stress("--seed 1 --time-limit 0.1", generator=HANGS)
    assert result.exit_code == 2
    assert "The generator failed on seed 1: still running after 0.1 s." in result.stderr


def test_a_failure_survives_a_later_fault_of_the_generator():
    result = stress("--seed 1", WRONG, generator=GENERATOR + "; assert sys.argv[-1] != '2'")
    assert result.exit_code == 1
    assert "Seed 1 gave this input" in result.stdout
    assert "The generator failed on seed 2" in result.stderr


def test_a_generator_that_ignores_its_seed_is_an_error_and_no_pass():
    ran = stress("--cases 2", generator="print(1)")
    assert (ran.exit_code, ran.stdout) == (2, "")
    assert "every seed gave the same input" in ran.stderr
    assert stress("--cases 1", generator="print(1)").exit_code == 0


def test_any_bytes_reach_the_program_and_the_saved_file():
    generator = r"import os; os.write(1, b'\xff\r\n\0')"
    echo = "import os; os.write(1, os.read(0, 9))"
    assert stress("--cases 1", echo, generator, echo).exit_code == 0
    assert stress("--cases 1", "", generator, echo).exit_code == 1
    assert Path("stress-failure-1.in").read_bytes() == b"\xff\r\n\0"


def test_no_shell_reads_the_commands():
    echo = shlex.join(python("import sys; print(*sys.argv[1:])"))
    arguments = ["--generator", f"{echo} $HOME 'a  b' #c > d", "--reference", f"{echo} 1"]
    CliRunner().invoke(main, ["stress", *arguments, "--seed=5", "--cases=1", "--", *python("")])
    assert [path.read_text() for path in Path().iterdir()] == ["$HOME a  b #c > d 5\n"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--generator true -- true", "--reference is missing"),
        ("--reference true -- true", "--generator is missing"),
        ("--generator true --reference true", "Missing argument"),
        ("--generator '' --reference true -- true", "--generator is '', expected a command"),
        ('--generator true --reference "a \'b" -- true', "no closing quotation"),
        ("--generator ./no --reference true -- true", "--generator: cannot run './no'"),
        ("--generator true --reference ./no -- true", "--reference: cannot run './no'"),
        ("--generator true --reference true -- ./no", "leaper: cannot run './no'"),
        ("uva439 --generator true --reference true -- true", "the format uva439 and --generator"),
    ],
)
def test_bad_arguments_exit_2(arguments, message):
    result = CliRunner().invoke(main, ["stress", *shlex.split(arguments)])
    assert result.exit_code == 2
    assert message in result.stderr


def test_stress_needs_nothing_that_windows_lacks(monkeypatch):
    for module, name in (os, "killpg"), (signal, "SIGKILL"), (signal, "SIGHUP"):
        monkeypatch.delattr(module, name)
    assert stress("--cases 1").exit_code == 0
    arguments = ["stress", "knightl", "--time-limit=0.1", "--", *python(HANGS)]
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code == 1
    assert result.stdout.startswith("Time limit exceeded")
