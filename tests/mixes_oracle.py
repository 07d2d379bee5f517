"""A brute force for blocks, cars, links, pawns and several goals, mixed with the other rules.

It shares no code with Leaper, and never counts two labels as alike while it searches. A board is a
string of cells, row by row from the top left, and a piece is the tuple of the places that it holds.
"""

from collections import defaultdict
from itertools import permutations
from typing import NamedTuple

from oracle import breadth_first
from rules_oracle import CHESSMEN, RIDERS, Case, movable, refill, sees, steps

SHAPES = ["#", "#", "##", "##", "#/#", "#/#", "###", "##/#.", ".#/##", "##/##", "#.#"]
CARS = ["##", "#/#", "##", "#/#", "###", "#/#/#"]


class Mix(NamedTuple):
    """`links` are pairs of places, and `rules` the other keywords of `Puzzle`."""

    start: str
    goals: tuple
    width: int
    rules: dict
    links: frozenset = frozenset()

    def arguments(self):
        """The start, and the keywords that make this puzzle."""
        links = " ".join(f"{self.name(a)}>{self.name(b)}" for a, b in self.links) or None
        goals = list(map(self.text, self.goals))
        blocks = "scattered" if self.rules.get("blocks") else False
        keywords = {"goals": goals, "links": links, **self.rules, "blocks": blocks}
        return self.text(self.start), keywords

    def name(self, place):
        row, column = divmod(place, self.width)
        return f"{'abcdefgh'[column]}{len(self.start) // self.width - row}"

    def piece(self, label):
        piece = self.rules.get("pieces", {}).get(label, self.rules["piece"])
        return CHESSMEN.get(label.lower(), "pawn") if piece == "chess" else piece

    def pieces(self, board):
        places = [i for i, cell in enumerate(board) if cell not in ".#"]
        if not self.rules.get("blocks"):
            return [(i,) for i in places]
        return sorted({tuple(j for j in places if board[j] == board[i]) for i in places})

    def fits(self, board):
        return any(
            all(want in ("?", cell) for cell, want in zip(board, goal, strict=True))
            for goal in self.goals
        )

    def seen_from(self, board, place):
        """Where a piece of one square could land or capture."""
        found = set()
        for part in self.piece(board[place]).split("+"):
            if part == "link":
                found |= {b for a, b in self.links if a == place}
            elif part == "pawn":
                ahead = place + (-self.width if board[place] == "P" else self.width)
                found |= {ahead} & {*range(len(board))}
            else:
                found |= sees(part, board, self.width, place)
        return found

    def is_legal(self, board):
        side = str.isupper if self.rules["piece"] == "chess" else str
        return not self.rules.get("no_attack") or all(
            board[other] == "." or side(board[other]) == side(board[place])
            for (place,) in self.pieces(board)
            for other in self.seen_from(board, place)
        )

    def slides(self, lifted, piece, label):
        """Where a block of several squares can go."""
        for part in self.piece(label).split("+"):
            along = [(1, 0), (-1, 0)] if piece[1] == piece[0] + 1 else [(0, 1), (0, -1)]
            for dx, dy in along if part == "car" else steps(RIDERS.get(part, part)):
                cells = [divmod(place, self.width) for place in piece]
                while True:
                    cells = [(row + dy, column + dx) for row, column in cells]
                    places = tuple(row * self.width + column for row, column in cells)
                    inside = all(0 <= column < self.width for _, column in cells)
                    if not inside or any(p < 0 or lifted[p : p + 1] != "." for p in places):
                        break
                    yield places
                    if part != "car" and part not in RIDERS:
                        break

    def hops(self, now):
        board, piece = now
        label = board[piece[0]]
        lifted = "".join("." if i in piece else cell for i, cell in enumerate(board))
        if len(piece) > 1:
            ends = self.slides(lifted, piece, label)
        else:
            ends = [(place,) for place in self.seen_from(board, *piece) if board[place] == "."]
        for end in ends:
            labels = label
            last_row = 0 if label == "P" else len(board) // self.width - 1
            if self.piece(label) == "pawn" and end[0] // self.width == last_row:
                labels = "QRBN" if label == "P" else "qrbn"
            for new in labels:
                after = "".join(new if i in end else cell for i, cell in enumerate(lifted))
                if self.is_legal(after):
                    yield after, end

    def children(self, state):
        (board, turn), turns = state, self.rules.get("turns") or [None]
        found = set()
        for piece in self.pieces(board):
            if turns[turn] in (None, board[piece[0]]):
                plays = self.rules.get("metric") == "plays"
                ends = (
                    breadth_first([(board, piece)], self.hops)
                    if plays
                    else self.hops((board, piece))
                )
                found |= {(after, (turn + 1) % len(turns)) for after, _ in ends if after != board}
        return found

    solved, text = Case.solved, Case.text

    def distances(self):
        """The distance to a goal of each board that a census counts, by its `likeness`.

        With blocks or pawns those are the boards that the start can reach, and else all there are.
        """
        if self.rules.get("blocks") or any(
            self.piece(k) == "pawn" for k in {*self.start} - {*".#"}
        ):
            states = breadth_first([(self.start, 0)], self.children)
        else:
            boards = {refill(self.start, cells) for cells in {*permutations(movable(self.start))}}
            turns = range(len(self.rules.get("turns") or [None]))
            states = [(board, turn) for board in boards if self.is_legal(board) for turn in turns]
        parents = defaultdict(list)
        for state in states:
            for child in self.children(state):
                parents[child].append(state)
        found = breadth_first(
            [state for state in states if self.fits(state[0])], parents.__getitem__
        )
        return {self.likeness(board): far for (board, turn), far in found.items() if turn == 0}

    def likeness(self, board):
        """What is left of a board when blocks that nothing names are told apart only by piece."""
        if not self.rules.get("blocks"):
            return board
        named = {*"".join(self.goals), *(self.rules.get("turns") or ())}
        labelled = ((piece, board[piece[0]]) for piece in self.pieces(board))
        return frozenset(
            (p, label if label in named else self.piece(label)) for p, label in labelled
        )


