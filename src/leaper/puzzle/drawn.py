"""Drawn moves in the plain tier: rewrites and permutations, with the free moves folded in."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from typing import TYPE_CHECKING

from leaper.puzzle.rewrites import Permutation, RewriteTable

if TYPE_CHECKING:
    from leaper.puzzle.packing import Packing

Moves = Callable[[int], list[int]]
"""Gives the states that some moves lead to from a state."""


class DrawnMoves:
    """The steps of a search between a packing's states, in the order of the moves' names.

    A step is any run of free moves and then one counted move. No free move changes whether a goal
    is met, so none is needed after the last step. Where the free moves join positions, a step ends
    at the least of the positions that they join to its result.
    """

    def __init__(self, packing: "Packing") -> None:
        table = packing.layout.rewrites
        self._counted = _by_name(packing, table.counted_moves)
        self._counted_back = _by_name(packing, table.counted_moves.backward)
        self._free = _by_name(packing, table.free_moves)
        self._free_back = _by_name(packing, table.free_moves.backward)
        self.moves: list[Callable[[int], Iterable[int]]]
        if packing.layout.facts.joins_positions:
            both = self._counted, self._counted_back
            self.moves = [partial(self._between_groups, counted) for counted in both]
        else:
            self.moves = [self._successors, self._predecessors]

    def within_reach(self, state: int) -> list[int]:
        """The state and all those that free moves lead to, nearest first."""
        return _spread([state], self._free)

    def after_a_step(self, state: int) -> list[int]:
        """The positions on which a step's counted move can end, with repeats."""
        return _after(self.within_reach(state), self._counted)

    def distinct(self, states: Iterable[int]) -> Iterator[int]:
        """The least of each group of positions that free moves join and that has one of these."""
        seen: set[int] = set()
        for state in states:
            if state not in seen:
                group = self.within_reach(state)
                seen.update(group)
                yield min(group)

    def _successors(self, state: int) -> list[int]:
        return _others(self.after_a_step(state), state)

    def _predecessors(self, state: int) -> list[int]:
        return _others(_spread(_after([state], self._counted_back), self._free_back), state)

    def _between_groups(self, counted: list[Moves], state: int) -> list[int]:
        return _others(self.distinct(_after(self.within_reach(state), counted)), state)


def _after(states: list[int], kinds: list[Moves]) -> list[int]:
    return [child for moves in kinds for state in states for child in moves(state)]


def _others(states: Iterable[int], own: int) -> list[int]:
    return [state for state in dict.fromkeys(states) if state != own]


def _spread(roots: list[int], kinds: list[Moves]) -> list[int]:
    """The roots and all that any run of these moves leads to, in breadth-first order."""
    queue = list(roots)
    reached = set(roots)
    for state in queue if kinds else ():
        for moves in kinds:
            for child in moves(state):
                if child not in reached:
                    reached.add(child)
                    queue.append(child)
    return queue


def _by_name(packing: "Packing", table: RewriteTable) -> list[Moves]:
    """A function for the pieces' own moves and one for each drawn move, if the table has them."""
    permutations = {each.name: each for each in table.permutations}
    kinds = []
    for name in (None, *table.names):
        if name is not None and name in permutations:
            kinds.append(_permuting(packing, permutations[name]))
        elif (part := table.only({name})).has_moves:
            kinds.append(_rewriting(packing, part))
    return kinds


def _rewriting(packing: "Packing", table: RewriteTable) -> Moves:
    """The table's rewrites, found from the pieces whose labels have any."""
    row = cache(partial(packing.row, table))
    ones = sum(1 << shift for shift in packing.shifts)
    bits = packing.label_bits.bit_length()
    tops = ones << bits - 1
    rests = tops - ones
    squares = {shift + bits: square for square, shift in enumerate(packing.shifts)}
    labels = [(k, k * ones) for k, section in enumerate(table.sections) if any(section.rows)]

    def moves(state: int) -> list[int]:
        children = []
        for label, everywhere in labels:
            # Adding all ones to a field's lower bits carries into its top bit unless they are 0.
            differences = state ^ everywhere
            pieces = tops & ~((differences & rests) + rests | differences)
            while pieces:
                top = pieces & -pieces
                pieces ^= top
                for mask, value, change, _ in row((squares[top.bit_length()], label)):
                    if state & mask == value:
                        children.append(state ^ change)
        return children

    return moves


def _permuting(packing: "Packing", permutation: Permutation) -> Moves:
    """A permutation as a few masked shifts: the bits that travel equally far go together."""
    shifts = packing.shifts
    lift = shifts[-1]  # All go this much further up and come down together, so none goes down.
    masks: dict[int, int] = {}
    for target, source in enumerate(permutation.sources):
        fields = [(shifts[target] - shifts[source], packing.label_bits << shifts[source])]
        if packing.layout.gaps != 0:
            fields.append((target - source, 1 << source))
        for distance, mask in fields:
            masks[lift + distance] = masks.get(lift + distance, 0) | mask
    groups = list(masks.items())
    return lambda state: [sum([(state & mask) << shift for shift, mask in groups]) >> lift]
