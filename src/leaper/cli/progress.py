"""A line on stderr that shows how long work is going. Short work never imports Rich."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Lock, Thread
from time import monotonic
from typing import TYPE_CHECKING, Self

from leaper.render.words.values import number, plural, safe, size
from leaper.runtime import activity
from leaper.runtime.progress import Progress

if TYPE_CHECKING:
    from rich.live import Live

_DELAY_SECONDS = 0.4
_REFRESH_SECONDS = 0.1


class Display:
    """The progress line. A timer draws it, because compiling keeps the working thread busy.

    It does nothing unless stderr is a terminal. `report` is the library's `progress` argument.
    """

    def __init__(self, task: str, *, bound: str = "cost at least", wanted: bool = True) -> None:
        self._task, self._bound = task, bound
        self.answered = 0
        self._shown = wanted and sys.stderr is not None and sys.stderr.isatty()
        self.report = self._remember if self._shown else None
        self._latest: Progress | None = None
        self._started = self._quiet_since = monotonic()
        self._live: Live | None = None
        self._drawing = Lock()
        self._done = Event()

    def of(self, task: str) -> Self:
        """The same display, to be entered again for other work."""
        self._task = task
        self._latest = None
        self._started = self._quiet_since = monotonic()
        return self

    def __enter__(self) -> Self:
        self._done = Event()
        if self._shown:
            Thread(target=self._run, args=[self._done], daemon=True).start()
        return self

    def __exit__(self, *raised: object) -> None:
        self._done.set()
        with self._drawing:
            self._erase()

    @contextmanager
    def hidden(self) -> Iterator[None]:
        """Take the line off the terminal, for other text to be written there."""
        with self._drawing:
            self._erase()
            yield
            self._quiet_since = monotonic()

    def count_one(self) -> None:
        """Add one to the number of things that the line shows as done."""
        self.answered += 1

    def _remember(self, progress: Progress) -> None:
        self._latest = progress

    def _run(self, done: Event) -> None:
        while not done.wait(_REFRESH_SECONDS):
            with self._drawing, suppress(OSError):
                if not done.is_set() and monotonic() - self._quiet_since >= _DELAY_SECONDS:
                    self._draw()

    def _draw(self) -> None:
        from rich.console import Console
        from rich.live import Live
        from rich.spinner import Spinner
        from rich.text import Text

        if self._live is None:
            console = Console(stderr=True)
            self._spinner = Spinner("dots" if console.encoding.startswith("utf") else "line")
            self._live = Live(
                self._spinner,
                console=console,
                auto_refresh=False,
                transient=True,
                redirect_stdout=False,
                redirect_stderr=False,
            )
            self._live.start()
            console.show_cursor()  # A kill would leave it hidden.
        self._spinner.update(text=Text(self._describe()))
        self._live.refresh()

    def _erase(self) -> None:
        if self._live:
            with suppress(OSError):
                self._live.stop()
            self._live = None

    def _describe(self) -> str:
        doing = safe([self._task, *activity.current][-1])
        facts = [f"{number(self.answered)} done"] if self.answered else []
        facts += describe(self._latest, self._bound) if self._latest else []
        facts.append(f"{monotonic() - self._started:.1f} s")
        return f"{doing[:1].upper()}{doing[1:]}: {', '.join(facts)}"


def describe(progress: Progress, bound: str) -> list[str]:
    """The facts on the progress line. `bound` is the words that go before the lower bound."""
    facts = [f"{plural(progress.expanded, 'node')} expanded"] if progress.expanded else []
    if progress.disk is not None:
        facts = [
            f"layer {progress.layer}",
            plural(progress.states or 0, "state"),
            f"{size(progress.disk)} on disk",
            f"{plural(int(progress.expanded / progress.seconds), 'node')}/s",
        ]
    if progress.lower_bound:
        facts.append(f"{bound} {number(progress.lower_bound)}")
    if progress.upper_bound is not None:
        facts.append(f"best found {number(progress.upper_bound)}")
    return facts
