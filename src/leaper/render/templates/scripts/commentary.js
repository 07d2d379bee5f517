// What the page says about a game.
function commentary(data, rules, game) {
  const { width, height, kinds, start, turns, noun, nouns, weighted, optimum, best, steered } = data;
  const deed = data.plays ? "play" : "move"; // Whether or not it is counted.
  const written = (value) => value.toLocaleString("en", { maximumFractionDigits: 4 });
  const counted = (count) => `${written(count)} ${count === 1 ? noun : nouns}`;
  const amount = (cost) => (weighted ? `cost ${written(cost)}` : counted(cost));

  function squareName(square) {
    const [x, y] = [square % width, height - 1 - Math.floor(square / width)];
    return width <= 26 ? String.fromCharCode(97 + x) + (y + 1) : `(${x},${y})`;
  }

  // The shift by which a move is named: the steered piece's, or else the first that travels.
  const leader = ({ shifts }) =>
    shifts.find(({ label }) => label === steered) ?? shifts.find(travels) ?? shifts[0];

  // `a1-b3`, `a7-a8=Q`, `push b2-c2-d2`, or a permutation's name alone.
  function moveName(move, before) {
    if (move.permutes) return move.name;
    const { piece, path, label } = leader(move);
    const way = path.map(squareName).join("-");
    if (!move.name) return label === before[piece].label ? way : `${way}=${kinds[label].label}`;
    const [x, y] = rules.columnAndRow(path[0]);
    const farness = ([u, v]) => Math.hypot(u - x, v - y);
    const changed = [...new Set(move.shifts.flatMap((shift) => shift.path))];
    changed.sort((a, b) => farness(rules.columnAndRow(a)) - farness(rules.columnAndRow(b)));
    return `${move.name} ${changed.map(squareName).join("-")}`;
  }

  // A move with all that it does, which tells it from others of its name.
  function inFull({ name, shifts }) {
    function effect({ path, label, vanishes }) {
      const way = path.map(squareName).join("-");
      return vanishes ? `×${way}` : path.length > 1 ? way : `${way}=${kinds[label].label}`;
    }
    return `${name ?? ""} ${shifts.map(effect).join(" ")}`.trim();
  }

  // What the list of moves says beside one.
  function remark(move) {
    if (move.wasted) return "wasted";
    return !move.cost ? "free" : move.name ? "" : kinds[leader(move).label].name;
  }

  function invitation() {
    if (steered !== null) return "Swipe, tap a square, or use the arrow keys.";
    if (game.legal().every(({ permutes }) => permutes)) return "Press a button to make a move.";
    if (!game.legal().some(({ shifts }) => shifts.some(travels))) return "Tap a marked square.";
    return start.length === 1 ? "Tap a dot, or drag the piece." : "Tap or drag a piece.";
  }

  const turn = () => `It is ${kinds[game.turn()].mover}'s turn.`;

  function ending() {
    const cost = game.spent();
    const solved = `Solved ${weighted ? "at" : "in"} ${amount(cost)}`;
    if (!game.history().length) return "The start is already the goal.";
    if (optimum !== null && !game.exceeds(cost, optimum))
      return `Perfect! ${solved}, the ${weighted ? "least" : "fewest"} possible.`;
    if (optimum !== null)
      return `${solved}! It can be done ${weighted ? "for" : "in"} ${written(optimum)}.`;
    if (best === null) return `${solved}!`;
    if (game.exceeds(best, cost)) return `${solved}! That beats the best known, ${written(best)}.`;
    return `${solved}! The best known is ${written(best)}.`;
  }

  // A sentence on the last move, and its tone.
  function progress() {
    const { least, wasted, unfinished } = game.history().at(-1) ?? {};
    const andTurn = (text) => (turns.length ? `${text} ${turn()}` : text);
    if (game.isOver()) return [ending(), "won"];
    if (game.isStuck()) return ["Nothing can move.", "bad"];
    if (least === Infinity) return ["The goal cannot be reached from here.", "bad"];
    if (wasted)
      return [`That ${deed} was wasted: the best you can do now is ${written(least)}.`, "warn"];
    if (unfinished) return ["Good so far, but that piece has not finished its play."];
    if (least === undefined) return [andTurn(game.history().length ? "" : invitation())];
    const left = least - game.spent();
    return [andTurn(`Good. ${weighted ? written(left) : counted(left)} to go.`)];
  }

  // Why a piece cannot go to a square, or `anywhere`, given the pieces that will be marked.
  function refusal({ blocking, attacking }, anywhere) {
    const count = new Set([...blocking, ...attacking]).size;
    const marked = count > 1 ? "the marked pieces" : "the marked piece";
    if (!count) return anywhere ? "That piece has no move." : "That piece cannot move there.";
    if (!attacking.length) return `The way is blocked by ${marked}.`;
    if (blocking.length) return `Every way is blocked, or would allow a capture: see ${marked}.`;
    return `${anywhere ? "Any move" : "That"} would allow a capture: see ${marked}.`;
  }

  // A sentence on the solution, after `count` of its moves.
  function solution(moves, count) {
    const which = optimum === null ? "the best known" : weighted ? "a cheapest" : "a shortest";
    if (count === moves.length) return `That is ${which} solution: ${amount(best)}.`;
    if (!count) return `This is the start of ${which} solution.`;
    const move = moves[count - 1];
    const place = `${deed} ${count} of ${moves.length}`;
    return `Solution, ${place}: ${moveName(move, move.before)}`;
  }

  function square(number, piece, isTarget) {
    const content = piece ? kinds[piece.label].name : rules.isHole(number) ? "a hole" : "no piece";
    return `${squareName(number)}: ${content}${isTarget ? ", a legal move" : ""}`;
  }

  return {
    ...{ written, counted, leader, moveName, inFull, remark },
    ...{ turn, progress, refusal, solution, square },
  };
}
