"""Puzzles of many shapes, on which `auto` is held against every named search.

Each start is a seeded random walk from the goal, so it has a solution.
"""

from collections.abc import Iterator
from random import Random

from leaper import Puzzle
from leaper.model.puzzle import with_start
from leaper.puzzle.layout import layout_of
from leaper.puzzle.packing import packing_of
from leaper.runtime.sides import BACKWARD

WAZIR, KING = {"piece": "wazir"}, {"piece": "king"}
SCRAMBLED = {
    # One empty square, distinct pieces.
    "tiles 3x3": ("123/456/78.", 999, WAZIR),
    "tiles 2x6": ("ABCDEF/GHIJK.", 999, WAZIR),
    "tiles 3x4": ("ABCD/EFGH/IJK.", 999, WAZIR),
    "tiles 4x4, near": ("ABCD/EFGH/IJKL/MNO.", 44, WAZIR),
    "tiles 4x4": ("ABCD/EFGH/IJKL/MNO.", 999, WAZIR),
    "tiles 5x5, near": ("ABCDE/FGHIJ/KLMNO/PQRST/UVWX.", 70, WAZIR),
    "distinct knights 4x4": ("ABCD/EFGH/IJKL/MNO.", 999, {}),
    "distinct kings 3x4": ("ABCD/EFGH/IJK.", 999, KING),
    # One empty square, alike pieces.
    "knights 5x5": ("11111/01111/00.11/00001/00000", 999, {}),
    "knights 6x6": ("111111/111111/111111/00.000/000000/000000", 999, {}),
    "wazirs 5x5, two labels": ("11111/01111/00.11/00001/00000", 400, WAZIR),
    "kings 5x5, two labels": ("11111/01111/00.11/00001/00000", 200, KING),
    "wazirs 4x4, four labels": ("AABB/BBCC/CDDD/DDD.", 999, WAZIR),
    "knights 4x5, three labels": ("AAAAA/AABBB/BBBCC/CCCC.", 999, {}),
    "knights 5x5, three labels": ("AAAAA/AAABB/BB.BB/BBCCC/CCCCC", 999, {}),
    # A few empty squares.
    "tiles 3x4, two empty": ("ABCD/EFGH/IJ..", 999, WAZIR),
    "tiles 4x4, two empty": ("ABCD/EFGH/IJKL/MN..", 250, WAZIR),
    "distinct knights 4x4, four empty": ("ABCD/EFGH/IJKL/....", 999, {}),
    "knights 5x5, three empty": ("11111/01111/0...1/00001/00000", 999, {}),
    "wazirs 5x5, five empty": ("11111/11111/...../00000/00000", 2000, WAZIR),
    "knights 5x5, four labels": ("AAAAA/BBBBB/...../CCCCC/DDDDD", 999, {}),
    # Many empty squares.
    "distinct knights 5x5": ("ABCDE/...../...../...../abcde", 999, {}),
    "distinct wazirs 4x4": ("ABCD/..../..../abcd", 999, WAZIR),
    "distinct kings 5x5": ("ABCDE/FG.../...../...fg/abcde", 999, KING),
    "knights 8x8": ("WWWWWWWW/" + "......../" * 6 + "BBBBBBBB", 2000, {}),
    # Each rule.
    "turns": ("WWWW/W.../...B/BBBB", 400, {"turns": "W,B"}),
    "plays": ("ABC./DEF./GH..", 400, {"metric": "plays"} | WAZIR),
    "rooks": ("ABCD/EFGH/I.../....", 400, {"piece": "rook"}),
    "horses": ("WWWW./W..../...../....B/.BBBB", 400, {"piece": "horse"}),
    "chessmen": ("RNBQ/KBNR/.r../..n.", 400, {"piece": "chess"}),
}
WRITTEN = {
    "swap of ten knights": ("ABCDE/...../abcde", "abcde/...../ABCDE", {}),
    "swap of eight knights": ("ABCD/..../..../abcd", "abcd/..../..../ABCD", {}),
    "swap on an open board": (
        "WWWWWW/....../....../....../....../BBBBBB",
        "BBBBBB/....../....../....../....../WWWWWW",
        {},
    ),
    "swap of wazirs": ("WWWW/WW../..BB/BBBB", "BBBB/BB../..WW/WWWW", WAZIR),
    "swap with turns": (
        "WWWWW/...../...../...../BBBBB",
        "BBBBB/...../...../...../WWWWW",
        {"turns": "W,B"},
    ),
    "open goal, tiles": ("ONML/KJIH/GFED/CBA.", "ABCD/E???/????/????", WAZIR),
    "open goal, knights": ("AAAAA/BBBBB/CC.CC/DDDDD/EEEEE", "EEEEE/?????/?????/?????/AAA??", {}),
}
BUILT_IN = ("bishops", "motor-garage", "seventh-guest", "lodging-house", "black-knight")


def corpus() -> Iterator[tuple[str, Puzzle]]:
    """Each puzzle with its name."""
    for name, (goal, steps, rules) in SCRAMBLED.items():
        yield name, _scrambled(_puzzle(goal, goal, rules), steps, Random(name))
    for name, (start, goal, rules) in WRITTEN.items():
        yield name, _puzzle(start, goal, rules)
    for name in BUILT_IN:
        yield name, Puzzle.load(name)


def _puzzle(start: str, goal: str, rules: dict[str, str]) -> Puzzle:
    """The shape is given, since a last row such as `abcde` could be the files' letters."""
    rows = goal.split("/")
    return Puzzle(start, goal, shape=(len(rows[0]), len(rows)), **rules)


def _scrambled(solved: Puzzle, steps: int, random: Random) -> Puzzle:
    layout = layout_of(solved)
    packing = packing_of(layout)
    previous, state = None, packing.pack(layout.goal.cells)
    for _ in range(steps):
        parents = sorted(packing.moves[BACKWARD](state), key=packing.position)
        previous, state = state, random.choice([p for p in parents if p != previous] or parents)
    return with_start(solved, packing.position(state))
