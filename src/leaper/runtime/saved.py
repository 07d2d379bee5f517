"""What a search in sorted layers keeps in a checkpoint."""

from collections.abc import Callable
from typing import Any

from leaper.runtime.bounds import Bounds
from leaper.runtime.context import Context


class SavedLayers:
    """A search sets these as JSON, and calls `save`, which says whether the file was written.

    `layers` names the files from which an unfinished search goes on. `passes` has the count in
    each layer of every pass of `bidirectional-astar` that ruled out a cost. `bounds` are those
    that the checkpoint keeps.
    """

    def __init__(self, save: Callable[[], bool], bounds: Bounds) -> None:
        self.save = save
        self.bounds = bounds
        self.layers: dict[str, Any] | None = None
        self.passes: list[dict[str, Any]] = []

    def forget(self) -> None:
        """Give up layers that cannot be trusted. The next search in their folder deletes them."""
        if self.layers:
            self.layers = self.layers | {"sides": {}, "notes": {}}


def saved_layers(context: Context) -> SavedLayers | None:
    """Where a search saves its layers. One with bounds of its own is not the checkpoint's work."""
    saved = context.budget.saved_layers
    return saved if saved and saved.bounds is context.bounds else None
