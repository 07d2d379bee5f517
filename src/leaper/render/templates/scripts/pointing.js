// Turns what a person does on a board into calls of `player`, while player.isOn():
//   tap(square), press(), arrow(dx, dy)   a tap or a click, Enter or Space, an arrow key or a swipe
//   canGrab(square), grab(square)         grab gives {pull(dx, dy), drop(dx, dy)}, in squares
//   isSteered()                           whether a swipe is an arrow, and does not scroll
// The listeners on the document last until `signal` is aborted.
function pointing(board, { width, height, unit }, player, signal) {
  const LEAST_DRAG = 8; // In pixels. A finger that moves less is tapping.
  const LEAST_SWIPE = 20;
  const ground = board.querySelector(".ground");
  let touch = null;

  function pointOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(ground.getScreenCTM().inverse());
    return [x / unit, y / unit];
  }

  function squareOf(event) {
    const [column, row] = pointOf(event).map(Math.floor);
    return column >= 0 && column < width && row >= 0 && row < height ? row * width + column : null;
  }

  const displacement = (event, { origin }) => pointOf(event).map((value, i) => value - origin[i]);
  const pixels = (event, { down }) =>
    Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);

  board.addEventListener("pointerdown", (down) => {
    if (!player.isOn() || down.button || !down.isPrimary) return;
    const square = squareOf(down);
    touch = { down, square, origin: pointOf(down), grabs: player.canGrab(square) };
    board.classList.remove("keyed");
    board.setPointerCapture(down.pointerId);
  });
  board.addEventListener("pointermove", (event) => {
    if (!touch?.grabs || !event.isPrimary) return;
    if (pixels(event, touch) >= LEAST_DRAG) touch.held ??= player.grab(touch.square);
    touch.held?.pull(...displacement(event, touch));
  });
  board.addEventListener("pointerup", (event) => {
    if (!touch || !event.isPrimary) return;
    const ended = touch;
    touch = null;
    const isSwipe = !ended.grabs && player.isSteered() && pixels(event, ended) >= LEAST_SWIPE;
    if (ended.held) ended.held.drop(...displacement(event, ended));
    else if (isSwipe) player.arrow(...displacement(event, ended));
    else if (ended.square !== null && (ended.grabs || ended.square === squareOf(event)))
      player.tap(ended.square);
  });
  board.addEventListener("pointercancel", () => {
    touch?.held?.drop(0, 0);
    touch = null;
  });
  // A finger on a piece drags the piece, and not the page. Elsewhere it may scroll a large board.
  // Only the board itself takes pointer events, so a touch outlasts any redrawing beneath it.
  const keep = (event) => event.cancelable && event.preventDefault();
  const isOurs = () => touch && (touch.grabs || player.isSteered());
  board.addEventListener("touchstart", (event) => isOurs() && keep(event), { passive: false });
  // A tap must not go on to click a button that it has just brought under the finger.
  board.addEventListener("touchend", keep);

  const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  function onKey(event) {
    const presses = ["Enter", " "].includes(event.key) && !event.target.closest("button, a");
    if (!(presses || arrows[event.key]) || event.altKey || event.ctrlKey || event.metaKey) return;
    if (!player.isOn() || touch?.held) return;
    event.preventDefault();
    const [dx, dy] = arrows[event.key] ?? [0, 0];
    if (event.target.closest("#choice")) {
      return event.target[dx + dy > 0 ? "nextSibling" : "previousSibling"]?.focus();
    }
    board.focus({ preventScroll: true });
    board.classList.add("keyed");
    if (presses) player.press();
    else player.arrow(dx, dy);
  }
  document.addEventListener("keydown", onKey, { signal });
  const onTab = ({ key }) => key === "Tab" && board.classList.add("keyed");
  document.addEventListener("keyup", onTab, { signal });
}
