"""Lists of moves that have names, such as `R U' F2` or `jump d2-d3-d4`."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from leaper.errors import InputError, at, quote, unknown
from leaper.notation.cells import Shape
from leaper.notation.moves import JOINT, SQUARE, WrittenMove, move_from_item, move_lines, unwrapped
from leaper.notation.squares import Square, parse_square

_SQUARES = rf"(?:{SQUARE})(?:(?:{JOINT})?(?:{SQUARE}))*"
_NUMBER = r"(?:(?P<number>[0-9]{1,9})[.):]\s*)?"
_WORD = re.compile(rf"{_NUMBER}(?P<word>(?i:{_SQUARES})(?![^\s,;])|[^\s,;:]+)")
_PRIMES = str.maketrans("\u2019\u2032", "''")


class Vocabulary(NamedTuple):
    """The words of a puzzle: all its moves' names, those that take squares, and its labels.

    The board's `sides` tell a name such as `m1` from a square.
    """

    names: Collection[str]
    pictures: Collection[str]
    labels: Collection[str]
    sides: Shape


def read_named_moves(moves: object, known: Vocabulary) -> list[WrittenMove]:
    """The moves in a text, or in a list of texts, pairs of squares or a result's moves.

    A move has a name, squares, or both. Names may run together, as in `BCAB`.

    >>> known = Vocabulary(["A", "B", "flip"], ["flip"], [], Shape(3, 1))
    >>> read_named_moves("1. AB 2. flip c1", known)[2]
    WrittenMove(squares=((2, 0),), label=None, becomes=None, name='flip')
    """
    moves = unwrapped(moves)
    if isinstance(moves, str):
        return _from_lines(move_lines(moves), known)
    found = []
    for number, item in enumerate(moves, 1):
        with at(f"move {number}"):
            if isinstance(item, str | int):
                found += _from_words([each["word"] for each in _WORD.finditer(str(item))], known)
            elif isinstance(item, Mapping) and "name" in item:
                found.append(_from_object(item, known))
            else:
                found.append(move_from_item(item, known.labels))
    return found


def _from_object(item: Mapping[str, object], known: Vocabulary) -> WrittenMove:
    name, squares = str(item["name"]), item.get("squares") or ()
    if name not in known.names:
        raise unknown("move", name, known.names)
    if not isinstance(squares, list | tuple):
        raise InputError(f"squares is {quote(squares)}, expected a list")
    return WrittenMove(tuple(map(parse_square, squares)), name=name)


def _from_lines(lines: list[tuple[int, str]], known: Vocabulary) -> list[WrittenMove]:
    found = []
    last = 0
    for line_number, line in lines:
        with at(f"line {line_number}"):
            entries = list(_WORD.finditer(line.partition("#")[0]))
            for number in (int(entry["number"]) for entry in entries if entry["number"]):
                if number <= last:
                    raise InputError(f"move {number} follows move {last}, expected one solution")
                last = number
            found += _from_words([entry["word"] for entry in entries], known)
    return found


def _from_words(words: list[str], known: Vocabulary) -> list[WrittenMove]:
    found: list[WrittenMove] = []
    takes_squares = False
    for word, following in zip(words, [*words[1:], ""], strict=False):
        squares = _squares_in(word)
        is_awaited = takes_squares and not found[-1].squares and word.islower()
        is_on_board = bool(squares) and all(map(known.sides.holds, squares))
        is_a_name = word in known.names and not (is_awaited and is_on_board)
        belongs = takes_squares and (len(squares) == 1 or not found[-1].squares)
        if squares and belongs and not is_a_name:
            found[-1] = found[-1]._replace(squares=found[-1].squares + squares)
            takes_squares = len(squares) == 1
        elif not is_a_name and word in known.labels and len(_squares_in(following)) > 1:
            takes_squares = False
        elif names := _names_in(word, known.names, is_route=len(squares) > 1):
            found += [WrittenMove((), name=name) for name in names]
            takes_squares = names[-1] in known.pictures
        elif squares:
            found.append(WrittenMove(squares))
            takes_squares = False
        else:
            raise unknown("move", word, known.names)
    return found


def _squares_in(word: str) -> tuple[Square, ...]:
    if not re.fullmatch(_SQUARES, word, re.IGNORECASE):
        return ()
    stops = re.findall(rf"({SQUARE})(?:{JOINT})?", word, re.IGNORECASE)
    try:
        return tuple(parse_square(name.strip("()")) for name in stops)
    except InputError:  # Such as m0.
        return ()


def _names_in(word: str, names: Collection[str], is_route: bool) -> list[str]:
    """The names that a word is made of. Letter case matters only where it tells names apart."""
    if exact := _split(word, names) or _split(word.translate(_PRIMES), names):
        return exact
    by_lower_case = {name.lower(): name for name in names}
    if is_route or len(by_lower_case) < len(names):
        return []
    return [by_lower_case[each] for each in _split(word.translate(_PRIMES).lower(), by_lower_case)]


def _split(word: str, names: Iterable[str]) -> list[str]:
    """The word as a run of names, taking the longest each time; nothing if it is no such run."""
    longest_first = sorted(names, key=len, reverse=True)
    parts: list[str] = re.findall("|".join(map(re.escape, longest_first)), word)
    return parts if "".join(parts) == word else []
