"""Opening a user's text file, and checking that an argument is a whole number."""

import operator
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TextIO

from leaper.errors import InputError, at, quote
from leaper.limits import MAX_PUZZLE_FILE_BYTES


@contextmanager
def opened(path: str | os.PathLike[str]) -> Iterator[TextIO]:
    """A UTF-8 file (`-` is stdin). An `InputError` raised inside gets the file's name."""
    piped = path == "-"
    with at("stdin" if piped else os.fspath(path)):
        try:
            source = (sys.stdin.fileno() if sys.stdin else 0) if piped else path
            file = open(source, encoding="utf-8-sig", closefd=not piped)  # noqa: SIM115
        except (OSError, ValueError) as error:
            raise InputError(getattr(error, "strerror", None) or str(error)) from None
        with file:
            try:
                yield file
            except UnicodeDecodeError:
                raise InputError("not UTF-8 text; save it as UTF-8") from None


def read_puzzle_text(file: TextIO) -> str:
    """All of a file that holds a puzzle or a board, unless it is past the limit."""
    text = file.read(MAX_PUZZLE_FILE_BYTES + 1)
    if max(len(text), os.fstat(file.fileno()).st_size) > MAX_PUZZLE_FILE_BYTES:
        raise InputError("the file is past the limit of 1 MB for a puzzle")
    return text


def whole(name: str, value: Any, least: int | None = None) -> int:
    """`value` as a Python integer, at least `least`."""
    try:
        number = operator.index(value)
    except TypeError:
        raise InputError(f"{name} is {quote(value)}, expected a whole number") from None
    if least is not None and number < least:
        raise InputError(f"{name} is {quote(number)}, expected at least {least}")
    return number
