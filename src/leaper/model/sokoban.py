"""The levels of a Sokoban collection, as puzzles with two drawn moves."""

import os
from collections.abc import Sequence
from io import TextIOWrapper
from typing import Any, cast

from leaper.errors import InputError, at
from leaper.notation.reading import opened, read_puzzle_text, whole
from leaper.notation.sokoban import Level, parse_levels

MOVES = {"step": "@. -> .@", "push": "@$. -> .@$"}


def read_levels(path: str | os.PathLike[str]) -> list[Level]:
    """The levels of a collection. Each is checked only when it is made a puzzle."""
    with opened(path) as file:
        # Older collections have titles and authors in all sorts of encodings. Boards are ASCII.
        cast(TextIOWrapper, file).reconfigure(errors="replace")
        text = read_puzzle_text(file)
        if "\0" in text:
            raise InputError("not UTF-8 text; save it as UTF-8")
        return parse_levels(text)


def chosen_level(levels: Sequence[Level], number: int | None) -> Level:
    """The level with that number, counted from 1. A lone level needs none."""
    if number is None and len(levels) > 1:
        remedy = "choose one with level= (--level N), or solve them all with --batch"
        raise InputError(f"there are {len(levels):,} levels; {remedy}")
    number = 1 if number is None else whole("level", number, least=1)
    if number > len(levels):
        raise InputError(f"level is {number}, but the last is level {len(levels)}")
    return levels[number - 1]


def level_keys(level: Level) -> dict[str, Any]:
    """`Puzzle`'s arguments for the level. An error names it."""
    with at(level.name):
        start, goal = level.boards()
    return {"start": start, "goal": goal, "moves": MOVES, "name": f"Sokoban, {level.name}"}
