"""The units in which a journey's costs are added up, so that octile steps stay exact."""

from math import floor, inf, sqrt
from typing import Any, NamedTuple

from leaper.limits import MAX_SEARCHED_SQUARES
from leaper.model.board import Board, area, square_costs
from leaper.model.pieces import Piece

_LARGEST_SUM = 2**60
_COARSEST = 15_994_428
_ROUNDING = 1e-12
_DIGIT = 2**26


class Units(NamedTuple):
    """What a plain step and an octile diagonal weigh. A move costs its weight times its square.

    Floats would let equal sums of 1 and √2 differ by their order. So the weights are integers
    whose ratio is a convergent of √2, and no fraction with a smaller denominator lies between the
    two. Costs below `straight` therefore compare exactly as their true values do, and larger ones
    are closer to them than a float's last digits.
    """

    straight: float = 1
    diagonal: float = 1

    @property
    def whole(self) -> bool:
        """Whether sums are integers, and so exact."""
        return isinstance(self.straight, int)

    @property
    def natural(self) -> bool:
        """Whether a sum is exactly the cost that users see."""
        return self.whole and self.straight == 1

    def cost(self, total: Any) -> Any:
        """The cost that users see for a sum, or for an array of sums."""
        if self.straight == 1:
            return total
        # Long division, since an array's sums may have more digits than a float holds.
        units, rest = divmod(total, self.straight)
        digits, rest = divmod(rest * _DIGIT, self.straight)
        return (units + digits / _DIGIT) + rest / self.straight / _DIGIT

    def lower_bound(self, total: float) -> float:
        """The bound for users that a search's bound gives, in whichever order floats are added."""
        if total == inf:
            return inf
        cost: float = self.cost(total)
        return cost if self.whole else cost * (1 - _ROUNDING)

    def limit(self, cost: float) -> float:
        """A sum that no path of up to this cost exceeds, and whose own cost is no less."""
        if self.natural or cost >= 1e290:
            return cost
        total = cost * self.straight * (1 + 2 * _ROUNDING)
        return floor(total) if self.whole else total


_FLOATS = Units(1.0, sqrt(2))


def users_units(board: Board, piece: Piece) -> Units:
    """The units in which a sum is the cost that users see: floats, unless all are integers."""
    costs = square_costs(board)
    return _FLOATS if piece.diagonals or (costs and not costs.whole) else Units()


def exact_units(board: Board, piece: Piece) -> Units:
    """The finest units in which no path's sum overflows a machine word."""
    costs = square_costs(board)
    if not piece.diagonals or (costs and not costs.whole):
        return users_units(board, piece)
    total = costs.total if costs else min(area(board), MAX_SEARCHED_SQUARES)
    straight, diagonal = 1_311_738_121, 1_855_077_841
    while straight >= _COARSEST:
        if diagonal * total < _LARGEST_SUM:
            return Units(straight, diagonal)
        straight, diagonal = diagonal - straight, 2 * straight - diagonal  # The convergent before.
    return _FLOATS
