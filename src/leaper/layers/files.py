"""Sorted keys in compressed files.

A file is a row of blocks and then their index. A block has the differences between successive
keys with their bytes transposed: all the lowest bytes, then all the next. Most of the upper ones
are zero, so Zstandard leaves about two bytes a state. The index has a checksum of every block.
"""

import os
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from errno import ENOSPC
from functools import cached_property
from typing import Any, BinaryIO

import numpy as np

from leaper.errors import InputError
from leaper.jit.bits import Array, i64, u
from leaper.jit.decorators import kernel, make_ready

LONGEST_BLOCK = 60_000
"""The most words in a block. It is no power of two, whose rows would collide in the cache."""

RETRY_SECONDS = (0.0, 0.5, 2.0)
"""The pause before each new attempt at a read that failed, as one over a network may."""


class DamagedFile(Exception):
    """A file is missing, or is not as it was written. The one argument is its path."""

    def __str__(self) -> str:
        return f"{self.args[0]} is missing or damaged"


@dataclass(frozen=True, eq=False)
class KeyFile:
    """The keys of a file from number `start` up to `stop`. `blocks` is the index of just those.

    Like an array, it has a length and can be sliced.
    """

    path: str
    blocks: Array
    start: int
    stop: int

    def __len__(self) -> int:
        return self.stop - self.start

    def __getitem__(self, span: slice) -> "KeyFile":
        keys = range(self.start, self.stop)[span]
        first = self.blocks["stop"].searchsorted(keys.start, "right")
        end = self.blocks["start"].searchsorted(keys.stop) if keys else first
        return replace(self, blocks=self.blocks[first:end], start=keys.start, stop=keys.stop)

    def read(self, wanted: Array | None = None) -> Iterator[Array]:
        """The keys, a block at a time. `wanted` has a flag for each block that is to be read."""
        from zstandard import ZstdDecompressor

        blocks = self.blocks if wanted is None else self.blocks[wanted]
        if not len(blocks):
            return
        decompressor = ZstdDecompressor()
        key_type = blocks["first"].dtype
        with closing(_Reader(self.path)) as reader:
            for _, _, start, stop, offset, size, checksum in blocks.tolist():
                data = reader.checked(offset, size, checksum)
                planes = np.frombuffer(decompressor.decompress(data), np.uint8)
                keys = np.empty(stop - start, key_type)
                _from_planes(planes, keys.itemsize // 8, keys.view(np.int64))
                yield keys[max(0, self.start - start) : self.stop - start]

    @property
    def name(self) -> str:
        """Its name within its folder."""
        return os.path.basename(self.path)

    @cached_property
    def size(self) -> int:
        """The bytes in a whole file."""
        return int(self.blocks["size"].sum()) + self.blocks.nbytes

    def entry(self) -> list[Any]:
        """What `reopen` needs to find a whole file and to check it: a name and three numbers."""
        return [self.name, self.size, len(self.blocks), zlib.crc32(self.blocks.tobytes())]


def write(
    path: str, keys: Array, block: int, room: float, *, sync: bool = False, light: bool = False
) -> KeyFile:
    """A new file of sorted keys in blocks of `block`. It gets its name only when it is whole.

    It raises `OSError` rather than write more than `room` bytes. `light` compression is nearly
    three times as fast, and leaves over half as much again.
    """
    from zstandard import ZstdCompressionParameters, ZstdCompressor

    width = keys.itemsize // 8
    block = min(block, max(1, LONGEST_BLOCK // width))
    blocks = np.zeros(-(-len(keys) // block), _index_type(keys.dtype))
    blocks["start"] = np.arange(0, len(keys), block)
    blocks["stop"] = np.minimum(blocks["start"] + block, len(keys))
    blocks["first"], blocks["last"] = keys[blocks["start"]], keys[blocks["stop"] - 1]
    # Little repeats but runs of zeros. So a short search for matches is quicker, and no worse.
    quick = ZstdCompressionParameters.from_level(
        -10 if light else 1, min_match=7, hash_log=6, window_log=15
    )
    compressor = ZstdCompressor(compression_params=quick)
    buffer = np.empty(block * keys.itemsize, np.uint8)
    places = blocks[["offset", "size", "checksum"]]
    with open(f"{path}.part", "xb") as file:
        for i, start in enumerate(range(0, len(keys), block)):
            words = keys[start : start + block].view(np.int64)
            _to_planes(words, width, buffer)
            data = compressor.compress(buffer[: words.nbytes].data)
            if file.tell() + len(data) + blocks.nbytes > room:
                raise OSError(ENOSPC, os.strerror(ENOSPC))
            places[i] = file.tell(), len(data), zlib.crc32(data)
            file.write(data)
        file.write(blocks.tobytes())
        if sync:
            file.flush()
            os.fsync(file.fileno())
    os.replace(f"{path}.part", path)
    return KeyFile(path, blocks, 0, len(keys))


def reopen(folder: str, entry: list[Any], key_type: np.dtype) -> KeyFile:
    """The file that has this `KeyFile.entry`. Its blocks are checked when they are read."""
    name, size, length, checksum = entry
    path = os.path.join(folder, name)
    index_type = _index_type(key_type)
    with closing(_Reader(path)) as reader:
        index_size = length * index_type.itemsize
        blocks = np.frombuffer(reader.checked(size - index_size, index_size, checksum), index_type)
    return KeyFile(path, blocks, 0, int(blocks["stop"][-1]))


def compile_files() -> None:
    """Compile or load the kernels that files need, so that a caller can do that off the clock."""
    words = np.zeros(1, np.int64)
    make_ready(_to_planes, words, 1, words.view(np.uint8))
    make_ready(_from_planes, np.frombuffer(bytes(8), np.uint8), 1, words)


def _index_type(key_type: np.dtype) -> np.dtype:
    numbers = [(name, "<i8") for name in ("start", "stop", "offset", "size", "checksum")]
    return np.dtype([("first", key_type), ("last", key_type), *numbers])


class _Reader:
    """Reads parts of a file. Only one that is missing, short or wrong is damaged.

    Any other failure, such as `ESTALE` or `EIO`, says nothing about what the file holds. The file
    is opened again, and if that does not help, the run ends without giving it up.
    """

    def __init__(self, path: str) -> None:
        self._path = path
        self._file: BinaryIO | None = None

    def checked(self, offset: int, size: int, checksum: int) -> bytes:
        """The bytes at `offset`, which must have this checksum."""
        data = self._read(offset, size)
        if len(data) != size or zlib.crc32(data) != checksum:
            raise DamagedFile(self._path)
        return data

    def close(self) -> None:
        """Close the file. The next read opens it again."""
        if self._file:
            with suppress(OSError):
                self._file.close()
        self._file = None

    def _read(self, offset: int, size: int) -> bytes:
        pauses = iter(RETRY_SECONDS)
        while True:
            try:
                self._file = self._file or open(self._path, "rb")  # noqa: SIM115
                self._file.seek(offset)
                return self._file.read(size)
            except FileNotFoundError:
                raise DamagedFile(self._path) from None
            except OSError as error:
                self.close()
                if (pause := next(pauses, None)) is None:
                    raise InputError(
                        f"disk: cannot read {self._path}: {error.strerror}; run again once it "
                        "can be read, since a checkpoint keeps its layers"
                    ) from None
                time.sleep(pause)


@kernel
def _to_planes(words: Array, width: int, planes: Array) -> None:
    """Write a row of `planes` for each byte of a state: that byte of every difference."""
    length = len(words) // width
    for row in range(8 * width):
        w = row // 8
        shift = 8 * (row % 8)
        planes[u(row * length)] = words[u(w)] >> shift & 255
        for i in range(1, length):
            difference = words[u(i * width + w)] - words[u(i * width + w - width)]
            planes[u(row * length + i)] = difference >> shift & 255


@kernel
def _from_planes(planes: Array, width: int, words: Array) -> None:
    """Undo `_to_planes`. The sums have a loop of their own, so that the first can use vectors."""
    length = len(words) // width
    for w in range(width):
        for i in range(length):
            difference = i64(0)
            for b in range(8):
                difference |= i64(planes[u((8 * w + b) * length + i)]) << 8 * b
            words[u(i * width + w)] = difference
        total = i64(0)
        for i in range(length):
            total += words[u(i * width + w)]
            words[u(i * width + w)] = total
