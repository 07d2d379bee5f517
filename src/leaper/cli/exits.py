"""Exit codes and error messages. Only a verdict exits 1, so Click's uses of 1 are replaced."""

import io
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from errno import EINVAL, EPIPE
from typing import TextIO

import click

from leaper.errors import InputError, Stopped
from leaper.render.words.values import safe, safe_lines

NO = 1
BAD_INPUT = 2
STOPPED = 3
FAULT = 4
INTERRUPTED = 130
CLOSED_PIPE = 141


class ClusterLost(InputError):
    """The cluster can do no more of the work."""


@contextmanager
def exit_codes() -> Iterator[None]:
    """Turn whatever the block raises into a message on stderr and an exit code."""
    # Leaper reads only UTF-8, so it writes that too, where Python would use the local code page.
    encoding = None if os.environ.get("PYTHONIOENCODING") else "utf-8"
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(
                encoding=None if stream.isatty() else encoding, errors="backslashreplace"
            )
    try:
        try:
            with warnings.catch_warnings():
                warnings.showwarning = lambda message, *_, **__: warn(f"warning: {message}")
                yield
        finally:
            write_out("")
    except click.exceptions.Exit:
        raise
    except BaseException as error:
        raise click.exceptions.Exit(_report(error)) from None


def write_out(text: str) -> None:
    """Write on stdout, now. It raises `BrokenPipeError` if the reader has gone."""
    try:
        _write(sys.stdout, text)
    except OSError as error:
        if error.errno in (EPIPE, EINVAL):  # Windows reports a closed pipe as the second.
            raise BrokenPipeError from None
        raise InputError(f"cannot write to stdout: {error.strerror}") from None


def warn(message: str) -> None:
    """One line on stderr."""
    _tell(f"leaper: {safe(message)}")


def _report(error: BaseException) -> int:
    if interrupted(error):
        warn("interrupted")
        return INTERRUPTED
    if isinstance(error, BrokenPipeError):
        return CLOSED_PIPE
    if isinstance(error, InputError | Stopped):
        warn(str(error))
        return STOPPED if isinstance(error, Stopped) else BAD_INPUT
    if isinstance(error, click.ClickException):
        error.show(shown := io.StringIO())
        _tell(safe_lines(shown.getvalue()))
        return BAD_INPUT
    import traceback

    from leaper.cli.user_code import own_frames

    lines = traceback.format_exception(type(error), error, own_frames(error.__traceback__))
    _tell(safe_lines("".join(lines)))
    return FAULT


def interrupted(error: BaseException | None) -> bool:
    """Whether the error is Ctrl-C, which an import or a kernel may wrap in another exception."""
    while error and not isinstance(error, KeyboardInterrupt | click.Abort):
        error = error.__context__
    return error is not None


def _tell(text: str) -> None:
    with suppress(OSError):
        _write(sys.stderr, f"{text}\n")


def _write(stream: TextIO | None, text: str) -> None:
    if stream is None:
        return
    try:
        stream.write(text)
        stream.flush()
    except OSError:
        # Python flushes again as it exits, and would complain and change the exit code.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        raise
