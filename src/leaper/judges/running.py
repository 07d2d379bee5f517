"""Running a user's program once, within a time limit and an output limit."""

import os
import shlex
import signal
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from shutil import which
from tempfile import TemporaryFile
from time import monotonic
from typing import IO, NamedTuple

from leaper.errors import InputError, quote

MAX_OUTPUT_BYTES = 32 * 2**20
_POLL_SECONDS = 0.005
_INTERPRETERS = {".py": "python", ".js": "node", ".rb": "ruby", ".sh": "sh", ".java": "java"}
_COMPILED = (".c", ".cc", ".cpp", ".cxx", ".go", ".kt", ".pas", ".rs")

TIMEOUT = "Time limit exceeded"
OUTPUT_LIMIT = "Output limit exceeded"
CRASH = "Crash"


class ProgramRun(NamedTuple):
    """What a program wrote. `fault` is `None` if it ended by itself with exit code 0."""

    output: bytes
    errors: bytes
    code: int
    fault: str | None

    def is_right(self, expected: bytes) -> bool:
        """Whether it ended well, and wrote the expected tokens with any white space between."""
        wanted = expected.split()
        return not self.fault and self.output.split(None, len(wanted)) == wanted


def run(command: Sequence[str], input: bytes, time_limit: float) -> ProgramRun:
    """Give `input` to the command on its standard input, and then end every process it started."""
    # Unlike pipes, files cannot block, and a forgotten child cannot keep them from ending.
    with TemporaryFile() as source, TemporaryFile() as output, TemporaryFile() as errors:
        source.write(input)
        source.seek(0)
        try:
            process = subprocess.Popen(
                command, stdin=source, stdout=output, stderr=errors, start_new_session=True
            )
        except OSError as error:
            cause = f"{error.strerror}{_remedy(command[0])}"
            raise InputError(f"cannot run {quote(command[0])}: {cause}") from None
        try:
            fault = _watch(process, (output, errors), monotonic() + time_limit)
        finally:
            _end(process)
        return ProgramRun(_read(output), _read(errors), process.returncode, fault)


def _remedy(program: str) -> str:
    """The end of the message for a program that could not be started: what to type instead."""
    if not os.path.isfile(program):
        is_whole_command = " " in program and which(program.split(" ")[0])
        return "; give the command as separate words, without quotes" if is_whole_command else ""
    suffix = os.path.splitext(program)[1].lower()
    path = shlex.quote(program)
    if suffix in _INTERPRETERS:
        return f"; to run this file, write {_INTERPRETERS[suffix]} {path}"
    if suffix in _COMPILED:
        return "; compile this file, and give the program that results"
    if not os.access(program, os.X_OK):
        return f"; make it executable with chmod +x {path}"
    return "" if os.path.dirname(program) else f"; for the file in this folder, write ./{path}"


def _watch(
    process: "subprocess.Popen[bytes]", files: Sequence[IO[bytes]], deadline: float
) -> str | None:
    while True:
        with suppress(subprocess.TimeoutExpired):
            process.wait(_POLL_SECONDS)
        if any(os.fstat(file.fileno()).st_size > MAX_OUTPUT_BYTES for file in files):
            return OUTPUT_LIMIT
        if process.returncode is not None:
            return CRASH if process.returncode else None
        if monotonic() > deadline:
            return TIMEOUT


def _end(process: "subprocess.Popen[bytes]") -> None:
    """Kill the process's group, and any descendant that has left the group."""
    try:
        if process.returncode is None:
            import psutil

            with suppress(psutil.NoSuchProcess):
                for child in psutil.Process(process.pid).children(recursive=True):
                    with suppress(psutil.Error):
                        child.kill()
    finally:
        with suppress(ProcessLookupError, PermissionError):
            if hasattr(os, "killpg"):
                os.killpg(process.pid, signal.SIGKILL)
            else:  # Windows has no process groups, and there `terminate` kills.
                process.terminate()
        process.wait()


def _read(file: IO[bytes]) -> bytes:
    file.seek(0)
    return file.read(MAX_OUTPUT_BYTES)
