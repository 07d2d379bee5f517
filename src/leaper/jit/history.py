"""Which kinds of work have run compiled before, and so will probably find their kernels stored.

Only a kernel's arguments tell for certain, and making those takes the imports that short work
avoids. A wrong guess costs one compilation. Importing this module reads no file.
"""

from leaper.runtime.loading import BEFORE_COMPILING, BEFORE_LOADING, Allowance

_has_run: dict[str, bool] = {}


def plain_allowance(work: str) -> Allowance:
    """How long plain Python should try this kind of work, in a process that has no kernel yet."""
    return BEFORE_LOADING if _look_up(work) else BEFORE_COMPILING


def note_run(work: str) -> None:
    """Note in the store that this kind of work has run compiled."""
    if not _look_up(work):
        from leaper.jit import store

        store.save(("has run", work), b"yes")
        _has_run[work] = True


def _look_up(work: str) -> bool:
    if work not in _has_run:
        from leaper.jit import store

        _has_run[work] = store.load(("has run", work)) is not None
    return _has_run[work]
