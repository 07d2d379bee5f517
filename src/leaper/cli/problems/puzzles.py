"""A puzzle's flags, and how they are read. Each is the keyword of `Puzzle` with the same name."""

import os
import re
from typing import Any
from warnings import warn

from leaper.cli.problems.flags import SHARED_FLAGS, Flag, Flags
from leaper.errors import InputError, at
from leaper.model.puzzle import Puzzle
from leaper.model.puzzle_file import read_puzzle_file
from leaper.model.starts import common_shape
from leaper.notation.board_files import board_in_file
from leaper.notation.boards import parse_mark, parse_shape, read_boards
from leaper.notation.cells import ANY

FLAGS = (
    Flag("--start", "BOARD|FILE", "A puzzle's start, such as W.W/.../B.B."),
    Flag("--goal", "BOARD|FILE", "A puzzle's goal, in which ? stands for anything."),
    Flag("--empty", "MARK", "The mark of an empty square."),
    Flag("--turns", "W,B", "The labels that must move in rotation."),
    Flag("--metric", "moves|plays", "With plays, any run of moves by one piece costs 1."),
    Flag("--no-attack", None, "No piece may ever attack one of another side."),
)


def read_puzzle(name: str | None, flags: Flags, *, needs_start: bool, batch: bool) -> Puzzle:
    """The built-in puzzle or puzzle file with the flags' changes, or the flags' puzzle alone."""
    flags.allow_only("a puzzle", *SHARED_FLAGS, *FLAGS)
    flags.refuse("a puzzle", "wall")
    keys = _keywords(flags)
    if name is None:
        return _from_flags(keys, needs_start, batch)
    if not keys:
        return Puzzle.load(name)
    return Puzzle(**_overridden(read_puzzle_file(name), keys, needs_start))


def _keywords(flags: Flags) -> dict[str, Any]:
    """The flags that were given, as `Puzzle`'s arguments."""
    keys = {flag.key: flags[flag.key] for flag in FLAGS if flag.key in flags}
    for key in ("start", "goal"):
        if key in keys and _is_file(keys[key]):
            keys[key] = board_in_file(keys[key], parse_mark(flags.get("empty")))
    if "board" in flags:
        with at("--board"):
            keys["shape"] = parse_shape(flags["board"])
    return keys | flags.piece_keys()


def _from_flags(keys: dict[str, Any], needs_start: bool, batch: bool) -> Puzzle:
    for flag in ("goal", "start") if needs_start else ("goal",):
        if flag not in keys:
            raise InputError(f"--{flag} is missing: give it, or name a puzzle that has one")
    if "start" not in keys and ANY in keys["goal"]:
        if batch:  # Until a line is read, `?` is a label, which under chess needs a piece.
            keys["pieces"] = {ANY: "knight"} | keys.get("pieces", {})
        else:
            warn(
                "with no start, '?' is a label; give --start to say which pieces there are",
                stacklevel=1,
            )
    return Puzzle(**{"start": keys["goal"]} | keys)


def _overridden(base: dict[str, Any], given: dict[str, Any], needs_start: bool) -> dict[str, Any]:
    """A puzzle file's keys, with the flags in their place. A flat board takes the file's shape."""
    keys = base | given | {"name": None}
    if isinstance(own := base.get("pieces"), dict):
        keys["pieces"] = own | given.get("pieces", {})
    if "goal" not in given:
        return keys
    if not needs_start and "start" not in given and ANY not in given["goal"]:
        keys["start"] = given["goal"]
    if "shape" not in given:
        mark = parse_mark(keys.get("empty"))
        start, goal = read_boards(keys["start"], keys["goal"], mark)
        sides = common_shape(*read_boards(base["start"], base["goal"], mark), base.get("shape"))
        keys["shape"] = sides if start.filling(sides) == goal.filling(sides) == sides else None
    return keys


def _is_file(board: str) -> bool:
    """Whether the text names a file, or stdin. `../..` is a board, though it names a folder."""
    looks_like_one = re.search(r"\w\.(txt|csv|tsv|fen|board)$", board, re.IGNORECASE)
    return (
        board == "-" or bool(looks_like_one) or (os.path.exists(board) and not os.path.isdir(board))
    )
