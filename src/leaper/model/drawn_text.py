"""Reading drawn moves as users write them, and writing them back."""

import re
from collections.abc import Mapping, Sequence
from operator import index
from typing import NamedTuple

from leaper.errors import InputError, at, quote, unknown
from leaper.limits import MAX_DRAWN_MOVES, MAX_PUZZLE_SQUARES
from leaper.model.drawn import METRICS, Drawing, DrawnMove, Permutation, Rows
from leaper.model.rules import parse_switch
from leaper.notation.cells import ANY, HOLE, Position, Shape
from leaper.notation.rows import rows
from leaper.notation.squares import parse_square

RuleLike = str | Sequence[int] | Mapping[str, object] | DrawnMove
"""`before -> after`, cycles of squares, a list of numbers, or `{"rule": ..., "turned": False}`."""

_ARROW = r"-{1,2}>|=>|\u2192"
_NAME = re.compile(r"[^\s,;:=#.()\[\]{}]+")
_NUMBERS = re.compile(r"[\[(]?\s*-?[0-9]{1,9}(?:[\s,]+-?[0-9]{1,9})+[\s,]*[\])]?")
_CYCLES = re.compile(r"(?:\([^()]*\)[\s,]*)+")
_EXPECTED = (
    "expected two pictures such as 'oo. -> ..o', cycles such as '(a1 b1 c1)', or a list of numbers"
)


class Setting(NamedTuple):
    """What reading a rule needs: the board's shape and start, and what its other marks mean."""

    sides: Shape
    start: Position
    meanings: Mapping[str, str]

    @property
    def floor(self) -> list[int]:
        """The indices of the squares that are no holes."""
        return [i for i, cell in enumerate(self.start) if cell != HOLE]


def parse_moves(moves: Mapping[str, RuleLike] | None, setting: Setting) -> dict[str, DrawnMove]:
    """Each move by its name, in the order given."""
    if moves is None:
        return {}
    if not isinstance(moves, Mapping):
        example = "{'jump': 'oo. -> ..o'}"
        raise InputError(f"moves is {quote(moves)}, expected names with rules, such as {example}")
    if len(moves) > MAX_DRAWN_MOVES:
        raise InputError(f"moves: {len(moves):,} moves are past the limit of {MAX_DRAWN_MOVES:,}")
    found = {}
    for key, rule in moves.items():
        name = str(key)
        with at(f"move {quote(name)}"):
            if not (_NAME.fullmatch(name) and name.isprintable()):
                raise InputError(
                    "expected a name of one word, without brackets or any of , ; : = # ."
                )
            if name.lower() in METRICS:
                raise InputError("that is the name of a metric, expected another")
            found[name] = _parse_rule(rule, setting)
    return found


def written_rule(move: DrawnMove, sides: Shape, start: Position) -> str | dict[str, object]:
    """The move as `parse_moves` reads it."""
    if isinstance(move, Permutation):
        floor = Setting(sides, start, {}).floor
        names = ([sides.name_at(floor[i]) for i in cycle] for cycle in _cycles_of(move))
        return "".join(f"({' '.join(cycle)})" for cycle in names)
    text = pictures_text(move)
    return text if move.turned else {"rule": text, "turned": False}


def pictures_text(drawing: Drawing) -> str:
    """The drawing on one line, as `before -> after`."""
    pictures = drawing.before, drawing.after
    gap = " " if any(len(cell) > 1 for each in pictures for row in each for cell in row) else ""
    return " -> ".join("/".join(gap.join(row) for row in each) for each in pictures)


def _parse_rule(rule: object, setting: Setting) -> DrawnMove:
    if isinstance(rule, Drawing):
        return _checked(rule)
    if isinstance(rule, Permutation):
        return _from_numbers(rule.sources, setting)
    if isinstance(rule, Mapping):
        return _from_table(rule, setting)
    if hasattr(rule, "tolist"):
        rule = rule.tolist()
    if isinstance(rule, list | tuple | range):
        return _from_numbers(rule, setting)
    text = rule.removeprefix("\ufeff").strip() if isinstance(rule, str) else ""
    if re.search(_ARROW, text):
        return _from_pictures(text, setting)
    if _NUMBERS.fullmatch(text) and not text.startswith("("):
        return _from_numbers([int(word) for word in re.findall(r"-?[0-9]+", text)], setting)
    if _CYCLES.fullmatch(text):
        return _from_cycles(text, setting)
    raise InputError(f"found {quote(rule)}, {_EXPECTED}")


def _from_table(table: Mapping[str, object], setting: Setting) -> DrawnMove:
    keys = {str(key).lower(): value for key, value in table.items()}
    if others := [key for key in keys if key not in ("rule", "turned")]:
        raise unknown("key", others[0], ("rule", "turned"))
    if "rule" not in keys or isinstance(keys["rule"], Mapping):
        raise InputError(f"the key rule is missing, {_EXPECTED}")
    move = _parse_rule(keys["rule"], setting)
    if isinstance(move, Drawing):
        return move._replace(turned=parse_switch("turned", keys.get("turned", True)))
    if parse_switch("turned", keys.get("turned", False)):
        raise InputError("a permutation is never turned; give each turn as a move of its own")
    return move


