"""Which searches `auto` runs on a puzzle, going by its shape.

The choices come from `benchmarks/corpus.py`, and docs/how-it-works.md shows them as a table.
The heuristic `auto` is `matching` where some pieces are alike, and otherwise `distance`.
"""

from leaper.family.base import TINY_SPACE
from leaper.family.plan import HeuristicLike, Plan, Request, Search, finder, leading_finder
from leaper.puzzle.accelerators import has_faster_layers
from leaper.puzzle.layout import Layout

_BLIND_SPACE = 30_000_000
"""Up to this many states a blind search from both ends is quick, however poor the heuristic is."""
_LARGE_SPACE, _FAR = 1_000_000, 20
"""In a crowded space of this size, plain Python does not finish from an estimate past this."""


def plan(
    layout: Layout, request: Request, blind: str, has_patterns: bool, estimate: float = 0
) -> Plan:
    """The plan. `blind` is the best search without a heuristic.

    `estimate` is the start's `matching`, which is needed only if it `uses_faster_layers`.
    """
    asked = request.heuristic
    heuristic = "patterns" if has_patterns and asked == "auto" else asked
    if request.algorithm != "auto":
        quick = searches = [Search(request.algorithm, heuristic if request.informed else "none")]
    elif asked == "none":
        quick = searches = [Search(blind)]
    elif asked == "auto" and (layout.size <= TINY_SPACE or is_jammed(layout)):
        quick = searches = [Search(blind), finder(asked)]
    elif is_sliding(layout):
        quick = searches = [Search("idastar", heuristic), finder(heuristic)]
    elif not layout.facts.moves_one_piece and blind == "bidirectional" and not request.disk:
        searches = _compound(layout, heuristic)
        quick = [searches[0], searches[-1]]
    else:
        searches = _large(layout, heuristic, two_way=blind == "bidirectional")
        if request.disk and searches[0].algorithm == "astar":
            searches.insert(1, Search(blind))  # Its layers can go to disk, and A*'s states cannot.
        # A* walks straight to the goal where the heuristic is nearly exact, as on an open board.
        quick = [Search("astar", heuristic), searches[-1]]
        if searches[0].algorithm == blind:
            quick.insert(1, searches[0])
    if has_patterns or (uses_faster_layers(layout, request) and estimate > _FAR):
        quick = []  # Plain Python would not finish before a kernel has started.
    wants_patterns = request.allows_any_method and asked == "auto" and is_sliding(layout)
    first = wants_patterns and layout.size > _BLIND_SPACE and not has_patterns
    return Plan(quick, searches, table_first=first and not (request.wants_gap or request.tier))


def _large(layout: Layout, heuristic: HeuristicLike, two_way: bool) -> list[Search]:
    """The provers and the beam for a puzzle that is neither tiny nor one of sliding tiles."""
    # IDA* needs no memory, but with several empty squares it meets each state countless times.
    last_resort = [Search("idastar", heuristic)] if layout.gaps == 1 else []
    # Only these heuristics guide both ends alike. Patterns and a user's own face the goal.
    if not two_way or heuristic not in ("auto", "distance", "matching", "misplaced"):
        return [Search("astar", heuristic), *last_resort, finder(heuristic)]
    crowded = is_crowded(layout)
    if heuristic == "auto" and layout.size <= _BLIND_SPACE and not crowded:
        return [Search("bidirectional"), *last_resort, finder(heuristic)]
    # On a crowded board the beam uses the prover's own kernel, so it need not wait.
    beam = leading_finder(heuristic, delay=0.002 if crowded else 0.05)
    return [Search("bidirectional-astar", heuristic), beam]


def _compound(layout: Layout, heuristic: HeuristicLike) -> list[Search]:
    """The searches where moves do more than carry one piece, and the goals can be listed."""
    if layout.rewrites.permutations and heuristic == "auto":
        # So many pieces move at once that only patterns say much, and those take time to build.
        guide = "patterns" if layout.is_rankable else heuristic
        return [Search("bidirectional"), Search("idastar", guide), finder(heuristic)]
    if heuristic != "auto":
        return [Search("astar", heuristic), finder(heuristic)]
    # A* is quick where the estimate is good, and a search from both ends where moves lead into
    # dead ends that it cannot see. Nothing tells which beforehand, so the two take turns.
    beside = Search("bidirectional", role="finder", delay=0.2, lead=3)
    return [Search("astar", heuristic), Search("bidirectional"), beside, finder(heuristic)]


def is_sliding(layout: Layout) -> bool:
    """Whether it has one empty square and mostly distinct pieces, which suits IDA* and patterns."""
    distinct = 2 * len(layout.pieces.labels) > len(layout.squares)
    return layout.is_exact_pebble_motion and layout.gaps == 1 and distinct and not layout.turns


def is_jammed(layout: Layout) -> bool:
    """Whether blocks fill most of the board and the goal names just one, as in Klotski.

    Few positions can then be reached, and a heuristic has next to nothing to go by.
    """
    if not layout.blocks or 2 * layout.counts[0] >= len(layout.squares):
        return False
    named = {label for goal in layout.goal.options for label in goal.cells}
    return len(named - {0, layout.pieces.body}) == 1


def is_crowded(layout: Layout) -> bool:
    """Whether the space is large, and searches in sorted layers have a faster step for it."""
    return layout.size > _LARGE_SPACE and has_faster_layers(layout)


def uses_faster_layers(layout: Layout, request: Request) -> bool:
    """Whether the board is crowded, and a search with that faster step will run."""
    layered = request.algorithm in ("auto", "bidirectional-astar", "beam")
    matching = request.heuristic in ("auto", "matching")
    return layered and matching and is_crowded(layout)


def suits_patterns(layout: Layout, request: Request) -> bool:
    """Whether the searches that will run would gain from pattern databases."""
    if not (request.informed and request.heuristic == "auto" and layout.size > TINY_SPACE):
        return False
    # From both ends, patterns guide only one side and hide the symmetry between the two. Except
    # on sliding puzzles, that costs more than their estimates save.
    if request.algorithm in ("auto", "bidirectional-astar"):
        return is_sliding(layout)
    return layout.is_exact_pebble_motion and not uses_faster_layers(layout, request)


def suits_alike_patterns(layout: Layout, request: Request) -> bool:
    """Whether the searches would gain from patterns with labels made alike.

    They do under permutations, which move so many pieces at once that `distance` says little,
    unless `auto` can search from both ends.
    """
    wanted = request.informed and request.heuristic == "auto" and layout.size > TINY_SPACE
    is_blind = request.algorithm == "auto" and layout.goal.is_listed
    return wanted and not is_blind and layout.is_rankable and bool(layout.rewrites.permutations)
