"""The compiled heuristic that knows nothing."""

from typing import Any, NamedTuple

from leaper.jit.bits import Array
from leaper.jit.decorators import methods


@methods
class ZeroHeuristic(NamedTuple):
    """Estimates every state at `zero`."""

    zero: int = 0

    def memo_size(self) -> int:
        return 0

    def begin(self, domain: Any, state: Array, memo: Array) -> int:
        return self.zero

    def after(
        self, domain: Any, state: Array, move: int, h: int, memo: Array, row: int, new: int
    ) -> int:
        return self.zero
