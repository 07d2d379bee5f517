"""Where results go: text and JSON on stdout, and files."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields, is_dataclass
from math import isfinite
from numbers import Integral, Real
from typing import BinaryIO

from leaper.cli.exits import write_out
from leaper.errors import InputError
from leaper.model.result import Result, result_keys


def show(lines: Iterable[str]) -> None:
    """Print the lines, now."""
    write_out("".join(f"{line}\n" for line in lines))


def json_line(value: object) -> str:
    """Strict JSON on one line."""
    import json

    return json.dumps(_plain(value))


def result_line(result: Result, more: Mapping[str, object] | None = None) -> str:
    """A result's JSON, with `more` keys."""
    import json

    keys = {**result_keys(result), **(more or {})}
    # Moves are plain data already, but for users' names, and there can be 100,000 of them.
    plain = {key: item if key == "moves" else _plain(item) for key, item in keys.items()}
    return json.dumps(plain, default=_plain)


@contextmanager
def created(path: str) -> Iterator[BinaryIO]:
    """A file to write. Failing to write it is an input error, and leaves any old one as it was."""
    from leaper.cli.overwriting import is_device
    from leaper.runtime.files import replacing

    try:
        with open(path, "wb") if is_device(path) else replacing(path) as file:
            yield file
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from None


def save(path: str, text: str) -> None:
    """Write a picture or a page."""
    with created(path) as file:
        file.write(text.encode(errors="backslashreplace"))


def _plain(value: object) -> object:
    """`value` in JSON's types. An infinity is null, and a state of any other type is its `repr`."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Real):
        return float(value) if isfinite(value) else None
    if isinstance(value, tuple | list):
        return [_plain(item) for item in value]
    if isinstance(value, frozenset):
        return sorted(map(_plain, value), key=repr)
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    return repr(value)
