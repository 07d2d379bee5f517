"""What pictures need from Leaper's objects: a hook for notebooks, and the details of a record."""

from collections.abc import Callable
from dataclasses import dataclass
from types import NoneType
from typing import Any, Generic, TypeVar

Details = TypeVar("Details")


class Displayed:
    """A mixin: notebooks show the object as a picture."""

    __slots__ = ()

    def _repr_html_(self) -> str | None:
        from leaper.render.html.notebook import html

        return html(self)


@dataclass(frozen=True)
class StateText:
    """A `Problem`'s `show`, as a function of a state alone, which a record keeps for its picture.

    The function may not pickle, and a record must, so a copy of the record has `None` in its place.
    """

    of: Callable[[Any], object]

    def __reduce__(self) -> tuple[type[None], tuple[()]]:
        return NoneType, ()


class Detailed(Generic[Details]):
    """A mixin for a record whose init-only `_details` stay out of its fields and its JSON."""

    def __post_init__(self, _details: Details) -> None:
        vars(self)["_details"] = _details


def details_of(record: Detailed[Details]) -> Details:
    """What a report or a picture of the record needs besides its fields."""
    details: Details = vars(record)["_details"]
    return details
