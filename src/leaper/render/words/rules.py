"""The rules of a journey or a puzzle, in a player's words."""

from collections import defaultdict
from collections.abc import Iterator

from leaper.family.picture import Picture, RuleBook
from leaper.model.board import area, free_squares
from leaper.model.drawn import Drawing
from leaper.model.drawn_text import pictures_text
from leaper.model.pieces import STILL, parse_piece
from leaper.model.rules import CHESS
from leaper.render.words.values import clip, listed, number

_MOTIONS = {
    "king": "one square in any direction",
    "rook": "any distance along a clear row or column",
    "bishop": "any distance along a clear diagonal",
    "queen": "any distance along a clear row, column or diagonal",
    "nightrider": "any number of knight's leaps in one line, over free squares",
    "horse": "one square straight, which must be free, then one diagonally onward",
}
_WITHOUT_NAME = {
    "wazir": "one square up, down, left or right",
    "car": "forwards or backwards along its length, as far as the way is clear",
    "link": "along a line",
    "slider": "along a row or column until something stops it",
    "octile": "one square in any direction",
}
_NUMBERS = {1: "one", 2: "two", 3: "three", 4: "four"}
_MOST_LISTED = 8
_MOST_DRAWN = 18


def rules(picture: Picture, with_goal: bool = True) -> str:
    """How the pieces move. A user's own problem has no rules that Leaper could state.

    The goal's marks are explained only `with_goal`, where a picture of it stands beside the rules.
    """
    if (book := picture.rules) is None:
        return ""
    if book.alone:
        return " ".join(_for_one_piece(book))
    book = book._replace(open_goal=book.open_goal and with_goal)
    one_way = not all(line.both_ways for line in picture.links)
    arrows = ["A line with an arrow goes one way only."] if one_way else []
    return " ".join([*_movement(book), *_drawn_moves(book), *arrows, *_conditions(book)])


def aim(picture: Picture) -> str:
    """What a player has to do."""
    first, *goals = picture.overview()
    best = "as cheaply" if picture.weighted else f"in as few {picture.units}"
    if first.target is not None:
        return f"Reach the ring on {picture.state_name(first.target)}, {best} as you can."
    if label := sole_target(picture):
        where = "each marked square" if picture.targets[1:] else "the marked square"
        return f"Bring {clip(label, 24)} to {where}, {best} as you can."
    return f"Match {'any goal' if goals[1:] else 'the goal'}, {best} as you can."


def sole_target(picture: Picture) -> str:
    """The label, if all that the goal asks is that the `targets` hold pieces with this one."""
    goals = picture.overview()[1:]
    labels = {target.label for target in picture.targets}
    if len(goals) != 1 or len(labels) != 1:
        return ""
    holes = (free_squares(goals[0].board) or b"").count(0)
    is_empty_nowhere = len(goals[0].pieces) + holes == area(goals[0].board)
    return labels.pop() if is_empty_nowhere else ""


def letter_key(picture: Picture) -> str:
    """Which labels are white and which black, for a board that is printed as text."""
    book = picture.rules
    if book is None or not {"white", "black"} <= {each.colour for each in book.kinds.values()}:
        return ""
    if book.piece == CHESS:
        return "The white pieces are in capitals."
    return "0 is white and 1 is black." if "0" in book.kinds and _names_colours(book) else ""


def turn_name(book: RuleBook, label: str) -> str:
    """Who moves on a label's turn: `White`, `the black rook` or `A`."""
    piece, colour = book.kinds[label]
    if colour and book.piece == CHESS:
        return f"the {colour} {piece}"
    return colour.capitalize() or clip(label, 24)


def _names_colours(book: RuleBook) -> bool:
    return bool(book.turns) or book.no_attack


def _for_one_piece(book: RuleBook) -> Iterator[str]:
    holes = ", and never lands on a hole" if book.holes else ""
    yield f"The piece moves {_motion(book.piece)}{holes}."
    if book.terrain:
        yield "Each square has a cost, which the piece pays on landing there."
    if book.octile:
        yield "A diagonal step costs √2 times as much, and needs both squares beside it free."


