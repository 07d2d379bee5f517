"""Which piece goes where in a drawn move, whose rule says only what some squares come to hold."""

from collections.abc import Sequence
from itertools import product
from math import dist

from leaper.family.picture import Motion
from leaper.model.drawn import Permutation
from leaper.notation.cells import EMPTY, HOLE
from leaper.notation.squares import Square

Labelled = tuple[str, Square]


def paired(lifted: Sequence[Labelled], placed: Sequence[Labelled]) -> list[Motion]:
    """The motions that take some pieces off the board and put others on it, travellers first.

    A piece travels to a square that gets its label. If some with that label vanish or appear, the
    farthest travel, as a peg does that jumps another. Of the rest, a piece that is replaced changes
    its label, and so does a last one that has somewhere to go.

    >>> for motion in paired([("o", (0, 0)), ("o", (1, 0))], [("o", (2, 0))]):
    ...     print(motion.source, motion.target)
    (0, 0) (2, 0)
    (1, 0) None
    """
    old = {square: label for label, square in sorted(lifted)}
    new = {square: label for label, square in sorted(placed)}
    motions = []

    def pair(source: Square, target: Square) -> None:
        del old[source]
        motions.append(Motion(new.pop(target), source, target))

    for label in dict.fromkeys(label for label, _ in lifted):
        sources = [square for square in old if old[square] == label]
        targets = [square for square in new if new[square] == label]
        pairs = list(product(sources, targets))
        if len(sources) != len(targets):
            pairs.sort(key=lambda ends: -dist(*ends))
        for source, target in pairs:
            if source in old and target in new:
                pair(source, target)
    for square in sorted(old.keys() & new.keys()):
        pair(square, square)
    if len(old) == len(new) == 1:
        pair(*old, *new)
    motions += [Motion(label, square, None) for square, label in old.items()]
    motions += [Motion(label, None, square) for square, label in new.items()]
    return sorted(motions, key=lambda motion: not motion.travels)


def permuted(permutation: Permutation, cells: Sequence[tuple[Square, str]]) -> list[Motion]:
    """The motions of a permutation, given each square of the board with what it holds."""
    floor = [(square, label) for square, label in cells if label != HOLE]
    brought = zip(floor, map(floor.__getitem__, permutation.sources), strict=True)
    return [
        Motion(label, source, target)
        for (target, _), (source, label) in brought
        if source != target and label != EMPTY
    ]
