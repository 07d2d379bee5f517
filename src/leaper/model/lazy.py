"""Sequences whose items are worked out on demand."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from operator import eq
from typing import Any, TypeVar, overload

T = TypeVar("T")
Source = TypeVar("Source")


class Lazy(Sequence[T]):
    """A read-only sequence that compares equal to a list of its items."""

    @abstractmethod
    def item(self, index: int) -> T:
        """The item at a valid index that is not negative."""

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[T]: ...
    def __getitem__(self, index: int | slice) -> T | Sequence[T]:
        chosen = range(len(self))[index]
        if isinstance(chosen, int):
            return self.item(chosen)
        part = Mapped(self.item, chosen)
        return list(part) if len(part) <= 1000 else part

    def __iter__(self) -> Iterator[T]:
        return map(self.item, range(len(self)))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Lazy | list | tuple):
            return NotImplemented
        return self is other or (len(self) == len(other) and all(map(eq, self, other)))

    def __repr__(self) -> str:
        if len(self) <= 100:
            return repr(list(self))
        return f"[{self[0]!r}, ... {len(self) - 2} more ..., {self[-1]!r}]"


class Deferred(Lazy[T]):
    """A sequence of known length that `make` produces when it is first read."""

    def __init__(self, length: int, make: Callable[[], Sequence[T]]) -> None:
        self._length, self._make = length, make

    def __len__(self) -> int:
        return self._length

    def item(self, index: int) -> T:
        return self._items[index]

    def __iter__(self) -> Iterator[T]:
        return iter(self._items)

    @cached_property
    def _items(self) -> Sequence[T]:
        return self._make()

    def __reduce__(self) -> tuple[object, ...]:
        return _same, (self._items,)


class Mapped(Lazy[T]):
    """`function` of each of `sources`, worked out when it is read."""

    def __init__(self, function: Callable[[Source], T], sources: Sequence[Source]) -> None:
        self._function: Callable[[Any], T] = function
        self._sources: Sequence[object] = sources

    def __len__(self) -> int:
        return len(self._sources)

    def item(self, index: int) -> T:
        return self._function(self._sources[index])


def _same(items: T) -> T:
    return items
