"""Proofs that there is no solution. Each is a quantity that no move changes, or restores."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import inf

from leaper.model.result import Proof
from leaper.puzzle.assignment import cheapest_assignment
from leaper.puzzle.goal import Goal
from leaper.puzzle.graph import UNREACHABLE, MoveGraph, joined
from leaper.puzzle.layout import Cells, Layout
from leaper.puzzle.packing import packing_of
from leaper.puzzle.sums import changes_of, counts


def disproof(layout: Layout, cells: Cells) -> Proof | None:
    """Why no goal can be reached, where theory alone shows it. It is the first goal's reason."""
    if layout.is_frozen:
        return None if layout.goal.fits(cells) else "no-move"
    first = None
    for goal in layout.goal.options:
        if not (proof := _ruling_out(layout, goal, cells)):
            break
        first = first or proof
    else:
        return first
    if layout.forbids_positions and layout.goal.is_listed and not packing_of(layout).goals:
        return "exhausted"
    return None


def _ruling_out(layout: Layout, goal: Goal, cells: Cells) -> Proof | None:
    """The proof that one goal cannot be reached, if there is one.

    Turns, blocking, one-way links and `no_attack` only take moves away, and a play is a run of
    moves. So what no move of `layout.graph` changes is kept under them all.
    """
    if layout.turns and layout.facts.moves_one_piece and _lacks_a_turn(layout, goal, cells):
        return "component"
    if _cannot_arrive(layout, goal, cells):
        return "component"
    if layout.rewrites.names and not layout.conserves_pieces:
        if any(each.bound(cells) == inf for each in counts(layout, goal)):
            return "count"
        if _breaks_an_invariant(layout, goal, cells):
            return "invariant"
    # The remaining proofs follow single pieces that step onto empty squares and keep their labels.
    single_steps = layout.facts.moves_one_piece and not layout.pieces.body
    if goal.open or not (single_steps and layout.conserves_pieces):
        return None
    proofs = (_within(graph, part, cells, goal.cells) for graph, part in _parts(layout, cells))
    return next(filter(None, proofs), None)


def _cannot_arrive(layout: Layout, goal: Goal, cells: Cells) -> bool:
    """Whether the pieces could not all end where they should, even if none were in the way."""
    if not layout.is_rankable:
        costs = layout.distances_to(goal)
        return any(costs[label][square] == UNREACHABLE for square, label in enumerate(cells))
    if layout.is_exact_pebble_motion:
        return False  # `_within` shows the same, and sooner.
    return _is_stranded(layout, goal, cells) or _is_past_one_way_moves(layout, goal, cells)


def _is_stranded(layout: Layout, goal: Goal, cells: Cells) -> bool:
    """Whether a label has too few or too many pieces on squares that it cannot leave."""
    for label in layout.pieces.movable:
        targets, ends = set(goal.targets[label]), set(goal.ends(label))
        for component in layout.graphs[label].components:
            least, most = (len(each.intersection(component)) for each in (targets, ends))
            if not least <= sum(cells[square] == label for square in component) <= most:
                return True
    return False


def _breaks_an_invariant(layout: Layout, goal: Goal, cells: Cells) -> bool:
    """Whether no set of rewrites makes the changes that the goal needs, even modulo 2.

    Take a bit for each label on each named square. A rewrite flips some bits wherever it applies,
    so those in which the start and the goal differ must be a sum of rewrites' flips. In peg
    solitaire this is the rule of three.
    """
    if layout.rewrites.permutations:
        return False
    needed = _flips(layout, ((square, cells[square], goal.cells[square]) for square in goal.named))
    return bool(_reduced(needed, _basis_of_flips(layout, frozenset(goal.named))))


@lru_cache(maxsize=16)
def _basis_of_flips(layout: Layout, named: frozenset[int]) -> dict[int, int]:
    """A basis of the rewrites' flips on the named squares, by the highest bit of each member."""
    basis: dict[int, int] = {}
    for change in changes_of(layout.rewrites):
        if flips := _reduced(_flips(layout, (c for c in change if c[0] in named)), basis):
            basis[flips.bit_length()] = flips
    return basis


