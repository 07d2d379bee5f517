"""Functions of a state that add up a term for each square, read from tables a few bits at a time.

A state's image under a symmetry is one, since the state itself is a sum of its squares' bits.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from leaper.jit.bits import Array
from leaper.jit.decorators import kernel, make_ready
from leaper.jit.lanes import full, gather, lane_numbers, load, look_up, minimum, store

_LANES = 16

_NIBBLE = 4
"""The table of a field with at most so many bits fits in registers."""

_BYTE = 8
"""The bits that a field may have."""


class Field(NamedTuple):
    """Some bits of a state, from `place` up. Each value that they can take has a row of `terms`."""

    place: int
    terms: Array

    @property
    def bits(self) -> int:
        """How many bits it has."""
        return len(self.terms).bit_length() - 1


class Sums(NamedTuple):
    """A function of a state, which may give several words, as a table for each field `f`.

    The field's `bits` are `masks[f]` at `places[f]`, and add `terms[word, f << 8 | bits]`.
    """

    places: Array
    masks: Array
    terms: Array

    def of(self, states: Array, width: int) -> Array:
        """The sum for each state of `width` words. States and sums both lie end to end."""
        count = len(states) // width
        sums = np.empty((len(self.terms), count + _LANES), np.int64)
        add_up(*self, states, width, sums)
        return sums[:, :count].T.ravel()


def tabulate(fields: Iterable[Field]) -> Sums:
    """The tables for the sum over the fields. Narrow neighbours share one."""
    joined: list[Field] = []
    for field in fields:
        if joined and _fit(joined[-1], field):
            place, low = joined.pop()
            field = Field(place, (field.terms[:, None] + low).reshape(-1, low.shape[1]))
        joined.append(field)
    terms = np.zeros((joined[0].terms.shape[1], len(joined) << _BYTE), np.int64)
    for f, field in enumerate(joined):
        terms[:, f << _BYTE :][:, : len(field.terms)] = field.terms.T
    places, masks = np.array([[field.place, len(field.terms) - 1] for field in joined]).T.copy()
    return Sums(places, masks, terms)


def compile_sums() -> None:
    """Compile or load the kernel of `Sums.of`, so that a caller can do that off the clock."""
    words = np.zeros(1, np.int64)
    make_ready(add_up, words, words, words.reshape(1, -1), words, 1, words.reshape(1, -1))


def _fit(low: Field, high: Field) -> bool:
    adjacent = low.place + low.bits == high.place and high.place % 64 > 0
    return adjacent and low.bits + high.bits <= _NIBBLE


@kernel
def add_up(
    places: Array, masks: Array, terms: Array, states: Array, width: int, sums: Array
) -> None:
    """Fill `sums[word, state]`, whose rows must have a vector to spare."""
    count = len(states) // width
    for word in range(len(terms)):
        table = terms[word]
        for first in range(0, count, _LANES):
            total = loaded = full(load(table, 0, _LANES), 0)
            starts = minimum(lane_numbers(total) + first, count - 1) * width
            loaded_word = -1
            for f in range(len(places)):
                if places[f] >> 6 != loaded_word:
                    loaded_word = places[f] >> 6
                    loaded = gather(states, starts + loaded_word)
                bits = loaded >> (places[f] & 63) & masks[f]
                if masks[f] < 1 << _NIBBLE:
                    total += look_up(table, f << _BYTE, 16, bits)
                else:
                    total += gather(table, bits + (f << _BYTE))
            store(sums[word], first, total)
