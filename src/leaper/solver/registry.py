"""Every search algorithm: what it needs of a problem, and where its two tiers are.

The command line, `compare`, `list` and the cross-checking tests all read this table. A kernel is
imported by a function, so that small work never loads Numba.
"""

from collections.abc import Callable
from typing import NamedTuple

from leaper.errors import InputError
from leaper.families import Family, HeuristicLike, ProblemFamily
from leaper.search.astar import astar
from leaper.search.beam import beam
from leaper.search.bfs import bfs
from leaper.search.bidirectional import bidirectional
from leaper.search.idastar import idastar
from leaper.solver import two_ended
from leaper.solver.tiers import SearchFunction, Tier, in_kernel, in_python

Need = Callable[[Family], str | None]
"""Why an algorithm does not apply to a family, or `None` if it does."""


Rows = Callable[[Family, list[HeuristicLike]], list[HeuristicLike]]
"""Those of a family's heuristics with which an algorithm is worth comparing."""


def _blind(family: Family, heuristics: list[HeuristicLike]) -> list[HeuristicLike]:
    return ["none"]


def _if_weighted(family: Family, heuristics: list[HeuristicLike]) -> list[HeuristicLike]:
    return ["none"] if family.space.weighted else []  # Otherwise it would only repeat `bfs`.


def _each(family: Family, heuristics: list[HeuristicLike]) -> list[HeuristicLike]:
    return [*_if_weighted(family, heuristics), *heuristics] or ["none"]


def _default(family: Family, heuristics: list[HeuristicLike]) -> list[HeuristicLike]:
    return ["auto"] if heuristics else []


def _each_and_none(family: Family, heuristics: list[HeuristicLike]) -> list[HeuristicLike]:
    return ["none", *heuristics]


class Algorithm(NamedTuple):
    """`informed` ones take a heuristic. A `forgetful` one cannot see that there is no solution.

    An `anytime` one has solutions long before it has a proof.
    """

    name: str
    plain: Tier
    compiled: Tier
    informed: bool = False
    needs: tuple[Need, ...] = ()
    forgetful: bool = False
    anytime: bool = False
    rows: Rows = _blind

    def applies_to(self, family: Family) -> bool:
        """Whether it can search this family."""
        return not any(need(family) for need in self.needs)

    def require(self, family: Family) -> None:
        """Refuse a family that it cannot search."""
        for need in self.needs:
            if lack := need(family):
                raise InputError(f"{self.name} does not apply{lack}")


def _unit_costs(family: Family) -> str | None:
    return " to a Problem with edges: it counts moves, not costs" if family.space.weighted else None


def _way_back(family: Family) -> str | None:
    return None if family.space.two_way else f": searching backwards needs {family.way_back}"


def _two_ends(family: Family) -> str | None:
    lack = " to a Problem: it needs a heuristic at each end, which puzzles and journeys have"
    return lack if isinstance(family, ProblemFamily) else None


def _bfs() -> SearchFunction:
    from leaper.kernels.algorithms.bfs import bfs

    return bfs


def _bidirectional() -> SearchFunction:
    from leaper.kernels.algorithms.bidirectional import bidirectional

    return bidirectional


def _astar() -> SearchFunction:
    from leaper.kernels.algorithms.astar import astar

    return astar


def _idastar() -> SearchFunction:
    from leaper.kernels.algorithms.idastar.search import idastar

    return idastar


def _beam() -> SearchFunction:
    from leaper.kernels.algorithms.beam import beam

    return beam


def _unguided(tier: Tier) -> Tier:
    return lambda family, _, context: tier(
        family, family.heuristic("none", context.budget), context
    )


_ASTAR = in_python(astar), in_kernel(_astar)

SEARCHES = {
    algorithm.name: algorithm
    for algorithm in (
        Algorithm("bfs", in_python(bfs), in_kernel(_bfs), needs=(_unit_costs,)),
        Algorithm(
            "bidirectional", in_python(bidirectional), in_kernel(_bidirectional), needs=(_way_back,)
        ),
        Algorithm("dijkstra", _unguided(_ASTAR[0]), _unguided(_ASTAR[1]), rows=_if_weighted),
        Algorithm("astar", *_ASTAR, informed=True, rows=_each),
        Algorithm(
            "bidirectional-astar",
            two_ended.plain,
            two_ended.compiled,
            informed=True,
            needs=(_two_ends, _way_back),
            rows=_default,
        ),
        Algorithm(
            "idastar",
            in_python(idastar, resumes=True),
            in_kernel(_idastar, resumes=True),
            informed=True,
            forgetful=True,
            rows=_each_and_none,
        ),
        Algorithm(
            "beam",
            in_python(beam),
            two_ended.beam_or(in_kernel(_beam)),
            informed=True,
            anytime=True,
            rows=_default,
        ),
    )
}

ALGORITHMS = ("auto", *SEARCHES, "table")
"""What users may ask for. `table` looks the answer up, and so is no search."""

INFORMED = tuple(name for name, algorithm in SEARCHES.items() if algorithm.informed)


def blind_search(family: Family) -> str:
    """The best algorithm for a family when there is no heuristic."""
    return next(n for n in ("bidirectional", "bfs", "dijkstra") if SEARCHES[n].applies_to(family))
