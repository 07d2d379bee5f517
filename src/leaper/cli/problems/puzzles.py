"""A puzzle's flags, and how they are read. Each is the keyword of `Puzzle` with the same name."""

import os
import re
from contextlib import suppress
from typing import Any

from leaper.cli.headings import Heading
from leaper.cli.problems.flags import SHARED_FLAGS, Flag, Flags
from leaper.errors import InputError, at, quote
from leaper.model.puzzle import STARTS_TO_COME, Puzzle
from leaper.model.puzzle_file import NO_LEVELS, FromFile, read_puzzle_file, unwrapped
from leaper.model.puzzle_text import marks_of, read_puzzle_boards
from leaper.model.rules import SCATTERED
from leaper.notation.board_files import board_in_file
from leaper.notation.boards import parse_shape, read_board
from leaper.notation.cells import ANY
from leaper.notation.sokoban import is_collection

FLAGS = (
    Flag(Heading.PUZZLE, "--start", "BOARD|FILE", "A puzzle's start, such as W.W/.../B.B."),
    Flag(
        Heading.PUZZLE,
        "--goal",
        "BOARD|FILE",
        "A puzzle's goal, in which ? stands for anything. If repeated, any of them will do.",
        repeatable=True,
    ),
    Flag(Heading.PUZZLE, "--level", "N", "The level of a Sokoban collection, counted from 1."),
    Flag(
        Heading.PUZZLE,
        "--empty",
        "MARK",
        "The mark of an empty square, in place of * and _. Repeatable.",
        repeatable=True,
    ),
    Flag(Heading.RULES, "--blocks", None, "All the squares with one label are one rigid piece."),
    Flag(
        Heading.RULES,
        "--scattered-blocks",
        None,
        "As --blocks, but a block's squares need not touch.",
    ),
    Flag(Heading.RULES, "--no-blocks", None, "Every square is a piece of its own."),
    Flag(
        Heading.RULES,
        "--links",
        "'a1-b2 b2>c3'",
        "The lines that the piece link follows; > is one-way. Repeatable.",
        repeatable=True,
    ),
    Flag(
        Heading.RULES,
        "--move",
        "NAME=RULE",
        "A move drawn as 'oo. -> ..o', or a permutation such as '(a1 b1 c1)'. Repeatable.",
        repeatable=True,
    ),
    Flag(
        Heading.RULES,
        "--barriers",
        "'a1|b1 c2|c3'",
        "Thin walls between neighbouring squares. Repeatable.",
        repeatable=True,
    ),
    Flag(Heading.RULES, "--turns", "W,B", "The labels that must move in rotation."),
    Flag(
        Heading.RULES,
        "--metric",
        "moves|plays|NAME,...",
        "With plays, any run of moves by one piece costs 1. With names, only those moves do.",
    ),
    Flag(Heading.RULES, "--no-attack", None, "No piece may ever attack one of another side."),
)
_BLOCKS = {"blocks": True, "scattered_blocks": SCATTERED, "no_blocks": False}


def read_puzzle(name: str | None, flags: Flags, *, needs_start: bool, batch: bool) -> Puzzle:
    """The built-in puzzle or puzzle file with the flags' changes, or the flags' puzzle alone."""
    flags.allow_only("a puzzle", *SHARED_FLAGS, *FLAGS)
    keys = _keywords(flags)
    level = _level(keys.pop("level", None))
    if name is None:
        if level is not None:
            raise InputError(NO_LEVELS)
        return _from_flags(keys, needs_start, batch)
    if keys.keys() <= ({"metric"} if is_collection(name) else set()):
        return Puzzle.load(name, level=level, **keys)
    keys = _overridden(read_puzzle_file(name, level), keys)
    if needs_start or "start" in flags or "goal" not in flags:
        return Puzzle(**keys)
    if not any(ANY in goal for goal in keys["goals"]):
        return _without_start(keys, batch)
    if not batch:
        return Puzzle(**keys)
    with suppress(InputError):  # If the file's start suits the goal, a table may serve the lines.
        return Puzzle(**keys)
    return _without_start(keys, batch)


def _level(text: str | None) -> int | None:
    if text is not None and not re.fullmatch(r"\s*[0-9]{1,9}\s*", text):
        raise InputError(f"--level is {quote(text)}, expected a level's number, counted from 1")
    return None if text is None else int(text)


