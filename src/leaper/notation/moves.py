"""Lists of moves, as `solve` prints them and as people type them."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from leaper.errors import InputError, at, quote
from leaper.notation.squares import Square, parse_square

_LETTERED = r"[a-z][0-9]+"
_PAIR = r"-?[0-9]+,-?[0-9]+"
SQUARE = rf"{_LETTERED}|{_PAIR}|\(\s*-?[0-9]+\s*,\s*-?[0-9]+\s*\)"
_DASH = r"(?:->|[-\u2013\u2014\u2192])"
JOINT = rf"{_DASH}|\s+{_DASH}\s+"  # With a space on one side only, a dash is a minus sign.
_ROUTE = rf"(?:{SQUARE})(?:(?:{JOINT})(?:{SQUARE}))+|{_LETTERED}{_LETTERED}"
_STOP = re.compile(rf"({SQUARE})(?:{JOINT})?", re.IGNORECASE)
_GAP = re.compile(r"[\s,;]*")

_VERDICT = re.compile(r"(?im)^\s*(?:solved (?:in|at)|unsolvable:|too far:|stopped\b|interrupted\.)")
_NUMBERED = re.compile(r"\s*[0-9]+\.\s")
_ELISION = re.compile(r"\.\.\. [0-9,]+ more \.\.\.")
_NOTHING = "(no moves)"


class WrittenMove(NamedTuple):
    """The squares that one piece visits and, if given, its label and a pawn's new label.

    A drawn move has its `name`, or some of the squares that it changes, or both.
    """

    squares: tuple[Square, ...]
    label: str | None = None
    becomes: str | None = None
    name: str | None = None


def read_moves(moves: object, labels: Collection[str] = ()) -> list[WrittenMove]:
    """The moves on a board in a text, or in a list of texts, pairs of squares or `Move`s.

    >>> read_moves("1. W b1-c3  2. (0,2)-(1,0)", labels="WB")[0]
    WrittenMove(squares=((1, 0), (2, 2)), label='W', becomes=None, name=None)
    """
    moves = unwrapped(moves)
    if isinstance(moves, str):
        return list(_from_lines(move_lines(moves), labels))
    found: list[WrittenMove] = []
    for number, item in enumerate(moves, 1):
        with at(f"move {number}"):
            found.append(move_from_item(item, labels))
    return found


def unwrapped(moves: object, keys: Sequence[str] = ("moves",)) -> str | list[Any]:
    """The text or list of moves. In a JSON object it is under the first of `keys` present."""
    if isinstance(moves, str):
        text = moves.removeprefix("\ufeff")
        if not text.lstrip().startswith(("{", "[")):
            return text
        moves = _from_json(text)
    if isinstance(moves, Mapping):
        holders = [each for each in (moves, moves.get("best")) if isinstance(each, Mapping)]
        lists = [holder.get(key) for holder in holders for key in keys]
        moves = next((each for each in lists if each is not None), None)
        if moves is None:
            raise InputError(f"the object lists no moves, expected a list under {keys[0]!r}")
    if isinstance(moves, bytes | set | frozenset) or not isinstance(moves, Iterable):
        raise InputError(f"found {quote(moves)}, expected moves as a text or a list")
    return moves if isinstance(moves, str) else list(moves)


def move_lines(text: str) -> list[tuple[int, str]]:
    """The lines that list moves, with line numbers. In `solve`'s report they begin `1.`, `2.`."""
    report = _VERDICT.search(text)
    found = []
    for number, line in enumerate(text.splitlines(), 1):
        if _ELISION.search(line):
            raise InputError(f"line {number}: moves are left out here; use solve's --json output")
        comment = line.lstrip().startswith("#") or line.strip().lower() == _NOTHING
        if _NUMBERED.match(line) if report else not comment:
            found.append((number, line))
    return found


def _from_json(text: str) -> object:
    import json

    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        cause = "a second value begins" if error.msg == "Extra data" else error.msg.lower()
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"{place}: {cause}, expected one solution in JSON") from None
    except (RecursionError, ValueError):
        raise InputError("the JSON is too deep, or has a number that is too long") from None


def _from_lines(lines: list[tuple[int, str]], labels: Collection[str]) -> Iterator[WrittenMove]:
    pattern = _entry_pattern(labels)
    last = 0
    for line_number, line in lines:
        with at(f"line {line_number}"):
            for entry in _entries(line.partition("#")[0], pattern):
                number = int(entry["number"] or last)
                if entry["number"] and number <= last:
                    raise InputError(f"move {number} follows move {last}, expected one solution")
                last = number
                yield _written(entry)


def _entry_pattern(labels: Collection[str]) -> re.Pattern[str]:
    """The pattern of a route, with an optional move number, label and promotion."""
    label = "|".join(map(re.escape, labels)) or "(?!)"
    number = r"(?:(?P<number>[0-9]{1,9})[.):]\s*)?"
    promotion = r"(?:=(?P<becomes>[^\s,;=]+))?"
    entry = rf"{number}(?:(?P<label>{label})\s*)??(?P<route>{_ROUTE}){promotion}(?![^\s,;])"
    return re.compile(entry, re.IGNORECASE | re.ASCII)


def _entries(line: str, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
    line = re.sub(r"\s", " ", line)
    column = 0
    while (gap := _GAP.match(line, column)) and gap.end() < len(line):
        if not (entry := pattern.match(line, gap.end())):
            found = f"{quote(line[gap.end() :].rstrip())} at column {gap.end() + 1}"
            raise InputError(f"found {found}, expected a move such as b1-c3 or (1,0)-(2,2)")
        yield entry
        column = entry.end()


def _written(entry: re.Match[str]) -> WrittenMove:
    squares = (parse_square(name.strip("()")) for name in _STOP.findall(entry["route"]))
    return WrittenMove(tuple(squares), entry["label"], entry["becomes"])


def move_from_item(item: object, labels: Collection[str]) -> WrittenMove:
    """The move that one item of a list gives."""
    if isinstance(item, str):
        entries = list(_entries(item, _entry_pattern(labels)))
        if len(entries) == 1:
            return _written(entries[0])
    elif isinstance(item, Mapping):
        via = item.get("via") or ()
        label, becomes = (
            None if item.get(k) is None else str(item[k]) for k in ("piece", "becomes")
        )
        if "from" in item and "to" in item and isinstance(via, list | tuple):
            squares = tuple(map(parse_square, (item["from"], *via, item["to"])))
            return WrittenMove(squares, label, becomes)
    elif isinstance(item, list | tuple) and len(item) >= 2:
        return WrittenMove(tuple(map(parse_square, item)))
    expected = "one move: 'b1-c3', two squares, or an object with 'from' and 'to'"
    raise InputError(f"found {quote(item)}, expected {expected}")
