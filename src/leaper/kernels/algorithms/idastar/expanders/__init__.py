"""Ways for IDA* to expand a block of nodes: one for any problem, and faster ones by shape."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

from leaper.kernels.interface import Scratch
from leaper.kernels.plumbing.bits import Array


class Tree(NamedTuple):
    """The nodes that one worker holds, a level for each depth, in depth-first order.

    Level `d` has the nodes from `cursors[d]` to `ends[d]` still to expand. Node `i` has a parent
    and a row each of `words`, `costs` and `memo`, which the expander lays out. `work` is the
    expander's too. `cut[0]` is the least f that passed the bound. `octets` is `words` as bytes.
    """

    cursors: Array
    ends: Array
    parents: Array
    words: Array
    costs: Array
    memo: Array
    work: Array
    cut: Array
    octets: Array


class Block(NamedTuple):
    """The nodes from `low` to `high`, all at one `depth`. Their children go from `top` up."""

    low: int
    high: int
    depth: int
    top: int


class Expander(Protocol):
    """The rules and the heuristic together."""

    def solves(self, tree: Tree, scratch: Scratch, node: int) -> bool:
        """Whether the node is a goal."""

    def expand(self, tree: Tree, scratch: Scratch, block: Block, bound: Any) -> int:
        """Add the block's children that are within `bound`, in order, and return the new top.

        It counts all children as generated, and may write to one row past those that it keeps.
        """


class Expansion(NamedTuple):
    """An expander, and what the Python around it needs to know.

    `rows` are a node's lengths in `words`, `costs` and `memo`. A block has at most `block` nodes.
    `show` turns a node's words into what users see, and `root` turns a start back. `forget`
    clears a node's history, so that the duplicate automaton skips none of its moves.
    """

    expander: Expander
    rows: tuple[int, int, int]
    block: int
    work: int
    root: Callable[[Any], Sequence[int] | Array]
    show: Callable[[Array], Any]
    forget: Callable[[Array], None]
