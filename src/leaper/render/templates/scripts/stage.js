// Draws a game: its pieces, the marks on its board, its list of moves and a choice between moves.
function stageOf({ unit, kinds, start, bends }, rules) {
  const board = document.querySelector(".stage .board");
  const overlay = board.querySelector(".overlay");
  const tokens = [...board.querySelectorAll(".piece")];
  const front = board.querySelector(".pieces");
  const [list, choice] = ["steps", "choice"].map((id) => document.getElementById(id));
  const spares = document.querySelectorAll("#spares > g"); // A drawing of each label.
  const labels = start.map(({ label }) => label);
  const above = front.parentNode.appendChild(shape("g", { class: "above" }));
  const middle = (point) => point.map((n) => (n + 0.5) * unit);
  const centre = (square) => middle(rules.columnAndRow(square));
  const squares = (name, some) => layer(name, some.map(centre), [unit, unit]);
  const drawing = (label) => spares[label].cloneNode(true).children;

  // The points along a path, which keep to any curved links.
  const along = (path) =>
    path.flatMap((square, i) => [...(bends[`${path[i - 1]} ${square}`] ?? []), centre(square)]);

  // The way that the middle of a piece takes.
  function line({ label, path }) {
    const parts = rules.covered({ label, square: path[0] }).map(centre);
    const mean = (i) => parts.reduce((sum, point) => sum + point[i], 0) / parts.length;
    return along(path).map((point) => point.map((value, i) => value + mean(i) - parts[0][i]));
  }

  // Puts the pieces in a position. Those that `shifts` carried there follow their paths.
  function pieces(position, shifts = []) {
    while (tokens.length < position.length) {
      tokens.push(front.appendChild(shape("g", { class: "piece", style: "display: none" })));
    }
    tokens.forEach((token, piece) => {
      const wasHidden = token.style.display === "none";
      token.style.display = position[piece] ? "" : "none";
      if (!position[piece]) return;
      const { label, square } = position[piece];
      if (labels[piece] !== label) token.replaceChildren(...drawing(label));
      labels[piece] = label;
      const shift = shifts.find((each) => each.piece === piece && travels(each));
      if (shift) front.append(token);
      glide(token, shift ? along(shift.path).slice(1) : [centre(square)], wasHidden ? 0 : undefined);
    });
  }

  // Draws a piece over all the others, with its first square at a point.
  function hold(piece, point) {
    if (front.lastChild !== tokens[piece]) front.append(tokens[piece]);
    glide(tokens[piece], [middle(point)], 0);
  }

  // The squares that a move's pieces leave and come to.
  const touched = (move) => [
    ...new Set(
      (move?.shifts ?? []).flatMap(({ label, path }) =>
        [path[0], path.at(-1)].flatMap((square) => rules.covered({ label, square })),
      ),
    ),
  ];

  // `last` and `hint` are moves, and the rest are lists of squares. `rings` are targets that a
  // piece stands on.
  function marks({ last, hint, lit = [], targets = [], rings = [], obstacles = [], cursor = [] }) {
    const circle = (name, r) => ([cx, cy]) => shape("circle", { class: name, cx, cy, r: r * unit });
    const lines = (name, shifts) => shifts.map((shift) => trail(name, line(shift), unit));
    const hinted = hint && !hint.permutes ? hint.shifts.filter(travels) : [];
    overlay.replaceChildren(
      squares("last", touched(last)),
      squares("lit", lit),
      squares("obstacle", obstacles),
      ...lines("trail past", last?.shifts.filter(({ path }) => path.length > 2) ?? []),
    );
    above.replaceChildren(
      ...targets.map(centre).map(circle("target", 1 / 6)),
      ...rings.map(centre).map(circle("target ring", 0.36)),
      squares("obstacle-edge", obstacles),
      squares("hint-edge", hinted.length ? [] : touched(hint)),
      ...lines("trail hint", hinted),
      squares("cursor", cursor),
    );
  }

  // Scrolls a large board until a square is in view.
  function follow(square) {
    const spot = above.appendChild(squares("spot", [square]));
    reveal(board.parentNode, spot, 100);
    spot.remove();
  }

  // Lists the moves. Rows stay for as long as their moves do.
  function moves(history, says) {
    const stale = () => list.lastChild?.move !== history[list.children.length - 1];
    while (stale()) list.lastChild.remove();
    for (const move of history.slice(list.children.length)) {
      const row = document.getElementById("row").content.firstElementChild.cloneNode(true);
      const texts = [list.children.length + 1, says.moveName(move, move.before), says.remark(move)];
      row.querySelectorAll("span, b, i").forEach((part, i) => (part.textContent = texts[i]));
      row.classList.toggle("wasted", Boolean(move.wasted));
      list.append(Object.assign(row, { move }));
    }
    if (history.length) reveal(list, list.lastChild);
  }

  // Shows a button for each {name, label, pick}: the label's piece if it has one, or else the name.
  // With no options, it hides them.
  function offer(options) {
    const buttons = options.map(({ name, label, pick }) => {
      const button = document.createElement("button");
      const icon = shape("svg", { viewBox: [-unit / 2, -unit / 2, unit, unit].join(" ") });
      if (label !== undefined) icon.append(...drawing(label));
      button.append(label === undefined ? name : icon);
      button.addEventListener("click", pick);
      return Object.assign(button, { type: "button", title: name, ariaLabel: name });
    });
    if (choice.contains(document.activeElement)) board.focus({ preventScroll: true });
    choice.replaceChildren(...buttons);
    buttons[0]?.focus({ preventScroll: true });
  }

  return { board, pieces, hold, marks, follow, moves, offer };
}
