"""Test files for a problem setter."""

import os
from pathlib import Path

from leaper.errors import InputError
from leaper.judges.format import Case, Format

_RANDOM_INPUTS = 10


def write_testset(format: Format[Case], folder: Path, seed: int) -> int:
    """Write `1.in`, `1.out` and so on, unless one of them exists, and return how many pairs."""
    tests = list(format.inputs(seed, _RANDOM_INPUTS))
    pairs = [(folder / f"{n}.in", folder / f"{n}.out") for n in range(1, len(tests) + 1)]
    for path in (path for pair in pairs for path in pair):
        if os.path.lexists(path):
            raise InputError(f"{path} exists, expected a folder without test files")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for cases, (source, answer) in zip(tests, pairs, strict=True):
            _create(source, format.compose(cases))
            _create(answer, "".join(format.answers(cases)))
    except OSError as error:
        raise InputError(f"{error.filename or folder}: {error.strerror}") from None
    return len(tests)


def _create(path: Path, text: str) -> None:
    with open(path, "x", encoding="utf-8", newline="\n") as file:
        file.write(text)