def random_mix(random, most_states=1500):
    """A legal start, and one to three goals, most of which are a walk away from it."""
    while True:
        mix = random.choice([_blocks, _cars, _links, _pawns, _pawns, _leapers])(random)
        labels = sorted({*mix.start} - {*".#"})
        if not labels or "." not in mix.start:
            continue
        if random.random() < 0.3:
            mix.rules["metric"] = "plays"
        if random.random() < 0.25:
            mix.rules["turns"] = random.choices(labels, k=random.randint(1, 3))
        if mix.is_legal(mix.start) and (states := _reachable(mix, most_states)):
            never_promotes = all(sorted(board) == sorted(mix.start) for board, _ in states)
            if mix.rules["piece"] == "chess" and never_promotes and random.random() < 0.8:
                continue
            goals = (_goal(mix, states, random) for _ in range(random.choice([1, 1, 2, 3])))
            return mix._replace(goals=tuple(goals))


def _reachable(mix, most):
    """The states in order of distance; none if they are too few or too many."""
    states = [(mix.start, 0)]
    seen = {*states}
    for state in states:
        states += (fresh := sorted(mix.children(state) - seen))
        seen.update(fresh)
        if len(states) > most:
            return []
    return states if len(states) > 3 else []


def _goal(mix, states, random):
    promoted = [state for state in states if sorted(state[0]) != sorted(mix.start)]
    board = random.choice(promoted or states[len(states) * 2 // 3 :])[0]
    if random.random() < 0.45:  # Pieces of one shape change places, which may be impossible.
        shapes = defaultdict(list)
        for piece in mix.pieces(board):
            places = [divmod(place, mix.width) for place in piece]
            shapes[(*((y - places[0][0], x - places[0][1]) for y, x in places),)].append(piece)
        cells = list(board)
        for alike in shapes.values():
            for old, new in zip(alike, random.sample(alike, len(alike)), strict=True):
                for place in new:
                    cells[place] = board[old[0]]
        board = "".join(cells)
    share = random.choice([0, 0.3, 0.6])
    groups = [*mix.pieces(board), *((i,) for i, cell in enumerate(board) if cell in ".#")]
    hidden = {place for group in groups if random.random() < share for place in group}
    return "".join("?" if i in hidden else cell for i, cell in enumerate(board))


def with_blocks(random, shapes, width, height, tries):
    cells = ["#" if random.random() < 0.05 else "." for _ in range(width * height)]
    for label in "ABCDEFGH"[:tries]:
        rows = random.choice(shapes).split("/")
        left, top = random.randint(0, width - len(rows[0])), random.randint(0, height - len(rows))
        places = [
            (top + y) * width + left + x
            for y, row in enumerate(rows)
            for x, cell in enumerate(row)
            if cell == "#"
        ]
        if all(cells[place] == "." for place in places):
            for place in places:
                cells[place] = label
    return "".join(cells)


def _blocks(random):
    width, height = random.choice([(3, 3), (4, 3), (3, 4), (4, 2)])
    start = with_blocks(random, SHAPES, width, height, random.randint(3, 7))
    kinds = ["wazir", "wazir", "king", "rook", "queen", "knight+ferz", "dabbaba+wazir"]
    single = [*kinds, "horse"]
    own = {
        label: random.choice(kinds if start.count(label) > 1 else single)
        for label in sorted({*start} - {*".#"})
        if random.random() < 0.2
    }
    return Mix(start, (), width, {"blocks": True, "piece": random.choice(kinds), "pieces": own})


def _cars(random):
    width, height = random.choice([(4, 4), (5, 4), (5, 5)])
    start = with_blocks(random, CARS, width, height, 8)
    own = {"B": random.choice(["wazir", "car+ferz"])} if "B" in start else {}
    return Mix(
        start, (), width, {"blocks": True, "piece": "car", "pieces": random.choice([{}, own])}
    )


def _scattered(random, labels, sizes):
    width, height = random.choice(sizes)
    cells = [*labels, *"#" * random.choice([0, 0, 1]), *"." * 12][: width * height]
    return "".join(random.sample(cells, len(cells))), width


def _links(random):
    labels = random.choices("AABC", k=random.randint(2, 5))
    start, width = _scattered(random, labels, [(3, 2), (2, 3), (7, 1)])
    floor = [i for i, cell in enumerate(start) if cell != "#"]
    links = {tuple(random.sample(floor, 2)) for _ in range(random.randint(5, 9))}
    both_ways = random.choice([1, 1, 0.5])
    links |= {(b, a) for a, b in sorted(links) if random.random() < both_ways}
    piece = random.choice(["link", "link", "wazir+link", "link+rook", "horse+link"])
    return Mix(start, (), width, {"piece": piece, "no_attack": random.random() < 0.2}, links)


def _pawns(random):
    labels = [random.choice("Pp"), *random.choices("PpQrnBk", k=random.randint(0, 3))]
    start, width = _scattered(random, labels, [(2, 3), (2, 3), (2, 2), (3, 2), (1, 5), (3, 3)])
    own = {random.choice(labels): "wazir"} if random.random() < 0.2 else {}
    own = {label: piece for label, piece in own.items() if label in start}
    return Mix(start, (), width, {"piece": "chess", "pieces": own})


def _leapers(random):
    start, width = _scattered(random, random.choices("AABCD", k=random.randint(2, 5)), [(3, 2)])
    piece = random.choice(["wazir", "wazir", "king", "rook", "bishop+knight"])
    return Mix(start, (), width, {"piece": piece, "no_attack": random.random() < 0.2})
