"""What a checkpoint's bounds rest on, so that they never serve another problem or heuristic."""

import warnings
from collections.abc import Callable
from typing import Any

from leaper.errors import InputError
from leaper.family.base import Family
from leaper.family.plan import Request
from leaper.model.claims import Claim
from leaper.model.problem import Problem
from leaper.problem.digest import digest
from leaper.runtime.budget import Budget
from leaper.search.space import State
from leaper.solver.checkpoints import format1
from leaper.solver.checkpoints.behaviour import behaviour
from leaper.solver.checkpoints.paths import state_name
from leaper.solver.checkpoints.statement import statement


class Identity:
    """The keys of a checkpoint that say whose work it holds.

    `statement` is a digest of the rules. `functions` stands for the functions of a `Problem`, and
    `heuristic` for the user's heuristic, if the search relies on one. A file of version 1 or 2 has
    `problem` in place of `statement`, and may lack the other two.
    """

    def __init__(self, family: Family, heuristic: object, informed: bool, budget: Budget) -> None:
        problem = family.problem
        self._stated = statement(problem)
        of_the_problem = family.claims.own_heuristic
        self._named = heuristic if callable(heuristic) else of_the_problem
        own = of_the_problem if heuristic == "auto" else heuristic
        self._family = family
        self._functions = self._heuristic = None
        if isinstance(problem, Problem):
            self._functions = _UserCode(
                self._stated, family, lambda state: bool(family.space.is_goal(state))
            )
        self._statement = (self._functions.digest if self._functions else digest(self._stated)).text
        if informed and callable(own):
            self._heuristic = _UserCode(own, family, family.heuristic(own, budget).plain().of)
        parts = (part for part in (self._functions, self._heuristic) if part)
        self._unknown = next((kind for part in parts for kind in part.digest.unknown), None)
        if self._unknown:
            read = (
                f"your functions read an object of type {self._unknown}, which cannot be compared"
            )
            kept = "the checkpoint will restore the best solution, but no lower bound"
            warnings.warn(f"{read} from one run to the next; {kept}", stacklevel=1)

    def keys(self) -> dict[str, Any]:
        """The keys to store."""
        return {
            "statement": self._statement,
            "functions": self._functions and self._functions.record(),
            "heuristic": self._heuristic and self._heuristic.record(),
        }

    def require_same_problem(self, work: dict[str, Any]) -> None:
        """Refuse the work on another problem."""
        stored, functions = work.get("functions"), self._functions
        if "statement" in work:
            same = work["statement"] == self._statement
        else:
            same = format1.has_digest(self._stated, self._named, work["problem"])
        if not same or (stored and not (functions and functions.fits(stored))):
            raise InputError(
                "this is another problem's checkpoint, or your functions or what they read have"
                " changed; name another file, or remove it to start again"
            )

    def assumptions(self, work: dict[str, Any]) -> frozenset[str]:
        """The claims on which the lower bound in the work rests, once it has been restored.

        A file that does not list them may have relied on any that the problem or the search makes.
        """
        assumes = set(work.get("assumes", ()))
        if "assumes" not in work:
            assumes.update(
                self._family.claims.relied_on(Request("bidirectional", "none"), exhausted=True)
            )
            if work.get("heuristic", self._named is not None):
                assumes.add(Claim.HEURISTIC)
        if self._functions or Claim.HEURISTIC in assumes:
            assumes.add(Claim.CHECKPOINT)
        return frozenset(assumes)

    def doubt_about_bounds(self, work: dict[str, Any]) -> str | None:
        """Why the lower bound in the work on this problem may not hold now, if it may not."""
        if self._unknown and (work.get("functions") or work.get("heuristic")):
            return (
                f"the lower bound rests on an object of type {self._unknown} that may have changed"
            )
        stored = work.get("heuristic")
        if stored and not (self._heuristic and self._heuristic.fits(stored)):
            return "the lower bound rests on a heuristic of yours that this search does not use"
        return None


class _UserCode:
    """A user's functions: a digest of their code and what it reads, and one of their results.

    The first is taken at once, since a call may fill a cache that the function reads.
    """

    def __init__(self, code: object, family: Family, observe: Callable[[State], object]) -> None:
        self.digest = digest(code)
        self._family = family
        self._observe = observe
        self._fitting: dict[str, Any] | None = None

    def record(self) -> dict[str, Any]:
        """What a checkpoint stores of them."""
        return self._fitting or self._measured(None)

    def fits(self, stored: dict[str, Any]) -> bool:
        """Whether a stored record is of the same functions."""
        if stored["code"] == self.digest.text and stored == self._measured(stored["states"]):
            self._fitting = stored
        return self._fitting is not None

    def _measured(self, states: int | None) -> dict[str, Any]:
        family = self._family
        states, results = behaviour(
            family.space, lambda state: state_name(family.show(state)), self._observe, states
        )
        return {"code": self.digest.text, "states": states, "results": results}
