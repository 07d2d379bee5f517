"""`leaper judge`, `stress` and `testset` as a user runs them."""

import os
import re
import subprocess
import sys
from random import Random

import psutil
import pytest
from click.testing import CliRunner
from judges.programs import command

from leaper import judges
from leaper.cli import main

LEAPER = [sys.executable, "-m", "leaper"]
LISTING_IMPORTS = """
import sys
from leaper.cli import main
main(sys.argv[1:], standalone_mode=False)
print(*sys.modules, file=sys.stderr)
"""


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def leaper(*arguments):
    return CliRunner().invoke(main, arguments)


def imported(name, text):
    arguments = [sys.executable, "-c", LISTING_IMPORTS, "judge", name]
    done = subprocess.run(arguments, input=text, capture_output=True, text=True, check=True)
    return set(done.stderr.split())


def test_judge_reads_stdin_as_windows_saves_it():
    text = b"\xef\xbb\xbfA1 B2\r\n"
    done = subprocess.run([*LEAPER, "judge", "POJ2243"], input=text, capture_output=True)
    assert (done.returncode, done.stdout) == (0, b"To get from a1 to b2 takes 4 knight moves.\n")


def test_bad_input_prints_no_answers(tmp_path):
    (tmp_path / "in.txt").write_text("a1 b2\n" * 10_000 + "a1 i9\n")
    result = leaper("judge", "uva439", "in.txt")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "in.txt, line 10001: found 'a1 i9'" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("judge uva439 missing.txt", "missing.txt: No such file"),
        ("judge uva439 --algorithm guess", "unknown algorithm 'guess'"),
        ("judge uva439 --algorithm dfs", "need not find a shortest solution"),
        ("judge p2730 --algorithm greedy", "need not find a shortest solution"),
        ("judge p1443 --algorithm astar", "does not apply"),
        ("stress uva439 -- ./missing", "cannot run './missing'"),
        ("stress uva439", "Missing argument"),
        ("stress uva439 --time-limit nan -- true", "expected more than 0"),
        ("stress uva439 --cases 0 -- true", "--cases"),
        ("testset uva440 tests", "unknown format"),
    ],
)
def test_bad_arguments_exit_2(arguments, message):
    result = leaper(*arguments.split())
    assert result.exit_code == 2
    assert message in result.stderr


def test_a_closed_pipe_ends_quietly(tmp_path):
    (tmp_path / "in.txt").write_text("a1 b2\n" * 100_000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*LEAPER, "judge", "uva439", "in.txt"], **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode != 1


@pytest.mark.parametrize("name", ["uva439", "scoi2005"])
@pytest.mark.usefixtures("nothing_compiled")
def test_the_founding_formats_import_only_what_they_need(name):
    format = judges.load(name)
    modules = imported(name, format.compose(format.random_input(Random(1))))
    assert not modules & {"numpy", "rich"}
    assert [m for m in modules if ".formats." in m] == [f"leaper.judges.formats.{name}"]


@pytest.mark.parametrize("name", ["scoi2005", "p1379", "knightl", "cses3217", "p1443"])
@pytest.mark.usefixtures("nothing_compiled")
def test_the_largest_input_needs_no_compiler_and_no_table(name, cache_folder):
    format = judges.load(name)
    assert "numba" not in imported(name, format.compose(format.largest_input(Random(1))))
    assert not list(cache_folder.iterdir())


def test_stress_exits_0_for_a_right_program():
    result = leaper("stress", "knightl", "--cases", "3", "--seed", "5", "--", *command("knightl"))
    assert (result.exit_code, result.stdout) == (0, "Passed 3 inputs (3 cases) with --seed 5.\n")


def test_stress_exits_1_and_its_seed_repeats_the_run(tmp_path):
    program = command("uva10422", "cap-one-short")
    first = leaper("stress", "knightsfen", "--", *program)
    seed = re.search(r"--seed (\d+)", first.stdout)[1]
    again = leaper("stress", "knightsfen", "--seed", seed, "--", *program)
    assert (first.exit_code, again.exit_code) == (1, 1)
    assert again.stdout == first.stdout.replace("failure-1", "failure-2")
    assert (tmp_path / "uva10422-failure-1.in").read_text() in first.stdout


def test_ending_stress_ends_the_program(tmp_path):
    os.mkfifo(pipe := tmp_path / "started")
    source = "import os, signal; print(os.getpid(), file=open('started', 'w')); signal.pause()"
    words = ["stress", "uva439", "--", sys.executable, "-c", source]
    with subprocess.Popen([*LEAPER, *words]) as process:
        program = psutil.Process(int(pipe.read_text()))
        process.terminate()
    assert process.returncode == 130
    assert not program.is_running()


def test_testset_writes_pairs_once(tmp_path):
    result = leaper("testset", "knightl", "new/tests", "--seed", "3")
    assert (result.exit_code, result.stdout) == (0, "Wrote 21 tests to new/tests with --seed 3.\n")
    assert (tmp_path / "new/tests/1.in").read_text() == "5\n"
    assert leaper("testset", "knightl", "new/tests").exit_code == 2
