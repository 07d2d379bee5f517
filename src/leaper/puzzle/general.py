"""Moves in the plain tier under any rules: the rewrites, packed as `Packing` packs a state."""

from collections.abc import Sequence
from functools import cache, partial
from typing import NamedTuple

from leaper.puzzle.attacks import Attacks
from leaper.puzzle.layout import Layout
from leaper.runtime.sides import BACKWARD, FORWARD


class PackedRewrite(NamedTuple):
    """It applies if `state & empty == empty`, and leads to `state ^ change`.

    The piece is then on `target`, and has this `label`.
    """

    empty: int
    change: int
    target: int
    label: int


class GeneralMoves:
    """Finds a state's moves piece by piece. A piece's rewrites are packed when first needed."""

    def __init__(self, layout: Layout, shifts: Sequence[int], label_bits: int) -> None:
        self._layout, self._shifts, self._label_bits = layout, shifts, label_bits
        self._rewrites = [cache(partial(self._packed, side)) for side in (FORWARD, BACKWARD)]
        self._attacks = Attacks(layout) if layout.no_attack else None

    def moves(self, side: int, state: int, mover: int) -> list[int]:
        """The states after one move or play or, backwards, before one.

        If there is a `mover`, that is the label which the piece must have before the move.
        """
        layout, rewrites, pieces = self._layout, self._rewrites[side], self._pieces(state)
        if not (mover or layout.plays or self._attacks):
            return [
                state ^ change
                for piece in pieces
                for empty, change, _, _ in rewrites(piece)
                if state & empty == empty
            ]
        found = []
        was_promoted = side == BACKWARD and layout.promotes
        for source, label in pieces:
            if label == mover or not mover or was_promoted:
                safe = self._attacks.safe(pieces, source, label) if self._attacks else -1
                ends = self._ends(side, state, (source, label), safe)
                found += [s for s, (_, k) in ends if not (was_promoted and mover not in (0, k))]
        return found

    def is_peaceful(self, state: int) -> bool:
        """Whether no piece attacks one of another side."""
        return not self._attacks or self._attacks.is_peaceful(self._pieces(state))

    def _ends(
        self, side: int, state: int, piece: tuple[int, int], safe: int
    ) -> list[tuple[int, tuple[int, int]]]:
        """Each state that the piece can bring about by stopping on `safe` squares, with the piece
        as it then is. For plays this is a breadth-first search.
        """
        rewrites, frontier, reached = self._rewrites[side], [(state, piece)], {state}
        for here, moving in frontier if self._layout.plays else [(state, piece)]:
            for empty, change, target, label in rewrites(moving):
                if here & empty == empty and safe >> target & 1 and here ^ change not in reached:
                    reached.add(here ^ change)
                    frontier.append((here ^ change, (target, label)))
        return frontier[1:]

    def _pieces(self, state: int) -> list[tuple[int, int]]:
        """The square and the label of each piece."""
        mask, fields = self._label_bits, enumerate(self._shifts)
        return [(square, label) for square, shift in fields if (label := state >> shift & mask)]

    def _packed(self, side: int, piece: tuple[int, int]) -> list[PackedRewrite]:
        (source, label), layout, packed = piece, self._layout, []
        for rewrite in (layout.backward_move_tables if side else layout.move_tables)[label][source]:
            after, empty = rewrite.becomes or label, sum(1 << square for square in rewrite.empty)
            change = self._bits(rewrite.leaves, label) ^ self._bits(rewrite.fills, after)
            packed.append(PackedRewrite(empty, change, rewrite.target, after))
        return packed

    def _bits(self, squares: Sequence[int], label: int) -> int:
        """The bits that change when a piece is put on these squares, or lifted off them."""
        labels = [label] + [self._layout.pieces.body] * (len(squares) - 1)
        return sum(1 << s | k << self._shifts[s] for s, k in zip(squares, labels, strict=True))
