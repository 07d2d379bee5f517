"""What a search in sorted layers knows about a problem: both of its ends, and its symmetries."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from leaper.jit.bits import Array
from leaper.jit.interface import KernelHeuristic, KernelSpace
from leaper.layers.keys import as_keys, as_words
from leaper.layers.sums import Field, Sums, tabulate
from leaper.puzzle.accelerators.two_labels.domain import BOARD, two_label_space
from leaper.puzzle.accelerators.two_labels.matching import two_label_heuristic
from leaper.puzzle.compiled.ties import tie_costs
from leaper.puzzle.layout import Cells, Layout
from leaper.puzzle.symmetry import Symmetry, exchanging, fixing, is_reversible

Fields = Callable[[Array], Iterable[Field]]
"""The fields of a state that add up to `terms[square, label]` over its squares."""


class BidirectionalProblem(NamedTuple):
    """A problem that can be searched from either end, with the symmetries that shorten a search.

    `heuristics` estimate the moves to the goal and from the start, and both are consistent. Each
    of the `symmetries` keeps the start and the goal, and the `mirror` swaps them. Each is given as
    what it adds to a state. A state and its images under the symmetries form a *class*. The least
    of them is the canonical state, which stands for the whole class in a layer.
    """

    space: KernelSpace
    heuristics: tuple[Any, Any]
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
        """The canonical states at which a side begins, sorted."""
        states = np.concatenate(self.space.goals if side else self.space.starts)
        return np.sort(self.classes(as_keys(states, self.width)))

    def image(self, symmetry: Sums, keys: Array) -> Array:
        """The images of these states under a symmetry."""
        words = as_words(keys)
        return as_keys(words + symmetry.of(words, self.width), self.width)

    def classes(self, keys: Array) -> Array:
        """The canonical state of each of these, which is the least of its images."""
        least = keys
        for symmetry in self.symmetries:
            image = self.image(symmetry, keys)
            wide = self.width > 1  # `minimum` cannot compare strings.
            least = np.where(image < least, image, least) if wide else np.minimum(image, least)
        return least

    def mirrored(self, keys: Array) -> Array:
        """The images of these classes under the mirror."""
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
    """The problem for any puzzle. Without its `start`, no symmetry is used."""
    layout, rules = space.layout, space.domain.rules  # type: ignore[attr-defined]
    assert layout
    problem = BidirectionalProblem(space, heuristics, is_reversible(layout))
    labels = np.arange(len(layout.pieces.labels))
    bits = np.zeros((len(rules.places), len(labels), problem.width), np.int64)
    for square, place in enumerate(rules.places):
        bits[square, :, place >> 6] = labels << (place & 63)

    def fields(terms: Array) -> Iterable[Field]:
        padded = (np.resize(row, (rules.mask + 1, problem.width)) for row in terms)
        return map(Field, rules.places.tolist(), padded)

    return _with_symmetries(problem, layout, start, bits, fields) if start else problem


@lru_cache(maxsize=1)  # The beam and the proof share it.
def two_label_problem(layout: Layout, start: Cells) -> BidirectionalProblem:
    """The problem for a puzzle that `has_two_labels`, with the heuristic `matching`."""
    to_goal, to_start = (two_label_heuristic(layout, end) for end in (layout.goal.cells, start))
    problem = BidirectionalProblem(two_label_space(layout, start), (to_goal, to_start), True)
    bits = np.array([[[s], [1 << BOARD + s], [0]] for s in range(len(layout.squares))])
    return _with_symmetries(problem, layout, start, bits, _two_label_fields)


@lru_cache(maxsize=4)
def two_label_ties(layout: Layout) -> Sums:
    """The beam's tie-breaker for a `two_label_problem`."""
    return tabulate(_two_label_fields(np.array(tie_costs(layout)).T[:, :, None]))


def _two_label_fields(terms: Array) -> list[Field]:
    """Label 2 is on every square that no field names, so its terms count where a bit is clear."""
    empty = np.resize(terms[:, 0] - terms[:, 2], (1 << BOARD, terms.shape[2]))
    return [Field(0, empty), *(Field(BOARD + s, row[[2, 1]]) for s, row in enumerate(terms))]


def _with_symmetries(
    problem: BidirectionalProblem, layout: Layout, start: Cells, bits: Array, fields: Fields
) -> BidirectionalProblem:
    """`bits[square, label]` is what that label on that square adds to a state."""

    def change(symmetry: Symmetry) -> Sums:
        return tabulate(fields(bits[np.ix_(symmetry.squares, symmetry.labels)] - bits))

    mirror = exchanging(layout, start)
    return problem._replace(
        symmetries=list(map(change, fixing(layout, start)[1:])),
        mirror=change(mirror) if mirror else None,
    )
