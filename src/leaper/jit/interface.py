"""What the search kernels know about a problem, and how they report back."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from leaper.errors import InputError
from leaper.runtime.memory import Memory

# Why a kernel returned.
PAUSED, FULL, BOUND, FOUND, EXHAUSTED = range(5)

# The places in a kernel's `tally`.
EXPANDED, GENERATED, NODE, OTHER = range(4)

Array = NDArray[Any]
Span = tuple[int, int]

NO_MOVE = 0
"""Playing it changes nothing."""

UNSEEN = -1
"""The cost of a state that has not been reached."""

NEVER = 2**61
"""An integer cost that stands for infinity."""

TIE_UNIT = 64
"""A tie-breaker's value that counts as much as one move."""


class TooManySuccessors(Exception):
    """A state has more moves than `fanout`, so the search must start again with more room."""


class Domain(Protocol):
    """A problem's rules. A state is an array of `width()` words, and a move is one word."""

    def width(self) -> int:
        """The words in a state. A constant lets the compiler drop the loops over them."""

    def weighted(self) -> bool:
        """Whether moves may cost other than 1."""

    def moves(self, state: Array, last: int, side: int, out: Array, costs: Array) -> Span:
        """Find the moves, except the one that undoes `last`, and return their indices' range."""

    def pick(self, state: Array, out: Array, i: int) -> int:
        """The move at one of those indices."""

    def cost(self, costs: Array, i: int) -> Any:
        """The cost of the move at one of those indices."""

    def play(self, state: Array, move: int) -> None:
        """Make a move in place. Playing the same move again undoes it."""

    def is_goal(self, state: Array) -> bool:
        """Whether the state is a goal."""


class KernelHeuristic(Protocol):
    """A heuristic. It keeps a row of `memo_size()` words for each node, to update move by move."""

    def memo_size(self) -> int:
        """The words in one row of the memo."""

    def begin(self, domain: Any, state: Array, memo: Array) -> Any:
        """The estimate of a state, worked out in full. It fills the memo's first row."""

    def after(
        self, domain: Any, state: Array, move: int, h: Any, memo: Array, row: int, new: int
    ) -> Any:
        """The estimate after `move`. The state's row starts at `row`, the child's at `new`."""


class KernelSpace(NamedTuple):
    """A problem as the kernels see it, for one search.

    `fanout` bounds the moves from a state. `show` turns a state's words into what users see.
    `check` raises if the user's code failed a check in the last slice. Where nothing bounds a
    puzzle's moves, `check` is `check_room`, which raises if a given fanout has proved too small.
    It is `reversible` if Leaper itself knows that every move can be undone.

    `tie_breaker` makes a score by which a beam chooses between states, in `TIE_UNIT`s.
    `choose_expansion` gives IDA* a faster `Recipe` than the general one, if the family has any.
    It takes this space, the heuristic, the nodes expanded so far and the budget.

    `reached_set` makes a `ReachedSet` from this space and a `Storage`, if the family has a faster
    one than the hash table. With `stores_moves`, the domain keeps a state's moves behind
    `Scratch.state`, a state's width each, until the next state's are found. Without
    `has_predecessors`, a state's parent cannot be found by moving backwards. A domain that
    `calls_functions` holds the addresses of compiled code, which mean nothing in another process.
    """

    domain: Domain
    start: Array
    goals: Sequence[Array]
    fanout: int
    show: Callable[[Array], Any]
    parity: int | None = None
    cost_type: type = np.int32
    weighted: bool = False
    check: Callable[[], None] = lambda: None
    reversible: bool = False
    tie_breaker: Callable[[], KernelHeuristic] | None = None
    choose_expansion: Callable[..., Any] | None = None
    other_starts: Sequence[Array] = ()
    reached_set: Callable[..., Any] | None = None
    stores_moves: bool = False
    has_predecessors: bool = True
    calls_functions: bool = False
    check_room: Callable[[int], None] | None = None

    @property
    def starts(self) -> list[Array]:
        """The states at which a path may begin."""
        return [self.start, *self.other_starts]

    @property
    def real(self) -> bool:
        """Whether costs are floats."""
        return self.cost_type is np.float64

    def roomier(self, memory: Memory) -> "KernelSpace":
        """The same search with room for more moves from one state."""
        memory.require((1800 + 200 * len(self.start)) * self.fanout)
        return self.with_fanout(8 * self.fanout)

    def with_fanout(self, fanout: int) -> "KernelSpace":
        """The same search with room for this many moves from one state."""
        check = partial(self.check_room, fanout) if self.check_room else self.check
        return self._replace(fanout=fanout, check=check)

    def limit(self, bound: float) -> Any:
        """`bound` as the kind of number that the kernels compare costs with."""
        return float(min(bound, 1e308)) if self.real else int(min(bound, NEVER - 1))

    def require_small(self, g: float) -> None:
        """Refuse a path whose integer cost, with an estimate added, could pass for infinity."""
        if not self.real and g >= NEVER // 2:
            raise InputError("a path costs 2^60 or more, which is past the limit of jit=True")

    def infinite(self, cost: float) -> bool:
        """Whether a cost from a kernel stands for infinity."""
        return bool(cost >= (np.inf if self.real else NEVER))


class Scratch(NamedTuple):
    """A kernel's working arrays: the current state, its moves and their costs, and the counters."""

    state: Array
    out: Array
    costs: Array
    tally: Array


def scratch_for(space: KernelSpace) -> Scratch:
    """Working arrays for one thread."""
    return Scratch(
        private(len(space.start) * (space.fanout + 1 if space.stores_moves else 1), np.int64),
        private(space.fanout + 1, np.int64),
        private(space.fanout + 1, space.cost_type),
        private(4, np.int64),
    )


def private(length: int, dtype: type) -> Array:
    """Zeros that share no cache line with another array, which another thread may be writing."""
    return np.zeros(length + 64, dtype)[32:-32]
