"""Every algorithm: what it needs of a problem, and where its two tiers are.

The command line, `compare`, `list` and the cross-checking tests all read this table. A kernel is
named and not imported, so that small work never loads a kernel.

A new algorithm needs only its plain tier. One that need not find a cheapest path is listed with
`_unproved`.
"""

from collections.abc import Callable
from functools import partial
from math import inf

from leaper.errors import InputError, quote, unknown
from leaper.family.base import BoardFamily, Family
from leaper.family.plan import Algorithm, HeuristicLike, Request
from leaper.model.numbers import exact
from leaper.runtime.context import Context, Steps
from leaper.search.astar import astar
from leaper.search.beam import beam
from leaper.search.bfs import bfs
from leaper.search.bidirectional import bidirectional
from leaper.search.dfs import dfs
from leaper.search.fewest_moves import fewest_moves
from leaper.search.greedy import greedy
from leaper.search.idastar import idastar
from leaper.search.space import Path
from leaper.search.weighted import weighted
from leaper.solver import layered
from leaper.solver.tiers import in_kernel, in_python


def _unit_costs(family: Family) -> str | None:
    if not family.weighted:
        return None
    remedy = "" if family.drawn else ", or give neighbors, or from_graph(..., weight=None)"
    what = "a board" if family.drawn else "a Problem"
    return f" to {what} with costs: it counts moves, not costs; use dijkstra or astar{remedy}"


def _way_back(family: Family) -> str | None:
    return None if family.two_way else f": searching backwards needs {family.way_back}"


def _two_ends(family: Family) -> str | None:
    lack = " to a Problem: it needs a heuristic at each end, which puzzles and journeys have"
    return None if isinstance(family, BoardFamily) else lack


def _ranking(family: Family) -> str | None:
    return None if isinstance(family, BoardFamily) else " to a Problem: its states have no ranking"


def _by_table(
    family: Family, heuristic: HeuristicLike, context: Context, *, compiled: bool
) -> Steps[None]:
    assert isinstance(family, BoardFamily)
    return family.by_table(context, compiled)


def _unproved(
    name: str, search: Callable[..., Steps[Path | None]], informed: bool = False
) -> Algorithm:
    plain = partial(in_python, search, informed=informed, optimal=False)
    return Algorithm(name, plain, informed=informed, optimal=False)


_plain_astar = partial(in_python, astar, informed=True)
_compiled_astar = partial(in_kernel, "kernels.astar:astar", informed=True)
SEARCHES = {
    algorithm.name: algorithm
    for algorithm in (
        Algorithm(
            "bfs",
            partial(in_python, bfs),
            partial(layered.compiled_breadth_first, "bfs"),
            uses_disk=True,
        ),
        _unproved("dfs", dfs),
        Algorithm(
            "bidirectional",
            partial(in_python, bidirectional),
            partial(layered.compiled_breadth_first, "bidirectional"),
            needs=(_way_back,),
            uses_disk=True,
        ),
        Algorithm("dijkstra", _plain_astar, _compiled_astar),  # A* with the heuristic `none`.
        _unproved("greedy", greedy, informed=True),
        Algorithm("astar", _plain_astar, _compiled_astar, informed=True),
        Algorithm(
            "bidirectional-astar",
            layered.plain_bidirectional_astar,
            layered.compiled_bidirectional_astar,
            informed=True,
            needs=(_two_ends, _way_back, _unit_costs),
            uses_disk=True,
        ),
        Algorithm(
            "idastar",
            partial(in_python, idastar, informed=True, resumes=True),
            partial(in_kernel, "kernels.idastar.search:idastar", informed=True, resumes=True),
            informed=True,
            forgetful=True,
        ),
        Algorithm(
            "beam",
            partial(in_python, beam, informed=True),
            partial(in_kernel, "kernels.beam:beam", informed=True),
            informed=True,
        ),
    )
}
TABLE = Algorithm(
    "table",
    partial(_by_table, compiled=False),
    partial(_by_table, compiled=True),
    needs=(_ranking,),
)
"""Looks the answer up in a table of distances, and so is no search."""
ALGORITHMS = ("auto", *SEARCHES, TABLE.name)
OTHER_NAMES = {"ucs": "dijkstra", "iddfs": "idastar"}
"""Uniform-cost search and iterative deepening, as courses call them. Neither has a heuristic."""
NAMES = (*ALGORITHMS, *OTHER_NAMES)
"""What users may ask for."""
_WEIGHTABLE: dict[str, Callable[..., Steps[Path | None]]] = {"astar": astar, "idastar": idastar}
INFORMED = tuple(name for name, algorithm in SEARCHES.items() if algorithm.informed)
ON_DISK = tuple(name for name, algorithm in SEARCHES.items() if algorithm.uses_disk)


def parse_request(algorithm: object, heuristic: object, weight: object = None) -> Request:
    """The request for what a user passed."""
    if not isinstance(algorithm, str) or (name := algorithm.lower()) not in NAMES:
        raise unknown("algorithm", algorithm, NAMES)
    if isinstance(heuristic, str):
        heuristic = heuristic.lower()
    elif not callable(heuristic):
        raise InputError(f"heuristic is {quote(heuristic)}, expected a name or a function")
    informed = name in ("auto", *INFORMED)
    if not informed and heuristic not in ("auto", "none"):
        raise InputError(f"{name} uses no heuristic; {', '.join(INFORMED)} do")
    if factor := _weight(weight, name):
        return Request("astar" if name == "auto" else name, heuristic, weight=factor, optimal=False)
    if name in OTHER_NAMES:
        return parse_request(OTHER_NAMES[name], "none")
    optimal = name not in SEARCHES or SEARCHES[name].optimal
    return Request(name, heuristic, informed, optimal=optimal)


def _weight(given: object, algorithm: str) -> float | None:
    """The weight on the heuristic, unless there is none or it is 1."""
    if given is None:
        return None
    weight: float | None = exact(given)
    if weight is None or isinstance(given, bool) or not 1 <= weight < inf:
        raise InputError(f"weight is {quote(given)}, expected a number that is at least 1")
    if algorithm not in ("auto", *_WEIGHTABLE):
        raise InputError(f"{algorithm} takes no weight; {' and '.join(_WEIGHTABLE)} do")
    return None if weight == 1 else weight


def for_problem(request: Request, family: Family) -> Request:
    """The request as it applies to one problem: where moves have costs, `bfs` is not optimal."""
    if request.algorithm == "bfs" and family.weighted:
        request = request._replace(optimal=False)
    # The shortcuts that search other states than those stated keep only the optimal cost.
    return request if request.optimal else request._replace(exposes_states=True)


def algorithms_for(request: Request) -> dict[str, Algorithm]:
    """Every algorithm by name, with the one that was asked for in the form that was asked for."""
    algorithms = SEARCHES | {TABLE.name: TABLE}
    name = request.algorithm
    if request.weight:
        search = partial(weighted, _WEIGHTABLE[name], request.weight)
        algorithms[name] = _unproved(name, search, informed=True)._replace(
            forgetful=SEARCHES[name].forgetful, weight=request.weight
        )
    elif name == "bfs" and not request.optimal:
        algorithms[name] = _unproved(name, fewest_moves)
    return algorithms
