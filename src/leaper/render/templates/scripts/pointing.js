// Turns taps and keys on a board into choose(square, byKey), and drags into drop(from, to), while
// isOn(). grab(square) gives the element and the first square of a piece to drag from there, if any.
function pointing(board, { width, height, unit }, { isOn, choose, grab, drop, moveCursor }) {
  const ground = board.querySelector(".ground");
  const within = (value, side) => Math.max(0, Math.min(side - 1, value));
  const columnAndRow = (square) => [square % width, Math.floor(square / width)];
  let held = null;

  const pointOf = ({ clientX, clientY }) =>
    new DOMPoint(clientX, clientY).matrixTransform(ground.getScreenCTM().inverse());

  function squareOf(event) {
    const { x, y } = pointOf(event);
    const [column, row] = [Math.floor(x / unit), Math.floor(y / unit)];
    return column === within(column, width) && row === within(row, height)
      ? row * width + column
      : null;
  }

  board.addEventListener("pointerdown", (event) => {
    const square = squareOf(event);
    if (!isOn() || square === null || event.button || !event.isPrimary) return;
    const [piece, first] = grab(square) ?? [];
    held = { square, piece, first };
    board.classList.remove("keyed");
    board.setPointerCapture(event.pointerId);
    if (piece) choose(square);
  });
  // The square that is held stays under the pointer, and the rest of a block keeps its shape.
  board.addEventListener("pointermove", (event) => {
    if (!held?.piece || !event.isPrimary) return;
    const [{ x, y }, [u, v], [a, b]] = [pointOf(event), ...[held.square, held.first].map(columnAndRow)];
    held.piece.style.transform = `translate(${x + (a - u) * unit}px, ${y + (b - v) * unit}px)`;
  });
  // Other squares are chosen only on release, so that a finger can scroll a large board.
  board.addEventListener("pointerup", (event) => {
    if (!held || !event.isPrimary) return;
    const [square, { square: from, piece, first }] = [squareOf(event), held];
    held = null;
    if (!piece) return square === from && choose(square);
    // A block whose first square would hang over the side must not wrap round to another row.
    const column = (first % width) + (square % width) - (from % width);
    drop(from, column === within(column, width) ? square : null);
  });
  board.addEventListener("pointercancel", () => {
    if (held?.piece) drop(held.square, null);
    held = null;
  });
  // A finger on a piece drags the piece, and not the page.
  board.addEventListener("touchstart", (event) => held?.piece && event.preventDefault(), {
    passive: false,
  });

  const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  document.addEventListener("keydown", (event) => {
    const presses = ["Enter", " "].includes(event.key) && !event.target.closest("button");
    if (!(presses || arrows[event.key]) || event.altKey || event.ctrlKey || event.metaKey) return;
    if (!isOn()) return;
    event.preventDefault();
    const [dx, dy] = arrows[event.key] ?? [0, 0];
    if (event.target.closest("#choice")) {
      return event.target[dx + dy > 0 ? "nextSibling" : "previousSibling"]?.focus();
    }
    board.focus({ preventScroll: true });
    board.classList.add("keyed");
    const shifted = (square) =>
      within(Math.floor(square / width) + dy, height) * width +
      within((square % width) + dx, width);
    const square = moveCursor(shifted);
    if (presses) choose(square, true);
  });
  document.addEventListener("keyup", ({ key }) => key === "Tab" && board.classList.add("keyed"));
}
