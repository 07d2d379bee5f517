"""A journey's flags, and how they are read."""

import re
from collections.abc import Sequence

from leaper.cli.headings import Heading
from leaper.cli.problems.flags import SHARED_FLAGS, Flag, Flags
from leaper.errors import InputError, at, quote
from leaper.model.board import Board
from leaper.model.journey import Journey, piece_for, require_origin
from leaper.model.map_files import Map, ScenarioMaps, read_costs, read_map
from leaper.model.pieces import parse_piece
from leaper.notation.boards import parse_shape

FLAGS = (
    Flag(
        Heading.MAP,
        "--map",
        "FILE",
        "A journey's board, drawn with . and # (a hole). An end may be a mark.",
    ),
    Flag(
        Heading.MAP,
        "--costs",
        "FILE",
        "A journey's board as each square's cost: .npy, numbers or digits.",
    ),
    Flag(
        Heading.MAP,
        "--origin",
        "CORNER",
        "The corner that is 0,0 in a journey's ends: bottom-left or top-left.",
    ),
    Flag(
        Heading.MAP,
        "--no-heading",
        None,
        "The first row and column of --map or --costs are squares.",
    ),
)


def is_named_by(words: tuple[str, ...], flags: Flags) -> bool:
    """Whether the plain arguments are a journey's ends, or its start alone."""
    if len(words) != 1:
        return len(words) == 2
    return _is_square(words[0]) or ("map" in flags and len(words[0]) == 1)


def read_journey(ends: tuple[str, ...], flags: Flags) -> Journey:
    """The journey between the ends, which are squares or a map's marks."""
    marks = [end for end in dict.fromkeys(ends) if not _is_square(end)]
    if "map" not in flags and any(len(mark) == 1 for mark in marks):
        found = f"{quote(min(marks, key=len))} is not a square"
        raise InputError(f"{found}, expected one like e4 or 4,3; a mark needs --map")
    board, piece = map_and_piece(flags, marks)
    return board.journey(ends, piece, flags.get("origin"))


def map_and_piece(flags: Flags, marks: Sequence[str] = ()) -> tuple[Map, str]:
    """A journey's board, and the name of its piece."""
    piece = _piece(flags, "knight")
    found = _given_map(flags, marks) or _open_board(flags)
    require_origin(flags.get("origin"), found.board)
    return found, piece_for(found.board, piece).name


def scenario_maps_and_piece(path: str, flags: Flags) -> tuple[ScenarioMaps, str]:
    """The maps for a Moving AI scenario file, and its piece, which is `octile` by default."""
    piece = parse_piece(_piece(flags, "octile")).name
    flags.refuse("a scenario file, which names its map", "board")
    flags.refuse("a scenario file, which counts from the top left", "origin")
    return ScenarioMaps(path, _given_map(flags, ()), flags.get("wall")), piece


def _piece(flags: Flags, default: str) -> str:
    flags.allow_only("a journey", *SHARED_FLAGS, *FLAGS)
    if (pieces := flags.piece_keys()).get("pieces"):
        raise InputError("--piece LABEL=PIECE does not apply to a journey")
    piece: str = pieces.get("piece", default)
    return piece


def _given_map(flags: Flags, marks: Sequence[str]) -> Map | None:
    if "map" in flags:
        flags.refuse("--map, which gives the board", "board", "costs")
        return read_map(flags["map"], flags.get("wall"), marks, "no_heading" in flags)
    if "costs" in flags:
        flags.refuse("--costs, which gives the board", "board")
        return Map(read_costs(flags["costs"], flags.get("wall", ()), "no_heading" in flags))
    return None


def _open_board(flags: Flags) -> Map:
    flags.refuse("a journey without --map or --costs", "wall", "no_heading")
    if (text := flags.get("board", "8x8")).strip().lower() == "infinite":
        return Map(Board.infinite())
    with at("--board"):
        return Map(Board(*parse_shape(text)))


def _is_square(word: str) -> bool:
    return re.fullmatch(r"\s*([a-zA-Z][0-9]+|[-+]?[0-9]+\s*,[^.]*)\s*", word) is not None
