"""The rules, distances and hints that the play page's scripts work out, against brute forces."""

from collections import defaultdict
from functools import cache
from math import inf
from random import Random

import mixes_oracle
import pytest

from leaper import Board, Journey, Puzzle, solve
from leaper.render.html import pages
from leaper.render.html.game import game
from leaper.render.html.hints import Hints
from leaper.render.words.problems import picture_of

import drawn_oracle
import rules_oracle

# Nothing here touches the page itself, so one browser is enough.
pytestmark = pytest.mark.parametrize("browser", ["chromium"], indirect=True)

# Every position and turn that the page's rules reach: its labels by square, how many moves it has,
# whether it is a goal, and its distance.
EXPLORED = """async (packed) => {
  const [data, distances] = await Promise.all(packed.map(unpacked));
  const { kinds, turns } = data, rules = rulesOf(data);
  const found = new Map(), queue = [[data.start, 0]];
  for (const [position, turn] of queue) {
    const cells = position.flatMap((p) => rules.covered(p).map((s) => [s, kinds[p.label].label]));
    const name = `${turn} ${cells.sort()}`;
    if (found.has(name)) continue;
    const children = rules.moves(position)
      .filter(({ piece }) => !turns.length || position[piece].label === turns[turn])
      .map((move) => rules.moved(position, move));
    const distance = distances?.[rules.key(position, turn)] ?? null;
    found.set(name, [cells, turn, children.length, rules.isGoal(position), distance]);
    queue.push(...children.map((child) => [child, (turn + 1) % (turns.length || 1)]));
  }
  return [...found.values()];
}"""

# Games of seeded random moves and then hints. Each gives the total that was promised, the total
# that was reached, and whether any hinted move changed the promise.
HINTED = """async ([packed, games]) => {
  const [data, distances] = await Promise.all(packed.map(unpacked));
  let seed = 7;
  const pick = (items) => items[(seed = (seed * 48271) % 2147483647) % items.length];
  return Array.from({ length: games }, (_, number) => {
    const game = gameOf(data, rulesOf(data), distances);
    for (let n = 0; n <= number % 9; n++) {
      if (game.legal().length) game.make(pick(game.legal()));
    }
    const promised = game.history().at(-1)?.least ?? Infinity;
    if (promised === Infinity) return null;
    let broken = false;
    for (let n = 0, hint; n < 500 && !game.isOver() && (hint = game.hint()); n++) {
      game.make(hint);
      const { least } = game.history().at(-1);
      broken ||= game.exceeds(least, promised) || game.exceeds(promised, least);
    }
    return [promised, game.isOver() ? game.spent() : null, broken];
  }).filter(Boolean);
}"""

# Every position that the page's rules reach, with each position that a move leads to and its cost.
SUCCESSORS = """async (packed) => {
  const data = await unpacked(packed), rules = rulesOf(data);
  const cells = (at) => at.filter(Boolean).map((p) => [p.square, data.kinds[p.label].label]);
  const found = new Map([[rules.key(data.start), data.start]]), listed = [];
  for (const at of found.values()) {
    const children = rules.moves(at).map((move) => [rules.moved(at, move), move.cost]);
    for (const [next] of children) found.set(rules.key(next), found.get(rules.key(next)) ?? next);
    listed.push([cells(at), children.map(([next, cost]) => [cells(next), cost])]);
  }
  return listed;
}"""

BY_HINTS = """async (packed) => {
  const [data, distances] = await Promise.all(packed.map(unpacked));
  const game = gameOf(data, rulesOf(data), distances);
  for (let n = 0; n < 500 && !game.isOver(); n++) game.make(game.hint());
  return game.isOver() ? game.spent() : null;
}"""


def packed(problem):
    """The game's data and its distances, if it has any."""
    hints = Hints()
    made = game(picture_of(problem), solve(problem, max_nodes=0), hints)
    return [made.data, None if made.hints is None else hints.packed[made.hints]]


@cache
def puzzles():
    """Random puzzles under every mix of rules, each with its brute force."""
    random = Random(16)
    cases = [rules_oracle.random_case(random, [(3, 3), (4, 2), (3, 2)]) for _ in range(12)]
    found = [(c, Puzzle(c.text(c.start), c.text(c.goal), blocks=False, **c.rules)) for c in cases]
    for mix in (mixes_oracle.random_mix(random, most_states=200) for _ in range(40)):
        start, keywords = mix.arguments()
        found.append((mix, Puzzle(start, **keywords)))
    return found


