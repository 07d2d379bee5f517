"""Packing a layout's table of rewrites into the arrays that `GeneralPuzzle` reads."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, cast

import numpy as np

from leaper.jit.bits import Array
from leaper.jit.interface import Domain
from leaper.puzzle.compiled.board import INDEX, RELABEL, PackedBoard
from leaper.puzzle.compiled.domain import ATTACKING, GeneralPuzzle, Labels, RewriteArrays
from leaper.puzzle.layout import Cells, Layout
from leaper.puzzle.rewrites import BODY, Section


class WordFields:
    """Where each square's label lies in a state of `width` words, and whose turn it is.

    A place is the number of a field's lowest bit within the state. No field straddles two words.
    """

    def __init__(self, squares: int, bits: int, has_turns: bool) -> None:
        self.mask = (1 << bits) - 1
        self.top = 1 << bits - 1
        per_word = 64 // bits
        self.places = [i // per_word * 64 + i % per_word * bits for i in range(squares)]
        end = self.places[-1] + bits
        self.turn_place = 0 if not has_turns else end if end % 64 <= 56 else end + -end % 64
        self.width = max(self.places[-1], self.turn_place) // 64 + 1
        self.place_array = np.array(self.places)
        self.tops = self.pack(bytes([self.top]) * squares)
        self.rests = self.pack(bytes([self.mask >> 1]) * squares)
        self.square_of_top = np.zeros(64 * self.width, np.int64)
        self.square_of_top[self.place_array + bits - 1] = range(squares)

    def pack(self, cells: Cells, turn: int = 0) -> Array:
        """The state with these cells."""
        state = sum(map(int.__lshift__, cells, self.places), turn << self.turn_place)
        return np.frombuffer(state.to_bytes(8 * self.width, "little"), "<i8").astype(np.int64)

    def cells(self, state: Array) -> Cells:
        """The state's cells."""
        words = state.tolist()
        return bytes([words[place >> 6] >> (place & 63) & self.mask for place in self.places])

    def filled(self, squares: Iterable[int], value: int) -> int:
        """A state as one integer, with the value in the fields of these squares."""
        return sum([value << self.places[square] for square in squares])

    def rows(self, states: Sequence[int]) -> Array:
        """A row of words for each such integer."""
        data = b"".join([state.to_bytes(8 * self.width, "little") for state in states])
        return np.frombuffer(data, "<i8").astype(np.int64).reshape(-1, self.width)


