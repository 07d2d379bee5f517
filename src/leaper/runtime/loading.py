"""What starting the compiled tier costs, and so how long plain Python may try first."""

import sys
from typing import NamedTuple

LOADING_SECONDS = 0.5
"""About what importing Numba and loading a kernel takes."""
COMPILING_SECONDS = 2.0
"""About what compiling a kernel takes, on its first use."""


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
