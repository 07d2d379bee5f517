"""Provably shortest solutions to knight-move problems, and to any search problem you write.

>>> from leaper import Journey, solve
>>> solve(Journey("a1", "h8")).cost
6

The names below are the public interface; the packages inside are private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from leaper.analysis.audit import audit
    from leaper.analysis.census import census
    from leaper.analysis.check import Check, check
    from leaper.analysis.compare import compare
    from leaper.analysis.counting import count_solutions, optimal_states, solutions
    from leaper.analysis.distances import distances
    from leaper.analysis.generate import generate
    from leaper.analysis.grid import Grid
    from leaper.errors import InputError, Stopped
    from leaper.model.board import Board
    from leaper.model.journey import Journey
    from leaper.model.problem import Problem
    from leaper.model.puzzle import Puzzle
    from leaper.model.reports import Audit, Census, Comparison
    from leaper.model.result import Result, Solution, Status
    from leaper.runtime.progress import Progress
    from leaper.solver.batch import solve_many
    from leaper.solver.session import solve
    from leaper.solver.tracing import trace

__all__ = [
    "Audit", "Board", "Census", "Check", "Comparison", "Grid", "InputError", "Journey", "Problem",
    "Progress", "Puzzle", "Result", "Solution", "Status", "Stopped", "audit", "census", "check",
    "compare", "count_solutions", "distances", "generate", "optimal_states", "solutions", "solve",
    "solve_many", "trace",
]  # fmt: skip

# Each name is imported when first used, which keeps the command's start-up short.
_HOMES = {
    "analysis.audit": ["audit"],
    "analysis.census": ["census"],
    "analysis.check": ["Check", "check"],
    "analysis.compare": ["compare"],
    "analysis.counting": ["count_solutions", "optimal_states", "solutions"],
    "analysis.generate": ["generate"],
    "analysis.grid": ["Grid"],
    "model.board": ["Board"],
    "errors": ["InputError", "Stopped"],
    "model.journey": ["Journey"],
    "runtime.progress": ["Progress"],
    "model.problem": ["Problem"],
    "model.puzzle": ["Puzzle"],
    "model.reports": ["Audit", "Census", "Comparison"],
    "model.result": ["Result", "Solution", "Status"],
    "solver.batch": ["solve_many"],
    "analysis.distances": ["distances"],
    "solver.session": ["solve"],
    "solver.tracing": ["trace"],
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(import_module(f"leaper.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module 'leaper' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
