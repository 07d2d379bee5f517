"""What it costs to land on each square of a board, checked and stored compactly."""

from array import array
from collections.abc import Iterable, Sequence
from math import inf
from typing import Any, NamedTuple

from leaper.errors import InputError, quote
from leaper.limits import MAX_SEARCHED_SQUARES
from leaper.model.numbers import exact

_LARGEST_WHOLE_TOTAL = 2**60
_LARGEST_FLOAT_TOTAL = 1e300
_LARGEST_WHOLE_FLOAT = 2**31
"""Whole floats up to this become integers at once. Larger ones do if their sum allows it."""

_WIDER = {"B": "H", "H": "q", "q": "d"}
_WORTH_NUMPY = 500_000

AS_FLOOR = b"\0" + b"\1" * 255
"""For `bytes.translate`: every byte but 0 becomes 1."""


class Costs(NamedTuple):
    """A number for each square, top row first, that is 0 at a hole.

    `data` holds them as the `array` module's type `typecode`: the narrowest integers that will do,
    or else floats. `cheapest` and `dearest` leave out the holes.
    """

    data: bytes
    typecode: str
    width: int
    cheapest: float
    dearest: float
    total: float

    @property
    def values(self) -> Sequence[Any]:
        """The numbers, which `np.asarray` takes without a copy."""
        view: Any = memoryview(self.data)
        values: Sequence[Any] = view.cast(self.typecode)
        return values

    @property
    def whole(self) -> bool:
        """Whether all are integers."""
        return self.typecode != "d"

    def free(self) -> bytes:
        """A byte for each square that is 0 at a hole, and 1 elsewhere."""
        if self.typecode == "B":
            return self.data.translate(AS_FLOOR)
        if len(self.values) < _WORTH_NUMPY:
            return bytes(map(bool, self.values))
        import numpy as np

        return np.asarray(self.values).astype(bool).tobytes()


def costs_of(given: object) -> Costs:
    """The costs in an array, or in a list of rows, as a user gives them."""
    if not isinstance(given, list | tuple):
        return _of_array(given)
    rows = (_checked_row(row, number) for number, row in enumerate(given))
    return costs_of_rows((f"costs[{number}]", row) for number, row in enumerate(rows))


def costs_of_rows(rows: Iterable[tuple[str, Sequence[Any]]]) -> Costs:
    """The costs in rows of numbers from `stored_cost`. Each row comes with its place."""
    values: array[Any] = array("B")
    width = 0
    for place, row in rows:
        if len(row) != (width := width or len(row)) or not width:
            raise InputError(f"{place}: row has {len(row)} cells, expected {width or 'some'}")
        require_searchable(len(values) + width)
        values = _extended(values, row)
    if not values:
        raise InputError("there are no costs, expected rows and columns of numbers")
    if len(values) >= _WORTH_NUMPY:
        import numpy as np

        return _summarised(np.asarray(values).reshape(-1, width), values.typecode)
    cheapest = min(filter(None, values), default=1)
    total = sum(values)
    return _bounded(Costs(values.tobytes(), values.typecode, width, cheapest, max(values), total))


def stored_cost(value: object, for_a_hole: str = "inf") -> float:
    """A user's cost as it is stored: 0 for infinity, and an `int` where it is a whole number."""
    number = None if isinstance(value, bool) else exact(value)
    if number is None or not number > 0:
        wall = f"; some libraries mean a wall by it, and here a hole is {for_a_hole}"
        hint = "" if number is None else wall if number <= 0 else f"; a hole is {for_a_hole}"
        raise InputError(f"the cost is {quote(value)}, expected a number above 0{hint}")
    if number == inf:
        return 0
    if isinstance(number, int):
        _require_small(number, whole=True)
        return number
    return int(number) if number <= _LARGEST_WHOLE_FLOAT and number % 1 == 0 else float(number)


