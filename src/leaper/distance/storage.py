"""The format of a stored table.

A file holds the magic line, the header's length and CRC-32, the header (JSON), a CRC-32 for each
block of the data, and the data. It is mapped, not read, and a block is checked when first used.
"""

import json
import mmap
import struct
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from leaper.distance import Damaged

MAGIC = b"leaper table 1\n"
"""Change the number whenever the format, or the meaning of any table's data, changes."""

_BLOCK = 2**14
_FRAME = struct.Struct("<II")


class Stored(NamedTuple):
    """A table's header and bytes. `unchecked` maps blocks to the CRCs they have yet to match."""

    header: dict[str, Any]
    data: memoryview
    unchecked: dict[int, int]

    def check(self, offset: int) -> None:
        """Check the block that holds `offset`."""
        block = offset // _BLOCK
        if (expected := self.unchecked.get(block)) is not None:
            if zlib.crc32(self.data[block * _BLOCK : (block + 1) * _BLOCK]) != expected:
                raise Damaged
            self.unchecked.pop(block, None)

    def verify(self, tick: Callable[[], None] = lambda: None) -> None:
        """Check every block."""
        for block in list(self.unchecked):
            self.check(block * _BLOCK)
            if block % 1024 == 1023:
                tick()


def write(file: BinaryIO, stored: Stored, tick: Callable[[], object]) -> None:
    """Write a table."""
    data = stored.data
    sums = []
    header = json.dumps({**stored.header, "bytes": len(data)}).encode()
    file.write(MAGIC + _FRAME.pack(len(header), zlib.crc32(header)) + header)
    sums_at = file.tell()
    file.seek(_data_offset(len(header), len(data)))
    for low in range(0, len(data), 256 * _BLOCK):
        part = data[low : low + 256 * _BLOCK]
        sums += [zlib.crc32(part[i : i + _BLOCK]) for i in range(0, len(part), _BLOCK)]
        file.write(part)
        tick()
    file.seek(sums_at)
    file.write(struct.pack(f"<{len(sums)}I", *sums))


def read(path: Path) -> Stored:
    """Map a table. Raises `Damaged`, also for a file that is missing or unreadable."""
    try:
        with path.open("rb") as file:
            view = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        length, crc = _FRAME.unpack_from(view, len(MAGIC))
        at = len(MAGIC) + _FRAME.size
        if view[: len(MAGIC)] != MAGIC or zlib.crc32(view[at : at + length]) != crc:
            raise Damaged
        header = json.loads(bytes(view[at : at + length]))
        data = view[_data_offset(length, header["bytes"]) :]
        if len(data) != header["bytes"]:
            raise Damaged
        sums = struct.unpack_from(f"<{-(-len(data) // _BLOCK)}I", view, at + length)
    except (OSError, ValueError, struct.error):
        raise Damaged from None
    return Stored(header, data, dict(enumerate(sums)))


def _data_offset(header: int, data: int) -> int:
    used = len(MAGIC) + _FRAME.size + header + 4 * -(-data // _BLOCK)
    return used + -used % 64
