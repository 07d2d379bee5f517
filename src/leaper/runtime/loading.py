"""What starting the compiled tier costs, and so how long plain Python may try first."""

import sys
from typing import NamedTuple

LOADING_SECONDS = 0.2
"""About what importing NumPy and llvmlite and loading a stored kernel take."""
COMPILING_SECONDS = 2.3
"""About what importing Numba and compiling a kernel add to that, on its first use."""


class Allowance(NamedTuple):
    """What a search in plain Python may use before its compiled twin takes over."""

    seconds: float
    nodes: int


BEFORE_COMPILING = Allowance(0.3, 60_000)
"""Long enough that small work never waits for the compiler."""
BEFORE_LOADING = Allowance(0.05, 6000)
"""Less than loading takes, since most searches that outlast this go on for many times as long."""
AFTER_LOADING = Allowance(0.05, 2000)
"""Once the imports are done, a kernel still takes milliseconds to load."""
KERNEL_IN_USE = Allowance(0.0005, 100)
"""Once a batch has used a kernel, starting it again takes only this long."""


def loading_seconds() -> float:
    """What this process has still to spend on the imports that kernels need."""
    return 0 if "leaper.jit.loader" in sys.modules else LOADING_SECONDS
