"""Rewrites as decision trees, which look at one square at a time and so suit any size of board.

The rewrites that are filed under one piece share their first tests. A slider's tree thus follows
each of its four lines only as far as the first piece.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from leaper.jit.bits import Array, no_unrolling, u
from leaper.jit.decorators import inlined
from leaper.notation.squares import Square
from leaper.puzzle.compiled.board import INDEX, LABEL, TURN, move_of, parts
from leaper.puzzle.compiled.rewrites import WordFields
from leaper.puzzle.facts import Facts
from leaper.puzzle.rewrites import OWN, Rewrite, Section

ONE_PIECE = 255
"""In place of a move's turn: it only carries one piece, so the step back takes it back."""

_PLACE, _LABEL, _NEXT = range(3)
_ANY_PIECE = -1
_LEAF = -1

Test = tuple[int, int]
"""A square, and the label that it must hold or `_ANY_PIECE`."""

Filed = tuple[int, Rewrite]
"""A rewrite, after the square of the piece from which it is found."""


class Decisions(NamedTuple):
    """Some rewrites, packed. With `row = rows[tree] + square`, a piece's tree is the `nodes` from
    `first[row]` to `first[row + 1]`, each before its subtree.

    A node has a field's place, the label that must be there, and the node that is next if it is
    not. A leaf has `_LEAF`, and then the number `r` of a rewrite that applies. That makes the
    `change[r]` to a state, and heuristics see it as the move `steps[r]`. Where labels share their
    rewrites, the step has no label and the change leaves the moving piece out.
    `change` has no rows if they would all be 0.
    """

    rows: Array
    first: Array
    nodes: Array
    steps: Array
    change: Array


@inlined
def add_rewrites(
    domain: Any, tree: int, label: int, square: int, state: Array, parent: int, out: Array, end: int
) -> int:
    """Put what a piece's rewrites make of one slot in the slots from `end` on, and their moves in
    `out`. Return where they end. Those past the last slot are counted, and not kept.
    """
    board, decisions = domain.board, domain.decisions
    nodes = decisions.nodes
    width = domain.width()
    row = decisions.rows[u(tree)] + square
    node, stop = decisions.first[u(row)], decisions.first[u(row + 1)]
    while node < stop:
        place, wanted = nodes[u(node), _PLACE], nodes[u(node), _LABEL]
        if place != _LEAF:
            held = state[u(parent * width + (place >> 6))] >> (place & 63) & board.mask
            passes = (held == wanted) | ((wanted == _ANY_PIECE) & (held != 0))
            node = node + 1 if passes else nodes[u(node), _NEXT]
            continue
        node += 1
        slot = min(end, len(out) - 1)
        end += 1
        for w in range(width):
            no_unrolling()
            change = decisions.change[u(wanted), u(w)] if len(decisions.change) else 0
            state[u(slot * width + w)] = state[u(parent * width + w)] ^ change
        move = decisions.steps[u(wanted)]
        mover, source, target = parts(move)
        if label and not mover:
            toggle(domain, state, slot, label, source)
            toggle(domain, state, slot, label, target)
            move |= label << LABEL
        out[u(slot)] = move
    return end


@inlined
def toggle(domain: Any, state: Array, slot: int, label: int, square: int) -> None:
    """Put a label on an empty square of a slot, or take it off."""
    place = domain.board.places[u(square)]
    state[u(slot * domain.width() + (place >> 6))] ^= label << (place & 63)


@inlined
def as_moves(domain: Any, state: Array, out: Array, end: int, skipped: int) -> tuple[int, int]:
    """Turn the children in the slots from 1 to `end` into moves, and return their range in `out`.

    A slot then holds the bits that its move changes. The move `skipped` is dropped, and so is any
    that changes nothing.
    """
    width = domain.width()
    count = 1
    for slot in range(1, end):
        changed = 0
        for w in range(width):
            no_unrolling()
            state[u(slot * width + w)] ^= state[u(w)]
            changed |= state[u(slot * width + w)]
        move = out[u(slot)]
        out[u(count)] = move | slot << INDEX
        count += (changed != 0) & (move != skipped)
    return 1, count


class Forest:
    """Gathers decision trees, each with a row for every square, into `Decisions`."""

    def __init__(self, squares: Sequence[Square], fields: WordFields) -> None:
        self._apart = [[abs(x - a) + abs(y - b) for a, b in squares] for x, y in squares]
        self._fields = fields
        self._first = [0]
        self._nodes: list[list[int]] = []
        self._steps: list[int] = []
        self._changes: list[int] = []

    def add(self, filed: Sequence[Filed], facts: Facts) -> int:
        """Add the trees of some rewrites, and return the row of the first square."""
        rows: list[list[tuple[list[Test], Rewrite]]] = [[] for _ in self._apart]
        for square, rewrite in filed:
            rows[square].append((self._tests(square, rewrite), rewrite))
        first_row = len(self._first) - 1
        for row in rows:
            self._add_tree(sorted(row, key=lambda pair: pair[0]), facts)
            self._first.append(len(self._nodes))
        return first_row

    def packed(self, rows: Array) -> Decisions:
        """The arrays, given where each tree's rows begin."""
        return Decisions(
            rows=rows,
            first=np.array(self._first, np.int64),
            nodes=np.array(self._nodes, np.int32).reshape(-1, 3),
            steps=np.array(self._steps, np.uint64).view(np.int64),
            change=self._fields.rows(self._changes if any(self._changes) else []),
        )

    def _tests(self, pivot: int, rewrite: Rewrite) -> list[Test]:
        """What it needs of the other squares, the nearest first."""
        tests = [(square, _ANY_PIECE) for square in rewrite.occupied]
        tests += [test for test in zip(*rewrite[:2], strict=True) if test[0] != pivot]
        apart = self._apart[pivot]
        return sorted(tests, key=lambda test: apart[test[0]])

    def _add_tree(self, leaves: list[tuple[list[Test], Rewrite]], facts: Facts) -> None:
        """The leaves are sorted, so that those with the same first tests lie together."""
        nodes = self._nodes
        path: list[Test] = []
        unfinished: list[list[int]] = []
        for tests, rewrite in leaves:
            while path != tests[: len(path)]:
                path.pop()
                unfinished.pop()[_NEXT] = len(nodes)
            for square, label in tests[len(path) :]:
                path.append((square, label))
                unfinished.append([self._fields.places[square], label, 0])
                nodes.append(unfinished[-1])
            nodes.append([_LEAF, len(self._steps), 0])
            self._add_effect(rewrite, facts)
        for node in unfinished:
            node[_NEXT] = len(nodes)

    def _add_effect(self, rewrite: Rewrite, facts: Facts) -> None:
        is_compound = rewrite.is_compound
        step = facts.tracked_step(rewrite) if is_compound else rewrite.step
        kind = 0 if is_compound or step.label != step.becomes else ONE_PIECE
        change = 0
        if step.label == OWN:
            step = step._replace(label=0, becomes=0)
        else:
            for square, before, after in zip(*rewrite[:3], strict=True):
                change |= (before ^ after) << self._fields.places[square]
        self._steps.append(move_of(step) | kind << TURN)
        self._changes.append(change)


def as_filed(section: Section, label: int) -> list[Filed]:
    """A section's rewrites. They spell out `label` only if it changes, as a pawn's does."""
    pairs = section.with_steps()
    return [(s.source, r if s.label == s.becomes else r.for_label(label)) for r, s in pairs]
