"""A way of working on a problem, and that work under way."""

from collections.abc import Callable
from functools import partial
from math import inf
from typing import Literal, NamedTuple

from leaper.families import Family, JourneyFamily, ProblemFamily
from leaper.families.heuristic import Heuristic
from leaper.model.trace import Trace
from leaper.runtime.bounds import Found
from leaper.runtime.context import Context, Steps
from leaper.runtime.search import Search
from leaper.solver import tuning
from leaper.solver.auto.flood import beside_a_flood, floods_whole
from leaper.solver.auto.stages import after_stages, needs_stages
from leaper.solver.registry import SEARCHES, blind_search
from leaper.solver.tiers import Tier
from leaper.solver.two_ended import is_crowded, plain_odds
from leaper.spaces.space import Path

Start = Callable[[Context], Steps[None]]


class Method(NamedTuple):
    """How to start it in each tier that can run it. `odds` scales its plain allowance.

    A `prover` raises the lower bound, a `finder` lowers the upper one, and a `builder` makes a
    table. A `partner` is a finder that usually has the optimum before the prover does.
    """

    algorithm: str
    heuristic: str | None
    plain: Start | None
    compiled: Start | None
    role: Literal["prover", "finder", "builder"] = "prover"
    odds: float = 1
    partner: bool = False

    @property
    def name(self) -> tuple[str, str | None]:
        """What tells it from the others."""
        return self.algorithm, self.heuristic


class Contender:
    """A method under way. It is next due for a turn when the others' `due` has caught up."""

    def __init__(
        self, method: Method, context: Context, compiled: bool, trace: Trace | None = None
    ) -> None:
        start = method.compiled if compiled else method.plain
        assert start
        self.method, self.compiled, self.due = method, compiled, 0.0
        self.context = context.beside(trace)
        self.search = Search(start(self.context), self.context)


def search_method(
    family: Family, name: str, heuristic: Heuristic | None, forced: str | None = None
) -> Method:
    """The method for a registered algorithm. `forced` keeps it to one tier, where that can run."""
    algorithm = SEARCHES[name]
    algorithm.require(family)
    heuristic = heuristic if algorithm.informed else None
    shared = algorithm.forgetful and bool(family.handover and family.handover.elsewhere)

    def start(tier: Tier, context: Context) -> Steps[None]:
        if algorithm.anytime and needs_stages(family):
            tier = after_stages(tier)
        steps = _concluded(_elsewhere if shared else tier, family, heuristic, context)
        if algorithm.forgetful and _needs_flood(family):
            return beside_a_flood(steps, partial(_blind, family, forced), family, context)
        return steps

    compilable = (
        family.compilable and forced != "plain" and not (heuristic and not heuristic.compiled)
    )
    skips_plain = compilable and (
        forced == "compiled" or shared or isinstance(family, ProblemFamily)
    )
    return Method(
        name,
        heuristic and heuristic.name,
        None if skips_plain else partial(start, algorithm.plain),
        partial(start, algorithm.compiled) if compilable else None,
        role="finder" if algorithm.anytime else "prover",
        odds=plain_odds(family, heuristic) if heuristic else family.plain_odds,
        partner=algorithm.anytime and is_crowded(family, heuristic),
    )


def table_method(start: Start, compiled: bool) -> Method:
    """The method that fills a table of distances, in one tier."""
    return Method("table", None, None if compiled else start, start if compiled else None)


def _concluded(
    tier: Tier, family: Family, heuristic: Heuristic | None, context: Context
) -> Steps[None]:
    """The search, ending with what its return proves."""
    path = yield from tier(family, heuristic, context)
    yield Found(family.cost(path), path, optimal=True) if path else context.bounds.upper


def _elsewhere(family: Family, heuristic: Heuristic | None, context: Context) -> Steps[Path | None]:
    """IDA* on an executor, whose workers prepare the heuristic for themselves."""
    assert family.handover
    assert family.handover.elsewhere
    if heuristic:
        yield max(0, min(map(heuristic.plain().of, family.space.starts)))
    return (
        yield from family.handover.carry(family.handover.elsewhere, family.show, family, context)
    )


def _needs_flood(family: Family) -> bool:
    """The lattice test settles the infinite board; a worker leaves it to its client."""
    infinite_board = isinstance(family, JourneyFamily) and family.size == inf
    return not (infinite_board or (family.handover and family.handover.last))


def _blind(family: Family, forced: str | None, context: Context) -> Steps[None]:
    """A search with no heuristic, compiled only if it is to cover a large space."""
    large = floods_whole(family) and family.size > tuning.TINY_PUZZLE
    method = search_method(family, blind_search(family), None, forced if large else "plain")
    start = method.compiled or method.plain
    assert start
    return start(context)
