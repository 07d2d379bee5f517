"""Telling when a symmetry makes two starts the same level."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence

from leaper.puzzle.facts import effects
from leaper.puzzle.layout import Cells, Layout
from leaper.puzzle.packing import packing_of
from leaper.puzzle.symmetry import board_motions, symmetries


def canonical_form(layout: Layout) -> Callable[[Cells], Hashable]:
    """A function with equal values at positions that a symmetry of the goals and rules joins."""
    if layout.blocks:
        return _form_of_blocks(layout)
    group, classes = symmetries(layout), _interchangeable(layout)

    def renamed(cells: Cells) -> Cells:
        """Interchangeable labels, numbered in the order in which they appear."""
        for labels in classes:
            cells = cells.translate(bytes.maketrans(bytes(sorted(labels, key=cells.index)), labels))
        return cells

    def joined(cells: Cells) -> list[Cells]:
        """The positions that free moves make the same level."""
        if not layout.facts.joins_positions:
            return [cells]
        packing = packing_of(layout)
        return list(map(packing.cells, packing.drawn.within_reach(packing.pack(cells))))

    return lambda cells: min(renamed(each.image(c)) for c in joined(cells) for each in group)


def _interchangeable(layout: Layout) -> list[bytes]:
    """The sets of labels that the goal does not name and that no rule tells apart."""
    classes = defaultdict(list)
    changing = {label for kin in layout.facts.kin if len(kin) > 1 for label in kin}
    sections = layout.stated.sections
    for label, copies in enumerate(layout.counts):
        named = label in layout.turns or any(goal.targets[label] for goal in layout.goal.options)
        if label and copies and not named and label not in changing | layout.facts.named:
            side = layout.sides[label]
            allied = layout.forbids_positions and layout.sides.count(side) > 1
            moves = effects(sections[label])
            classes[copies, moves, side if allied else None].append(label)
    return [bytes(labels) for labels in classes.values() if len(labels) > 1]


BlockPlaces = frozenset[tuple[int, frozenset[int]]]
"""Each block's label with its squares."""


def _form_of_blocks(layout: Layout) -> Callable[[Cells], Hashable]:
    """A block's image has another first square, so positions are compared as sets of squares."""
    group = list(_symmetries_of_blocks(layout))
    return lambda cells: frozenset(_placed(layout, cells, *symmetry) for symmetry in group)


def _symmetries_of_blocks(layout: Layout) -> Iterator[tuple[Sequence[int], Sequence[int]]]:
    """Each motion of the board that keeps the rules and the goals, with the labels' new numbers."""
    labels = range(layout.pieces.body or len(layout.pieces.labels))
    motions, options = board_motions(layout), layout.goal.options

    def goals(
        squares: Sequence[int], renamed: Sequence[int]
    ) -> set[tuple[BlockPlaces, frozenset[int]]]:
        opens = (frozenset(squares[s] for s in goal.open) for goal in options)
        return {(_placed(layout, g.cells, squares, renamed), next(opens)) for g in options}

    def role(label: int, squares: Sequence[int]) -> object:
        """All that tells a label from the others, after the motion."""
        moves = {
            frozenset(
                (squares[s], bool(was), bool(now))
                for s, was, now in zip(r.squares, r.before, r.after, strict=True)
            )
            for r in layout.rewrites.sections[label]
        }
        ends = {end for blocks, _ in goals(squares, labels) for k, end in blocks if k == label}
        return moves, ends, layout.counts[label], label in layout.turns and label

    roles = {label: role(label, motions[0]) for label in labels[1:]}
    for squares in motions:
        renamed = [0]
        for image in (role(label, squares) for label in labels[1:]):
            renamed += [k for k in roles if roles[k] == image and k not in renamed][:1]
        if len(renamed) == len(labels) and goals(squares, renamed) == goals(motions[0], labels):
            yield squares, renamed


def _placed(
    layout: Layout, cells: Cells, squares: Sequence[int], labels: Sequence[int]
) -> BlockPlaces:
    """The blocks of a position's image."""
    return frozenset(
        (labels[label], frozenset(squares[s] for s in layout.covers[label][first] or ()))
        for first, label in enumerate(cells)
        if label and label != layout.pieces.body
    )
