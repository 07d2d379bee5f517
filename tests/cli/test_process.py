"""The command as a process: signals, pipes, terminals and start-up."""

import os
import re
import select
import signal

import pytest

pty = pytest.importorskip("pty")

# The tiles in reverse, which would take hours.
ENDLESS = "solve fifteen --start 15,14,13,12/11,10,9,8/7,6,5,4/3,1,2,. --algorithm idastar"
SLOW = """
import time
from leaper import Problem
from leaper.runtime.activity import doing

def wait(n):
    with doing("[red]warming\\x07 up"):
        time.sleep(0.01)
    return [n + 1]

problem = Problem(0, goal=-1, neighbors=wait)
"""


@pytest.fixture
def terminal():
    """A terminal's end for a process, and a function that reads until some text is shown."""
    ours, theirs = pty.openpty()

    def read_until(*texts):
        shown = b""
        while not all(text.encode() in shown for text in texts):
            assert b"Traceback" not in shown, shown.decode(errors="replace")
            assert select.select([ours], [], [], 120)[0], shown
            shown += os.read(ours, 4096)
        return shown.decode(errors="replace")

    yield theirs, read_until
    os.close(ours)
    os.close(theirs)


def imported(process):
    return {line.split("|")[-1].strip() for line in process.communicate(timeout=60)[1].splitlines()}


@pytest.mark.parametrize(
    "words", ["solve a1 h8", "solve guarini --json", "solve scoi2005", "list", "--help"]
)
@pytest.mark.usefixtures("nothing_compiled")
def test_small_work_imports_nothing_heavy(spawn, words):
    process = spawn(words, python=["-X", "importtime"])
    modules = imported(process)
    assert process.returncode == 0
    assert "click" in modules
    assert not modules & {"numpy", "numba", "rich", "jinja2", "psutil", "distributed"}


def test_ctrl_c_ends_a_compiled_search(spawn, terminal):
    screen, read_until = terminal
    process = spawn(f"{ENDLESS} --heuristic distance", stderr=screen)
    # Plain Python would need minutes to expand ten million nodes.
    while not re.search(r"\d\d,\d{3},\d{3} nodes expanded", read_until("nodes expanded")):
        pass
    process.send_signal(signal.SIGINT)
    assert "Traceback" not in read_until("leaper: interrupted")
    assert re.search(r"at least \d\d|none shorter than \d\d", process.communicate(timeout=60)[0])
    assert process.returncode == 130


def test_progress_shows_on_a_terminal_and_its_words_stay_text(spawn, terminal, write):
    screen, read_until = terminal
    write("slow.py", SLOW)
    spawn("solve slow.py:problem", stderr=screen)
    assert "\x07" not in read_until(r"[red]warming\x07 up", "nodes expanded", "cost at least")


def test_a_pipe_gets_no_progress(spawn, write):
    write("slow.py", SLOW)
    process = spawn("solve slow.py:problem --time-limit 0.8 --json", env={"FORCE_COLOR": "1"})
    out, err = process.communicate(timeout=60)
    assert (process.returncode, err, out.count("\n")) == (3, "", 1)


@pytest.mark.parametrize(
    "words",
    [
        "solve a1 h8",
        "solve a1 b2 --board 3x3",
        "solve guarini --all --json",
        "solve --batch in.txt",
        "--help",
        "solve --help",
    ],
)
def test_a_closed_pipe_ends_quietly_and_is_no_verdict(spawn, write, words):
    write("in.txt", "a1 h8\n" * 1000)
    reading, writing = os.pipe()
    os.close(reading)
    process = spawn(words, stdout=writing)
    os.close(writing)
    assert process.communicate(timeout=60)[1] == ""
    assert process.returncode == 141


def test_a_closed_stderr_keeps_the_exit_code(spawn):
    reading, writing = os.pipe()
    os.close(reading)
    process = spawn("solve a1 z9", stderr=writing)
    os.close(writing)
    assert process.wait(timeout=60) == 2


def test_a_label_that_the_terminal_cannot_encode_is_spelled_out(spawn):
    words = "solve --start \u265e../.../... --goal .../.../..\u265e"
    process = spawn(words, env={"PYTHONIOENCODING": "ascii"})
    assert r"\u265e" in process.communicate(timeout=60)[0]
    assert process.returncode == 0
