"""IDA*'s finished work, which passes from one search of a problem to the next."""

from collections.abc import Callable
from typing import Any

from leaper.runtime.context import Steps
from leaper.spaces.space import Path
from leaper.spaces.subtrees import RemainingWork, Subtrees


class Handover:
    """A search goes on from what the last one left: in another tier, or with a better heuristic.

    If the `unfinished` subtrees are the `last`, the search ends with them. `elsewhere` runs the
    search on other machines, and `saved` says that a checkpoint keeps it.
    """

    def __init__(self, unfinished: Subtrees | None = None, *, last: bool = False) -> None:
        self.last, self._unfinished = last, unfinished
        self.elsewhere: Callable[..., Steps[Path | None]] | None = None
        self.saved = False
        self._agenda: RemainingWork | None = None

    @property
    def is_exported(self) -> bool:
        """Whether others read its paths, which must then be of the problem as it was stated."""
        return self.saved or self.elsewhere is not None

    def read(self) -> Subtrees | None:
        """What is left of the bound in hand. No search may be in mid-step."""
        if self._agenda:
            self._unfinished = self._agenda.read()
        return self._unfinished

    def carry(
        self, search: Callable[..., Steps[Path | None]], show: Callable[[Any], Any], *given: Any
    ) -> Steps[Path | None]:
        """`search(*given)`, from where the last one paused."""
        self._agenda = RemainingWork(self.read(), last=self.last, show=show)
        try:
            return (yield from search(*given, self._agenda))
        except (Exception, KeyboardInterrupt):
            self._agenda = None  # It may have broken off with a node half expanded.
            raise
