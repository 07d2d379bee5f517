"""Every algorithm: what it needs of a problem, and where its two tiers are.

The command line, `compare`, `list` and the cross-checking tests all read this table. A kernel is
named and not imported, so that small work never loads Numba.

A new algorithm needs only its plain tier. One that need not find a cheapest path is listed with
`partial(in_python, function, optimal=False)`.
"""

from functools import partial

from leaper.errors import InputError, quote, unknown
from leaper.family.base import BoardFamily, Family
from leaper.family.plan import Algorithm, HeuristicLike, Request
from leaper.runtime.context import Context, Steps
from leaper.search.astar import astar
from leaper.search.beam import beam
from leaper.search.bfs import bfs
from leaper.search.bidirectional import bidirectional
from leaper.search.idastar import idastar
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


_plain_astar = partial(in_python, astar, informed=True)
_compiled_astar = partial(in_kernel, "kernels.astar:astar", informed=True)
SEARCHES = {
    algorithm.name: algorithm
    for algorithm in (
        Algorithm(
            "bfs",
            partial(in_python, bfs),
            partial(layered.compiled_breadth_first, "bfs"),
            needs=(_unit_costs,),
            uses_disk=True,
        ),
        Algorithm(
            "bidirectional",
            partial(in_python, bidirectional),
            partial(layered.compiled_breadth_first, "bidirectional"),
            needs=(_way_back,),
            uses_disk=True,
        ),
        Algorithm("dijkstra", _plain_astar, _compiled_astar),  # A* with the heuristic `none`.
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
"""What users may ask for."""
INFORMED = tuple(name for name, algorithm in SEARCHES.items() if algorithm.informed)
ON_DISK = tuple(name for name, algorithm in SEARCHES.items() if algorithm.uses_disk)


def parse_request(algorithm: object, heuristic: object) -> Request:
    """The request for what a user passed."""
    if not isinstance(algorithm, str) or algorithm.lower() not in ALGORITHMS:
        raise unknown("algorithm", algorithm, ALGORITHMS)
    if isinstance(heuristic, str):
        heuristic = heuristic.lower()
    elif not callable(heuristic):
        raise InputError(f"heuristic is {quote(heuristic)}, expected a name or a function")
    informed = algorithm.lower() in ("auto", *INFORMED)
    if not informed and heuristic not in ("auto", "none"):
        raise InputError(f"{algorithm.lower()} uses no heuristic; {', '.join(INFORMED)} do")
    return Request(algorithm.lower(), heuristic, informed)
