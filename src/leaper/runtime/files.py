"""Writing a file so that a kill or a full disk leaves either the old one or the new one."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A new file beside `path`, which takes its name and permissions once it is whole.

    If `path` is a symbolic link, the file that it leads to is replaced.
    """
    target = os.path.realpath(path)
    folder, name = os.path.split(target)
    part = os.path.join(folder, f"{name[:40]}.{os.urandom(8).hex()}.part")
    try:
        with open(part, "xb") as file:
            with suppress(OSError):  # There is no old file, or the volume has no permissions.
                shutil.copymode(target, part)
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(part, target)
    finally:
        with suppress(OSError):
            os.remove(part)
