"""The vector type: compiled operations and their Python twins, against integer arithmetic."""

# ruff: noqa: RUF005

import numpy as np
import pytest

from leaper.jit import lanes
from leaper.jit.decorators import kernel
from leaper.jit.lanes import append, gather, load, look_up, store, where

COUNT = 16


def operate(a, b, table, octets, out, numbers):
    x, y, small = load(a, 1, COUNT), load(b, 1, COUNT), load(b, 1, COUNT) & 127
    z = x
    z ^= y
    z += 3
    results = (
        (x & y, x | 5, z, 7 - x, x * y, -x, ~x, x << small, x >> small, 1 << small, x >> 3)
        + (x == y, x != 0, x < y, x >= 0, x > y, x >= y, lanes.minimum(x, y))
        + (lanes.popcount(x), lanes.lowest_bit(x), where(y, x, 9), lanes.lane_numbers(x))
        + (lanes.full(x, -2), gather(table, small), gather(octets, small), lanes.rotate(x, y))
        + (look_up(table, 3, 16, y), look_up(table, 3, 32, y), look_up(table, 3, 64, y))
    )
    for i, result in enumerate(results):
        store(out, i * COUNT, result)
    store(out, len(results) * COUNT, lanes.resize(x, 8))
    numbers[0] = append(out, (len(results) + 1) * COUNT, x, y)
    numbers[1], numbers[2], numbers[3] = lanes.bitmask(y), lanes.total(small), lanes.least(x)
    numbers[4] = lanes.some(y)


def expected(lane, x, y, table, octets, bits):
    small, unsigned = y & 127, x % 2**bits
    return (
        [x & y, x | 5, (x ^ y) + 3, 7 - x, x * y, -x, ~x, x << small, unsigned >> small]
        + [1 << small, unsigned >> 3, -(x == y), -(x != 0), -(x < y), -(x >= 0), -(x > y)]
        + [-(x >= y), min(x, y), unsigned.bit_count()]
        + [(x & -x).bit_length() - 1 if x else bits, x if y else 9, lane, -2]
        + [table[small], octets[small], (unsigned << bits | unsigned) >> -y % bits]
        + [table[3 + y % size] for size in (16, 32, 64)]
        + [(x + 128) % 256 - 128]
    )


@pytest.mark.parametrize("function", [operate, kernel(operate)], ids=["twin", "compiled"])
@pytest.mark.parametrize("dtype", [np.int32, np.int64])
def test_every_operation_agrees_with_integer_arithmetic(function, dtype):
    random, limits = np.random.default_rng(1), np.iinfo(dtype)
    for zeros in np.linspace(0, 1, 40):
        a, b, table = random.integers(limits.min, limits.max, (3, 128), dtype)
        a[random.random(128) < 0.2], b[random.random(128) < zeros] = 0, 0
        octets = random.integers(0, 256, 128, np.uint8)
        out, numbers = np.zeros((31, COUNT), dtype), np.zeros(5, np.int64)
        function(a, b, table, octets, out.ravel(), numbers)
        xs, ys = a[1 : COUNT + 1].tolist(), b[1 : COUNT + 1].tolist()
        for lane, (x, y) in enumerate(zip(xs, ys, strict=True)):
            wanted = expected(lane, x, y, table.tolist(), octets.tolist(), limits.bits)
            found = out[:30, lane].tolist()
            assert [n % 2**limits.bits for n in found] == [n % 2**limits.bits for n in wanted]
        kept = [x for x, y in zip(xs, ys, strict=True) if y]
        assert out[30, : len(kept)].tolist() == kept
        mask, total = sum(1 << i for i, y in enumerate(ys) if y), sum(y & 127 for y in ys)
        assert numbers.tolist() == [30 * COUNT + len(kept), mask, total, min(xs), any(ys)]


def test_the_twin_refuses_to_pass_the_end_of_an_array():
    items = np.zeros(COUNT, np.int32)
    with pytest.raises(IndexError):
        load(items, 1, COUNT)
    with pytest.raises(IndexError):
        append(items, 1, load(items, 0, COUNT), load(items, 0, COUNT))
