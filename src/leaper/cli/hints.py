"""Hints for stderr, when `unsolvable` may be due to a default that the user did not notice."""

from leaper.cli.problems import Named
from leaper.model.board import shape
from leaper.model.puzzle import Puzzle
from leaper.model.result import AnyProblem
from leaper.notation.boards import batch_form
from leaper.notation.cells import EMPTY, HOLE


def piece_hint(named: Named, problem: AnyProblem) -> str | None:
    """The hint for an unsolvable puzzle of numbered tiles, if no flag said how they move."""
    if not isinstance(problem, Puzzle) or "piece" in named.flags:
        return None
    tiles = [cell for cell in problem.start if cell not in (EMPTY, HOLE)]
    is_numbered = len(set(tiles)) == len(tiles) > 2 and all(map(str.isdecimal, tiles))
    if is_numbered and problem.piece == "knight" and not problem.pieces:
        return "hint: the numbered pieces move as knights; for sliding tiles, add --piece wazir"
    return None


def batch_hint(named: Named, puzzle: Puzzle) -> str | None:
    """The hint for a batch in which every start is unsolvable."""
    if (hint := piece_hint(named, puzzle)) or "goal" in named.flags:
        return hint
    goal = batch_form(puzzle.goal, shape(puzzle.board).width)
    return f"hint: no line can reach the goal {goal}; if they have another, give it with --goal"
