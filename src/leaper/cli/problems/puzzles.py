"""A puzzle's flags, and how they are read. Each is the keyword of `Puzzle` with the same name."""

import os
import re
from typing import Any
from warnings import warn

from leaper.cli.problems.flags import SHARED_FLAGS, Flag, Flags
from leaper.errors import InputError, at
from leaper.model.puzzle import Puzzle
from leaper.model.puzzle_file import read_puzzle_file
from leaper.model.puzzle_text import read_puzzle_boards
from leaper.notation.board_files import board_in_file
from leaper.notation.boards import parse_mark, parse_shape, read_boards
from leaper.notation.cells import ANY

FLAGS = (
    Flag("--start", "BOARD|FILE", "A puzzle's start, such as W.W/.../B.B."),
    Flag(
        "--goal",
        "BOARD|FILE",
        "A puzzle's goal, in which ? stands for anything. If repeated, any of them will do.",
        repeatable=True,
    ),
    Flag("--empty", "MARK", "The mark of an empty square."),
    Flag("--blocks", None, "All the squares with one label are one rigid piece."),
    Flag("--links", "'a1-b2 b2>c3'", "The lines that the piece link follows; > is one-way."),
    Flag("--turns", "W,B", "The labels that must move in rotation."),
    Flag("--metric", "moves|plays", "With plays, any run of moves by one piece costs 1."),
    Flag("--no-attack", None, "No piece may ever attack one of another side."),
)


def read_puzzle(name: str | None, flags: Flags, *, needs_start: bool, batch: bool) -> Puzzle:
    """The built-in puzzle or puzzle file with the flags' changes, or the flags' puzzle alone."""
    flags.allow_only("a puzzle", *SHARED_FLAGS, *FLAGS)
    keys = _keywords(flags)
    if name is None:
        return _from_flags(keys, needs_start, batch)
    if not keys:
        return Puzzle.load(name)
    return Puzzle(**_overridden(read_puzzle_file(name), keys, needs_start))


def _keywords(flags: Flags) -> dict[str, Any]:
    """The flags that were given, as `Puzzle`'s arguments."""
    keys = {flag.key: flags[flag.key] for flag in FLAGS if flag.key in flags}
    if "wall" in flags:
        keys["wall"] = flags["wall"]

    def board(text: str) -> str:
        return board_in_file(text, parse_mark(flags.get("empty"))) if _is_file(text) else text

    if "start" in keys:
        keys["start"] = board(keys["start"])
    if "goal" in keys:
        keys["goals"] = [board(goal) for goal in keys.pop("goal")]
    if "board" in flags:
        with at("--board"):
            keys["shape"] = parse_shape(flags["board"])
    return keys | flags.piece_keys()


def _from_flags(keys: dict[str, Any], needs_start: bool, batch: bool) -> Puzzle:
    for key in ("goals", "start") if needs_start else ("goals",):
        if key not in keys:
            flag = key.removesuffix("s")
            raise InputError(f"--{flag} is missing: give it, or name a puzzle that has one")
    if "start" not in keys and any(ANY in goal for goal in keys["goals"]):
        if batch:  # Until a line is read, `?` is a label, which under chess needs a piece.
            keys["pieces"] = {ANY: "knight"} | keys.get("pieces", {})
        else:
            warn(
                "with no start, '?' is a label; give --start to say which pieces there are",
                stacklevel=1,
            )
    return Puzzle(**{"start": keys["goals"][0]} | keys)


def _overridden(base: dict[str, Any], given: dict[str, Any], needs_start: bool) -> dict[str, Any]:
    """A puzzle file's keys, with the flags in their place. A flat board takes the file's shape."""
    keys = base | given | {"name": None}
    if isinstance(own := base.get("pieces"), dict):
        keys["pieces"] = own | given.get("pieces", {})
    if "goals" not in given:
        return keys
    keys.pop("goal", None)
    if not needs_start and "start" not in given and ANY not in given["goals"][0]:
        keys["start"] = given["goals"][0]
    if "shape" not in given:
        mark = parse_mark(keys.get("empty"))
        start, goal = read_boards(keys["start"], given["goals"][0], mark)
        boards = base["start"], base.get("goal"), base.get("goals")
        sides = read_puzzle_boards(*boards, mark, None, base.get("shape"))[1].shape
        keys["shape"] = sides if start.filling(sides) == goal.filling(sides) == sides else None
    return keys


def _is_file(board: str) -> bool:
    """Whether the text names a file, or stdin. `../..` is a board, though it names a folder."""
    looks_like_one = re.search(r"\w\.(txt|csv|tsv|fen|board)$", board, re.IGNORECASE)
    return (
        board == "-" or bool(looks_like_one) or (os.path.exists(board) and not os.path.isdir(board))
    )
