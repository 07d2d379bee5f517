"""What starting the compiled tier costs, and so how long plain Python may try first."""

import sys
from typing import NamedTuple

LOADING_SECONDS = 0.5
"""About what importing Numba and loading a kernel takes."""
COMPILING_SECONDS = 2.0
"""About what compiling a kernel takes, on its first use."""
_MOST_GROWTH = 10
"""A batch is taken to go on as it began for at most this many times as long again."""


class Allowance(NamedTuple):
    """What a search in plain Python may use before its compiled twin takes over."""

    seconds: float
    nodes: int


BEFORE_LOADING = Allowance(0.3, 60_000)
"""A little less than loading takes, so that small work never imports Numba."""
AFTER_LOADING = Allowance(0.05, 2000)
"""Once Numba is imported, a kernel still takes milliseconds to load."""
KERNEL_IN_USE = Allowance(0.0005, 100)
"""Once a batch has used a kernel, starting it again takes only this long."""


def loading_seconds() -> float:
    """What this process has still to spend on importing Numba."""
    return 0 if "leaper.jit.decorators" in sys.modules else LOADING_SECONDS


class BatchState:
    """How a batch has gone so far, which tells what is worth preparing for the rest of it.

    `ahead` is the number of problems still to come for each that has been started.
    """

    ahead = 0.0
    kernel_in_use = False
    _plain_seconds = 0.0

    @property
    def growth(self) -> float:
        """How much more searching to expect, as a multiple of that done so far."""
        return min(max(1, self.ahead), _MOST_GROWTH)

    def add_plain(self, seconds: float) -> None:
        """Count a try in plain Python, as far as a kernel would have been quicker."""
        self._plain_seconds += max(0, seconds - 2 * KERNEL_IN_USE.seconds)

    def allowance(self) -> Allowance:
        """What plain Python gets for the next search."""
        if self.kernel_in_use or self._plain_seconds > LOADING_SECONDS:
            return KERNEL_IN_USE
        soon = not loading_seconds() or self.ahead > _MOST_GROWTH
        return AFTER_LOADING if soon else BEFORE_LOADING
