"""Permutations as a few masked rotations: the fields that travel equally far go together."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from leaper.jit.bits import Array, i64, no_unrolling, signed, u
from leaper.jit.decorators import inlined
from leaper.puzzle.compiled.board import TURN
from leaper.puzzle.compiled.decisions import ONE_PIECE
from leaper.puzzle.compiled.rewrites import WordFields
from leaper.puzzle.rewrites import Permutation

WORD, MASK, DISTANCE = range(3)
_MOST_COMPARED = 63
"""So many permutations are tried in pairs, and each has a bit in a word of `needless`."""


class Rotations(NamedTuple):
    """`number` permutations, and then their inverses.

    With `i = permutation * width + w`, a child's word `w` is made of the `groups` from `first[i]`
    to `first[i + 1]`. A group is the number of a word, a mask, and how far to rotate those bits.

    A move has its permutation's number plus 1 in place of a turn. `needless[that]` has a bit for
    each permutation which, if it came next, would do with it what one move or none can do.
    """

    first: Array
    groups: Array
    needless: Array
    number: int


@inlined
def add_permutations(
    domain: Any, side: int, last: int, state: Array, parent: int, out: Array, end: int
) -> int:
    """As `add_rewrites`, for the permutations that are worth making after the move `last`."""
    first, groups, needless, number = domain.rotations
    width = domain.width()
    skipped = needless[u(last >> TURN & 255)]
    for permutation in range(number):
        if skipped >> min(permutation, _MOST_COMPARED) & 1:
            continue
        slot = min(end, len(out) - 1)
        end += 1
        i = (side * number + permutation) * width
        for w in range(width):
            word = 0
            for group in range(first[u(i + w)], first[u(i + w + 1)]):
                no_unrolling()
                source = state[u(parent * width + groups[u(group), WORD])]
                word |= rotated(source & groups[u(group), MASK], groups[u(group), DISTANCE])
            state[u(slot * width + w)] = word
        out[u(slot)] = (permutation + 1 if permutation < _MOST_COMPARED else 0) << TURN
    return end


@inlined
def rotated(bits: int, distance: int) -> int:
    """The word turned left, so that the bits that leave at the top come in at the bottom."""
    return int(i64(u(bits) << u(distance & 63) | u(bits) >> u(-distance & 63)))


def rotations_of(permutations: Sequence[Permutation], fields: WordFields) -> Rotations:
    """The permutations, packed."""
    first = [0]
    groups: list[tuple[int, int, int]] = []
    for permutation in (*permutations, *map(Permutation.reversed, permutations)):
        masks: list[dict[tuple[int, int], int]] = [defaultdict(int) for _ in range(fields.width)]
        for target, source in enumerate(permutation.sources):
            old, new = fields.places[source], fields.places[target]
            masks[new >> 6][old >> 6, (new - old) % 64] |= fields.mask << old % 64
        for row in masks:
            groups += [(word, signed(mask), distance) for (word, distance), mask in row.items()]
            first.append(len(groups))
    return Rotations(
        first=np.array(first, np.int64),
        groups=np.array(groups, np.int64).reshape(-1, 3),
        needless=_needless([each.sources for each in permutations]),
        number=len(permutations),
    )


def _needless(permutations: Sequence[tuple[int, ...]]) -> Array:
    needless = np.zeros(ONE_PIECE + 1, np.int64)
    compared = permutations[:_MOST_COMPARED]
    for number, first in enumerate(compared, 1):
        shorter = {*permutations, tuple(sorted(first))}
        for bit, second in enumerate(compared):
            if tuple([first[square] for square in second]) in shorter:
                needless[number] |= 1 << bit
    return needless
