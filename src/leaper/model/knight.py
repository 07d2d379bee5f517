"""The knight's distance in closed form, which docs/knight-formula.md proves.

Both functions take integers or NumPy arrays.
"""

from typing import Any


def open_distance(dx: Any, dy: Any) -> Any:
    """The fewest knight moves that cover `dx, dy` on the infinite board."""
    x, y = abs(dx), abs(dy)
    # A move gains at most 2 along one axis, and 3 along both together.
    # (a + b + |a - b|) / 2 is max(a, b) for numbers and arrays alike.
    along_one = ((x + y + abs(x - y)) // 2 + 1) // 2
    along_both = (x + y + 2) // 3
    moves = (along_one + along_both + abs(along_one - along_both)) // 2
    # Every move changes the square's colour.
    moves += (moves + x + y) & 1
    return moves + 2 * ((x + y == 1) | ((x == 2) & (y == 2)))


def rectangle_distance(width: int, height: int, u: Any, v: Any, x: Any, y: Any) -> Any:
    """The fewest knight moves from `u, v` to `x, y` on a rectangle with both sides at least 4."""
    dx, dy = abs(x - u), abs(y - v)
    from_corner = ((u == 0) | (u == width - 1)) & ((v == 0) | (v == height - 1))
    to_corner = ((x == 0) | (x == width - 1)) & ((y == 0) | (y == height - 1))
    # In these two cases every path as short as the infinite board's leaves the rectangle.
    beside_corner = (from_corner | to_corner) & (dx == 1) & (dy == 1)
    along_short_side = from_corner & to_corner & (dx + dy == 3)
    return open_distance(dx, dy) + 2 * (beside_corner | along_short_side)
