// A game in progress: the moves made, whose turn it is, and how good each move was.
// Without `distances`, which render/html/hints.py describes, it cannot judge moves or give hints.
function gameOf(data, rules, distances) {
  const { kinds, start, turns, plays, tolerance, free = [] } = data;
  // Each move that was made also has the positions `before` and after it, the cost so far, the
  // least total that is still possible, and the `signatures` of the moves that make up its play.
  let history = [];
  const setAside = []; // The games that were restarted, which Undo brings back.
  const after = (count) => history[count - 1] ?? { position: start, spent: 0 };
  const position = () => after(history.length).position;
  const spent = () => after(history.length).spent;
  const exceeds = (a, b) => a > b * (1 + tolerance);
  const isOver = () => rules.isGoal(position());

  const turn = () => turns[history.length % turns.length];
  const hasTurn = (piece) =>
    !turns.length || kinds[position()[piece]?.label]?.code === kinds[turn()].code;
  // The piece that moved last may go on at no cost, unless the next turn is its own as well.
  const goesOn = (piece) =>
    plays && history.at(-1)?.piece === piece && !(turns.length && hasTurn(piece));
  const mayMove = (piece) => hasTurn(piece) || goesOn(piece);

  // A play that ends as it began would pass the turn, which nobody may do.
  function passes({ piece, shifts: [{ label, path }] }) {
    if (!turns.length || !goesOn(piece)) return false;
    const began = history.at(-1).before[piece];
    return began.label === label && began.square === path.at(-1);
  }

  const legalAfter = new WeakMap();
  function legal() {
    const last = history.at(-1) ?? start;
    if (!legalAfter.has(last)) {
      const all = isOver() ? [] : rules.moves(position());
      legalAfter.set(last, all.filter((move) => mayMove(move.piece) && !passes(move)));
    }
    return legalAfter.get(last);
  }

  const distance = (at, count) => distances[rules.key(at, count % (turns.length || 1))] ?? Infinity;

  // Each position that free moves lead to, nearest first, with its moves and the `first` on the way.
  function* withinReach(from) {
    const frontier = [{ at: from }];
    const reached = new Set([rules.key(from)]);
    for (const { at, first } of frontier) {
      const moves = rules.moves(at);
      yield { at, first, moves };
      for (const move of moves.filter(({ cost }) => !cost)) {
        const next = rules.moved(at, move);
        if (!reached.has(rules.key(next))) frontier.push({ at: next, first: first ?? move });
        reached.add(rules.key(next));
      }
    }
  }

  // Where free moves join positions both ways, the distances list only one of each such group.
  const inGroups = new Map();
  function afterCountedMove(position) {
    const known = distances[rules.key(position)] ?? inGroups.get(rules.key(position));
    if (known !== undefined) return known;
    const keys = [...withinReach(position)].map(({ at }) => rules.key(at));
    const left = distances[keys.find((key) => key in distances)] ?? Infinity;
    for (const key of keys) inGroups.set(key, left);
    return left;
  }

  // The cost that is `left`, and the `first` move on the shortest way to the best counted move.
  function throughFreeMoves(from) {
    if (rules.isGoal(from)) return { left: 0 };
    let best = { left: Infinity };
    for (const { at, first, moves } of withinReach(from)) {
      for (const move of moves.filter(({ cost }) => cost)) {
        const left = move.cost + afterCountedMove(rules.moved(at, move));
        if (left < best.left) best = { left, first: first ?? move };
      }
    }
    return best;
  }

  // The least that the whole game can cost, if the last play is over.
  function standing() {
    if (free.length) return spent() + throughFreeMoves(position()).left;
    return spent() + distance(position(), history.length);
  }

  // The one of these moves that allows the least total.
  function bestOf(moves) {
    let best = { least: Infinity };
    for (const move of moves) {
      const [count, cost] = goesOn(move.piece) ? [0, 0] : [1, move.cost];
      const least = spent() + cost + distance(rules.moved(position(), move), history.length + count);
      if (least < best.least) best = { move, least };
    }
    return best;
  }

  const signature = ({ name, shifts, permutes }) =>
    permutes ? name : [name, ...shifts.map(({ path, label }) => `${path.join("-")}=${label}`)].join();
  const atStart = distances && standing();

  function make(move) {
    const made = { ...move, position: rules.moved(position(), move), signatures: [signature(move)] };
    if (goesOn(move.piece)) {
      const { shifts, signatures } = history.pop();
      const [onward] = move.shifts;
      made.shifts = [{ ...onward, path: [...shifts[0].path, ...onward.path.slice(1)] }];
      made.signatures.unshift(...signatures);
    }
    const previous = after(history.length);
    made.before = previous.position;
    made.spent = previous.spent + move.cost;
    history.push(made);
    if (!distances) return;
    const ifOver = standing();
    const onward = plays ? legal().filter(({ piece }) => goesOn(piece)) : [];
    made.least = Math.min(ifOver, bestOf(onward).least);
    made.unfinished = made.least < ifOver;
    made.wasted = exceeds(made.least, previous.least ?? atStart);
  }

  // The last piece goes on only if that is strictly better, so hints always make progress.
  function hint() {
    if (free.length) return throughFreeMoves(position()).first;
    const goOn = Boolean(history.at(-1)?.unfinished);
    return bestOf(legal().filter(({ piece }) => goesOn(piece) === goOn)).move;
  }

  function restart() {
    if (history.length) setAside.push(history);
    history = [];
  }

  // Takes back the last move and returns it, or else brings back a game that was restarted.
  function undo() {
    if (history.length) return history.pop();
    history = setAside.pop() ?? [];
  }

  // The games that Undo can bring back and then the present one, each as its moves' signatures.
  const record = () => [...setAside, history].map((game) => game.flatMap((move) => move.signatures));

  // Makes the moves of a record again. A game is cut short at a move that is not legal.
  function restore(games) {
    for (const signatures of games) {
      restart();
      for (const wanted of signatures) {
        const move = legal().find((each) => signature(each) === wanted);
        if (!move) break;
        make(move);
      }
    }
  }

  return {
    history: () => history,
    canUndo: () => history.length + setAside.length > 0,
    isStuck: () => !isOver() && !legal().length,
    ...{ position, spent, exceeds, turn, mayMove, legal, isOver },
    ...{ make, hint, restart, undo, record, restore },
  };
}
