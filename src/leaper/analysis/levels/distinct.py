"""Telling when two starts are one level in disguise."""

from collections import defaultdict
from collections.abc import Callable

from leaper.spaces.puzzle.layout import Cells, Layout
from leaper.spaces.puzzle.symmetry import symmetries


def canonical_form(layout: Layout) -> Callable[[Cells], Cells]:
    """Gives equal cells for two positions that a symmetry of the goal and the rules joins."""
    group, classes = symmetries(layout), _interchangeable(layout)

    def renamed(cells: Cells) -> Cells:
        """Interchangeable labels, numbered in the order in which they appear."""
        for labels in classes:
            cells = cells.translate(bytes.maketrans(bytes(sorted(labels, key=cells.index)), labels))
        return cells

    return lambda cells: min(renamed(symmetry.image(cells)) for symmetry in group)


def _interchangeable(layout: Layout) -> list[bytes]:
    """The sets of labels that the goal does not name and that no rule tells apart."""
    classes = defaultdict(list)
    for label, copies in enumerate(layout.pieces.copies):
        if label and not layout.goal.targets[label] and label not in layout.turns:
            side = layout.sides[label]
            allied = layout.no_attack and layout.sides.count(side) > 1
            moves = tuple(map(tuple, layout.tables[label]))
            classes[copies, moves, side if allied else None].append(label)
    return [bytes(labels) for labels in classes.values() if len(labels) > 1]
