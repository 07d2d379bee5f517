"""What a search in sorted layers knows about a problem: both of its ends, and its symmetries."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from leaper.kernels.algorithms.layered.layers import as_keys, as_words
from leaper.kernels.algorithms.layered.sums import Field, Sums, tabulate
from leaper.kernels.domains import two_labels as two_colours
from leaper.kernels.heuristics.ties import tie_costs
from leaper.kernels.interface import KernelHeuristic, KernelSpace
from leaper.kernels.plumbing.bits import Array
from leaper.spaces.puzzle.layout import Cells, Layout
from leaper.spaces.puzzle.symmetry import Symmetry, exchanging, fixing, is_reversible

Fields = Callable[[Array], Iterable[Field]]
"""The fields of a state that add up to `terms[square, label]` over its squares."""


class BidirectionalProblem(NamedTuple):
    """`heuristics` estimate the moves to the goal and from the start, and both are consistent.

    Each of the `symmetries` keeps the start and the goal, and the `mirror` swaps them. Their sums
    are what they add to a state. States that the symmetries join are one class, whose least key
    stands for it.
    """

    space: KernelSpace
    heuristics: tuple[KernelHeuristic, KernelHeuristic]
    reversible: bool
    symmetries: Sequence[Sums] = ()
    mirror: Sums | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle what `step.expand` needs. The copy shows a state as its words."""
        space = self.space._replace(show=tuple, check=_no_check, layout=None)
        return BidirectionalProblem, (space, *self[1:])

    @property
    def width(self) -> int:
        """The words in a state."""
        return len(self.space.start)

    def ends(self, side: int) -> Array:
        """The sorted classes at which a side begins."""
        states = np.concatenate(self.space.goals if side else self.space.starts)
        return np.sort(self.classes(as_keys(states, self.width)))

    def image(self, symmetry: Sums, keys: Array) -> Array:
        """What a symmetry makes of these states."""
        words = as_words(keys)
        return as_keys(words + symmetry.of(words, self.width), self.width)

    def classes(self, keys: Array) -> Array:
        """The key that stands for each of these states."""
        least = keys
        for symmetry in self.symmetries:
            image = self.image(symmetry, keys)
            least = np.where(image < least, image, least)
        return least

    def mirrored(self, keys: Array) -> Array:
        """The classes that the mirror makes of these."""
        assert self.mirror
        return self.classes(self.image(self.mirror, keys))

    def show(self, key: Array) -> Any:
        """The one state in an array of keys, as users see it."""
        return self.space.show(as_words(key))


def _no_check() -> None:
    pass


def puzzle_problem(
    space: KernelSpace, heuristics: tuple[KernelHeuristic, KernelHeuristic], start: Cells | None
) -> BidirectionalProblem:
    """The course of any puzzle. Without its `start`, no symmetry is used."""
    layout, rules = space.layout, space.domain.rules  # type: ignore[attr-defined]
    assert layout
    course = BidirectionalProblem(space, heuristics, is_reversible(layout))
    labels = np.arange(len(layout.pieces.labels))
    bits = np.zeros((len(rules.places), len(labels), course.width), np.int64)
    for square, place in enumerate(rules.places):
        bits[square, :, place >> 6] = labels << (place & 63)

    def fields(terms: Array) -> Iterable[Field]:
        padded = (np.resize(row, (rules.mask + 1, course.width)) for row in terms)
        return map(Field, rules.places.tolist(), padded)

    return _with_symmetries(course, layout, start, bits, fields) if start else course


@lru_cache(maxsize=1)  # The beam and the proof share it.
def two_label_problem(layout: Layout, start: Cells) -> BidirectionalProblem:
    """The course of a puzzle that `has_two_labels`, guided by `matching`."""
    to_goal, to_start = (
        two_colours.two_label_heuristic(layout, end) for end in (layout.goal.cells, start)
    )
    course = BidirectionalProblem(
        two_colours.two_label_space(layout, start), (to_goal, to_start), True
    )
    return _with_symmetries(course, layout, start, two_colours.bits(layout), two_colours.fields)


@lru_cache(maxsize=4)
def two_label_ties(layout: Layout) -> Sums:
    """The beam's tie-breaker on that course."""
    return tabulate(two_colours.fields(np.array(tie_costs(layout)).T[:, :, None]))


def _with_symmetries(
    course: BidirectionalProblem, layout: Layout, start: Cells, bits: Array, fields: Fields
) -> BidirectionalProblem:
    """`bits[square, label]` is what that label on that square adds to a state."""

    def change(symmetry: Symmetry) -> Sums:
        return tabulate(fields(bits[np.ix_(symmetry.squares, symmetry.labels)] - bits))

    mirror = exchanging(layout, start)
    return course._replace(
        symmetries=list(map(change, fixing(layout, start)[1:])),
        mirror=change(mirror) if mirror else None,
    )
