"""What a batch has learned and built for one goal."""

from typing import TYPE_CHECKING

from leaper.families.heuristic import Heuristic
from leaper.solver import tuning
from leaper.spaces.puzzle.layout import Layout
from leaper.tables import Damaged

if TYPE_CHECKING:
    from leaper.tables.complete import CompleteTable
    from leaper.tables.patterns import Plan


class GoalHistory:
    """`searched` is the seconds that its searches have taken, and `price` those of the next table.

    `winner` names the method that settled the last puzzle, and `declined` the tables that did not
    fit in memory. `rungs` has the plans for stronger patterns than it holds, with their prices.
    Like `table_price`, it is worked out once, when it is first needed.
    """

    def __init__(self, layout: Layout, may_look_up: bool) -> None:
        self.table = None
        if may_look_up:
            from leaper.tables.complete import stored_table

            self.table = stored_table(layout, verified=False)
        self.heuristics: dict[str, Heuristic] = {}
        self.table_price: float | None = None
        self.pattern_bytes = 0
        self.rungs: dict[Plan, float] | None = None
        self.declined: set[str] = set()
        self.searched, self.price = 0.0, tuning.FIRST_PRICING_SECONDS
        self.asked = 0
        self.winner: object = None

    def verified_table(self) -> "CompleteTable | None":
        """The table, once all of it has been checked."""
        try:
            if self.table:
                self.table.stored.verify()
        except Damaged:
            self.table = None
        return self.table
