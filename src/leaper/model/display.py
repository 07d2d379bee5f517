"""What pictures need from Leaper's objects: a hook for notebooks, and the details of a record."""

from typing import Generic, TypeVar

Details = TypeVar("Details")


class Displayed:
    """A mixin: notebooks show the object as a picture."""

    __slots__ = ()

    def _repr_html_(self) -> str | None:
        from leaper.render.html.notebook import html

        return html(self)


class Detailed(Generic[Details]):
    """A mixin for a record whose init-only `_details` stay out of its fields and its JSON."""

    def __post_init__(self, _details: Details) -> None:
        vars(self)["_details"] = _details


def details_of(record: Detailed[Details]) -> Details:
    """What a report or a picture of the record needs besides its fields."""
    details: Details = vars(record)["_details"]
    return details