def _keywords(flags: Flags) -> dict[str, Any]:
    """The flags that were given, as `Puzzle`'s arguments."""
    keys = {flag.key: flags[flag.key] for flag in FLAGS if flag.key in flags}
    chosen = [value for key, value in _BLOCKS.items() if keys.pop(key, None)]
    if False in chosen and len(chosen) > 1:
        raise InputError("--no-blocks does not go with --blocks or --scattered-blocks")
    if chosen:
        keys["blocks"] = chosen[-1]
    if "links" in keys:
        keys["links"] = " ".join(keys["links"])
    if "move" in keys:
        keys["moves"] = _named_rules(keys.pop("move"))
    if "wall" in flags:
        keys["wall"] = flags["wall"]

    def board(text: str) -> str:
        return board_in_file(text, marks_of(flags.get("empty"))) if _is_file(text) else text

    if "start" in keys:
        keys["start"] = board(keys["start"])
    if "goal" in keys:
        keys["goals"] = [board(goal) for goal in keys.pop("goal")]
    if "board" in flags:
        with at("--board"):
            keys["shape"] = parse_shape(flags["board"])
    return keys | flags.piece_keys()


def _named_rules(values: tuple[str, ...]) -> dict[str, object]:
    """The rule of each `--move`. One in braces is a table, as a puzzle file would have it."""
    rules: dict[str, object] = {}
    for value in values:
        name, equals, rule = (part.strip() for part in value.partition("="))
        if not (name and equals) or "->" in name or rule.startswith("> "):
            raise InputError(
                f"--move is {quote(value)}, expected a name and a rule, as in 'jump=oo. -> ..o'"
            )
        if name in rules:
            raise InputError(f"--move gives {quote(name)} twice, expected a name for each rule")
        rules[name] = rule
        if re.match(r"\{\s*\W?(rule|turned)\b", rule):
            import tomllib

            try:
                rules[name] = tomllib.loads(f"table = {rule}")["table"]
            except (ValueError, RecursionError):
                example = '{rule = "o/. -> ./o", turned = false}'
                found = f"move {quote(name)}: found {quote(rule)}"
                raise InputError(f"{found}, expected a table such as {example}") from None
    return rules


def _from_flags(keys: dict[str, Any], needs_start: bool, batch: bool) -> Puzzle:
    for key in ("goals", "start") if needs_start else ("goals",):
        if key not in keys:
            flag = key.removesuffix("s")
            raise InputError(f"--{flag} is missing: give it, or name a puzzle that has one")
    return Puzzle(**keys) if "start" in keys else _without_start(keys, batch)


def _without_start(keys: dict[str, Any], batch: bool) -> Puzzle:
    """The puzzle for a batch, which brings the starts, or for a verb that needs only the goal."""
    rules = {key: value for key, value in keys.items() if key != "start"}
    if batch:
        return Puzzle(STARTS_TO_COME, **rules)
    if any(ANY in goal for goal in keys["goals"]):
        raise InputError(
            "--start is missing, and a goal with '?' does not say which pieces there are; if '?' is"
            " a label, give a start that has it too"
        )
    return Puzzle(keys["goals"][0], **rules)


def _overridden(base: dict[str, Any], given: dict[str, Any]) -> dict[str, Any]:
    """A puzzle file's keys, with the flags in their place. A flat board takes the file's shape."""
    keys = base | given
    if {*given} - {"metric"}:  # It is another puzzle, and not only counted in another way.
        keys["name"] = None
    for key in ("pieces", "moves"):
        if isinstance(own := base.get(key), dict):
            keys[key] = own | given.get(key, {})
    if "goals" not in given:
        return keys
    keys.pop("goal", None)
    keys.pop("aliases", None)
    if "shape" not in given:
        boards = base["start"], base.get("goal"), base.get("goals")
        empty = keys.get("empty")
        literally = bool(keys.get("moves"))
        sides = read_puzzle_boards(*boards, empty, None, base.get("shape"), literally)[1].shape
        marks = marks_of(empty, isinstance(keys["start"], FromFile))._replace(literal=literally)
        with at("start"):
            start = read_board(unwrapped(keys["start"]), marks)
        with at("goal"):
            goal = read_board(given["goals"][0], marks, like=start)
        keys["shape"] = sides if start.filling(sides) == goal.filling(sides) == sides else None
    return keys


def _is_file(board: str) -> bool:
    """Whether the text names a file, or stdin. `../..` is a board, though it names a folder."""
    looks_like_one = re.search(r"\w\.(txt|csv|tsv|fen|board)$", board, re.IGNORECASE)
    return (
        board == "-" or bool(looks_like_one) or (os.path.exists(board) and not os.path.isdir(board))
    )
