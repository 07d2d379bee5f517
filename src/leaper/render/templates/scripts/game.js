// A game in progress: the moves made, whose turn it is, and how good each move was.
function gameOf(data, rules) {
  const { kinds, start, turns, plays, distances, tolerance } = data;
  // Each move has its piece, path and label, and then the position, the cost so far and the least
  // total that is still possible.
  let history = [];
  const setAside = []; // The games that were restarted, which Undo brings back.
  const pieces = start.map((_, piece) => piece);
  const after = (count) => history[count - 1] ?? { position: start, spent: 0 };
  const position = () => after(history.length).position;
  const spent = () => after(history.length).spent;
  const exceeds = (a, b) => a > b * (1 + tolerance);

  const turn = () => turns[history.length % turns.length];
  const hasTurn = (piece) =>
    !turns.length || kinds[position()[piece].label].code === kinds[turn()].code;
  // The piece that moved last may go on at no cost, unless the next turn is its own as well.
  const goesOn = (piece) =>
    plays && history.at(-1)?.piece === piece && !(turns.length && hasTurn(piece));
  const mayMove = (piece) => hasTurn(piece) || goesOn(piece);
  const isOver = () => rules.isGoal(position());

  // A play that ends as it began would pass the turn, which nobody may do.
  function passes(piece, { label, path }) {
    if (!turns.length || !goesOn(piece)) return false;
    const began = after(history.length - 1).position[piece];
    return began.label === label && began.square === path.at(-1);
  }

  function options(piece) {
    if (!mayMove(piece) || isOver()) return [];
    return rules.moves(position(), piece).filter((option) => !passes(piece, option));
  }

  // The least that the whole game can cost, from a position after so many moves at such a cost.
  function total(at, count, cost) {
    return cost + (distances[rules.key(at, count % (turns.length || 1))] ?? Infinity);
  }

  const standing = () => total(position(), history.length, spent());

  // The move of these pieces that allows the least total.
  function bestOf(movers) {
    let best = { least: Infinity };
    for (const piece of movers) {
      const count = history.length + (goesOn(piece) ? 0 : 1);
      for (const option of options(piece)) {
        const cost = spent() + (goesOn(piece) ? 0 : option.cost);
        const least = total(rules.moved(position(), piece, option), count, cost);
        if (least < best.least) best = { piece, option, least };
      }
    }
    return best;
  }

  function move(piece, option) {
    const open = goesOn(piece);
    const next = rules.moved(position(), piece, option);
    const path = open ? [...history.pop().path, ...option.path.slice(1)] : option.path;
    const before = after(history.length);
    const promoted = option.label !== before.position[piece].label;
    const made = { piece, path, label: option.label, promoted, position: next };
    made.spent = before.spent + option.cost;
    history.push(made);
    if (!distances) return;
    made.least = Math.min(standing(), bestOf(pieces.filter(goesOn)).least);
    made.unfinished = made.least < standing();
    made.wasted = exceeds(made.least, before.least ?? total(start, 0, 0));
  }

  // The last piece goes on only if that is strictly better, so hints always make progress.
  function hint() {
    const goOn = Boolean(history.at(-1)?.unfinished);
    const best = bestOf(pieces.filter((piece) => Boolean(goesOn(piece)) === goOn));
    return best.option ? best : null;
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

  return {
    history: () => history,
    canUndo: () => history.length + setAside.length > 0,
    isStuck: () => !isOver() && pieces.every((piece) => !options(piece).length),
    ...{ position, spent, exceeds, turn, mayMove, passes, options, isOver },
    ...{ move, hint, restart, undo },
  };
}
