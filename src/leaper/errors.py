"""The exceptions that users see."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Bad input. The message says where, what was found and what was expected."""


class Stopped(Exception):
    """A limit came first: `reason` is `time`, `nodes` or `memory`.

    It is `found` if the optimal cost was needed, and the algorithm ended without proving it.
    """

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason

    def __str__(self) -> str:
        if self.reason == "found":
            return "stopped at a solution that the algorithm cannot prove shortest"
        return f"stopped at the {self.reason.removesuffix('s')} limit"


@contextmanager
def at(place: object) -> Iterator[None]:
    """Put `place` in front of the message of any `InputError` raised inside."""
    try:
        yield
    except InputError as error:
        joint = ", " if str(error).startswith(("line ", "row ")) else ": "
        raise InputError(f"{place}{joint}{error}") from None


def quote(found: object) -> str:
    """The user's text or value as a message shows it: quoted, escaped and short."""
    if isinstance(found, int) and found.bit_length() > 200:
        return "a number of over 60 digits"
    text = repr(found)
    return text if len(text) <= 60 else text[:57] + "..."


def unknown(kind: str, found: object, choices: Iterable[str]) -> InputError:
    """The error for a name that is not among `choices`."""
    return InputError(f"unknown {kind} {quote(found)}, expected one of {', '.join(choices)}")
