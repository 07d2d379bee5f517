"""Stress testing in the user's own format, with their generator and their reference program."""

import os
import shlex
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from leaper.errors import InputError, at, quote
from leaper.judges.failure import Failure
from leaper.judges.running import ProgramRun, run

GENERATOR, REFERENCE = "generator", "reference"


class SetupFailure(NamedTuple):
    """A run of the generator or the reference that went wrong, so nothing could be tested."""

    role: str
    seed: int
    input: bytes
    run: ProgramRun


class SeededStress:
    """A program under test, on the input that the generator writes for each seed.

    Leaper cannot shrink an input whose format it does not know. It goes on through the seeds
    instead, and `smallest` is the shortest failing input so far, with its seed.
    """

    def __init__(
        self, generator: str, reference: str, command: Sequence[str], time_limit: float
    ) -> None:
        self._programs = {
            GENERATOR: _words(GENERATOR, generator),
            REFERENCE: _words(REFERENCE, reference),
        }
        self._command, self.time_limit = command, time_limit
        self._hashes: set[int] = set()
        self.tried = 0
        self.smallest: tuple[int, Failure] | None = None

    @property
    def inputs_all_equal(self) -> bool:
        """Whether several seeds were tried, and all gave one input."""
        return self.tried > len(self._hashes) == 1

    def search(
        self, seeds: Iterable[int], progress: Callable[[], object] = lambda: None
    ) -> SetupFailure | None:
        """Try each seed, unless the generator or the reference fails first."""
        for seed in seeds:
            if failed := self._try(seed):
                return failed
            self.tried += 1
            progress()
        return None

    def _try(self, seed: int) -> SetupFailure | None:
        generated = self._run(GENERATOR, b"", str(seed))
        if generated.fault:
            return SetupFailure(GENERATOR, seed, b"", generated)
        input = generated.output
        self._hashes.add(hash(input))
        if self.smallest and len(input) >= len(self.smallest[1].input):
            return None
        answered = self._run(REFERENCE, input)
        if answered.fault:
            return SetupFailure(REFERENCE, seed, input, answered)
        ran = run(self._command, input, self.time_limit)
        if not ran.is_right(answered.output):
            self.smallest = seed, Failure(input, answered.output, ran)
        return None

    def _run(self, role: str, input: bytes, *arguments: str) -> ProgramRun:
        with at(f"--{role}"):
            return run([*self._programs[role], *arguments], input, self.time_limit)


def _words(role: str, command: str) -> list[str]:
    """The command split at spaces outside quotes. Nothing is expanded."""
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split = True
    lexer.commenters = ""
    if os.sep == "\\":
        lexer.escape = ""
    try:
        words = list(lexer)
    except ValueError as error:
        raise InputError(f"--{role} is {quote(command)}: {str(error).lower()}") from None
    if not words:
        raise InputError(f"--{role} is {quote(command)}, expected a command")
    return words
