// Drawing on a board that the page already holds. A point is [x, y] in the board's own units.

function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

// One path of the given class that covers a square around each of the centres.
function layer(name, centres, [width, height]) {
  const square = ([x, y]) => `M${x - width / 2} ${y - height / 2}h${width}v${height}h${-width}z`;
  return shape("path", { class: name, d: centres.map(square).join("") });
}

// One line through the points, as wide as suits squares whose side is unit.
function trail(name, points, unit) {
  return shape("polyline", { class: name, points: points.join(" "), "stroke-width": unit / 10 });
}

// Puts a piece on the last of the points, by way of the others.
function glide(piece, points, milliseconds = 250) {
  const frames = points.map(([x, y]) => ({ transform: `translate(${x}px, ${y}px)` }));
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const from = { transform: getComputedStyle(piece).transform };
  const before = piece.style.transform;
  piece.style.transform = frames.at(-1).transform;
  if (milliseconds && piece.style.transform === before && !frames[1]) return;
  for (const animation of piece.getAnimations()) animation.cancel();
  if (from.transform === "none" || still || !milliseconds) return;
  piece.animate([from, ...frames], { duration: milliseconds, easing: "ease-in-out" });
}

// Scrolls a box, and never the page, just far enough to show an element in it.
function reveal(box, element, margin = 0) {
  const [outer, inner] = [box, element].map((each) => each.getBoundingClientRect());
  const shift = (low, high) =>
    Math.min(inner[low] - margin - outer[low], Math.max(0, inner[high] + margin - outer[high]));
  box.scrollBy(shift("left", "right"), shift("top", "bottom"));
}