def require_searchable(squares: float) -> None:
    """Refuse a map, or a board to be searched, that is past the limit."""
    if squares > MAX_SEARCHED_SQUARES:
        raise InputError("the board is past the limit of 10^8 squares for maps and searches")


def _checked_row(row: object, number: int) -> list[float]:
    cells = row.tolist() if hasattr(row, "tolist") else row
    if not isinstance(cells, list | tuple | range):
        raise InputError(f"costs[{number}] is {quote(row)}, expected a row of numbers")
    stored: list[float] = []
    try:
        stored.extend(map(stored_cost, cells))
    except InputError as error:
        raise InputError(f"costs[{number}, {len(stored)}]: {error}") from None
    return stored


def _extended(values: "array[Any]", row: Sequence[Any]) -> "array[Any]":
    """The values and then the row, in a wider type if the row needs one."""
    try:
        values += array(values.typecode, row if values.typecode == "B" else list(row))
    except (OverflowError, TypeError):
        return _extended(array(_WIDER[values.typecode], values), row)
    return values


def _of_array(given: object) -> Costs:
    import numpy as np

    table = np.asarray(given)
    if table.ndim != 2 or table.size == 0 or table.dtype.kind not in "iufO":
        found = f"an array of {table.dtype} with shape {table.shape}"
        found = found if table.ndim else quote(given)
        hint = "; for booleans use Board.from_mask" if table.dtype.kind == "b" else ""
        raise InputError(f"the costs are {found}, expected rows and columns of numbers{hint}")
    require_searchable(table.size)
    hidden = getattr(given, "mask", None) if isinstance(given, np.ndarray) else None
    if table.dtype.kind == "O":
        return costs_of((table if hidden is None else np.where(hidden, inf, table)).tolist())
    if hidden is not None:  # A masked array's hidden entries are holes.
        table = np.where(hidden, 1, table)
    if not table.min() > 0:
        row, column = np.unravel_index(np.argmin(table > 0), table.shape)
        _checked_row(table[row, : column + 1], int(row))
    if hidden is not None:
        table = np.where(hidden, 0, table)
    dearest = table.max().item()
    if dearest == inf:
        table = np.where(table == inf, 0, table)
        dearest = table.max().item()
    if table.dtype.kind != "f":
        _require_small(dearest, whole=True)
    elif dearest > _LARGEST_WHOLE_FLOAT or (table != np.floor(table)).any():
        return _summarised(table, "d")
    return _summarised(table, "B" if dearest < 2**8 else "H" if dearest < 2**16 else "q")


def _summarised(table: Any, typecode: str) -> Costs:
    import numpy as np

    table = table.astype(typecode, copy=False)
    dearest = table.max().item()
    cheapest = table.min().item() or table.min(where=table > 0, initial=dearest or 1).item()
    if typecode == "q":  # The exact sum could wrap round.
        _require_small(table.sum(dtype=float), whole=True)
    with np.errstate(over="ignore"):
        total = table.sum().item()
    return _bounded(Costs(table.tobytes(), typecode, table.shape[1], cheapest, dearest, total))


def _bounded(costs: Costs) -> Costs:
    """The costs, whose sum is within the limit, and as integers if they all can be."""
    _require_small(costs.total, costs.whole)
    if (
        not costs.whole
        and _LARGEST_WHOLE_FLOAT < costs.dearest <= costs.total < _LARGEST_WHOLE_TOTAL
    ):
        import numpy as np

        table = np.asarray(costs.values).reshape(-1, costs.width)
        if (table == np.floor(table)).all():
            return _summarised(table, "q")
    return costs


def _require_small(total: float, whole: bool) -> None:
    if total >= (_LARGEST_WHOLE_TOTAL if whole else _LARGEST_FLOAT_TOTAL):
        limit = "2^60 for whole numbers" if whole else "10^300"
        raise InputError(f"the sum of the costs is past the limit of {limit}; a hole is inf")
