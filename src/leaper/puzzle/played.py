"""Turning a search's path under drawn moves into the positions that a player would reach."""

from collections.abc import Sequence

from leaper.model.puzzle import Puzzle
from leaper.notation.cells import Position
from leaper.puzzle.layout import layout_of
from leaper.puzzle.packing import packing_of


def as_played(
    puzzle: Puzzle, path: Sequence[Position], alike: Puzzle | None = None
) -> Sequence[Position]:
    """The puzzle's start, and the position after each counted move of the path.

    A position of `path` may stand for others that free moves join to it. The path may also be one
    of `alike`, which is the puzzle with one label for each sort of don't-care piece.
    """
    searched = alike if alike and sorted(path[0]) == sorted(alike.start) else puzzle
    own, theirs = layout_of(puzzle), layout_of(searched)
    joins = theirs.facts.joins_positions
    if searched is puzzle and not joins:
        return path
    packing, their_packing = packing_of(own), packing_of(theirs)
    names = dict(zip(puzzle.start, searched.start, strict=True))
    codes = bytes(theirs.pieces.codes[names.get(label, label)] for label in own.pieces.labels)
    renaming = codes.ljust(256, b"\0")

    def as_searched(state: int) -> int:
        if searched is puzzle:
            return state
        return their_packing.pack(packing.cells(state).translate(renaming))

    states = [packing.pack(own.encode(puzzle.start))]
    for position in path[1:]:
        end = their_packing.pack(theirs.encode(position))
        ends = {*their_packing.drawn.within_reach(end)} if joins else {end}
        children = packing.drawn.after_a_step(states[-1])
        # If no move fits, the position stays as it was given, and replay refuses it.
        fitting = next((child for child in children if as_searched(child) in ends), None)
        if fitting is None:
            return path
        states.append(fitting)
    return list(map(packing.position, states))
