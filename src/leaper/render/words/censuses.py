"""What a census counted."""

from leaper.model.display import details_of
from leaper.model.reports import Census
from leaper.render.words.problems import picture_of
from leaper.render.words.results import stop
from leaper.render.words.values import number, plural


def census_summary(census: Census) -> str:
    """How many states were counted, how far out, and whether those are all."""
    details = details_of(census)
    picture = picture_of(details.problem)
    greatest = max(0, len(census.counts) - 1)
    within = plural(greatest, picture.unit)
    if picture.weighted:
        within = f"cost {number(greatest + _has_fractions(census))}"
    which = " that this start can reach," if census.reachable_only else ""
    counted = f"{plural(census.total, picture.noun)}{which} within {within} of the {picture.origin}"
    if census.complete:
        return f"Complete: {counted}, and none farther."
    return f"{stop(details.reason) if details.reason else 'Cut at --max-cost'}: {counted}."


def farthest_heading(census: Census) -> str:
    """How many states lie farthest out, and how far that is."""
    count = plural(census.counts[-1], picture_of(details_of(census).problem).noun)
    heading = "Farthest" if census.complete else "Farthest counted"
    greatest = len(census.counts) - 1
    up_to = f" to {number(greatest + 1)}" if _has_fractions(census) else ""
    return f"{heading}: {count} at distance {number(greatest)}{up_to}"


def rounding_notes(census: Census) -> list[str]:
    """What a distance means in a census whose moves have costs."""
    if not picture_of(details_of(census).problem).weighted:
        return []
    rounded = ", rounded down to a whole number" if _has_fractions(census) else ""
    return [f"A distance is the cost of the cheapest way there{rounded}."]


def _has_fractions(census: Census) -> bool:
    field = details_of(census).field
    return field is not None and field.dtype.kind == "f"
