"""UVa 10422: the fewest moves that sort 24 knights, if that is at most 10."""

import re

from leaper.judges.knights import KnightsFormat
from leaper.notation.cells import EMPTY, Position


class Uva10422(KnightsFormat):
    """The empty square is a space, so a space never separates cells."""

    title = "UVa 10422 Knights in FEN: 24 knights on 5x5, within 10 moves"
    aliases = ("knightsfen",)
    empty = " "
    cap = 10
    most_cases = 13

    def cells(self, line: str) -> str:
        """The cells on a line, whose trailing spaces may have been trimmed or added."""
        row = line.rstrip()
        return re.sub(r"\s", EMPTY, row.ljust(5) if len(row) == 4 else row)

    def say(self, case: Position, cost: int) -> str:
        if cost < 0:
            return f"Unsolvable in less than {self.cap + 1} move(s).\n"
        return f"Solvable in {cost} move(s).\n"


FORMAT = Uva10422()
