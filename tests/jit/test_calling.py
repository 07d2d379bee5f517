"""What a kernel can be given and can return, as it crosses to machine code and back."""

import math
import pickle
import threading
from typing import NamedTuple

import numpy as np
import pytest

from leaper.jit.decorators import kernel, methods


@methods
class Scaled(NamedTuple):
    table: np.ndarray
    factor: float

    def at(self, row, column):
        return self.table[row, column] * self.factor


@kernel
def echo(values):
    return values


@kernel
def corner(scaled):
    return scaled.at(1, -1)


@kernel
def twice_the_corner(scaled, nothing):
    return 2 * corner(scaled) if nothing is None else 0.0


@kernel
def choose(pair, i):
    return pair[i]


@kernel
def answer_when_asked(flags):
    flags[0] = 1
    for i in range(2**36):
        flags[2 + i % flags[2]] |= 1  # A store, so that the flag is read again each time.
        if flags[1]:
            return True
    return False


@kernel
def next_float(x):
    return np.nextafter(x, math.inf)


def test_numbers_of_every_kind_come_back_as_they_went():
    plain = -(2**63), 2**63 - 1, -0.5, math.inf, True, False
    of_numpy = np.int8(-3), np.uint8(200), np.uint64(2**64 - 1), np.float32(0.1), np.True_
    expected = (*plain, *(number.item() for number in of_numpy))
    assert repr(echo(plain + of_numpy)) == repr(expected)


def test_each_layout_and_type_of_array_is_read_rightly():
    table = np.arange(24).reshape(4, 6)
    frozen = table.astype(np.uint8)
    frozen.flags.writeable = False
    for each in table, table.T, table[::-1, ::2], frozen, table[1:]:
        assert corner(Scaled(each, 0.5)) == each[1, -1] / 2


def test_a_kernel_can_call_another():
    assert twice_the_corner(Scaled(np.array([[1, 2], [3, 4]]), 1.5), None) == 12


def test_an_exception_reaches_the_caller():
    assert choose((5, 6), 1) == 6
    with pytest.raises(IndexError, match="tuple index out of range"):
        choose((5, 6), 2)


def test_python_runs_while_a_kernel_does():
    def ask():
        while not flags[0]:
            pass
        flags[1] = 1

    flags = np.array([0, 1, 1])
    assert answer_when_asked(flags)
    flags[:2] = 0
    threading.Thread(target=ask).start()
    assert answer_when_asked(flags)


def test_what_could_not_work_in_a_later_process_is_refused():
    with pytest.raises(TypeError, match="needs numba_nextafter, from Numba's runtime"):
        next_float(1.0)
    with pytest.raises(TypeError, match="not list"):
        echo([1])
    with pytest.raises(TypeError, match="a number or a tuple of numbers, not array"):
        echo(np.zeros(1))
    step = 1
    with pytest.raises(TypeError, match="must take its values as arguments"):
        kernel(lambda n: n + step)


def test_a_kernel_is_pickled_by_its_name():
    assert pickle.loads(pickle.dumps(echo)) is echo
