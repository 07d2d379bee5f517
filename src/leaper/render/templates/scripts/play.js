// The page on which a person plays: it passes on what the person does, and shows what came of it.
// It stops listening to the keys when `signal` is aborted.
function playGame(data, distances, signal) {
  const { width, height, kinds, start, identity } = data;
  const element = (id) => document.getElementById(id);
  const section = document.querySelector(".game");
  const permutationButtons = [...document.querySelectorAll("#permutations button")];
  const rules = rulesOf(data);
  const game = gameOf(data, rules, distances);
  const gestures = gesturesOf(data, rules, game);
  const says = commentary(data, rules, game);
  const stage = stageOf(data, rules);
  const watcher = watcherOf(data, rules, stage, says, say, signal);
  let chosen = null;
  let cursor = start[0]?.square ?? 0;
  let hinted = null;

  function say(text, tone = "") {
    Object.assign(element("status"), { textContent: text, className: tone });
  }

  const pieceOn = (square) => rules.occupants(game.position()).get(square);
  const squaresOf = (piece) => rules.covered(game.position()[piece]);
  const landing = ({ label, path }) => rules.covered({ label, square: path.at(-1) });
  const focusBoard = () => stage.board.focus({ preventScroll: true });
  const isSteered = () => gestures.steeredPiece() !== null;
  const needsButtons = () => game.legal()[0]?.permutes; // Permutations are listed last.
  const permutation = (i) =>
    game.legal().find(({ permutes, name }) => permutes && name === data.permutations[i][0]);

  // A piece that is steered, or is alone on the board, is always in hand.
  function alwaysInHand() {
    const present = game.position().flatMap((each, piece) => (each ? [piece] : []));
    const isAlone = present.length === 1 && gestures.ways(present[0]).length;
    return gestures.steeredPiece() ?? (isAlone ? present[0] : null);
  }

  // The squares on which a tap makes a move.
  function targets() {
    const own = chosen === null ? [] : squaresOf(chosen);
    const ends = chosen === null ? [] : gestures.ways(chosen).flatMap(landing);
    return [...new Set([...ends.filter((square) => !own.includes(square)), ...gestures.spots()])];
  }

  function drawMarks(obstacles = []) {
    const taken = rules.occupants(game.position());
    stage.marks({
      last: game.history().at(-1),
      hint: hinted,
      lit: chosen === null ? [] : squaresOf(chosen),
      targets: targets().filter((square) => !taken.has(square)),
      rings: targets().filter((square) => taken.has(square)),
      obstacles: [...new Set(obstacles)].flatMap(squaresOf),
      cursor: isSteered() ? [] : [cursor],
    });
    permutationButtons.forEach((button, i) => {
      button.disabled = !permutation(i);
      button.classList.toggle("hinted", hinted?.name === data.permutations[i][0]);
    });
  }

  // Shows the game as it stands, after the pieces have made these shifts.
  function draw(shifts) {
    chosen = alwaysInHand();
    hinted = null;
    cursor = game.position()[chosen]?.square ?? cursor;
    stage.offer([]);
    stage.pieces(game.position(), shifts);
    drawMarks();
    stage.moves(game.history(), says);
    stage.follow(cursor);
    say(...says.progress());
    const { best } = saved(identity);
    element("number").textContent = says.written(game.spent());
    element("best").hidden = best === null;
    element("best").lastChild.textContent = says.written(best ?? 0);
    element("undo").disabled = !game.canUndo();
    element("restart").disabled = !game.history().length;
    section.classList.toggle("won", game.isOver());
  }

  function make(moves, shifts = moves[0].shifts) {
    moves.forEach(game.make);
    save(identity, game);
    cursor = says.leader(moves.at(-1)).path.at(-1);
    draw(shifts);
    if (game.isOver()) element("onward")?.focus({ preventScroll: true });
  }

  // Takes one of some ways that end on the same square, and asks which if there are several.
  function take(ways) {
    const along = ({ moves, path }) => make(moves, moves[1] ? [{ piece: chosen, path }] : undefined);
    if (ways.length === 1) return along(ways[0]);
    const promotes = ways.every(({ moves }) => !moves[0].name);
    const option = (way) => ({
      name: promotes ? kinds[way.label].name : says.inFull(way.moves[0]),
      label: promotes ? way.label : undefined,
      pick: () => along(way),
    });
    stage.pieces(game.position());
    stage.offer(ways.map(option));
    say(promotes ? "Choose what the pawn becomes." : "Choose a move.");
  }

  // Says why the chosen piece cannot go to these squares, or to any, and marks what is in the way.
  function refuse(squares) {
    const found = rules.obstacles(game.position(), chosen, squares);
    const ends = rules.movesOf(game.position(), chosen).map(({ shifts }) => shifts[0].path.at(-1));
    hinted = null;
    stage.pieces(game.position());
    drawMarks();
    if (!game.mayMove(chosen)) return say(says.turn(), "warn");
    if (data.plays && ends.some((square) => squares?.includes(square)))
      return say("A play cannot end where it began. Undo takes it back.", "warn");
    drawMarks([...found.blocking, ...found.attacking]);
    say(says.refusal(found, !squares), "warn");
  }

  // A hint stays while the piece in hand is one that it moves.
  function pickUp(piece) {
    chosen = piece;
    stage.offer([]);
    if (hinted?.shifts.some((shift) => shift.piece === piece)) return drawMarks();
    hinted = null;
    if (!gestures.ways(piece).length) return refuse();
    drawMarks();
    say("The dots show where it may go.");
  }

  // The squares on which a tap makes the hinted move: wherever its leading piece comes to be.
  function hintedSquares() {
    if (!hinted || hinted.permutes) return [];
    return hinted.shifts.some(travels) ? landing(says.leader(hinted)) : [gestures.spotOf(hinted)];
  }

  function tap(square) {
    cursor = square;
    stage.offer([]);
    if (game.isOver()) return;
    if (hintedSquares().includes(square)) return make([hinted]);
    const piece = pieceOn(square);
    const covering = chosen === null || piece === chosen ? [] : gestures.covering(chosen, square);
    if (covering.length) return take(covering);
    const wantsPicking = piece !== undefined && piece !== chosen && gestures.ways(piece).length;
    if (!wantsPicking && gestures.onTheSpot(square).length) return take(gestures.onTheSpot(square));
    if (needsButtons()) return say("Press a button to make a move.", "warn");
    if (piece !== undefined && (piece === chosen || !isSteered())) return pickUp(piece);
    if (chosen === null) return drawMarks();
    const first = game.position()[chosen].square;
    refuse(squaresOf(chosen).map((part) => square - (part - first)));
  }

  function canGrab(square) {
    const piece = game.isOver() ? undefined : pieceOn(square);
    if (piece === undefined || needsButtons()) return false;
    return !isSteered() || piece === gestures.steeredPiece();
  }

  function grab(square) {
    const piece = pieceOn(square);
    const position = game.position();
    const drag = gestures.drag(piece);
    const [x, y] = rules.columnAndRow(position[piece].square);
    const isStale = () => game.position() !== position || watcher.isOn(); // A key was pressed.
    pickUp(piece);

    function pull(dx, dy) {
      if (!isStale()) stage.hold(piece, drag.follow([x + dx, y + dy]));
    }

    function drop(dx, dy) {
      if (isStale()) return;
      const { ways, aimed } = drag.drop([x + dx, y + dy]);
      chosen = piece;
      // The piece has come most of the way already, so it goes straight to the end.
      if (ways.length === 1) make(ways[0].moves, []);
      else if (ways.length) take(ways);
      else if (aimed !== undefined) refuse([aimed]);
      else stage.pieces(position);
    }

    return { pull, drop };
  }

  function steer(dx, dy) {
    if (game.isOver()) return;
    const ways = gestures.towards(chosen, dx, dy);
    if (ways.length) take(ways);
    else refuse([gestures.beside(chosen, dx, dy)]);
  }

  function moveCursor(dx, dy) {
    const [x, y] = rules.columnAndRow(cursor);
    const within = (value, side) => Math.max(0, Math.min(side - 1, value));
    cursor = within(y + dy, height) * width + within(x + dx, width);
    drawMarks();
    stage.follow(cursor);
    const piece = game.position()[pieceOn(cursor)];
    element("spoken").textContent = says.square(cursor, piece, targets().includes(cursor));
  }

  function press() {
    if (hinted && (hinted.permutes || isSteered())) make([hinted]);
    else tap(cursor);
  }

  function hint() {
    if (game.isOver()) return;
    if (!distances) return say(data.whyNoHints, "warn");
    hinted = game.hint();
    if (!hinted) return say("No move leads to the goal from here.", "bad");
    const leader = says.leader(hinted);
    chosen = travels(leader) && !hinted.permutes ? leader.piece : alwaysInHand();
    cursor = gestures.spotOf(hinted) ?? leader.path.at(-1);
    stage.offer([]);
    drawMarks();
    stage.follow(cursor);
    focusBoard(); // So that Enter makes the move, whichever button was pressed last.
    say(`Try ${says.moveName(hinted, game.position())}.`);
  }

  function undo() {
    cursor = game.undo()?.shifts[0].path[0] ?? cursor;
    save(identity, game);
    draw();
  }

  function restart() {
    const made = says.counted(game.spent());
    game.restart();
    save(identity, game);
    draw();
    say(`Restarted. Undo brings back your ${data.weighted || data.free?.length ? "game" : made}.`);
  }

  function watch() {
    stage.offer([]);
    section.classList.remove("won");
    watcher.begin();
  }

  function resume() {
    watcher.end();
    draw();
    focusBoard();
  }

  function onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Escape") resume();
    else if (!watcher.isOn() && /^[a-z]$/i.test(event.key))
      document.querySelector(`[aria-keyshortcuts="${event.key}" i]`)?.click();
  }

  for (const action of [undo, restart, hint, watch, resume]) {
    element(action.name)?.addEventListener("click", action);
  }
  permutationButtons.forEach((button, i) => {
    button.addEventListener("click", () => make([permutation(i)]));
  });
  document.addEventListener("keydown", onKey, { signal });
  const arrow = (dx, dy) => (isSteered() ? steer(dx, dy) : moveCursor(dx, dy));
  const isOn = () => !watcher.isOn();
  pointing(stage.board, data, { isOn, isSteered, tap, press, arrow, canGrab, grab }, signal);
  game.restore(saved(identity).games);
  draw();
  Object.assign(stage.board, { tabIndex: 0, role: "application" });
}

// A value that the page holds as gzip in base 64.
async function unpacked(text) {
  if (!text) return null;
  const bytes = Uint8Array.from(atob(text), (char) => char.charCodeAt(0));
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")),
  ).json();
}
