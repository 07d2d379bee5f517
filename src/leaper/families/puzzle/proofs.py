"""Proofs that there is no solution. Each is a quantity that no move changes."""

from leaper.model.result import Proof
from leaper.spaces.puzzle.layout import Cells, Layout
from leaper.spaces.puzzle.packing import packing_of


def disproof(layout: Layout, cells: Cells) -> Proof | None:
    """Why the goal cannot be reached, where theory alone shows it.

    Turns, blocking and `no_attack` only take moves away, and a play is a run of moves, so what no
    move of `layout.graph` changes is kept under them all.
    """
    goal = layout.goal
    if not layout.pieces.empties:
        return None if goal.fits(cells) else "no-move"
    if not layout.simple and _is_stranded(layout, cells):
        return "component"
    if layout.no_attack and goal.is_listed and not packing_of(layout).goals:
        return "exhausted"
    if goal.open:
        return None
    proofs = (_within(layout, cells, component) for component in layout.graph.components)
    return next(filter(None, proofs), None)


def _is_stranded(layout: Layout, cells: Cells) -> bool:
    """Whether a label has too few or too many pieces on squares that it cannot leave."""
    for label in range(1, len(layout.pieces.labels)):
        targets, ends = set(layout.goal.targets[label]), set(layout.goal.ends(label))
        for component in layout.graphs[label].components:
            held = sum(cells[square] == label for square in component)
            if (
                not len(targets.intersection(component))
                <= held
                <= len(ends.intersection(component))
            ):
                return True
    return False


def _within(layout: Layout, cells: Cells, component: list[int]) -> Proof | None:
    graph = layout.graph
    now, goal = (bytes([board[s] for s in component]) for board in (cells, layout.goal.cells))
    if now == goal:
        return None
    if sorted(now) != sorted(goal):  # Pieces never leave their component.
        return "component"
    if 0 not in now:
        return "no-move"
    if max(len(graph.links[square]) for square in component) <= 2:
        return None if _same_order(layout, cells, component) else "order"
    if len(set(now)) == len(now) and graph.colours[component[0]] is not None:
        # Each move swaps two cells and changes the colour of the one empty square.
        travel = graph.apart[component[now.index(0)]][component[goal.index(0)]]
        return "parity" if (_swaps(now, goal) + travel) % 2 else None
    return None


def _same_order(layout: Layout, cells: Cells, component: list[int]) -> bool:
    """On a path or a cycle no piece can pass another."""
    links = layout.graph.links
    walk = [min(component, key=lambda square: len(links[square]))]
    while len(walk) < len(component):
        walk.append(next(square for square in links[walk[-1]] if square not in walk[-2:]))
    now, goal = (
        bytes([board[s] for s in walk if board[s]]) for board in (cells, layout.goal.cells)
    )
    return now in goal + goal if len(links[walk[0]]) == 2 else now == goal


def _swaps(now: bytes, goal: bytes) -> int:
    """How many swaps of two cells turn one arrangement of distinct labels into the other."""
    homes, swaps = [goal.index(label) for label in now], 0
    for i in range(len(homes)):
        while (home := homes[i]) != i:
            homes[i], homes[home] = homes[home], home
            swaps += 1
    return swaps
