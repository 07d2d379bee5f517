"""Printing a stream of answers: in few writes when they come fast, and at once when they do not."""

import sys
from collections import deque
from contextlib import nullcontext
from threading import Event, Lock, Thread
from time import monotonic
from typing import Self

from leaper.cli.exits import warn, write_out
from leaper.cli.progress import Display
from leaper.errors import InputError

_BUFFER_SECONDS = 0.0001  # A line that comes this soon after a write is buffered.
_LONGEST_WAIT = 0.01


class Stream:
    """A buffer of lines for stdout, which a thread flushes so that no line waits long."""

    def __init__(self, display: Display) -> None:
        self._display = display
        self._clear = display.hidden if sys.stdout and sys.stdout.isatty() else nullcontext
        self._pending: deque[str] = deque()
        self._due = 0.0
        self._writing = Lock()
        self._done = Event()
        self._failure: Exception | None = None

    def __enter__(self) -> Self:
        Thread(target=self._run, daemon=True).start()
        return self

    def __exit__(self, *raised: object) -> None:
        self._done.set()
        self._write()

    def add(self, line: str) -> None:
        """Print a line."""
        self._pending.append(line)
        if monotonic() >= self._due:
            self._write()

    def warn(self, message: str) -> None:
        """Print a message on stderr, after the lines so far."""
        self._write()
        with self._display.hidden():
            warn(message)

    def _run(self) -> None:
        try:
            while not self._done.wait(_LONGEST_WAIT):
                self._write()
        except (OSError, InputError) as error:
            self._failure = error

    def _write(self) -> None:
        with self._writing:
            if self._failure:
                raise self._failure
            if lines := [self._pending.popleft() for _ in range(len(self._pending))]:
                self._display.answered += len(lines)
                with self._clear():
                    write_out("\n".join([*lines, ""]))
                self._due = monotonic() + _BUFFER_SECONDS
