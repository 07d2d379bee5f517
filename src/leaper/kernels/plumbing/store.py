"""Compiled code on disk. It saves time, and no fault in it can change an answer.

Machine code is loaded unchecked, so damage in it would be a crash. Each file therefore opens
with a checksum, and gets its name only once it is whole.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from time import time

from leaper.model import knight

_PACKAGE = Path(__file__).parent.parent
_SOURCES = [*sorted(_PACKAGE.rglob("*.py")), Path(knight.__file__)]

VERSION = sha256(b"".join(path.read_bytes() for path in _SOURCES)).hexdigest()[:12]
"""Changes with any source that a kernel may inline."""

# Installations can share a folder, and each removes only its own old versions.
_INSTALLATION = f"leaper-{sha256(os.fsencode(_PACKAGE)).hexdigest()[:8]}-"
_CURRENT = f"{_INSTALLATION}{VERSION}-"

_MOST_FILES = 500
_CHECKSUM_BYTES = 32


def load(facts: object) -> bytes | None:
    """The code that was saved for these `facts`, if it is there and whole."""
    name = _name(facts)
    for folder in folders():
        with suppress(OSError):
            content = (folder / name).read_bytes()
            code = content[_CHECKSUM_BYTES:]
            if content[:_CHECKSUM_BYTES] == _checksum(name, code):
                return code
    return None


def save(facts: object, code: bytes) -> None:
    """Keep the code that `facts` decide, in the first folder that takes it, if any does."""
    name = _name(facts)
    for folder in folders():
        part = folder / f"{name}.{os.getpid()}.part"
        with suppress(OSError):
            try:
                folder.mkdir(parents=True, exist_ok=True)
                _prune(folder)
                part.write_bytes(_checksum(name, code) + code)
                part.replace(folder / name)
                return
            finally:
                part.unlink(missing_ok=True)


def folders() -> Iterator[Path]:
    """One in `NUMBA_CACHE_DIR`; or else the package's own, and then the user's cache folder."""
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen, "leaper")
        return
    yield _PACKAGE / "__pycache__"
    from platformdirs import user_cache_path

    yield user_cache_path("leaper") / "compiled"


def files(folder: Path) -> dict[Path, os.stat_result]:
    """Leaper's compiled code in one of the `folders`, with any that a kill left unfinished."""
    paths = [*folder.glob("leaper-*.nbc"), *folder.glob("leaper-*.nbc.*.part")]
    if folder.parent == _PACKAGE:
        paths += _PACKAGE.rglob("*.py3*.nb[ci]")  # Numba's own cache, which outlasts an upgrade.
    found = {}
    for path in paths:
        with suppress(FileNotFoundError):
            found[path] = path.stat()
    return found


def _prune(folder: Path) -> None:
    """Remove what is outdated or abandoned, and the oldest files beyond the most that are kept."""
    newest_first = sorted(files(folder).items(), key=lambda file: -file[1].st_mtime)
    for place, (path, status) in enumerate(newest_first, 1):
        foreign = path.name.startswith("leaper-") and not path.name.startswith(_INSTALLATION)
        outdated = not (foreign or path.name.startswith(_CURRENT))
        abandoned = path.suffix == ".part" and time() - status.st_mtime > 3600
        if outdated or abandoned or place >= _MOST_FILES:
            with suppress(OSError):
                path.unlink()


def _name(facts: object) -> str:
    return f"{_CURRENT}{sha256(repr(facts).encode()).hexdigest()[:32]}.nbc"


def _checksum(name: str, code: bytes) -> bytes:
    return sha256(name.encode() + code).digest()
