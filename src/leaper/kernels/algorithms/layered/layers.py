"""Sets of states as sorted arrays, which need no hash table and split evenly among threads.

A key is a state as one item that NumPy can sort: its word, or its several words as bytes.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from leaper.kernels.plumbing.bits import Array, i64, lowest_bit, u
from leaper.kernels.plumbing.jit import inlined, kernel

Layer = list[Array]
"""Keys in rising order, in parts of which none is empty."""

_SAMPLES = 64
"""How many keys stand for each share, when keys are shared out."""


def as_keys(words: Array, width: int) -> Array:
    """States of `width` words each, as keys."""
    return words.ravel().view(np.int64 if width == 1 else f"S{8 * width}")


def as_words(keys: Array) -> Array:
    """The keys' words, end to end."""
    return keys.view(np.int64)


def count(parts: Sequence[Array]) -> int:
    """How many keys there are."""
    return sum(map(len, parts))


def common(layer: Layer, keys: Array) -> Array:
    """Those of the sorted keys that are in the layer."""
    found = [keys[:0]]
    for part in layer:
        near = keys[keys.searchsorted(part[:1])[0] : keys.searchsorted(part[-1:], "right")[0]]
        found.append(near[part.take(part.searchsorted(near)) == near])
    return np.concatenate(found)


def shares(runs: Layer, known: Layer, number: int) -> Iterator[tuple[Layer, Layer]]:
    """Cut sorted runs into about equal ranges of keys, each with the known keys in its range."""
    if number == 1:
        yield runs, known
        return
    stride = max(1, count(runs) // (number * _SAMPLES))
    sample = np.sort(np.concatenate([run[::stride] for run in runs]))
    borders = sample[np.arange(1, number) * len(sample) // number]
    yield from zip(_cut(runs, borders), _cut(known, borders), strict=True)


def merged(runs: Layer, known: Layer) -> Array:
    """The keys of the runs, sorted and once each, less those that are known."""
    keys = np.concatenate(runs)
    keys.sort()
    for part in [part for part in known if len(part)] or [keys[:0]]:
        keys = keys[: strike_out(as_words(keys), as_words(part), keys.itemsize // 8)]
    return keys


@kernel
def strike_out(words: Array, known: Array, width: int) -> int:
    """Close up sorted states over those that repeat or are known. Return how many are left."""
    kept = i = j = 0
    while i < len(words):
        order = _compare(words, i, known, j, width) if j < len(known) else -1
        repeats = i + width < len(words) and _compare(words, i, words, i + width, width) == 0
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


def _cut(runs: Layer, borders: Array) -> Iterator[Layer]:
    cuts = [pairwise([0, *run.searchsorted(borders).tolist(), len(run)]) for run in runs]
    for _ in range(len(borders) + 1):
        yield [run[slice(*next(cut))] for run, cut in zip(runs, cuts, strict=True)]
