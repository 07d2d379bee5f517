"""Boards pasted from a program: Python and JSON lists, tuples, and printed NumPy arrays."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import groupby
from typing import Any

_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_QUOTED = r"""'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+\""""
_TOKEN = re.compile(rf"""{_QUOTED}|[^][(){{}},;\s'"/]++|[^\s,]""")
_ASSIGNMENT = re.compile(r"\A\w++\s*+=\s*+")
_ARRAY = re.compile(
    r"(?:\w+\.)?(?:array|matrix|tensor)\((.*\])(?:,\s*dtype=\S{1,30})?\)", re.DOTALL
)
_NUMPY_SCALAR = re.compile(r"\bnp\.\w++\(([^()]*+)\)")
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,17}")
_FLOAT = re.compile(r"-?[0-9]++(\.[0-9]*+(e[-+][0-9]+)?|e[-+][0-9]+)")


def listed_values(text: str) -> list[Any] | None:
    """The list that the whole text spells, or `None` if it is not one.

    Commas are optional, as in a printed array, and so are the brackets around a list of rows.

    >>> listed_values("[[1 2]\\n [3 0]]"), listed_values("('W', None)"), listed_values("[./.]")
    ([[1, 2], [3, 0]], ['W', None], None)
    """
    body = _ASSIGNMENT.sub("", text.removeprefix("\ufeff").strip()).removesuffix(";")
    if array := _ARRAY.fullmatch(body):
        body = array[1]
    if body[:1] not in _CLOSERS or not re.search(r"""[ \t,'"]""", body):
        return None
    lists = _nested(token[0] for token in _TOKEN.finditer(_NUMPY_SCALAR.sub(r"\1", body)))
    if not lists or not all(isinstance(each, list) for each in lists):
        return None
    if len(lists) == 1:
        return lists[0] if len(lists[0]) > 1 or re.search(r"""[]['",]""", body[1:-1]) else None
    return lists if max(map(len, lists)) > 1 else None


def as_plain_rows(text: str) -> str:
    """A list of rows as lines of cells with spaces between. Any other text is unchanged."""
    values = listed_values(text)
    if not values:
        return text
    rows = (" ".join(map(str, row)) if isinstance(row, list) else str(row) for row in values)
    return ("\n" if isinstance(values[0], list | str) else " ").join(rows)


def _nested(tokens: Iterable[str]) -> list[Any] | None:
    """The values at the top level, or `None` if the brackets or quotes do not pair up."""
    stack: list[tuple[str, list[Any]]] = [("", [])]
    for token in tokens:
        closer, items = stack[-1]
        if token in _CLOSERS and len(stack) <= 3:
            stack.append((_CLOSERS[token], []))
        elif token == closer:
            stack.pop()
            stack[-1][1].append(_split_at_semicolons(items))
        elif token in "[](){}'\"/":
            return None
        else:
            items.append(... if token == ";" else _value(token))
    return stack[0][1] if len(stack) == 1 else None


def _split_at_semicolons(items: list[Any]) -> list[Any]:
    """The rows of MATLAB's `[1 2; 3 0]`, in which each `;` has become an ellipsis."""
    if ... not in items:
        return items
    return [list(run) for is_end, run in groupby(items, lambda item: item is ...) if not is_end]


def _value(token: str) -> object:
    if token[0] in "'\"":
        with suppress(UnicodeError):
            escaped = token[1:-1].replace("\\/", "/").encode("latin-1", "backslashreplace")
            return re.sub(rb"\\(?![\\'\"nrtux])", rb"\\\\", escaped).decode("unicode_escape")
        return token[1:-1]
    if _INTEGER.fullmatch(token):
        return int(token)
    if _FLOAT.fullmatch(token):
        return float(token)
    return None if token in ("None", "null") else token
