"""Getting a user's function compiled: from this process, from disk, or from Numba."""

import re
import warnings
from os.path import basename
from types import FunctionType
from typing import Any

from leaper.errors import InputError, quote
from leaper.jit.compiler.callbacks import Callback, load_callback, save_callback
from leaper.jit.compiler.interrupts import interrupts_between_passes
from leaper.problem.compiled.snapshot import Snapshot, unwrapped
from leaper.problem.compiled.wrappers import Role, wrap
from leaper.runtime import activity

_PLAINER = {
    "YIELD_FROM": "it has no `yield from`; write a loop",
    "yield in a closure": "it has no generator expressions; write a list comprehension or a loop",
    "setitem(readonly": "data and globals cannot be changed",
    "no tuple(": "tuple() makes a state, so it needs states that are tuples",
    "no make(": "tuple() needs a list or an array of integers",
}
"""What Numba's commonest errors mean."""

_callbacks: dict[str, Callback] = {}


def callback(function: Any, role: Role) -> Callback:
    """The function compiled with the values that it reads now. `note` is true for float costs."""
    if not isinstance(unwrapped(function), FunctionType):
        raise InputError(f"jit=True needs functions made by def or lambda, found {quote(function)}")
    snapshot = Snapshot(function, (*map(str, role), getattr(role.state, "fields", ())))
    if snapshot.digest not in _callbacks:
        _callbacks[snapshot.digest] = load_callback(snapshot.digest) or _compile(snapshot, role)
    return _callbacks[snapshot.digest]


def _compile(snapshot: Snapshot, role: Role) -> Callback:
    with (
        activity.doing("compiling your functions"),
        warnings.catch_warnings(action="ignore"),
        interrupts_between_passes(),
    ):
        try:
            compiled, real = wrap(snapshot.jitted(role.tuple_length), role, snapshot.digest[:32])
        except (InputError, MemoryError):
            raise
        except Exception as error:  # Numba refuses code with exceptions of many kinds.
            raise _refusal(error, snapshot) from None
    if snapshot.lasting:
        save_callback(snapshot.digest, compiled, real)
    return Callback(compiled.address, compiled, real)


def _refusal(error: Exception, snapshot: Snapshot) -> InputError:
    """Numba's long error message as one line, with the innermost place in the user's code."""
    report = re.sub(r"\x1b\[[0-9;]*m", "", str(error))
    lines = [s for line in report.splitlines() if (s := line.strip()) and s[:9] != "Failed in"]
    cause = lines[0] if lines else type(error).__name__
    if cause.startswith("No implementation") and len(lines) > 1:
        cause = f"it has no {lines[1].lstrip('> ')}"
    cause = next((plain for words, plain in _PLAINER.items() if words in cause), cause)
    for name, kind in snapshot.collections.items():
        if f"'{name}'" in report or re.search("reflected|getitem.*Tuple|Tuple.*iter", report):
            cause = f"{name} is a {kind}, which it cannot read; pass an array as data="
    functions = snapshot.functions
    code, line = functions[0].__code__, functions[0].__code__.co_firstlineno
    for file, number in reversed(re.findall(r'([^\s/\\"]+)(?:", line | \()([0-9]+)', report)):
        for other in (function.__code__ for function in functions):
            holds = any(int(number) == n for _, _, n in other.co_lines())
            if holds and basename(other.co_filename).endswith(file):
                code, line = other, int(number)
    place = f"{code.co_filename}, line {line}"
    return InputError(f"{place}: Numba cannot compile {code.co_name}: {cause[:200]}")
