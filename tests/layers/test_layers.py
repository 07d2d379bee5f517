"""Sorted keys in arrays and in files, against Python's sets."""

from math import inf
from pathlib import Path

import numpy as np
import pytest

from leaper.layers import files, jobs
from leaper.layers.keys import (
    arrays,
    as_keys,
    as_words,
    common,
    ranges,
    sliced,
)

VALUES = [0, 1, 255, 256, -1, -256, 2**62, -(2**63), 2**63 - 1, 2**40 + 7]


def rows(parts):
    return [
        tuple(as_words(keys[i : i + 1]).tolist())
        for keys in arrays(parts)
        for i in range(len(keys))
    ]


def random_keys(random, size, width):
    words = random.choice(VALUES, size * width) ^ random.integers(
        20 // width**3 + 1, size=size * width
    )
    return np.unique(as_keys(words, width))


@pytest.mark.parametrize("width", [1, 2, 3])
@pytest.mark.parametrize("number", [1, 2, 7, 40])
def test_merging_by_ranges_is_a_difference_of_sets(tmp_path, width, number):
    random = np.random.default_rng([width, number])

    def part(keys):
        if random.random() < 0.4:
            return keys
        path = str(tmp_path / random.bytes(8).hex())
        return files.write(path, keys, int(random.integers(1, 9)), inf)

    runs = [part(random_keys(random, size, width)) for size in (200, 1, 90, 30)]
    known = [list(map(part, np.array_split(random_keys(random, 60, width), n))) for n in (1, 3)]
    key_type = next(arrays(runs)).dtype
    merged = [
        new for each in ranges(runs, known, number) for new in jobs.merge(key_type, each, None)
    ]
    old = {*rows(known[0]), *rows(known[1])}
    assert sorted(rows(merged)) == sorted(set(rows(runs)) - old)
    whole = np.concatenate(merged)
    assert (whole[:-1] < whole[1:]).all()

    wanted = np.concatenate(list(arrays(runs[:1])))
    assert set(rows([common(known[1], wanted)])) == set(rows(known[1])) & set(rows([wanted]))
    for start, stop in np.sort(random.integers(0, 200, (10, 2))).tolist():
        assert rows(sliced(sliced(runs, start, stop), 2, 50)) == rows(runs)[start:stop][2:50]


def test_every_flipped_byte_and_every_truncation_of_a_file_is_noticed(tmp_path):
    keys, path = np.arange(0, 3000, 77), tmp_path / "file"
    entry = files.write(str(path), keys, 16, inf).entry()
    whole = path.read_bytes()

    def read():
        return np.concatenate(list(files.reopen(str(tmp_path), entry, keys.dtype).read()))

    assert (read() == keys).all()
    for i, byte in enumerate(whole):
        for damaged in (whole[:i], whole[:i] + bytes([byte ^ 4]) + whole[i + 1 :]):
            path.write_bytes(damaged)
            with pytest.raises(files.DamagedFile):
                read()


def test_a_file_that_was_not_finished_does_not_get_its_name(tmp_path):
    with pytest.raises(OSError, match="No space"):
        files.write(str(tmp_path / "file"), np.arange(1000) ** 3, 100, room=1000)
    assert not Path(tmp_path / "file").exists()


def test_a_layer_may_have_more_keys_than_32_bits_count(tmp_path):
    file = files.write(str(tmp_path / "file"), np.arange(10), 4, inf)
    vast = files.KeyFile(file.path, file.blocks[:0], 0, 2**33)
    assert rows(sliced([vast, file], 2**33 + 7, 2**34)) == [(7,), (8,), (9,)]
