"""The assignment problem, in plain Python."""

from collections.abc import Sequence
from math import inf


def cheapest_assignment(costs: Sequence[Sequence[int]]) -> int:
    """The least total of one entry from each row and column (the Hungarian method)."""
    size = len(costs)
    holders, prices = [-1] * size, [0.0] * size
    for newcomer in range(size):
        slack = [inf] * size
        via = [-1] * size
        undone = list(range(size))
        row = newcomer
        column = -1
        base = 0.0
        while row >= 0:
            for other in undone:
                if (reduced := base + costs[row][other] - prices[other]) < slack[other]:
                    slack[other], via[other] = reduced, column
            undone.remove(column := min(undone, key=slack.__getitem__))
            row = holders[column]
            base = slack[column] - costs[row][column] + prices[column]
        prices = [price - max(0, slack[column] - s) for price, s in zip(prices, slack, strict=True)]
        while column >= 0:
            holders[column] = holders[via[column]] if via[column] >= 0 else newcomer
            column = via[column]
    return sum(costs[row][column] for column, row in enumerate(holders))
