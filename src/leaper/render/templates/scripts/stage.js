// Draws a game: its pieces, the marks on its board, its list of moves and the choice of a promotion.
function stageOf({ width, unit, kinds, start }, rules) {
  const board = document.querySelector(".stage .board");
  const overlay = board.querySelector(".overlay");
  const tokens = board.querySelectorAll(".piece");
  const [list, choice] = ["steps", "choice"].map((id) => document.getElementById(id));
  const spares = document.querySelectorAll("#spares > g"); // A drawing of each label, for pawns.
  const labels = start.map(({ label }) => label);
  const above = board.querySelector(".ground").parentNode.appendChild(shape("g", { class: "above" }));
  const centre = (square) =>
    [square % width, Math.floor(square / width)].map((n) => (n + 0.5) * unit);
  const squares = (name, some) => layer(name, some.map(centre), [unit, unit]);
  const drawing = (label) => spares[label].cloneNode(true).children;

  // The way that the middle of a piece takes.
  const line = ({ label, path }) =>
    path.map((square) => {
      const points = rules.covered({ label, square }).map(centre);
      return [0, 1].map((i) => points.reduce((sum, point) => sum + point[i], 0) / points.length);
    });

  // Puts the pieces in a position. The one that made `move` follows its path.
  function pieces(position, move) {
    position.forEach(({ label, square }, piece) => {
      if (labels[piece] !== label) tokens[piece].replaceChildren(...drawing(label));
      labels[piece] = label;
      glide(tokens[piece], (piece === move?.piece ? move.path.slice(1) : [square]).map(centre));
    });
  }

  // `last` and `hint` are moves, and the rest are lists of squares.
  function marks({ last, hint, lit = [], targets = [], obstacles = [], cursor = [] }) {
    const ends = last ? [last.path[0], last.path.at(-1)] : [];
    const dot = ([cx, cy]) => shape("circle", { class: "target", cx, cy, r: unit / 6 });
    overlay.replaceChildren(
      squares("last", ends.flatMap((square) => rules.covered({ label: last.label, square }))),
      squares("lit", lit),
      squares("obstacle", obstacles),
      trail("trail past", last?.path.length > 2 ? line(last) : [], unit),
      ...targets.map(centre).map(dot),
    );
    above.replaceChildren(
      squares("obstacle-edge", obstacles),
      trail("trail hint", hint ? line(hint) : [], unit),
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
  function moves(history, name) {
    const stale = () => list.lastChild?.move !== history[list.children.length - 1];
    while (stale()) list.lastChild.remove();
    for (const move of history.slice(list.children.length)) {
      const row = document.getElementById("row").content.firstElementChild.cloneNode(true);
      const note = move.wasted ? "wasted" : kinds[move.label].name;
      const texts = [list.children.length + 1, name(move), note];
      row.querySelectorAll("span, b, i").forEach((part, i) => (part.textContent = texts[i]));
      row.classList.toggle("wasted", Boolean(move.wasted));
      list.append(Object.assign(row, { move }));
    }
    if (history.length) reveal(list, list.lastChild);
  }

  // Shows a button for each piece that a pawn may become; with no options, hides them.
  function offer(options, pick) {
    const buttons = options.map((option) => {
      const [button, name] = [document.createElement("button"), kinds[option.label].name];
      const icon = shape("svg", { viewBox: [-unit / 2, -unit / 2, unit, unit].join(" ") });
      icon.append(...drawing(option.label));
      button.append(icon);
      button.addEventListener("click", () => pick(option));
      return Object.assign(button, { type: "button", title: name, ariaLabel: name });
    });
    if (choice.contains(document.activeElement)) board.focus({ preventScroll: true });
    choice.replaceChildren(...buttons);
    buttons[0]?.focus({ preventScroll: true });
  }

  return { board, tokens, pieces, marks, follow, moves, offer };
}
