"""Which searches are worth trying on a puzzle, going by its shape."""

from leaper.families import HeuristicLike, PuzzleFamily
from leaper.solver import tuning
from leaper.solver.options import Choice
from leaper.solver.registry import blind_search
from leaper.spaces.puzzle.crowded import has_two_labels, suits_a_flow

_PAST_BLIND_SEARCH = 10**11
"""With more states than this, a search from both ends needs a heuristic at each."""


def provers(
    family: PuzzleFamily, choice: Choice, has_patterns: bool, *, brief: bool
) -> list[tuple[str, HeuristicLike]]:
    """Algorithms with their heuristics: the provers and, for `auto`, a beam.

    `brief` is for the short try in plain Python, where a second end costs more than it saves.
    """
    if wants_matching(family, choice):
        prover = "astar" if brief else "bidirectional-astar"
        names = [prover, "beam"] if choice.algorithm == "auto" else [choice.algorithm]
        return [(name, choice.heuristic) for name in names]
    chosen = _provers(family, choice, has_patterns)
    if choice.algorithm != "auto" or choice.heuristic == "none":
        return chosen
    return [
        *chosen,
        ("beam", "patterns" if has_patterns and choice.heuristic == "auto" else choice.heuristic),
    ]


def wants_matching(family: PuzzleFamily, choice: Choice) -> bool:
    """Whether the searches in sorted layers will run, on a board where no patterns beat them."""
    layered = choice.algorithm in ("auto", "bidirectional-astar", "beam")
    crowded = family.size > tuning.SMALL_PUZZLE and has_two_labels(family.layout)
    return layered and crowded and choice.heuristic in ("auto", "matching")


def _provers(
    family: PuzzleFamily, choice: Choice, has_patterns: bool
) -> list[tuple[str, HeuristicLike]]:
    """The likeliest winner comes first."""
    pieces, asked = family.layout.pieces, choice.heuristic
    strongest = "patterns" if has_patterns and asked == "auto" else asked
    if choice.algorithm != "auto":
        return [(choice.algorithm, strongest if choice.is_informed else "none")]
    blind = blind_search(family), "none"
    if asked == "none" or (asked == "auto" and family.size <= tuning.TINY_PUZZLE):
        return [blind]
    # With several empty squares, moves commute, and IDA* meets each state countless times.
    narrow = pieces.empties == 1 and family.size > tuning.TINY_PUZZLE
    informed = "idastar" if narrow else "astar", strongest
    if asked != "auto" or (has_patterns and narrow and max(pieces.copies) == 1):
        return [informed]
    if narrow and family.size <= tuning.SMALL_PUZZLE:
        return [blind, informed]
    if max(pieces.copies[1:]) == 1:
        return [informed, blind]
    # Equal pieces make many paths to one state, and matching is dear to repeat.
    vast = family.size > _PAST_BLIND_SEARCH and suits_a_flow(family.layout)
    two_sided = ("bidirectional-astar", "auto") if vast else blind
    return list(dict.fromkeys([("astar", "auto"), two_sided, informed]))
