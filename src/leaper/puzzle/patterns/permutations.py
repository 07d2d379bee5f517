"""How the rank of a permutation of labels changes when one piece passes others."""

from functools import lru_cache

import numpy as np

from leaper.jit.bits import Array


@lru_cache(maxsize=8)
def shifts(copies: tuple[int, ...]) -> Array:
    """At `[i, j, permutation]`, the permutation after its `i`th piece has become the `j`th."""
    permutations = _permutations(copies)
    count, pieces = permutations.shape
    table = np.empty((pieces, pieces, count), np.uint16)
    table[range(pieces), range(pieces)] = np.arange(count)
    swaps = []
    for i in range(pieces - 1):
        swapped = permutations.copy()
        swapped[:, [i, i + 1]] = permutations[:, [i + 1, i]]
        swaps.append(_as_words(permutations).searchsorted(_as_words(swapped)).astype(np.uint16))
    for i, swap in enumerate(swaps):
        table[: i + 1, i + 1] = swap[table[: i + 1, i]]
    for i, swap in reversed(list(enumerate(swaps))):
        table[i + 1 :, i] = swap[table[i + 1 :, i + 1]]
    return table


def _permutations(copies: tuple[int, ...]) -> Array:
    """Every permutation of the labels, which are numbered from 1, in lexicographic order."""
    permutations = np.zeros((1, 0), np.uint8)
    left = np.array([copies])
    for _ in range(sum(copies)):
        row, label = left.nonzero()
        permutations = np.column_stack([permutations[row], label + 1]).astype(np.uint8)
        left = left[row]
        left[np.arange(len(row)), label] -= 1
    return np.ascontiguousarray(permutations)


def _as_words(permutations: Array) -> Array:
    return permutations.view(f"S{permutations.shape[1]}").ravel()
