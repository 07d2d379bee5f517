"""The switch that turns accelerators off, for tests and for measuring what each one gains.

`LEAPER_WITHOUT` holds names with commas between them, or `all`. It is an environment variable so
that it also reaches the command and the workers that a process starts.
"""

import os


def is_on(name: str) -> bool:
    """Whether the accelerator of this name may be used."""
    switched_off = os.environ.get("LEAPER_WITHOUT", "").split(",")
    return name not in switched_off and "all" not in switched_off
