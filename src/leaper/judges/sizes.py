"""Choosing and shrinking the numbers in a case."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from random import Random


def any_scale(rng: "Random", least: int, most: int) -> int:
    """A number in the range, as likely to have few binary digits as many."""
    span = most - least
    return least + rng.randint(0, span >> rng.randrange(span.bit_length() or 1))


def below(number: int, least: int) -> Iterator[int]:
    """Smaller numbers to try: `least`, and then each halves the gap that is left to `number`."""
    gap = number - least
    while gap > 0:
        yield number - gap
        gap //= 2


def lowered(numbers: Sequence[int], least: Sequence[int]) -> Iterator[list[int]]:
    """The numbers with one of them made smaller, though not below its `least`."""
    for i, number in enumerate(numbers):
        for smaller in below(number, least[i]):
            yield [*numbers[:i], smaller, *numbers[i + 1 :]]
