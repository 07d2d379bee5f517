"""A journey's flags, and how they are read."""

import os
import re

from leaper.cli.problems.flags import SHARED_FLAGS, Flag, Flags
from leaper.errors import InputError, at
from leaper.limits import MAX_SEARCHED_SQUARES
from leaper.model.board import Board, require_searchable
from leaper.model.journey import Journey, piece_for
from leaper.notation.boards import parse_shape
from leaper.notation.reading import opened

FLAGS = (Flag("--map", "FILE", "A journey's board, drawn with . and # (a hole)."),)
_MOST_BYTES_A_SQUARE = 4


def is_named_by(words: tuple[str, ...]) -> bool:
    """Whether the plain arguments are a journey's ends, or its start alone."""
    return len(words) == 2 or (len(words) == 1 and _is_square(words[0]))


def read_journey(ends: tuple[str, ...], flags: Flags) -> Journey:
    """The journey between the ends."""
    board, piece = board_and_piece(flags)
    return Journey(*ends, board=board, piece=piece)


def board_and_piece(flags: Flags) -> tuple[Board, str]:
    """A journey's board, and the name of its piece."""
    flags.allow_only("a journey", *SHARED_FLAGS, *FLAGS)
    if (pieces := flags.piece_keys()).get("pieces"):
        raise InputError("--piece LABEL=PIECE does not apply to a journey")
    if "map" in flags:
        flags.refuse("--map, which gives the board", "board")
        board = _read_map(flags["map"], flags.get("wall"))
    else:
        flags.refuse("a journey without --map", "wall")
        board = _parse_board(flags.get("board", "8x8"))
    return board, piece_for(board, pieces.get("piece", "knight")).name


def _is_square(word: str) -> bool:
    return re.fullmatch(r"\s*([a-zA-Z][0-9]+|[-+]?[0-9]+\s*,[^.]*)\s*", word) is not None


def _parse_board(text: str) -> Board:
    if text.strip().lower() == "infinite":
        return Board.infinite()
    with at("--board"):
        return Board(*parse_shape(text))


def _read_map(path: str, walls: tuple[str, ...] | None) -> Board:
    with opened(path) as file:
        require_searchable(os.fstat(file.fileno()).st_size / _MOST_BYTES_A_SQUARE)
        text = file.read(MAX_SEARCHED_SQUARES * _MOST_BYTES_A_SQUARE + 1)
        require_searchable(len(text) / _MOST_BYTES_A_SQUARE)
        return Board.parse(text, walls)
