"""Finding an input on which a user's program fails, and making that input small."""

import sys
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, islice
from typing import Generic

from leaper.judges.failure import Failure
from leaper.judges.format import Case, Format
from leaper.judges.running import OUTPUT_LIMIT, TIMEOUT, ProgramRun, run

# Shrinking has a budget of runs rather than of time, so that a seed gives the same result again.
# A slow run counts as several.
_SHRINKING_RUNS = 400
_WEIGHTS: dict[str | None, int] = {TIMEOUT: 25, OUTPUT_LIMIT: 10}
_LARGE_TEXT = 4000
_WEIGHT_IF_LARGE = 4


@dataclass(frozen=True)
class CaseFailure(Failure, Generic[Case]):
    """A failure in a judge's format, with the input's cases and each one's right answer."""

    cases: list[Case]
    answers: list[str]

    @property
    def place(self) -> tuple[int, int] | None:
        """The case that has the first wrong token, and the token's index in its answer."""
        starts = [0, *accumulate(len(answer.split()) for answer in self.answers)]
        if (token := self.token) is None or token >= starts[-1]:
            return None
        case = bisect_right(starts, token) - 1
        return case, token - starts[case]


class Stress(Generic[Case]):
    """A stress test of one program in a judge's format. `runner` runs it on one input.

    `passed` has the number of cases in each input that the program got right.
    """

    def __init__(
        self,
        format: Format[Case],
        command: Sequence[str],
        time_limit: float,
        runner: Callable[[Sequence[str], bytes, float], ProgramRun] = run,
    ) -> None:
        self._runner = runner
        self.format, self.command, self.time_limit = format, command, time_limit
        self.passed: list[int] = []
        self._runs_left = 0

    def search(
        self, seed: int, most: int | None = None, progress: Callable[[], object] = lambda: None
    ) -> CaseFailure[Case] | None:
        """The first failure among `most` inputs: boundary inputs first, and then random ones."""
        random = self.format.random_inputs if most is None else most
        for cases in islice(self.format.inputs(seed, random), most and min(most, sys.maxsize)):
            if failure := self.check(cases):
                return failure
            self.passed.append(len(cases))
            progress()
        return None

    def check(self, cases: list[Case]) -> CaseFailure[Case] | None:
        """How the program fails on one input, if it does."""
        input = self.format.compose(cases).encode()
        answers = self.format.answers(cases)
        expected = "".join(answers).encode()
        ran = self._runner(self.command, input, self.time_limit)
        large = len(input) + len(expected) > _LARGE_TEXT
        self._runs_left -= _WEIGHTS.get(ran.fault, _WEIGHT_IF_LARGE if large else 1)
        return None if ran.is_right(expected) else CaseFailure(input, expected, ran, cases, answers)

    def shrink(self, failure: CaseFailure[Case]) -> CaseFailure[Case]:
        """A failure with the same verdict, on as few and as simple cases as were found."""
        self._runs_left = _SHRINKING_RUNS
        tried = {tuple(failure.cases)}
        options = self._smaller(failure)
        while self._runs_left > 0 and (cases := next(options, None)) is not None:
            if tuple(cases) in tried:
                continue
            tried.add(tuple(cases))
            if (other := self.check(cases)) and other.verdict == failure.verdict:
                failure = other
                options = self._smaller(failure)
        return failure

    def _smaller(self, failure: CaseFailure[Case]) -> Iterator[list[Case]]:
        """Smaller inputs to try, the most promising first.

        They are the failed case alone, the cases up to it, the input with a run of cases removed,
        and the input with one case made simpler.
        """
        cases = failure.cases
        if place := failure.place:
            yield [cases[place[0]]]
            yield cases[: place[0] + 1]
        size = len(cases)
        while size > 1:
            size = (size + 1) // 2
            yield from (cases[:i] + cases[i + size :] for i in range(0, len(cases), size))
        for i, case in enumerate(cases):
            yield from ([*cases[:i], other, *cases[i + 1 :]] for other in self.format.simpler(case))
