"""Checking the algorithm and the heuristic that a user asks for."""

from leaper.errors import InputError, quote, unknown
from leaper.family.plan import Request
from leaper.solver.registry import ALGORITHMS, INFORMED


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
