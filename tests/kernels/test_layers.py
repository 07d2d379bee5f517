import numpy as np
import pytest

from leaper.kernels.algorithms.layered.layers import as_keys, as_words, common, merged, shares


def rows(keys, width):
    return list(map(tuple, as_words(keys).reshape(-1, width).tolist()))


@pytest.mark.parametrize("width", [1, 2, 3])
@pytest.mark.parametrize("number", [1, 2, 7])
def test_merging_in_shares_is_a_difference_of_sets(width, number):
    random = np.random.default_rng(width)
    values = [0, 1, 255, 256, -1, -256, 2**62, -(2**63), 2**40 + 7]

    def keys(size):
        return np.sort(as_keys(random.choice(values, size * width), width))

    runs, known = [keys(3**width * size) for size in (5, 1, 3)], [keys(2**width), keys(3**width)]
    whole = np.concatenate([merged(*share) for share in shares(runs, known, number)])
    new, old = ({row for part in parts for row in rows(part, width)} for parts in (runs, known))
    assert sorted(rows(whole, width)) == sorted(new - old)
    assert (whole[:-1] < whole[1:]).all()
    found = common(np.array_split(whole, 2), runs[0])
    assert set(rows(found, width)) == set(rows(runs[0], width)) - old
