"""The vector quicksort, against Python's `sorted`."""

import numpy as np
import pytest

from leaper.layers.sorting import quicksort, sort

LEAST, MOST = -(2**63), 2**63 - 1
KINDS = {
    "any": lambda random, n: random.integers(LEAST, MOST, n, endpoint=True),
    "repeating": lambda random, n: random.integers(-n // 4 - 1, n // 4 + 1, n),
    "extreme": lambda random, n: random.choice([LEAST, LEAST + 1, 0, MOST], n),
    "equal": lambda _, n: np.full(n, LEAST),
    "rising": lambda _, n: np.arange(n),
    "up and down": lambda _, n: np.minimum(np.arange(n), np.arange(n)[::-1]),
}


@pytest.mark.parametrize("kind", KINDS)
def test_it_sorts_any_length_and_touches_nothing_else(kind):
    random = np.random.default_rng(0)
    for n in [*range(70), 1001]:
        words = KINDS[kind](random, n).tolist()
        array, spare = np.array([7] * 8 + words + [7] * 8), np.zeros(n + 72, np.int64)
        quicksort(array[8:-8], spare[:-8], np.zeros(128, np.int64))
        assert array.tolist() == [7] * 8 + sorted(words) + [7] * 8
        assert not spare[-8:].any()


@pytest.mark.parametrize("dtype", [np.int64, "S16"])
def test_it_sorts_long_arrays_of_keys_in_place(dtype):
    keys = KINDS["repeating"](np.random.default_rng(0), 50_002).view(dtype)
    wanted = sorted(keys.tolist())
    sort(keys)
    assert keys.tolist() == wanted