def _movement(book: RuleBook) -> Iterator[str]:
    noun = "car" if book.piece == "car" else "block" if book.blocks else "piece"
    labels_of = defaultdict(list)
    for label in book.exceptions:
        labels_of[book.kinds[label].piece].append(turn_name(book, label))
    motions = [
        f"{listed(names, most=_MOST_LISTED)} {'move' if names[1:] else 'moves'} {_motion(piece)}"
        for piece, names in labels_of.items()
        if piece != STILL
    ]
    if book.piece != STILL and (len(book.kinds) > len(book.exceptions) or not labels_of):
        whole = " as a whole," if noun == "block" else ""
        which = "any other" if motions else "Any other" if labels_of else "Each"
        motions.append(f"{which} {noun} moves{whole} {_motion(book.piece)}")
    onto = (
        "" if noun == "car" else ", onto empty squares" if book.blocks else ", to an empty square"
    )
    if still := labels_of.get(STILL):
        own = " of its own" if book.moves else ""
        yield f"No piece labelled {listed(still, 'or', _MOST_LISTED)} has a move{own}."
    if motions:
        yield f"{listed(motions, most=_MOST_LISTED)}{onto}."
    if book.piece == CHESS:
        yield "Nothing is captured or in check."
    pawns = sorted({colour for piece, colour in book.kinds.values() if piece == "pawn"})
    if pawns:
        ways = [f"a {each} pawn steps one square {_UP_OR_DOWN[each]}" for each in reversed(pawns)]
        promotion = "On the last row it becomes a queen, rook, bishop or knight."
        yield f"{listed(ways).capitalize()}. {promotion}"


_UP_OR_DOWN = {"white": "up", "black": "down"}


def _drawn_moves(book: RuleBook) -> Iterator[str]:
    pictures = {name: move for name, move in book.moves.items() if isinstance(move, Drawing)}
    for turned, how in (True, "in any direction"), (False, "only as drawn"):
        drawn = [
            f"{clip(name, 24)} ({clip(pictures_text(move), 60)})"
            for name, move in pictures.items()
            if move.turned == turned
        ]
        if drawn:
            yield f"{_the_moves(drawn, 'applies', 'apply')} {how}."
    if others := [clip(name, 24) for name in book.moves if name not in pictures]:
        yield f"{_the_moves(others, 'rearranges', 'each rearrange')} a fixed set of squares."
    if free := [clip(name, 24) for name in book.free if name is not None]:
        yield f"{_the_moves(free, 'is', 'are')} free."
    if None in book.free:
        yield "A piece's own moves are free."


def _the_moves(names: list[str], verb_for_one: str, verb: str) -> str:
    if len(names) == 1:
        return f"The move {names[0]} {verb_for_one}"
    return f"The moves {listed(names, most=_MOST_DRAWN)} {verb}"


def _conditions(book: RuleBook) -> Iterator[str]:
    if book.barriers:
        yield "Barriers are thin walls between squares, which only a leap passes."
    if book.turns:
        yield _turns([turn_name(book, label) for label in book.turns])
    if book.no_attack:
        coloured = book.piece == CHESS or all(each.colour for each in book.kinds.values())
        enemy = "of the other colour" if coloured else "with a different mark"
        yield f"No piece may stand where one {enemy} could capture it."
    if book.plays:
        yield "Any run of moves by one piece counts as one play."
    if book.goals > 1:
        yield f"Any one of the {number(book.goals)} goals will do."
    if book.open_goal:
        yield "A square marked ? in the goal may hold anything, or nothing."


def _turns(names: list[str]) -> str:
    if len(set(names)) == 1:
        return f"Only {names[0]} may move."
    if len(set(names)) < len(names) or len(names) > _MOST_LISTED:
        return f"The turns repeat in this order: {clip(', '.join(names), 120)}."
    sentence = f"{listed(names)} take turns{', in that order' if names[2:] else ''}."
    return "T" + sentence[1:] if sentence.startswith("the ") else sentence


def _motion(piece: str) -> str:
    if piece == CHESS:
        return "as in chess"
    return listed([_one_motion(part) for part in piece.split("+")], "or", most=_MOST_LISTED)


def _one_motion(name: str) -> str:
    if name in _WITHOUT_NAME:
        return _WITHOUT_NAME[name]
    how = _MOTIONS.get(name) or _leap(*max(parse_piece(name).steps))
    return f"as {'an' if name[0] == 'a' else 'a'} {name} ({how})" if name.isalpha() else how


def _leap(long: int, short: int) -> str:
    squares = f"{_NUMBERS.get(long, long)} square{'s' if long > 1 else ''}"
    if short == 0:
        return f"{squares} up, down, left or right"
    if short == long:
        return f"{squares} diagonally"
    return f"{squares} one way and {_NUMBERS.get(short, short)} across"
