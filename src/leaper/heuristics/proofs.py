"""Proofs that there is no solution. Each is a quantity that no move changes."""

from leaper.model.layout import Cells, Layout
from leaper.model.pieces import Piece


def on_lattice(piece: Piece, dx: int, dy: int) -> bool:
    """Whether the piece can cover `dx, dy` on the infinite board."""
    unit = piece.unit
    colour_bound = all((x + y) // unit % 2 == 0 for x, y in piece.steps)
    return dx % unit == dy % unit == 0 and not (colour_bound and (dx + dy) // unit % 2)


def refuted(layout: Layout, cells: Cells) -> bool:
    """Whether theory alone shows that the goal cannot be reached. Turns only take moves away."""
    return not all(_may_reach(layout, cells, component) for component in layout.components)


def _may_reach(layout: Layout, cells: Cells, component: list[int]) -> bool:
    now, goal = (bytes([board[square] for square in component]) for board in (cells, layout.goal))
    if sorted(now) != sorted(goal):  # Pieces never leave their component.
        return False
    if 0 not in now or now == goal:
        return now == goal
    if max(len(layout.links[square]) for square in component) <= 2:
        return _same_order(layout, cells, component)
    if len(set(now)) == len(now) and layout.colours[component[0]] is not None:
        # Each move swaps two cells and changes the colour of the one empty square.
        travel = layout.apart[component[now.index(0)]][component[goal.index(0)]]
        return (_swaps(now, goal) + travel) % 2 == 0
    return True


def _same_order(layout: Layout, cells: Cells, component: list[int]) -> bool:
    """On a path or a cycle no piece can pass another."""
    links = layout.links
    walk = [min(component, key=lambda square: len(links[square]))]
    while len(walk) < len(component):
        walk.append(next(square for square in links[walk[-1]] if square not in walk[-2:]))
    now, goal = (bytes([board[s] for s in walk if board[s]]) for board in (cells, layout.goal))
    return now in goal + goal if len(links[walk[0]]) == 2 else now == goal


def _swaps(now: bytes, goal: bytes) -> int:
    """How many swaps of two cells turn one arrangement of distinct labels into the other."""
    homes, swaps = [goal.index(label) for label in now], 0
    for i in range(len(homes)):
        while (home := homes[i]) != i:
            homes[i], homes[home] = homes[home], home
            swaps += 1
    return swaps