@pytest.fixture
def scripts(tab):
    """A tab that has loaded the play page's scripts."""
    journey = Journey("a1", "b3")
    hints = Hints()
    return tab.open(pages.play(game(picture_of(journey), solve(journey), hints), hints))


@pytest.mark.filterwarnings("ignore")
def test_the_rules_and_distances_are_the_brute_forces(scripts):
    for case, puzzle in puzzles():
        assert explored(scripts, case, puzzle) == expected(case), case
    random = Random(17)
    for case in (rules_oracle.random_journey(random) for _ in range(15)):
        board = Board.parse(case.text(case.start.replace("A", ".")))
        ends = (board.square(*divmod(c.index("A"), case.width)) for c in (case.start, case.goal))
        journey = Journey(*ends, board=board, **case.rules)
        assert explored(scripts, case, journey, "A") == expected(case), case


def explored(tab, case, problem, only_label=None):
    empty, found = ["#" if cell == "#" else "." for cell in case.start], {}
    for cells, turn, *facts in tab.js(EXPLORED, packed(problem)):
        placed = {square: only_label or label for square, label in cells}
        found["".join(placed.get(i, cell) for i, cell in enumerate(empty)), turn] = facts
    return found


def expected(case):
    children, parents = cache(case.children), defaultdict(list)
    states = breadth_first([(case.start, 0)], children)
    for state in states:
        for child in children(state):
            parents[child].append(state)
    left = breadth_first([state for state in states if case.fits(state[0])], parents.__getitem__)
    return {s: [len(children(s)), case.fits(s[0]), left.get(s)] for s in states}


def breadth_first(roots, neighbors):
    distances, queue = dict.fromkeys(roots, 0), list(roots)
    for state in queue:
        for other in neighbors(state):
            if other not in distances:
                distances[other] = distances[state] + 1
                queue.append(other)
    return distances


@pytest.mark.filterwarnings("ignore")
def test_after_random_moves_the_hints_end_at_the_goal_on_the_promised_total(scripts):
    frogs = "W.W/.../B.B", "B.B/.../W.W"
    terrain = Board.from_costs([[1, 9, 1, 2], [3, inf, 7, 1], [1, 2, 5, 1], [4, 1, 1, 8]])
    fixed = [
        *(Puzzle(*frogs, metric="plays", turns=turns) for turns in (None, "W,B", "W,W,B")),
        Puzzle("12/3.", "31/2.", piece="wazir", metric="plays"),
        *(Journey("a1", "d4", board=terrain, piece=p) for p in ("octile", "knight", "rook")),
    ]
    cases = [(problem, 100) for problem in fixed] + [(puzzle, 18) for _, puzzle in puzzles()]
    finished = 0
    for problem, games in cases:
        if (made := packed(problem))[1]:
            for promised, reached, broken in scripts.js(HINTED, [made, games]):
                assert (reached, broken) == (pytest.approx(promised, rel=1e-12), False), problem
                finished += 1
        else:
            assert problem not in fixed
    assert finished > 1000


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("kind", drawn_oracle.KINDS)
def test_drawn_moves_and_their_hints_are_the_brute_forces(scripts, kind):
    for case in (drawn_oracle.game_of(kind, seed) for seed in range(3)):
        made = packed(case.puzzle())
        found = {}
        for cells, children in scripts.js(SUCCESSORS, made[0]):
            steps = {(board_of(case, child), cost) for child, cost in children}
            found[board_of(case, cells)] = steps
        reachable = drawn_oracle.costs_from(case._replace(goal=()), case.start)
        assert found.keys() == reachable.keys(), case
        for board, steps in found.items():
            idle = {(board, 0), (board, 1)}
            assert steps - idle == drawn_oracle.successors(case, board) - idle, case
        games = scripts.js(HINTED, [made, 9]) if made[1] else []
        assert all((reached, broken) == (promised, False) for promised, reached, broken in games)
        if made[1]:
            assert scripts.js(BY_HINTS, made) == drawn_oracle.cost_of(case, case.start), case


def board_of(case, cells):
    labels = dict(map(tuple, cells))
    return tuple(labels.get(i, "#" if cell == "#" else ".") for i, cell in enumerate(case.start))
