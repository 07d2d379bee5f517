"""Ctrl-C while Numba compiles or loads code.

LLVM calls back into Python through ctypes, which prints and then drops any exception, and so does
a finalizer. The signal is therefore held back until a point at which raising is safe.
"""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import current_thread, main_thread
from typing import Any

from numba.core import event


@contextmanager
def interrupts_between_passes() -> Iterator[None]:
    """Act on Ctrl-C only before one of the compiler's passes, or at the end of the block."""
    handler = signal.getsignal(signal.SIGINT)
    if current_thread() is not main_thread() or not callable(handler):
        yield
        return
    waiting: list[tuple[Any, ...]] = []

    def deliver() -> None:
        while waiting and current_thread() is main_thread():
            handler(*waiting.pop())

    signal.signal(signal.SIGINT, lambda *arguments: waiting.append(arguments))
    try:
        with event.install_listener("numba:run_pass", _BeforeEachPass(deliver)):
            yield
    finally:
        signal.signal(signal.SIGINT, handler)
        deliver()


class _BeforeEachPass(event.Listener):  # type: ignore[misc]
    def __init__(self, action: Callable[[], None]) -> None:
        self._action = action

    def on_start(self, _: Any) -> None:
        self._action()

    def on_end(self, _: Any) -> None:
        pass
