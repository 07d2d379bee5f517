"""Paths as plain data. They are read back by following the problem's own moves."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import fields, is_dataclass
from typing import Any

from leaper.errors import InputError, quote
from leaper.family.base import Family
from leaper.model.numbers import exact
from leaper.search.space import State

Written = list[tuple[int, list[str]]]
"""For each path: how many states it shares with the one before, and the names of the rest."""


def write_paths(paths: Iterable[Sequence[Any]]) -> Written:
    """Store paths compactly, by leaving out the states that each shares with the one before."""
    written: Written = []
    before: Sequence[Any] = ()
    for path in paths:
        pairs = enumerate(zip(path, before, strict=False))
        shared = next((i for i, (a, b) in pairs if a != b), min(len(path), len(before)))
        written.append((shared, [state_name(state) for state in path[shared:]]))
        before = path
    return written


def read_paths(written: Written, family: Family) -> list[list[Any]]:
    """The paths that were written, each of which must begin at a start and keep to the rules."""
    neighbors = family.space.neighbors()
    paths = []
    states: list[State] = []
    shown: list[Any] = []
    for shared, names in written:
        del states[shared:], shown[shared:]
        for name in names:
            choices = neighbors(states[-1]) if states else family.space.starts
            named = {state for state in choices if state_name(family.show(state)) == name}
            if len(named) != 1:
                count = "several states are" if named else "no move leads to a state"
                raise InputError(f"{count} written as {quote(name)}")
            states.append(named.pop())
            shown.append(family.show(states[-1]))
        paths.append(list(shown))
    return paths


def state_name(state: Any) -> str:
    """A text that is the same in every process for an equal state."""
    if isinstance(state, str):
        return repr(str(state))
    if isinstance(state, tuple):
        return f"({' '.join(map(state_name, state))})"
    if isinstance(state, frozenset):
        return f"{{{' '.join(sorted(map(state_name, state)))}}}"
    if is_dataclass(state) and not isinstance(state, type):
        return state_name(tuple(getattr(state, f.name) for f in fields(state) if f.compare))
    name = repr(state if (number := exact(state)) is None else number)
    if re.search(r" at 0x[0-9a-fA-F]+>", name):
        raise InputError(
            f"the state {quote(state)} cannot be written down: give its class a __repr__"
        )
    return name
