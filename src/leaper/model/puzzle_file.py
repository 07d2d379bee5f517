"""Puzzle files, and the built-in puzzles, which are such files inside the package."""

import os
from dataclasses import dataclass
from typing import Any

from leaper.errors import InputError, at, quote, unknown
from leaper.model.sokoban import chosen_level, level_keys, read_levels
from leaper.notation.reading import opened, read_puzzle_text
from leaper.notation.sokoban import is_collection

NO_LEVELS = "level= (--level) applies only to a Sokoban collection, FILE.xsb or FILE.sok"

_FOLDER = os.path.join(os.path.dirname(os.path.dirname(__file__)), "puzzles")
_TEXT_KEYS = ("name", "piece")
_BOARD_KEYS = ("start", "goal")
_RULE_KEYS = ("pieces", "turns", "no_attack", "blocks", "links", "moves", "barriers", "metric")
_KEYS = (*_BOARD_KEYS, "goals", *_TEXT_KEYS, *_RULE_KEYS, "empty", "wall", "shape", "aliases")


@dataclass(frozen=True)
class FromFile:
    """A board, a list of goals or a mark that a puzzle file holds.

    A stored file must go on meaning the same, so its own boards are read more leniently than the
    starts and goals that are put in their place.
    """

    value: Any


def unwrapped(value: Any) -> Any:
    """The value itself, whether or not it is from a file."""
    return value.value if isinstance(value, FromFile) else value


def built_in_names() -> list[str]:
    """The names of the built-in puzzles."""
    return sorted(name[:-5] for name in os.listdir(_FOLDER) if name.endswith(".toml"))


def locate(source: str | os.PathLike[str]) -> str:
    """The path of a built-in puzzle's file, or `source` itself if it is a path."""
    path = os.fspath(source)
    if isinstance(source, str) and path.lower() in built_in_names():
        return os.path.join(_FOLDER, f"{path.lower()}.toml")
    if os.path.exists(path) or os.path.dirname(path) or os.path.splitext(path)[1]:
        return path
    raise unknown("puzzle", path, [*built_in_names(), "or a FILE.toml"])


def read_puzzle_file(source: str | os.PathLike[str], level: int | None = None) -> dict[str, Any]:
    """`Puzzle`'s arguments: a TOML file's keys, or those of a level in a Sokoban collection."""
    if is_collection(source):
        levels = read_levels(source)
        with at(os.fspath(source)):
            return level_keys(chosen_level(levels, level))
    if level is not None:
        raise InputError(NO_LEVELS)
    return _read_toml(source)


def _read_toml(source: str | os.PathLike[str]) -> dict[str, Any]:
    import tomllib

    with opened(locate(source)) as file:
        text = read_puzzle_text(file)
        try:
            found = tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            raise InputError(f"not valid TOML: {error}") from None
        keys: dict[str, Any] = {}
        for written, value in found.items():
            key = written.lower().replace("-", "_")
            if key not in _KEYS:
                raise unknown("key", written, _KEYS)
            if key in keys:
                raise InputError(f"the key {key} appears twice")
            needs_text = key in _TEXT_KEYS or (key in _BOARD_KEYS and not isinstance(value, list))
            if needs_text and not isinstance(value, str):
                raise InputError(f"{key} is {quote(value)}, expected text in quotes")
            keys[key] = FromFile(value) if key in (*_BOARD_KEYS, "goals", "empty") else value
        for key in _BOARD_KEYS:
            if key not in keys and not (key == "goal" and "goals" in keys):
                raise InputError(f"the key {key} is missing")
        return keys
