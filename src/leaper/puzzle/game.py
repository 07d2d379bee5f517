"""A puzzle's table of rewrites as data for the play page, in the form that `GameRules` gives."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from leaper.family.picture import GameRules, Motion, listed_motion, square_number
from leaper.model.puzzle import Puzzle
from leaper.model.rules import piece_of
from leaper.puzzle.layout import layout_of
from leaper.puzzle.motions import paired
from leaper.puzzle.packing import packing_of
from leaper.puzzle.rewrites import OWN, Rewrite

_ANY_PIECE = -1
_GAITS = {"wazir": "steps", "none": "steps", "car": "slides", "rook": "slides", "slider": "slides"}

_Entry = list[object]
_Table = dict[int, list[_Entry]]


def game_rules(puzzle: Puzzle, labels: Sequence[str]) -> GameRules:
    """The rules for a page that numbers the labels in this order."""
    layout = layout_of(puzzle)
    packing = packing_of(layout)
    writer = _Writer(puzzle, labels)
    no_piece = (0, layout.pieces.body)

    def pieces(state: int) -> tuple[int, list[tuple[int, int]]]:
        cells = zip(packing.cells(state), writer.number, strict=True)
        return packing.turn(state), [pair for pair in cells if pair[0] not in no_piece]

    space = packing.space(layout.encode(puzzle.start))
    return GameRules(writer.data(), _identity(puzzle), space, pieces)


def _identity(puzzle: Puzzle) -> object:
    boards = [puzzle.board.width, puzzle.start, puzzle.goals]
    movement = [puzzle.piece, sorted(puzzle.pieces.items()), [*puzzle.moves.items()]]
    lines = [sorted(puzzle.links), sorted(puzzle.barriers)]
    conditions = [puzzle.turns, puzzle.metric, puzzle.no_attack, puzzle.blocks]
    return [*boards, *movement, *lines, *conditions]


class _Writer:
    """Translates a layout's numbers for squares and labels into the page's."""

    def __init__(self, puzzle: Puzzle, labels: Sequence[str]) -> None:
        self.puzzle = puzzle
        self.layout = layout_of(puzzle)
        self.table = self.layout.stated
        self.places = {label: place for place, label in enumerate(labels)}
        self.number = [square_number(puzzle.board, square) for square in self.layout.squares]

    def data(self) -> dict[str, object]:
        """The JSON."""
        layout, number = self.layout, self.number
        drawn = self._drawn_tables()
        tables: dict[object, _Table] = {}
        kinds = []
        for label in self.places:
            code = layout.pieces.codes[label]
            # Labels that move alike share a table, unless one of them leads a drawn move.
            key = label if label in drawn else self.table.sections[code]
            if key not in tables:
                tables[key] = self._own_table(code)
                for square, entries in drawn.get(label, {}).items():
                    tables[key].setdefault(square, []).extend(entries)
            kinds.append(self._kind(label) | {"table": list(tables).index(key)})
        permutations = [
            (name, [(number[s], number[t], None) for t, s in enumerate(sources) if s != t])
            for sources, name in self.table.permutations
        ]
        return {
            "kinds": kinds,
            "tables": list(tables.values()),
            "bringing": [entry for row in drawn.get(None, {}).values() for entry in row],
            "permutations": permutations,
            "free": sorted(self.table.free, key=str),
            "steered": None if self._steered is None else self.places[self._steered],
            "goals": [[(number[s], g.cells[s]) for s in g.named] for g in layout.goal.options],
            "body": layout.pieces.body,
        }

    def _kind(self, label: str) -> dict[str, object]:
        layout = self.layout
        code = layout.pieces.codes[label]
        first, *others = (self.number[s] for s in next(filter(None, layout.covers[code])))
        piece = piece_of(self.puzzle, label).name
        return {
            "code": code,
            "shape": [0, *(other - first for other in others)],
            "side": layout.sides[code] if layout.forbids_positions else None,
            "gait": _GAITS.get(piece) if not self.puzzle.moves or label == self._steered else None,
        }

    def _own_table(self, code: int) -> _Table:
        """A piece's own moves, from each square."""
        table = defaultdict(list)
        for rewrite, step in self.table.sections[code].with_steps():
            if rewrite.name is None:
                source, target = self.number[step.source], self.number[step.target]
                is_kept = step.becomes == OWN
                becomes = None if is_kept else self.places[self.layout.pieces.labels[step.becomes]]
                table[source].append(self._entry(rewrite, source, [(source, target, becomes)]))
        return table

    def _drawn_tables(self) -> dict[str | None, _Table]:
        """The drawn moves, under the label and square of the piece that leads each.

        One that lifts no piece is under `None`.
        """
        tables: dict[str | None, _Table] = defaultdict(lambda: defaultdict(list))
        for rewrite, motions in self._drawn:
            motions = sorted(motions, key=lambda motion: motion.label != self._steered)
            listed = [listed_motion(self.puzzle.board, each, self.places) for each in motions]
            lifted = {square: label for label, square in self._labelled(rewrite.lifted)}
            leader = next((motion.source for motion in motions if motion.source), None)
            filed = -1 if leader is None else square_number(self.puzzle.board, leader)
            label = None if leader is None else lifted[leader]
            tables[label][filed].append(self._entry(rewrite, filed, listed))
        return tables

    def _entry(self, rewrite: Rewrite, filed: int, motions: Sequence[object]) -> _Entry:
        number = self.number
        cells = zip(rewrite.squares, rewrite.before, strict=True)
        needs = [(number[s], code) for s, code in cells if number[s] != filed and code > 0]
        needs += [(number[square], _ANY_PIECE) for square in rewrite.occupied]
        return [motions, [number[square] for square in rewrite.empty], needs, rewrite.name]

    @cached_property
    def _drawn(self) -> list[tuple[Rewrite, list[Motion]]]:
        """Each rewrite of a drawn move, with its motions."""
        named = (each for each in self.table if each.name) if self.puzzle.moves else ()
        return [(r, paired(self._labelled(r.lifted), self._labelled(r.placed))) for r in named]

    def _labelled(self, pieces: Sequence[tuple[int, int]]) -> list[tuple[str, tuple[int, int]]]:
        return [(self.layout.pieces.labels[code], self.layout.squares[s]) for code, s in pieces]

    @cached_property
    def _steered(self) -> str | None:
        """The label of a lone mover: a single piece that travels along a row or a column in every
        move. Only drawn moves and sliders have one.
        """
        puzzle = self.puzzle
        single = [label for label in self.places if puzzle.start.count(label) == 1]
        slides = any(piece_of(puzzle, label).slider for label in single)
        if self.table.permutations or not (puzzle.moves or slides) or puzzle.turns:
            return None
        moves = [[*filter(_is_straight, motions)] for motions in self._every_move()]
        movers = [k for k in single if all(any(m.label == k for m in each) for each in moves)]
        if len(movers) > 1 and moves:  # A lone box travels in every push, ahead of its pusher.
            entered = {motion.target for motion in moves[0]}
            movers = [m.label for m in moves[0] if m.label in movers and m.source not in entered]
        return movers[0] if moves and len(movers) == 1 else None

    def _every_move(self) -> Iterator[list[Motion]]:
        labels, squares = self.layout.pieces.labels, self.layout.squares
        yield from (motions for _, motions in self._drawn)
        for rewrite in self.table:
            if rewrite.name is None:
                step = rewrite.step
                yield [Motion(labels[step.becomes], squares[step.source], squares[step.target])]


def _is_straight(motion: Motion) -> bool:
    source, target = motion.source, motion.target
    return bool(source and target and (source[0] == target[0]) != (source[1] == target[1]))
