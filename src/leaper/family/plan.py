"""What the user asks of `solve`, and the plan of searches with which a family answers."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from leaper.errors import InputError
from leaper.runtime.context import Context, Steps

if TYPE_CHECKING:
    from leaper.family.base import Family

HeuristicLike = str | Callable[..., float]


class Request(NamedTuple):
    """The options of `solve` that decide the plan.

    `informed` says that the algorithm may use a heuristic, and `tier` forces `plain` or `compiled`.
    With `exposes_states`, a trace, a checkpoint or a cluster reads the search's states, so they
    must be those of the problem as it was stated. With `may_stop`, a limit or a gap may end the
    work before there is a proof, so an early solution is worth having; with `wants_gap`, a gap may.
    `optimal` is false if the algorithm that was named need not find a cheapest solution, as with
    a `weight` on its heuristic.
    """

    algorithm: str = "auto"
    heuristic: HeuristicLike = "auto"
    informed: bool = True
    tier: str | None = None
    traced: bool = False
    exposes_states: bool = False
    may_stop: bool = False
    wants_gap: bool = False
    disk: bool = False
    weight: float | None = None
    optimal: bool = True

    @property
    def allows_any_method(self) -> bool:
        """Whether no particular search is wanted, so that a formula or a table may answer."""
        return self.algorithm == "auto" and self.heuristic in ("auto", "none") and not self.traced


class Algorithm(NamedTuple):
    """What can run: a way of solving problems, in plain Python and perhaps also compiled.

    Each tier gives the steps of a search, with solutions as users see them. An `informed` algorithm
    takes a heuristic. Each of its `needs` says why it does not apply to a problem, or gives `None`.
    A `forgetful` one stores no states, so it cannot tell that there is no solution. One that
    `uses_disk` can keep its states in a folder. `solver/registry.py` lists them all.
    One that is not `optimal` may end with a solution that it has not proved, as a `weight` does.
    """

    name: str
    plain: Callable[["Family", HeuristicLike, Context], Steps[None]]
    compiled: Callable[["Family", HeuristicLike, Context], Steps[None]] | None = None
    informed: bool = False
    needs: tuple[Callable[["Family"], str | None], ...] = ()
    forgetful: bool = False
    uses_disk: bool = False
    optimal: bool = True
    weight: float | None = None

    def steps(self, family: "Family", search: "Search", context: Context) -> Steps[None]:
        """The steps of a search of this problem, in the tier and with the heuristic of `search`."""
        tier = self.compiled if self.compiled and search.tier == "compiled" else self.plain
        return tier(family, search.heuristic, context)

    def applies_to(self, family: "Family") -> bool:
        """Whether it can search this problem."""
        return not any(need(family) for need in self.needs)

    def require(self, family: "Family") -> None:
        """Refuse a problem that it cannot search."""
        for need in self.needs:
            if lack := need(family):
                raise InputError(f"{self.name} does not apply{lack}")


class Search(NamedTuple):
    """A line of a plan: an algorithm and a heuristic, by name. `auto` is the family's default.

    It has one of two roles. A `prover` raises the lower bound: the first one runs, and the next
    only if that fills the memory. A `finder` looks for solutions beside the prover, from the time
    that the prover has had `delay` seconds. Most problems are solved by then, and so never load its
    kernel. After each new bound it gets `lead` times the prover's time so far.

    A `tier` is given only where the family knows which is quicker. `solver/tiers.py` has the rule.
    """

    algorithm: str
    heuristic: HeuristicLike = "none"
    role: Literal["prover", "finder"] = "prover"
    delay: float = 0
    lead: float = 0
    tier: str | None = None


class Plan(NamedTuple):
    """The searches for one problem. Those in `quick` first get a short try in plain Python.

    With `table_first`, one of `Family.tables` (such as pattern databases) is built after those
    tries and before `searches` begin, and not when it falls due.
    `exhaustive_nodes` are those that a blind search beside IDA* may spend on proving that there is
    no solution. By default they follow from the size of the space.
    """

    quick: Sequence[Search]
    searches: Sequence[Search]
    table_first: bool = False
    exhaustive_nodes: float | None = None


def finder(heuristic: HeuristicLike) -> Search:
    """A beam beside the prover, so that there is a solution if the work ends before the proof."""
    return Search("beam", heuristic, "finder", delay=0.25)


def leading_finder(heuristic: HeuristicLike, delay: float) -> Search:
    """A beam that tends to find the optimum first, which spares the prover its longest pass.

    It has twice the prover's time after each bound, since the next will take several times that.
    """
    return Search("beam", heuristic, "finder", delay, lead=2)


def blind_algorithm(family: "Family") -> str:
    """The best algorithm for a problem when there is no heuristic."""
    return "bidirectional" if family.two_way else "dijkstra" if family.weighted else "bfs"
