"""What IDA* needs of an expander, which makes the children of a block of nodes.

`general.py` has the one that serves every problem. A family may choose a faster one.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import DTypeLike

from leaper.jit.bits import Array
from leaper.jit.interface import Scratch
from leaper.runtime.context import Steps

MOST_LANES = 32
"""The most nodes in a vector. An expander may read and write so many past the last node."""


class Tree(NamedTuple):
    """The nodes that one worker holds, a level for each depth, in depth-first order.

    Level `d` has the nodes from `cursors[d]` to `ends[d]` still to expand. Node `i` has a parent
    and some `words`, `costs` and `memo`, which the expander lays out. `work` and `listed` are the
    expander's buffers. `min_exceeded_f[0]` is the least f that has passed the bound. `octets` is
    `words` as bytes.
    """

    cursors: Array
    ends: Array
    parents: Array
    words: Array
    costs: Array
    memo: Array
    work: Array
    listed: Array
    min_exceeded_f: Array
    octets: Array


class Sizes(NamedTuple):
    """One node's share of a tree's `words`, `costs` and `memo`, and the lengths of its buffers."""

    words: int
    costs: int = 0
    memo: int = 0
    work: int = 0
    listed: int = 0


class NodeBlock(NamedTuple):
    """The nodes from `low` to `high`, all at one `depth`. Their children go from `top` up."""

    low: int
    high: int
    depth: int
    top: int


class Expander(Protocol):
    """The rules and the heuristic together, as the search kernel uses them."""

    def first_goal(self, tree: Tree, scratch: Scratch, low: int, high: int) -> int:
        """The first of the nodes from `low` to `high` that is a goal, or `high` if none is."""

    def expand(self, tree: Tree, scratch: Scratch, block: NodeBlock, bound: Any) -> int:
        """Add the block's children that are within `bound`, in order, and return the new top.

        It counts all children as generated, whether or not they are within the bound.
        """


class Expansion(NamedTuple):
    """An expander, and what the Python around it needs to know.

    A block has at most `block` nodes. `show` turns a node's words into what users see, and `root`
    turns a start back. `forget` clears what a node's words say of how it was reached, so that none
    of its moves is skipped as redundant. A node's words are 64 bits each and lie side by side,
    unless `columns` gives their type: then all nodes' first words come first, and so on.
    """

    expander: Expander
    sizes: Sizes
    block: int
    root: Callable[[Any], Sequence[int] | Array]
    show: Callable[[Array], Any]
    forget: Callable[[Array], None]
    columns: DTypeLike | None = None


class Recipe(NamedTuple):
    """How to get an expansion: `make(*preparation)`.

    The longer a search has run, the more preparation is worth its time. The search makes a new
    expansion whenever that changes.
    """

    make: Callable[..., Steps[Expansion]]
    preparation: tuple[int, ...]


def aligned(length: int, dtype: DTypeLike) -> Array:
    """An uninitialised array that begins a cache line, and shares none with another array."""
    room = np.empty(length + 192, dtype)
    return room[64 + -room.ctypes.data % 64 // room.itemsize :][:length]
