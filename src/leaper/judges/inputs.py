"""The sequence of inputs that stress tests and test sets share."""

from collections.abc import Iterator
from itertools import chain
from random import Random

from leaper.judges.format import Case, Format


def inputs(format: Format[Case], seed: int, random: int) -> Iterator[list[Case]]:
    """The boundary inputs, then up to `random` random ones, without repeats."""
    rng = Random(seed)
    draws = range(random if format.random_inputs else 0)
    seen = set()
    for cases in chain(format.boundaries(rng), (format.random_input(rng) for _ in draws)):
        if (key := hash(tuple(cases))) not in seen:
            seen.add(key)
            yield cases
