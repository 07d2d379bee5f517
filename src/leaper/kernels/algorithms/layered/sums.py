"""Functions of a state that add up a term for each square, read from tables a byte at a time.

A state's image under a symmetry is one, since the state itself is a sum of its squares' bits.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from leaper.kernels.plumbing.bits import Array, u
from leaper.kernels.plumbing.jit import kernel

_BITS = 8


class Field(NamedTuple):
    """Some bits of a state, from `place` up. Each value that they can take has a row of `terms`."""

    place: int
    terms: Array

    @property
    def bits(self) -> int:
        """How many bits it has."""
        return len(self.terms).bit_length() - 1


class Sums(NamedTuple):
    """The bits `masks[f]` at `places[f]` add `terms[word, f << 8 | bits]` to each word of a sum."""

    places: Array
    masks: Array
    terms: Array

    def of(self, states: Array, width: int) -> Array:
        """The sums for states of `width` words, all end to end."""
        sums = np.empty(len(states) // width * len(self.terms), np.int64)
        add_up(*self, states, width, sums)
        return sums


def tabulate(fields: Iterable[Field]) -> Sums:
    """The sum over the fields. Neighbouring ones share a table."""
    joined: list[Field] = []
    for field in fields:
        if joined and _fit(joined[-1], field):
            place, low = joined.pop()
            field = Field(place, (field.terms[:, None] + low).reshape(-1, low.shape[1]))
        joined.append(field)
    terms = np.zeros((joined[0].terms.shape[1], len(joined) << _BITS), np.int64)
    for f, field in enumerate(joined):
        terms[:, f << _BITS :][:, : len(field.terms)] = field.terms.T
    places, masks = np.array([[field.place, len(field.terms) - 1] for field in joined]).T.copy()
    return Sums(places, masks, terms)


def _fit(low: Field, high: Field) -> bool:
    adjacent = low.place + low.bits == high.place and high.place % 64 > 0
    return adjacent and low.bits + high.bits <= _BITS


@kernel
def add_up(
    places: Array, masks: Array, terms: Array, states: Array, width: int, sums: Array
) -> None:
    """Fill `sums`, as `Sums.of` describes."""
    for word in range(len(terms)):
        for i in range(len(states) // width):
            total = 0
            for f in range(len(places)):
                bits = states[u(i * width + (places[f] >> 6))] >> (places[f] & 63) & masks[f]
                total += terms[word, u(f << _BITS | bits)]
            sums[u(i * len(terms) + word)] = total
