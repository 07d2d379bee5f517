"""Looking up a puzzle's positions in the table of a simpler puzzle."""

from math import inf

from leaper.distance.ranked import Numbers, StoredDistances
from leaper.distance.storage import Stored
from leaper.puzzle.layout import Cells
from leaper.puzzle.ranking import Ranking


class Projection:
    """`labels` translates the puzzle's cells into the simpler puzzle's, which `ranking` numbers."""

    def __init__(self, labels: bytes, ranking: Ranking, stored: Stored) -> None:
        self.labels = labels
        self.ranking = ranking
        self.table = StoredDistances(stored, Numbers(ranking.size))

    def bound(self, cells: Cells) -> float:
        """The simpler puzzle's distance, which is infinite if that has no solution."""
        distance = self.table.distance(self.ranking.rank(cells.translate(self.labels)))
        return inf if distance is None else distance
