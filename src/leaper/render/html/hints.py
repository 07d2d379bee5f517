"""The distances from which a play page gives hints.

They are a JSON object of the cost left from each position that leads to the goal. A key is the turn
and then each piece's code and square, with commas between.
"""

import gzip
import json
from base64 import b64encode
from itertools import chain
from typing import NamedTuple

from leaper.distance.hashed import reachable_distances
from leaper.family.picture import GameRules
from leaper.runtime.context import Context
from leaper.runtime.limits import Limits
from leaper.search.space import State

MAX_POSITIONS = 200_000
_PACK_POSITIONS = 2_000_000
_USUAL_PIECES = 40
_SECONDS = 20


class _Listed(NamedTuple):
    rules: object
    distances: dict[str, float]


class Hints:
    """The tables of distances for one page, each `packed`. Levels share a table where they can.

    The first level may list `most` positions, and each of the others its share of a pack's limit.
    """

    def __init__(self, levels: int = 1, most: int = MAX_POSITIONS) -> None:
        self.packed: list[str] = []
        self._listed: list[_Listed] = []
        self._most = most
        self._share = min(most, _PACK_POSITIONS // levels)

    def table_for(self, rules: GameRules) -> int | None:
        """The place of the table with a game's distances; `None` if they are too many.

        The table is empty if no position leads to the goal.
        """
        (start,) = rules.space.starts
        start_key = _key(rules, start)
        for place, listed in enumerate(self._listed):
            # What this start can reach, the start of that table can reach too.
            if start_key in listed.distances and listed.rules == rules.data:
                return place
        pieces = len(rules.pieces(start)[1])
        distances = _distances(rules, self._most * _USUAL_PIECES // max(_USUAL_PIECES, pieces))
        self._most = self._share
        if distances is None:
            return None
        self._listed.append(_Listed(rules.data, distances))
        self.packed.append(packed(distances))
        return len(self.packed) - 1

    def is_empty(self, table: int) -> bool:
        """Whether a table has no position."""
        return not self._listed[table].distances


def packed(value: object) -> str:
    """JSON as gzip in base 64, which a page's `unpacked` reads."""
    text = json.dumps(value, separators=(",", ":"))
    return b64encode(gzip.compress(text.encode(), 6, mtime=0)).decode()


def _distances(rules: GameRules, most: int) -> dict[str, float] | None:
    """The cost left from each position that leads to the goal; `None` if there are too many."""
    context = Context.under(Limits(time_limit=_SECONDS))
    with context.budget.until_limit() as limit:
        costs = context.finish(reachable_distances(rules.space, context, most))
    if limit.reason or costs is None:
        return None
    # In order, they compress far better.
    return dict(sorted((_key(rules, state), rules.cost(cost)) for state, cost in costs.items()))


def _key(rules: GameRules, state: State) -> str:
    turn, pieces = rules.pieces(state)
    return ",".join(map(str, (turn, *chain(*pieces))))
