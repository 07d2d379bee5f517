"""The check that a function which passes its keywords on to `Limits` was given no others."""

from collections.abc import Callable, Iterable
from dataclasses import fields
from inspect import signature

from leaper.errors import quote
from leaper.runtime.limits import Limits

_LIMITS = frozenset(field.name for field in fields(Limits))


def check_keywords(
    verb: Callable[..., object], given: Iterable[str], *through: Callable[..., object]
) -> None:
    """Raise a `TypeError` in the name of `verb` for a keyword that nothing would take.

    `through` is whatever takes keywords of its own from `given` before `Limits` gets the rest.
    """
    for keyword in given:
        if keyword in _LIMITS:
            continue
        known = _LIMITS.union(
            name
            for taker in (verb, *through)
            for name, parameter in signature(taker).parameters.items()
            if parameter.kind is not parameter.VAR_KEYWORD
        )
        if keyword not in known:
            from difflib import get_close_matches

            message = f"{verb.__qualname__}() got an unexpected keyword argument {quote(keyword)}"
            if close := get_close_matches(keyword, known, n=1, cutoff=0.7):
                message += f"; did you mean {quote(close[0])}?"
            raise TypeError(message)
