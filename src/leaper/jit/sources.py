"""Digests of Leaper's source files, which say whether stored code was compiled from them."""

import os
import re
import sys
from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from pathlib import Path

PACKAGE = Path(__file__).parents[1]

_IMPORT = re.compile(rb"\n(?:from (leaper[\w.]*) import (\([^)]*\)|.*)|import (leaper[\w.]*))")
"""An import at the left margin. No other kind gives a module the globals that a kernel reads."""


def _read_package() -> dict[str, bytes]:
    texts = {}
    for folder, subfolders, names in os.walk(PACKAGE):
        subfolders[:] = set(subfolders) - {"__pycache__"}
        package = "leaper" + folder.removeprefix(str(PACKAGE)).replace(os.sep, ".")
        for name in names:
            if name.endswith(".py") and name[:-3].isidentifier():
                with open(os.path.join(folder, name), "rb", buffering=0) as file:
                    texts[f"{package}.{name[:-3]}".removesuffix(".__init__")] = file.read()
    return texts


_TEXTS = _read_package()
"""Read at once, since an upgrade may replace the files while this process runs their old code."""


def digest(modules: Iterable[str] = ()) -> str:
    """A digest of these modules and all of Leaper's that they import, or else of all Leaper."""
    names = sorted(imported_by(modules) or _TEXTS)
    return sha256(b"".join(map(_digest, names))).hexdigest()


def imported_by(modules: Iterable[str]) -> set[str]:
    """These modules, and all of Leaper's that they import directly or through others."""
    found, waiting = set(), list(modules)
    while waiting:
        if (module := waiting.pop()) not in found:
            found.add(module)
            waiting += _imports(module)
    return found


def are_unchanged() -> bool:
    """Whether the files are still as they were read. If not, a module may be of either version."""
    return _read_package() == _TEXTS


@cache
def _imports(module: str) -> list[str]:
    names = []
    for parent, members, whole in _IMPORT.findall(b"\n" + _text(module)):
        names += [parent or whole, *(parent + b"." + m for m in re.findall(rb"\w+", members))]
    return [name for name in map(bytes.decode, names) if name in _TEXTS]


@cache
def _digest(module: str) -> bytes:
    return sha256(module.encode() + _text(module)).digest()


def _text(module: str) -> bytes:
    if module in _TEXTS:
        return _TEXTS[module]
    path = getattr(sys.modules.get(module), "__file__", None) or ""
    if not path.endswith(".py"):
        raise FileNotFoundError(f"{module} has no source file")
    return Path(path).read_bytes()
