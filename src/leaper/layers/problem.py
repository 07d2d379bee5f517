"""What a search in sorted layers knows about a problem: both of its ends, and its symmetries."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from leaper.jit.bits import Array
from leaper.jit.interface import KernelSpace
from leaper.layers.keys import as_keys, as_words
from leaper.layers.sums import Sums


class Step(NamedTuple):
    """A kernel that expands a batch of states, and its first arguments: one thread's own arrays.

    The other arguments and the result are as for the general kernel, in `step.py`.
    """

    kernel: Callable[..., tuple[int, int, int, int]]
    arguments: tuple[Any, ...]


class BidirectionalProblem(NamedTuple):
    """A problem that can be searched from either end, with the symmetries that shorten a search.

    `heuristics` estimate the moves to the goal and from the start, and both are consistent. Each
    of the `symmetries` keeps the start and the goal, and the `mirror` swaps them. Each is given as
    what it adds to a state. A state and its images under the symmetries form a *class*. The least
    of them is the canonical state, which stands for the whole class in a layer.

    With `make_step`, the problem has a kernel of its own in place of the general one.
    """

    space: KernelSpace
    heuristics: tuple[Any, Any]
    symmetries: Sequence[Sums] = ()
    mirror: Sums | None = None
    make_step: Callable[["BidirectionalProblem"], Step] | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle what `step.expand` needs. The copy shows a state as its words."""
        space = self.space._replace(
            show=tuple, check=_no_check, tie_breaker=None, choose_expansion=None
        )
        return BidirectionalProblem, (space.with_fanout(space.fanout), *self[1:])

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
