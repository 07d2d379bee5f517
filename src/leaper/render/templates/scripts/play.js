// The page on which a person plays: it passes on what the person does, and shows what came of it.
function playGame(data) {
  const { width, start, distances } = data;
  const element = (id) => document.getElementById(id);
  const rules = rulesOf(data);
  const game = gameOf(data, rules);
  const says = commentary(data, game);
  const stage = stageOf(data, rules);
  const watcher = watcherOf(data, rules, stage, says, say);
  const nobody = start.length === 1 ? 0 : null; // A lone piece is always in hand.
  let chosen = nobody;
  let cursor = start[0]?.square ?? 0;
  let hinted = null;

  function say(text, tone = "") {
    Object.assign(element("status"), { textContent: text, className: tone });
  }

  const pieceOn = (square) => rules.occupants(game.position()).get(square);
  const squaresOf = (piece) => rules.covered(game.position()[piece]);
  const options = () => (chosen === null ? [] : game.options(chosen));
  const landing = ({ label, path }) => rules.covered({ label, square: path.at(-1) });
  const focusBoard = () => stage.board.focus({ preventScroll: true });

  function targets() {
    const taken = rules.occupants(game.position());
    return [...new Set(options().flatMap(landing))].filter((square) => !taken.has(square));
  }

  function drawMarks(obstacles = []) {
    stage.marks({
      last: game.history().at(-1),
      hint: hinted,
      lit: chosen === null ? [] : squaresOf(chosen),
      targets: targets(),
      obstacles: [...new Set(obstacles)].flatMap(squaresOf),
      cursor: [cursor],
    });
  }

  function draw(move) {
    [chosen, hinted] = [nobody, null];
    cursor = game.position()[move?.piece ?? nobody]?.square ?? cursor;
    stage.offer([]);
    stage.pieces(game.position(), move);
    drawMarks();
    stage.moves(game.history(), says.moveName);
    stage.follow(cursor);
    say(...says.progress());
    element("number").textContent = says.written(game.spent());
    element("undo").disabled = !game.canUndo();
    element("restart").disabled = !game.history().length;
    document.querySelector(".game").classList.toggle("won", game.isOver());
  }

  function move(option) {
    const piece = chosen;
    game.move(piece, option);
    draw({ piece, ...option });
  }

  // Moves the chosen piece so that its first square is one of these, the nearest that it can.
  function place(squares) {
    const from = game.position()[chosen].square;
    const apart = ({ path }) =>
      Math.hypot(
        (path.at(-1) % width) - (from % width),
        Math.floor(path.at(-1) / width) - Math.floor(from / width),
      );
    const fitting = options().filter(({ path }) => squares.includes(path.at(-1)));
    const [nearest] = fitting.sort((a, b) => apart(a) - apart(b));
    if (!nearest) return refuse(squares);
    const choices = fitting.filter(({ path }) => path.at(-1) === nearest.path.at(-1));
    if (choices.length === 1) return move(nearest);
    stage.pieces(game.position());
    stage.offer(choices, move);
    say("Choose what the pawn becomes.");
  }

  // Says why the chosen piece cannot go to these squares, or to any, and marks what is in the way.
  function refuse(squares) {
    const found = rules.obstacles(game.position(), chosen, squares);
    const legal = rules.moves(game.position(), chosen);
    stage.pieces(game.position());
    drawMarks();
    if (!game.mayMove(chosen)) return say(says.turn(), "warn");
    if (legal.some(({ path }) => squares?.includes(path.at(-1))))
      return say("A play cannot end where it began. Undo takes it back.", "warn");
    drawMarks([...found.blocking, ...found.attacking]);
    say(says.refusal(found, !squares), "warn");
  }

  function pickUp(piece) {
    chosen = piece;
    if (!options().length) return refuse();
    stage.pieces(game.position());
    drawMarks();
    say("The dots show where it may go.");
  }

  // A tap, or Enter: makes the hinted move, picks up a piece, or covers the square with the piece.
  function choose(square, byKey = false) {
    const isHinted = byKey && hinted?.path.at(-1) === square;
    if (isHinted) return move(hinted);
    [cursor, hinted] = [square, null];
    stage.offer([]);
    if (game.isOver()) return;
    if (pieceOn(square) !== undefined) return pickUp(pieceOn(square));
    if (chosen === null) return drawMarks();
    const first = game.position()[chosen].square;
    place(squaresOf(chosen).map((part) => square - (part - first)));
  }

  // The end of a drag, in which the chosen piece was held by the square `from`.
  function drop(from, to) {
    if (to === null || to === from) return stage.pieces(game.position());
    cursor = to;
    place([game.position()[chosen].square + to - from]);
  }

  function moveCursor(shifted) {
    cursor = shifted(cursor);
    drawMarks();
    stage.follow(cursor);
    const piece = game.position()[pieceOn(cursor)];
    element("spoken").textContent = says.square(cursor, piece, targets().includes(cursor));
    return cursor;
  }

  function hint() {
    if (game.isOver()) return;
    if (!distances) return say(data.whyNoHints, "warn");
    const found = game.hint();
    if (!found) return say("No move leads to the goal from here.", "bad");
    const promoted = found.option.label !== game.position()[found.piece].label;
    [chosen, hinted, cursor] = [found.piece, found.option, found.option.path.at(-1)];
    stage.offer([]);
    drawMarks();
    stage.follow(cursor);
    focusBoard(); // So that Enter makes the move, whichever button was pressed last.
    say(`Try ${says.moveName({ ...hinted, promoted })}.`);
  }

  function undo() {
    cursor = game.undo()?.path[0] ?? cursor;
    draw();
  }

  function restart() {
    const made = says.counted(game.history().length);
    game.restart();
    draw();
    say(`Restarted. Undo brings back your ${made}.`);
  }

  function watch() {
    stage.offer([]);
    document.querySelector(".game").classList.remove("won");
    watcher.begin();
  }

  function resume() {
    watcher.end();
    draw();
    focusBoard();
  }

  for (const action of [undo, restart, hint, watch, resume]) {
    element(action.name)?.addEventListener("click", action);
  }
  document.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Escape") resume();
    else if (!watcher.isOn() && /^[a-z]$/i.test(event.key))
      document.querySelector(`[aria-keyshortcuts="${event.key}" i]`)?.click();
  });

  // The element of the piece that may be dragged from a square, and that piece's first square.
  function grab(square) {
    const piece = game.isOver() ? undefined : pieceOn(square);
    return piece === undefined ? null : [stage.tokens[piece], game.position()[piece].square];
  }

  pointing(stage.board, data, { isOn: () => !watcher.isOn(), choose, grab, drop, moveCursor });
  Object.assign(stage.board, { tabIndex: 0, role: "application" });
  draw();
}

// The game's data, which the page holds as gzip in base 64.
async function unpacked(text) {
  const bytes = Uint8Array.from(atob(text), (char) => char.charCodeAt(0));
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")),
  ).json();
}
