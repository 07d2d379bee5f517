"""`FILE.py:NAME`: a problem or a heuristic in the user's own file."""

import os
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from types import ModuleType, TracebackType

from leaper.analysis.heuristics import are_several, by_name, one_heuristic
from leaper.errors import InputError, at, quote
from leaper.family.plan import HeuristicLike
from leaper.notation.reading import opened

_PREFIX = "leaper_user_"


def names_code(text: str) -> bool:
    """Whether `text` is meant as `FILE.py:NAME`."""
    return re.search(r"\.py(:[^/\\]*)?$", text, re.IGNORECASE) is not None


def load(text: str) -> object:
    """The object that `FILE.py:NAME` names."""
    path, _, name = text.rpartition(":")
    if not path.lower().endswith(".py") or not name:
        raise InputError(f"found {quote(text)}, expected FILE.py:NAME")
    module = _module(path)
    if not hasattr(module, name):
        raise InputError(f"{path}: nothing is named {quote(name)}")
    return getattr(module, name)


def load_heuristic(text: str) -> str | Callable[..., float]:
    """The function or table of estimates that `FILE.py:NAME` names, or else a built-in name."""
    if not names_code(text):
        return text.lower()
    function = load(text)
    if isinstance(function, Mapping) and not are_several(function):
        return one_heuristic(function)
    if not callable(function):
        raise InputError(f"{text} is {quote(function)}, expected a function of a state")
    return function


def load_heuristics(texts: Sequence[str], short: bool = False) -> dict[str, HeuristicLike]:
    """The heuristics by name. `FILE.py:NAME` may also be a mapping from names to several.

    With `short`, a name leaves its file out, unless that is needed to tell it from another.
    """
    named: dict[str, HeuristicLike] = {}
    for text in dict.fromkeys(texts):
        if names_code(text) and are_several(several := load(text)):
            named |= by_name(several)
        else:
            name = text.rpartition(":")[2] if short else text
            named[text if name in named else name] = load_heuristic(text)
    return named


def loaded() -> list[ModuleType]:
    """The user's files that have been run."""
    return [module for name, module in [*sys.modules.items()] if name.startswith(_PREFIX)]


def own_frames(frames: TracebackType | None) -> TracebackType | None:
    """A traceback from its first frame in the user's file, or all of it if it has none."""
    rest = frames
    while rest and not rest.tb_frame.f_globals.get("__name__", "").startswith(_PREFIX):
        rest = rest.tb_next
    return rest or frames


def _module(path: str) -> ModuleType:
    """The file as a module, run once, under a name that cannot shadow any other module."""
    location = os.path.abspath(path)
    modules = loaded()
    for module in modules:
        if module.__file__ == location:
            return module
    with opened(path) as file:
        source = file.read()
    module = ModuleType(f"{_PREFIX}{len(modules)}")
    module.__file__ = location
    sys.modules[module.__name__] = module  # Dataclasses, pickle and Numba look it up there.
    sys.path.append(os.path.dirname(location))
    with at(path):
        exec(compile(source, location, "exec"), vars(module))
    return module