def _flips(layout: Layout, change: Iterable[tuple[int, int, int]]) -> int:
    labels = len(layout.counts)
    return sum([(1 << old ^ 1 << new) << square * labels for square, old, new in change])


def _reduced(flips: int, basis: dict[int, int]) -> int:
    """What Gaussian elimination leaves of some flips, which is 0 if the basis spans them."""
    while member := basis.get(flips.bit_length()):
        flips ^= member
    return flips


def _lacks_a_turn(layout: Layout, goal: Goal, cells: Cells) -> bool:
    """Whether the goal needs a move by a label that the turns leave out."""
    for label in layout.pieces.movable:
        if label not in layout.turns:
            squares = {square for square, cell in enumerate(cells) if cell == label}
            if not squares.issubset(goal.ends(label)):
                return True
            if layout.conserves_pieces and not squares.issuperset(goal.targets[label]):
                return True
    return False


def _is_past_one_way_moves(layout: Layout, goal: Goal, cells: Cells) -> bool:
    """Whether the pieces of a label with one-way moves cannot each reach an end of their own."""
    for label in layout.pieces.movable:
        if not layout.graphs[label].is_two_way:
            squares = [square for square, cell in enumerate(cells) if cell == label]
            rows = layout.target_costs(label, goal)
            if cheapest_assignment([[row[s] == UNREACHABLE for s in squares] for row in rows]):
                return True
    return False


def _parts(layout: Layout, cells: Cells) -> Iterator[tuple[MoveGraph, list[int]]]:
    """The sets of squares that no piece can enter or leave, each with the moves that it allows."""
    for component in layout.graph.components:
        if layout.is_pebble_motion or [cells[square] for square in component].count(0) != 1:
            yield layout.graph, component
            continue
        # Its one empty square is where a move ends, so no move can pass over any of its squares.
        inside = {*component}
        direct = (
            (step.source, step.target)
            for section in {*layout.rewrites.sections}
            for rewrite, step in section.with_steps()
            if inside.intersection(rewrite.empty) == {step.target}
        )
        steps = joined(len(cells), direct)
        yield from ((steps, part) for part in steps.components if part[0] in inside)


def _within(graph: MoveGraph, component: list[int], start: Cells, end: Cells) -> Proof | None:
    """The proof that the pieces in one component cannot be rearranged so, if there is one."""
    now, goal = (bytes([board[s] for s in component]) for board in (start, end))
    if now == goal:
        return None
    if sorted(now) != sorted(goal):  # Pieces never leave their component.
        return "component"
    if 0 not in now:
        return "no-move"
    if max(len(graph.links[square]) for square in component) <= 2:
        return None if _same_order(graph, component, start, end) else "order"
    if len(set(now)) == len(now) and graph.colours[component[0]] is not None:
        # Each move swaps two cells and changes the colour of the one empty square.
        travel = graph.apart[component[now.index(0)]][component[goal.index(0)]]
        return "parity" if (_swaps(now, goal) + travel) % 2 else None
    return None


def _same_order(graph: MoveGraph, component: list[int], start: Cells, end: Cells) -> bool:
    """Whether the pieces have the goal's order along a path or cycle, on which none can pass."""
    links = graph.links
    line = [min(component, key=lambda square: len(links[square]))]
    while len(line) < len(component):
        line.append(next(square for square in links[line[-1]] if square not in line[-2:]))
    now, goal = (bytes([board[s] for s in line if board[s]]) for board in (start, end))
    return now in goal + goal if len(links[line[0]]) == 2 else now == goal


def _swaps(now: bytes, goal: bytes) -> int:
    """How many swaps of two cells turn one arrangement of distinct labels into the other."""
    homes = [goal.index(label) for label in now]
    swaps = 0
    for i in range(len(homes)):
        while (home := homes[i]) != i:
            homes[i], homes[home] = homes[home], home
            swaps += 1
    return swaps
