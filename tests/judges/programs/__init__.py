"""Right and wrong contestants' programs, which run as commands or in this process."""

import sys

from . import journeys, permutations, puzzles

FAULTS = [
    ("uva439", "start-gets-a-parent"),
    ("uva439", "open-board-formula"),
    ("poj1915", "missing-reset"),
    ("poj1915", "inadmissible-heuristic"),
    ("poj1915", "confined-to-a-quadrant"),
    ("poj1915", "formula-without-side-four"),
    ("p1443", "unreachable-is-zero"),
    ("p1443", "small-array"),
    ("cses3217", "ignores-far-edges"),
    ("cses3218", "formula-without-exceptions"),
    ("cses3218", "overflow"),
    ("knightjump", "ignores-blocks"),
    ("knightjump", "gives-up"),
    ("knightjump", "recursion"),
    ("knightl", "never-steps-back"),
    ("scoi2005", "counts-the-empty-square"),
    ("scoi2005", "cap-one-short"),
    ("scoi2005", "cap-one-over"),
    ("scoi2005", "missing-reset"),
    ("uva10422", "cap-one-short"),
    ("uva10422", "cap-one-over"),
    ("uva10422", "strips-rows"),
    ("p1379", "visited-ignores-depth"),
    ("p1379", "heap-compares-states"),
    ("uva1343", "last-moves"),
    ("uva1343", "first-number-wins"),
    ("uva1343", "no-number-without-moves"),
    ("p2730", "last-moves"),
    ("p2730", "reads-rows"),
]


def module(name):
    return next(each for each in (journeys, permutations, puzzles) if hasattr(each, name))


def answer(text, name, fault=None):
    return module(name).answer(text, name, fault)


def command(name, *fault):
    return [sys.executable, "-IS", module(name).__file__, name, *fault]
