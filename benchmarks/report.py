"""The rows of the table, and the check that both sides gave the same answer."""

from typing import NamedTuple

HEADER = """\
| Name | Work | Leaper | Against | Its figure | Ratio | Target | Met |
|---|---|---:|---|---:|---:|---|---|"""


class Disagreement(Exception):
    """An answer is wrong or missing, so its time means nothing."""


class Row(NamedTuple):
    """One measurement against one target. `seconds` is Leaper's time, if the row has one.

    With a `gain`, the target against an earlier Leaper is to be so many times as fast.
    """

    work: str
    ours: str
    against: str
    theirs: str
    ratio: str
    target: str
    met: bool
    seconds: float | None = None
    gain: float | None = None

    def markdown(self, name: str) -> str:
        """The row as a line of the table."""
        figures = self.work, self.ours, self.against, self.theirs, self.ratio, self.target
        met = "" if not self.target else "yes" if self.met else "**no**"
        return f"| {' | '.join([name, *figures, met])} |"


def agree(what: str, found: object, expected: object) -> None:
    """Raise unless the two are equal."""
    if found != expected:
        raise Disagreement(f"{what}: found {found!r:.200}, expected {expected!r:.200}")


def alone(work: str, seconds: float, gain: float | None = None) -> Row:
    """Leaper's time, with nothing to compare it with."""
    return Row(work, _time(seconds), "", "", "", "", True, seconds, gain)


def faster(
    work: str, ours: float, against: str, theirs: float, target: float, *, cut: bool = False
) -> Row:
    """A target of at least `target` times the other's speed. `cut` says that it never finished."""
    ratio, over = theirs / ours, "over " if cut else ""
    wanted = "sooner" if target == 1 else f"at least {target:,}x"
    speed = f"{over}{_ratio(ratio)} the speed"
    figures = _time(ours), against, over + _time(theirs), speed
    return Row(work, *figures, wanted, ratio >= target, ours)


def within(work: str, ours: float, against: str, theirs: float, target: float) -> Row:
    """A target of at most `target` times the other's time."""
    ratio = ours / theirs
    time = f"{_ratio(ratio)} the time"
    figures = _time(ours), against, _time(theirs), time
    return Row(work, *figures, f"within {target}x", ratio <= target, ours)


def under(work: str, amount: float, limit: float, unit: str) -> Row:
    """A target that is a fixed amount."""
    figure = f"{amount:,.{0 if amount >= 100 else 1}f} {unit}"
    seconds = amount if unit == "s" else None
    return Row(work, figure, "", "", "", f"under {limit:,} {unit}", amount < limit, seconds)


def _time(seconds: float) -> str:
    if seconds < 1e-3:
        return f"{seconds * 1e6:.1f} µs"
    return f"{seconds * 1e3:.1f} ms" if seconds < 1 else f"{seconds:.2f} s"


def _ratio(ratio: float) -> str:
    return f"{ratio:,.{0 if ratio >= 100 else 1 if ratio >= 10 else 2}f}x"
