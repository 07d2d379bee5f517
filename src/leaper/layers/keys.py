"""Sets of states as sorted keys, which need no hash table and split evenly among threads.

A key is a state as one item that NumPy can sort: its word, or its several words as bytes. A *part*
is some sorted keys, in an array or in a file. A layer is a list of parts in rising order, of which
none is empty. *Runs* are parts whose keys may overlap and repeat.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from leaper.jit.bits import Array, i64, lowest_bit, u
from leaper.jit.decorators import inlined, kernel
from leaper.layers.files import KeyFile

Part = Array | KeyFile

_SAMPLES = 64
"""How many keys stand for each range, when the borders between ranges are chosen."""


def as_keys(words: Array, width: int) -> Array:
    """States of `width` words each, as keys."""
    return words.ravel().view(np.int64 if width == 1 else f"S{8 * width}")


def as_words(keys: Array) -> Array:
    """The keys' words, end to end."""
    return keys.view(np.int64)


def count(parts: Iterable[Part]) -> int:
    """How many keys there are."""
    return sum(map(len, parts))


def arrays(parts: Iterable[Part]) -> Iterator[Array]:
    """The keys of the parts, in arrays. A file is read a block at a time."""
    for part in parts:
        if isinstance(part, KeyFile):
            yield from part.read()
        else:
            yield part


def batches(parts: Iterable[Part], most: int) -> Iterator[Array]:
    """The keys of the parts, in arrays of at most `most`."""
    for keys in arrays(parts):
        size = -(-len(keys) // -(-len(keys) // most))  # Equal ones, since a short batch is slow.
        yield from (keys[first : first + size] for first in range(0, len(keys), size))


def sliced(parts: Iterable[Part], start: int, stop: int) -> list[Part]:
    """The keys from number `start` up to `stop`, counting through all the parts."""
    found = []
    for part in parts:
        if start < len(part) and stop > max(start, 0):
            found.append(part[max(start, 0) : stop])
        start, stop = start - len(part), stop - len(part)
    return found


def common(layer: Iterable[Part], keys: Array) -> Array:
    """Those of the sorted keys that are in the layer. Only blocks that may hold one are read."""
    found = [keys[:0]]
    for part in layer:
        held: Iterable[Array]
        if isinstance(part, KeyFile):
            firsts, lasts = part.blocks["first"], part.blocks["last"]
            held = part.read(keys.searchsorted(firsts) < keys.searchsorted(lasts, "right"))
        else:
            held = [part]
        for each in held:
            near = keys[keys.searchsorted(each[:1])[0] : keys.searchsorted(each[-1:], "right")[0]]
            found.append(near[each.take(each.searchsorted(near)) == near])
    return np.concatenate(found)


class KeyRange(NamedTuple):
    """What some runs and some layers have from the key `low` up to `high`.

    A file is cut only between blocks, so it may bring other keys too. Each border is an array of
    one key, or `None` if there is no border.
    """

    runs: Sequence[Part]
    layers: Sequence[Sequence[Part]]
    low: Array | None = None
    high: Array | None = None

    def sorted_keys(self, key_type: np.dtype) -> Array:
        """The runs' keys that are in the range, with their repeats, in a new array."""
        gathered = np.empty(count(self.runs), key_type)
        size = 0
        for run in self.runs:
            for keys in map(self._within, run.read()) if isinstance(run, KeyFile) else [run]:
                gathered[size : size + len(keys)] = keys
                size += len(keys)
        gathered[:size].sort()
        return gathered[:size]

    def _within(self, keys: Array) -> Array:
        start = 0 if self.low is None else keys.searchsorted(self.low)[0]
        return keys[start : None if self.high is None else keys.searchsorted(self.high)[0]]


def ranges(
    runs: Sequence[Part], layers: Sequence[Sequence[Part]], number: int
) -> Iterator[KeyRange]:
    """Cut runs into about equal ranges of keys, and the layers at the same borders."""
    if number == 1:
        yield KeyRange(runs, layers)
        return
    borders = _borders(runs, number)
    ends = pairwise([None, *borders[:, None], None])
    cut_runs, *cut_layers = (_cut(parts, borders) for parts in (runs, *layers))
    for low, high in ends:
        yield KeyRange(next(cut_runs), list(map(next, cut_layers)), low, high)


def without(keys: Array, layer: Iterable[Part]) -> Array:
    """Sorted keys once each, less those in the layer. They are closed up within their array."""
    width = keys.itemsize // 8
    kept = done = 0
    words = as_words(keys)
    for known in arrays(layer):
        end = done + int(keys[done:].searchsorted(known[-1:], "right")[0])
        kept = copy_new(words, kept, done, end, as_words(known), width)
        done = end
    return keys[: copy_new(words, kept, done, len(keys), words[:0], width)]


@kernel
def copy_new(words: Array, to: int, start: int, stop: int, known: Array, width: int) -> int:
    """Move the sorted states from `start` up to `stop` down to `to`, and return where they end.

    Those that repeat, and those among the sorted `known` states, are left out.
    """
    kept = to * width
    i, end = start * width, stop * width
    j = 0
    while i < end:
        order = _compare(words, i, known, j, width) if j < len(known) else -1
        repeats = i + width < end and _compare(words, i, words, i + width, width) == 0
        for w in range(width):
            words[u(kept + w)] = words[u(i + w)]
        # No branch depends on the order, which the processor could not predict.
        kept += width * ((order < 0) & (not repeats))
        i += width * (order <= 0)
        j += width * (order > 0)
    return kept // width


@inlined
def _compare(these: Array, i: int, those: Array, j: int, width: int) -> int:
    """Negative, zero or positive, as NumPy orders the keys."""
    if width == 1:
        return int(i64(these[u(i)] > those[u(j)]) - i64(these[u(i)] < those[u(j)]))
    for w in range(width):
        if these[u(i + w)] != those[u(j + w)]:
            byte = lowest_bit(these[u(i + w)] ^ those[u(j + w)]) & 56
            return int((these[u(i + w)] >> byte & 255) - (those[u(j + w)] >> byte & 255))
    return 0


def _borders(runs: Sequence[Part], number: int) -> Array:
    """The keys at which `number` ranges meet, from a sample. A file's index is its sample."""
    stride = max(1, count(runs) // (number * _SAMPLES))
    samples, weights = [], []
    for run in runs:
        if isinstance(run, KeyFile):
            samples.append(run.blocks["first"])
            weights.append(run.blocks["stop"] - run.blocks["start"])
        else:
            samples.append(run[::stride])
            weights.append(np.full(len(samples[-1]), min(stride, len(run))))
    sample = np.concatenate(samples)
    order = sample.argsort()
    below = np.concatenate(weights)[order].cumsum()
    borders: Array = sample[order[below.searchsorted(below[-1] // number * np.arange(1, number))]]
    return borders


def _cut(parts: Sequence[Part], borders: Array) -> Iterator[list[Part]]:
    """For each range in turn, the slices of the parts that may have keys in it."""
    spans = []
    for part in parts:
        if isinstance(part, KeyFile):
            blocks = part.blocks
            edges = np.append(blocks["start"], part.stop).clip(part.start) - part.start
            starts = edges[blocks["last"].searchsorted(borders)].tolist()
            stops = edges[blocks["first"].searchsorted(borders)].tolist()
        else:
            starts = stops = part.searchsorted(borders).tolist()
        spans.append(zip([0, *starts], [*stops, len(part)], strict=True))
    for _ in range(len(borders) + 1):
        cuts = zip(parts, map(next, spans), strict=True)
        yield [part[start:stop] for part, (start, stop) in cuts if start < stop]