def _from_pictures(text: str, setting: Setting) -> Drawing:
    if re.search(r"<[-=]+>", text):
        raise InputError("a rule goes one way; write '->', and the way back as another move")
    halves = re.split(rf"\s(?:{_ARROW})\s", text)  # Without spaces, a '-' or '>' may be a cell.
    if len(halves) != 2:
        halves = re.split(r"->|=>|\u2192", text)
    if len(halves) != 2:
        raise InputError(f"found {len(halves) - 1} arrows, expected one, as in 'oo. -> ..o'")
    # A picture of one column has no space to show that a label of several letters is one cell.
    words = re.split(r"[\s/]+", " ".join(halves).strip())
    in_words = any(len(word) > 1 and word in setting.start for word in words)
    pictures = []
    for side, half in zip(("before", "after"), halves, strict=True):
        with at(f"{side} the arrow"):
            pictures.append(_picture(half.strip(), in_words, setting))
    return _checked(Drawing(pictures[0], pictures[1]))


def _picture(text: str, in_words: bool, setting: Setting) -> Rows:
    if not text:
        raise InputError("the picture is missing")
    grid = [cells for _, cells in rows(text.replace("/", ",/") + "," if in_words else text)]
    return tuple(tuple(setting.meanings.get(cell, cell) for cell in cells) for cells in grid)


def _checked(drawing: Drawing) -> Drawing:
    old, new = (Shape(len(each[0]), len(each)) for each in (drawing.before, drawing.after))
    if old != new:
        raise InputError(f"the pictures are {old} and {new}, expected one shape")
    if old.width * old.height > MAX_PUZZLE_SQUARES:
        raise InputError(f"a picture of {old} is past the limit of {MAX_PUZZLE_SQUARES} squares")
    for number, (olds, news) in enumerate(zip(drawing.before, drawing.after, strict=True), 1):
        for column, pair in enumerate(zip(olds, news, strict=True), 1):
            if pair[0] != pair[1] and (marks := {ANY, HOLE}.intersection(pair)):
                raise InputError(
                    f"row {number}, column {column} has {quote(max(marks))} in only one picture,"
                    " expected it in both or in neither"
                )
    if drawing.before == drawing.after:
        raise InputError("the two pictures are the same, so the move changes nothing")
    return drawing


def _from_numbers(numbers: Sequence[object], setting: Setting) -> Permutation:
    count = len(setting.floor)
    expected = f"expected each of the numbers 0 to {count - 1} once"
    if odd := [each for each in numbers if isinstance(each, bool) or not _is_integer(each)]:
        raise InputError(f"the list has {quote(odd[0])}, {expected}")
    sources = tuple(index(each) for each in numbers)  # type: ignore[arg-type]
    if len(sources) != count:
        holes = ", since holes are not counted" if HOLE in setting.start else ""
        raise InputError(f"the list has {len(sources)} numbers, {expected}{holes}")
    if sorted(sources) == list(range(1, count + 1)):
        raise InputError(f"the list counts from 1, {expected}")
    if missing := set(range(count)).difference(sources):
        raise InputError(f"the list is no permutation: it lacks {min(missing)}, {expected}")
    if sources == tuple(range(count)):
        raise InputError("the permutation leaves every square as it is")
    return Permutation(sources)


def _is_integer(value: object) -> bool:
    return hasattr(value, "__index__")


def _from_cycles(text: str, setting: Setting) -> Permutation:
    numbers = {square: number for number, square in enumerate(setting.floor)}
    sources = list(range(len(numbers)))
    seen: set[int] = set()
    for inside in re.findall(r"\(([^()]*)\)", text):
        cycle = []
        for square in _squares_in(inside, setting.sides):
            if square not in numbers:
                raise InputError(f"{setting.sides.name_at(square)} is a hole")
            if square in seen:
                name = setting.sides.name_at(square)
                raise InputError(f"{name} appears twice, expected cycles that share no square")
            seen.add(square)
            cycle.append(numbers[square])
        for place, target in enumerate(cycle):
            sources[target] = cycle[place - 1]
    return _from_numbers(sources, setting)


def _squares_in(cycle: str, sides: Shape) -> list[int]:
    """The indices of the squares that one cycle names, as `a1 b1`, `a1, b1` or `0,0 1,0`."""
    has_letters = re.search(r"[A-Za-z]", cycle)
    words = (cycle.replace(",", " ") if has_letters else cycle).split()
    if not has_letters and not all(re.fullmatch(r"[^,]+,[^,]+", word) for word in words):
        raise InputError(
            f"found {quote(f'({cycle})')}, expected squares such as (a1 b1 c1), or a list of"
            " numbers in square brackets"
        )
    squares = [parse_square(word) for word in words]
    if outside := [square for square in squares if not sides.holds(square)]:
        raise InputError(f"{sides.name(outside[0])} is off the {sides} board")
    return [sides.index_of(square) for square in squares]


def _cycles_of(permutation: Permutation) -> list[list[int]]:
    targets = {source: i for i, source in enumerate(permutation.sources) if source != i}
    cycles = []
    while targets:
        cycle = [min(targets)]
        while (target := targets.pop(cycle[-1])) != cycle[0]:
            cycle.append(target)
        cycles.append(cycle)
    return cycles
