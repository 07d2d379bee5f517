"""Distances in an array, with an entry for each state at its rank. No state is stored."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, Generic, Literal, NamedTuple, Protocol, TypeVar

from leaper.distance.storage import Stored
from leaper.model.numbers import SUM_SLACK
from leaper.runtime.context import Context, Steps
from leaper.search.space import Neighbors, State
from leaper.search.traversal import layers

Rules = TypeVar("Rules")

_CHUNK = 2**18
"""Entries are read this many at a time, in memory that is small beside the table."""
_FORMATS: dict[int, Literal["B", "H", "I"]] = {1: "B", 2: "H", 4: "I"}


class Ranking(Protocol):
    """A number for each state. The layers have the states with the first `counted` numbers."""

    @property
    def counted(self) -> int: ...

    def rank(self, state: State) -> int:
        """The state's number."""

    def unrank(self, rank: int) -> State:
        """The state with that number."""


class Numbers(NamedTuple):
    """The `Ranking` of states that are numbers already."""

    counted: int

    def rank(self, state: int) -> int:
        return state

    def unrank(self, rank: int) -> int:
        return rank


class RankedDistances:
    """A table with an entry for each rank: the distance plus `offset`, or `offset - 1` for none.

    With no `ranking`, the states are the entries' own numbers.
    """

    offset = 0

    def __init__(self, entries: Any, ranking: Ranking | None = None) -> None:
        self.entries = memoryview(entries)
        self.ranking = ranking or Numbers(len(entries))

    @cached_property
    def counts(self) -> list[int]:
        import numpy as np

        last = max(int(chunk.max()) for _, chunk in self._chunks()) - self.offset
        counts = np.zeros(last + 2, np.int64)  # Index -1 takes those that were not reached.
        for _, chunk in self._chunks():
            np.add.at(counts, chunk.astype(np.int64) - self.offset, 1)
        return [int(count) for count in counts[:-1].tolist()]

    def distance(self, state: State) -> float | None:
        distance = self.entries[self.ranking.rank(state)] - self.offset
        return distance if distance >= 0 else None

    def states_at(self, layer: int, places: Sequence[int]) -> list[State]:
        ranks: list[int] = []
        passed = 0
        for first, chunk in self._chunks():
            if len(ranks) == len(places):
                break
            (here,) = (chunk == layer + self.offset).nonzero()
            while len(ranks) < len(places) and places[len(ranks)] - passed < len(here):
                ranks.append(first + int(here[places[len(ranks)] - passed]))
            passed += len(here)
        return list(map(self.ranking.unrank, ranks))

    def _chunks(self) -> Iterator[tuple[int, Any]]:
        """The counted entries, rounded down, as NumPy arrays, each with its first rank."""
        import numpy as np

        entries = np.asarray(self.entries)[: self.ranking.counted]
        for first in range(0, len(entries), _CHUNK):
            chunk = entries[first : first + _CHUNK]
            if chunk.dtype.kind == "f":  # Ten steps of 0.1 reach 1, though their sum falls short.
                chunk = (chunk * SUM_SLACK).astype(np.int64)
            yield first, chunk


class StoredDistances(RankedDistances):
    """A table of whole numbers in the form that the cache keeps.

    `distance` checks each block when it first reads it, and raises `Damaged`. Anything else needs
    a table that has been verified.
    """

    offset = 1

    def __init__(self, stored: Stored, ranking: Ranking) -> None:
        super().__init__(stored.data.cast(_FORMATS[stored.header["width"]]), ranking)
        self.stored = stored
        self.counts = list(stored.header["counts"])

    def distance(self, state: State) -> int | None:
        rank = self.ranking.rank(state)
        self.stored.check(rank * self.entries.itemsize)
        return self.entries[rank] - self.offset if self.entries[rank] else None

    def verify(self) -> None:
        """Check every block."""
        self.stored.verify()


class Builder(Protocol):
    """A breadth-first search back from the goals, which fills the `entries` of a stored table."""

    @property
    def entries(self) -> Any: ...

    def layers(self) -> Iterator[tuple[int, int]]:
        """Enter one layer after another. Yield how many states each has, and how many count."""


class Method(NamedTuple, Generic[Rules]):
    """A compiled way to fill a table for some rules.

    `work` is the seconds that it takes on one core, and `memory` its bytes beside the entries.
    """

    name: str
    work: float
    memory: int
    builder: Callable[[Rules, Context], Builder]


class PlainBuilder:
    """The `Builder` in plain Python, for a table of `size` entries, up to 65,535 moves deep."""

    def __init__(
        self,
        goals: Iterable[State],
        predecessors: Neighbors,
        ranking: Ranking,
        size: int,
        context: Context,
    ) -> None:
        self._context = context
        self._searching = Context.within(context.budget)
        self._layers = layers(goals, predecessors, self._searching)
        self._ranking = ranking
        self.entries = array("H", [0]) * size

    def layers(self) -> Iterator[tuple[int, int]]:
        for entry, layer in enumerate(self._layers, StoredDistances.offset):
            ranks = list(map(self._ranking.rank, layer))
            for rank in ranks:
                self.entries[rank] = entry
            yield len(ranks), sum(rank < self._ranking.counted for rank in ranks)
        self._context.counters.generated += self._searching.counters.generated


def build(builder: Builder, about: str, context: Context) -> Steps[Stored]:
    """Run a builder to its end. `about` describes the table to someone who lists the cache."""
    counts = []
    context.counters.peak_stored = len(builder.entries)
    for states, counted in builder.layers():
        counts.append(counted)
        context.check(states)
        yield None
        context.counters.expanded += states
    while counts and not counts[-1]:
        counts.pop()
    header = {"about": about, "counts": counts, "width": builder.entries.itemsize}
    return Stored(header, memoryview(builder.entries).cast("B").toreadonly(), {})
