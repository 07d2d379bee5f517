"""How each piece is drawn. The figurines themselves are paths in `templates/board.svg`."""

from collections.abc import Sequence
from colorsys import hls_to_rgb
from functools import lru_cache
from itertools import product
from typing import NamedTuple
from unicodedata import east_asian_width

from leaper.family.picture import Picture, RuleBook
from leaper.model.pieces import STILL
from leaper.model.rules import CHESSMEN
from leaper.notation.cells import ANY
from leaper.notation.squares import Square
from leaper.render.words.values import clip

BOX = 40
"""The side of the box in which a piece that covers one square is drawn."""

_INK, _PAPER, _BLACK, _GREY, _RED = "#1f2430", "#ffffff", "#2f3542", "#7b8494", "#ff7b6b"
_FIGURINES = {"horse": "knight", "1,2": "knight", "2,1": "knight", "octile": "king"}
_FIGURINES |= {name: name for name in ("nightrider", "pawn", *CHESSMEN.values())}
_PAINTS = {
    "W": "#ffffff",
    "Y": "#ffe45e",
    "O": "#ffa94d",
    "R": "#f76a6a",
    "G": "#69db7c",
    "B": "#74a7f7",
}
"""The colours of stickers and robots whose labels are all the initials of colours."""
_MOST_FIGURINE_LABELS = 6
_LINE = 7
_BLOCK_RADIUS = 12


class Style(NamedTuple):
    """A piece's shape and colours, what to call it, and the lines of text that it carries."""

    shape: str
    fill: str
    ink: str
    label: str
    name: str
    lines: tuple[str, ...] = ()
    font_size: float = 0

    @property
    def badged(self) -> bool:
        """Whether the label stands in a small disc, clear of a figurine."""
        return bool(self.lines) and self.shape not in ("tile", "disc", "block", "anything")


class BlockShape(NamedTuple):
    """A block as an SVG path around the middle of its first square, and where its label goes."""

    path: str
    label_points: list[tuple[float, float]]


_ANYTHING = Style("anything", "none", _GREY, ANY, "any piece or none", (ANY,), 20)


def styles(picture: Picture) -> dict[str, Style]:
    """The style of each label: white and black pieces, coloured ones with a label, or tiles."""
    if (book := picture.rules) is None:
        return {}
    if book.alone:
        name = clip(book.piece, 80)
        return {book.piece: Style(_FIGURINES.get(book.piece) or "leaper", _PAPER, _INK, name, name)}
    return _puzzle_styles(picture)


@lru_cache(maxsize=4)
def _puzzle_styles(picture: Picture) -> dict[str, Style]:
    book = picture.rules
    assert book
    found = {ANY: _ANYTHING} if book.open_goal else {}
    if book.blocks:
        return found | _block_styles(picture, book)
    shapes = {label: _FIGURINES.get(kind.piece) for label, kind in book.kinds.items()}
    few = len(shapes) <= _MOST_FIGURINE_LABELS or len(set(shapes.values())) > 1
    pieces = {kind.piece for kind in book.kinds.values()}
    has_colour_names = shapes.keys() <= _PAINTS.keys() and pieces <= {STILL, "slider"}
    for i, (label, shape) in enumerate(shapes.items()):
        if colour := book.kinds[label].colour:
            found[label] = _white_or_black(shape or "leaper", label, colour)
        else:
            fits = few and len(clip(label, 9)) == 1
            shape = shape if shape and fits else _plain_shape(picture, book, label)
            fill = _PAINTS[label] if has_colour_names else _rainbow(i / len(shapes))
            found[label] = _labelled(shape, label, fill)
    return found


def _plain_shape(picture: Picture, book: RuleBook, label: str) -> str:
    """A disc for a piece on a line, a slider, a peg `o` or a player `@`, and otherwise a tile."""
    piece = book.kinds[label].piece
    is_round = piece == "slider" or (piece == STILL and label in ("o", "@"))
    return "disc" if picture.links or is_round else "tile"


def block_shape(squares: Sequence[Square]) -> BlockShape:
    """A block's squares, a little shrunk, and joined wherever two or four of them touch."""
    x0, y0 = squares[0]
    cells = {(x - x0, y0 - y) for x, y in squares}
    spans = [
        (x * BOX - _BLOCK_RADIUS, y * BOX - _BLOCK_RADIUS, dx * BOX, dy * BOX)
        for (x, y), dx, dy in product(sorted(cells), (0, 1), (0, 1))
        if {(x + dx, y), (x, y + dy), (x + dx, y + dy)} <= cells
    ]
    side = 2 * _BLOCK_RADIUS
    path = "".join(f"M{x} {y}h{w + side}v{h + side}h-{w + side}z" for x, y, w, h in spans)
    xs, ys = zip(*cells, strict=True)
    if len(cells) == (max(xs) - min(xs) + 1) * (max(ys) + 1):
        return BlockShape(path, [(BOX * max(xs) / 2, BOX * max(ys) / 2)])
    return BlockShape(path, [(BOX * x, BOX * y) for x, y in sorted(cells)])


def _block_styles(picture: Picture, book: RuleBook) -> dict[str, Style]:
    """Where the goal names a single block, that one is red and the others are cool colours."""
    named = {piece.label for goal in picture.overview()[1:] for piece in goal.pieces} - {ANY}
    single = len(named) == 1 and len(book.kinds) > 1
    found = {}
    for i, (label, kind) in enumerate(book.kinds.items()):
        place = i / len(book.kinds)
        fill = _rainbow(place * 0.55 - 0.45 if single else place)
        style = _labelled("block", label, _RED if single and label in named else fill)
        found[label] = (
            style._replace(name=f"car {clip(label, 24)}") if kind.piece == "car" else style
        )
    return found


def _white_or_black(shape: str, label: str, colour: str) -> Style:
    fill, ink = (_PAPER, _INK) if colour == "white" else (_BLACK, _PAPER)
    return Style(shape, fill, ink, label, f"{colour} {'piece' if shape == 'leaper' else shape}")


def _rainbow(place: float) -> str:
    """A pale colour. Hues follow the goal's order, so that a solved board is a smooth rainbow."""
    red, green, blue = (round(255 * c) for c in hls_to_rgb((0.58 + 0.85 * place) % 1, 0.82, 0.7))
    return f"#{red:02x}{green:02x}{blue:02x}"


def _labelled(shape: str, label: str, fill: str) -> Style:
    text = clip(label, 2 * _LINE)
    half = (len(text) + 1) // 2
    lines = (text,) if len(text) <= _LINE else (text[:half], text[half:])
    size = min(20 if shape in ("tile", "disc", "block") else 13, 30 / max(map(_ems, lines)))
    noun = "piece" if shape == "disc" else shape
    return Style(shape, fill, _INK, clip(label, 80), f"{noun} {clip(label, 24)}", lines, size)


def enlarged(style: Style) -> Style:
    """The style with a label of one line as large as its piece can hold, for a tiny board."""
    if style.badged or style is _ANYTHING or len(style.lines) != 1:
        return style
    return style._replace(font_size=min(32, 35 / _ems(style.lines[0])))


def _ems(text: str) -> float:
    """A generous guess at the text's width in a bold sans-serif font."""
    return sum(1.1 if c in "MWmw@%…" or east_asian_width(c) in "WF" else 0.7 for c in text)