def general_domain(layout: Layout, fields: WordFields, board: PackedBoard) -> tuple[Domain, int]:
    """The domain for rewrites that each carry one piece, and the room for one state's moves."""
    uses = [layout.rewrites, layout.rewrites.backward]
    if layout.forbids_positions:
        uses.append(layout.stated)
    sections = tuple(table.sections for table in uses)
    rewrites = _packed_table(sections, fields, layout.pieces.body)
    variant = np.zeros(256, np.int64)
    for kin in layout.facts.kin:
        variant[kin] = range(len(kin))
    labels = Labels(
        sides=np.array(layout.sides, np.int64),
        variant=variant,
        variants=max(map(len, layout.facts.kin)),
    )
    most = _most_moves(layout, labels.variants)
    marks = -(-len(layout.squares) * labels.variants // 64)
    domain = GeneralPuzzle(
        board, rewrites, labels, fields.square_of_top, layout.plays, layout.forbids_positions, most
    )
    return cast(Domain, domain), most + marks + 1


def _most_moves(layout: Layout, variants: int) -> int:
    """A bound on the moves of a state, forwards or backwards."""
    size = len(layout.squares)
    sections = {*layout.rewrites.sections, *layout.rewrites.backward.sections}
    longest_row = max(max(map(len, section.rows)) for section in sections)
    if layout.gaps is None:
        return size * longest_row
    pieces = sum(layout.counts[label] for label in layout.pieces.movable)
    targets = size if layout.pieces.body else layout.gaps + (variants > 1)
    if layout.plays:
        return pieces * targets * variants
    return pieces * min(targets * max(map(_most_to_one_target, sections)), longest_row)


@lru_cache(maxsize=512)
def _most_to_one_target(section: Section) -> int:
    """The most rewrites that take a piece between the same two squares."""
    alike = Counter((step.source, step.target) for row in section.steps for step in row)
    return max(alike.values(), default=0)


class _PackedSection(NamedTuple):
    """A section's share of the arrays of these names. `lengths` has those of its rows."""

    lengths: Array
    arcs: Array
    empty: Array
    needs: Array
    bodies: Array
    exits: Array


@lru_cache(maxsize=64)
def _packed_table(
    uses: tuple[tuple[Section, ...], ...], fields: WordFields, body: int
) -> RewriteArrays:
    """`uses` has each label's section for moving forwards, moving backwards and attacking."""
    nothing = fields.rows([0])
    no_needs = np.stack([nothing] * 3, axis=-1)
    parts = [_PackedSection(np.array([1]), np.array([0]), nothing, no_needs, nothing, nothing)]
    starts: dict[tuple[Section, bool], int] = {}
    moving = 1
    rows = np.zeros((ATTACKING + 1, 256), np.int64)
    for use, sections in enumerate(uses):
        for label, section in enumerate(sections):
            attacking = use == ATTACKING
            if (section, attacking) not in starts:
                starts[section, attacking] = 1 + len(starts) * len(fields.places)
                owner = label if section.strays else 0
                parts.append(_packed_section(section, owner, attacking, fields, body))
                moving += 0 if attacking else len(parts[-1].arcs)
            rows[use, label] = starts[section, attacking]
    whole = _PackedSection(*map(np.concatenate, zip(*parts, strict=True)))
    absent = fields.rows([])
    has_exits = fields.width == 1 and whole.empty[1:moving].all()
    return RewriteArrays(
        rows=rows.ravel(),
        first=np.concatenate([[0], np.cumsum(whole.lengths)]),
        arcs=whole.arcs | np.arange(len(whole.arcs)) << INDEX,
        empty=whole.empty,
        needs=whole.needs if whole.needs.any() else whole.needs[:0].copy(),
        bodies=whole.bodies if body else absent,
        exits=(whole.exits if has_exits else absent).ravel(),
    )


@lru_cache(maxsize=256)
def _packed_section(
    section: Section, owner: int, attacking: bool, fields: WordFields, body: int
) -> _PackedSection:
    """`owner` is the label under which it is filed, if any of its rewrites changes that.

    An attack needs only the squares before its target to be empty.
    """
    arcs, empty, masks, values, held = [], [], [], [], []
    bodies = [0] * len(section.rows)
    exits = [0] * len(section.rows)
    for rewrite, (label, source, becomes, target) in section.with_steps():
        cells = list(zip(rewrite.squares, rewrite.before, rewrite.after, strict=True))
        mask = value = 0
        for square, before, _ in cells:  # The piece that the move carries is left out.
            if square != source and before > 0:
                mask |= fields.mask << fields.places[square]
                value |= before << fields.places[square]
        vacant = [square for square in rewrite.empty if not (attacking and square == target)]
        empty.append(fields.filled(vacant, fields.mask))
        exits[source] |= fields.filled(vacant[:1], fields.top)
        arcs.append(target << 8 | (0 if becomes == label else owner ^ becomes) << RELABEL)
        masks.append(mask)
        values.append(value)
        held.append(fields.filled(rewrite.occupied, fields.top))
        if body:
            bodies[source] = fields.filled([s for s, k, _ in cells if k == BODY], body)
            bodies[target] = fields.filled([s for s, _, k in cells if k == BODY], body)
    return _PackedSection(
        lengths=np.array(list(map(len, section.rows))),
        arcs=np.array(arcs, np.uint64).view(np.int64),
        empty=fields.rows(empty),
        needs=np.stack([fields.rows(masks), fields.rows(values), fields.rows(held)], axis=-1),
        bodies=fields.rows(bodies),
        exits=fields.rows(exits),
    )
