"""A user's program runs without a shell, within limits, and leaves nothing behind."""

import sys
from contextlib import suppress

import psutil
import pytest

from leaper import InputError
from leaper.judges.running import MAX_OUTPUT_BYTES, OUTPUT_LIMIT, TIMEOUT, run


def python(source, *arguments):
    return [sys.executable, "-ISc", source, *arguments]


def ends(pid):
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(pid)
        for _ in range(100):
            if process.status() == psutil.STATUS_ZOMBIE:
                return True
            with suppress(psutil.TimeoutExpired):
                process.wait(0.05)
        return False
    return True


def test_arguments_and_input_arrive_as_they_are():
    ran = run(python("import sys; print(sys.argv[1], input())", "$HOME; *"), b"e4\n", 60)
    assert (ran.output, ran.fault) == (b"$HOME; * e4\n", None)


def test_a_program_need_not_read_its_input():
    assert run(python("print(1)"), b"1 1\n" * 10**6, 60).output == b"1\n"


@pytest.mark.parametrize("stream", [1, 2])
def test_endless_output_is_cut_off(stream):
    ran = run(python(f"import os\nwhile True: os.write({stream}, b'y' * 65536)"), b"", 60)
    assert (ran.fault, len(ran.output + ran.errors)) == (OUTPUT_LIMIT, MAX_OUTPUT_BYTES)


def test_a_child_that_outlives_the_program_is_ended():
    ran = run(python("import subprocess; print(subprocess.Popen(['sleep', '30']).pid)"), b"", 60)
    assert ran.fault is None
    assert ends(int(ran.output))


def test_a_timeout_ends_even_a_child_with_its_own_session():
    start = "child = subprocess.Popen(['sleep', '30'], start_new_session=True)"
    ran = run(
        python(f"import subprocess; {start}; print(child.pid, flush=1); child.wait()"), b"", 2
    )
    assert ran.fault == TIMEOUT
    assert ends(int(ran.output))


def test_a_missing_program_is_bad_input(tmp_path):
    with pytest.raises(InputError, match=r"cannot run .*: No such file"):
        run([str(tmp_path / "a.out")], b"", 60)
