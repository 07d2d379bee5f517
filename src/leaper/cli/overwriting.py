"""Refusing an output file that is an input, another output, or a file of another kind.

An output is an option of the type `OutputFile`. An input is any other option with FILE in its
metavar, or the PROBLEM.
"""

import os
import re
import stat
from collections.abc import Hashable, Iterator
from typing import Any

import click

from leaper.cli import user_code
from leaper.errors import InputError, quote
from leaper.model.puzzle_file import built_in_names

_MARKUP = rb"(?is)(?:\xef\xbb\xbf)?(?:\s|<\?xml.*?>|<!--.*?-->)*+<(?:!doctype\s+)?"
_KINDS = {
    "--html": ("an HTML page", _MARKUP + rb"html\b"),
    "--svg": ("an SVG picture", _MARKUP + rb"svg\b"),
    "--out": ("a NumPy array", rb"\x93NUMPY"),
}
"""What each flag writes, and how such a file begins. A checkpoint is checked as it is resumed."""


class OutputFile(click.Path):
    """A path that can be written, which is checked at once so that no long search ends in vain."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        folder = os.path.dirname(value) or "."
        if value in ("", "-") or os.path.isdir(value):
            self.fail(f"found {quote(value)}, expected the name of a file", param, ctx)
        if not os.path.isdir(folder):
            self.fail(f"{value}: there is no folder {folder}", param, ctx)
        if os.path.exists(value) and not os.access(value, os.W_OK):
            self.fail(f"{value}: permission denied", param, ctx)
        real_folder = os.path.dirname(os.path.realpath(value))
        if not is_device(value) and not os.access(real_folder, os.W_OK):
            self.fail(f"{value}: permission denied in the folder {real_folder}", param, ctx)
        return str(value)


def is_device(path: str) -> bool:
    """Whether the path leads to a device or a pipe, which has no content to lose."""
    return os.path.exists(path) and not os.path.isfile(path)


def refuse_overwriting(ctx: click.Context) -> None:
    """Raise if an output would replace an input, another output, or a file of another kind."""
    outputs = [
        (param.opts[0], ctx.params[param.name])
        for param in ctx.command.params
        if isinstance(param.type, OutputFile) and param.name and ctx.params[param.name]
    ]
    if not outputs:
        return
    uses = {_identity(path): f"{flag} reads" for flag, path in _inputs(ctx)}
    for flag, path in outputs:
        if is_device(path):
            continue
        file = _identity(path) or os.path.realpath(path)
        if file in uses:
            raise InputError(
                f"{flag} {path} would overwrite the file that {uses[file]}; name another file"
            )
        uses[file] = f"{flag} writes"
        if flag in _KINDS and os.path.isfile(path):
            _require_kind(flag, path)


def _require_kind(flag: str, path: str) -> None:
    """Raise unless the file is empty, or is of the kind that the flag writes."""
    kind, beginning = _KINDS[flag]
    try:
        with open(path, "rb") as file:
            head = file.read(1024)
    except OSError as error:
        raise InputError(f"{flag} {path}: {error.strerror}") from None
    if head and not re.match(beginning, head):
        raise InputError(
            f"{flag} {path} would overwrite a file that is not {kind}; "
            "name another file, or delete that one first"
        )


def _inputs(ctx: click.Context) -> Iterator[tuple[str, str]]:
    """Each flag that may name a file to read, with that file's path."""
    for param in ctx.command.params:
        given = ctx.params.get(param.name or "")
        values = given if isinstance(given, tuple) else (given,)
        if param.metavar == "PROBLEM":
            flag = "PROBLEM"
            if len(values) != 1 or str(values[0]).lower() in built_in_names():
                continue
        elif "FILE" in (param.metavar or "") and not isinstance(param.type, OutputFile):
            flag = param.opts[0]
        else:
            continue
        for value in values:
            if isinstance(value, str):
                yield flag, value.rpartition(":")[0] if user_code.names_code(value) else value


def _identity(path: str) -> Hashable:
    """The device and inode of a regular file (`-` is stdin), or `None` for anything else."""
    try:
        found = os.stat(0 if path == "-" else path)
    except (OSError, ValueError):
        return None
    return (found.st_dev, found.st_ino) if stat.S_ISREG(found.st_mode) else None
