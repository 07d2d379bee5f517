"""The one way in which tests choose the tier, or switch an accelerator off."""

import os
from contextlib import contextmanager
from unittest.mock import patch

from leaper.solver.session import Session

TIERS = ["plain", "compiled"]


def solver(algorithm="auto", heuristic="auto", *, tier=None, **options):
    """`solve` with these options in one tier. Its calls share their tables, as a batch's do."""
    return Session(algorithm, heuristic, tier=tier, **options).solve


@contextmanager
def without(*accelerators):
    """Switch the named accelerators off, or `all`, also in any process that starts meanwhile."""
    names = ",".join([os.environ.get("LEAPER_WITHOUT", ""), *accelerators])
    with patch.dict(os.environ, LEAPER_WITHOUT=names):
        yield
