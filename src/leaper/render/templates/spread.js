// Shows the first nodes of every search, as many as the slider says.
// A node is [x, y, side], and a bound is [nodes before it, its value].
function spread(searches, cell) {
  const panels = document.querySelectorAll(".panel");
  const size = cell.map((side) => Math.max(side, 1.5));
  const last = Math.max(...searches.map(({ nodes }) => nodes.length));

  function sorted(nodes, since) {
    const kinds = new Map();
    nodes.forEach((node, i) => {
      const key = `${node[0]} ${node[1]}`;
      const before = kinds.get(key)?.kind ?? "earlier";
      // Squares too small to tell apart share a key, so they cannot count as repeats.
      const repeat = before !== "earlier" && Math.min(...cell) >= 0.2;
      const kind = i < since ? "earlier" : repeat ? "again" : node[2] ? "backward" : "forward";
      kinds.set(key, { node, kind });
    });
    return ["earlier", "forward", "backward", "again"].map((name) => {
      const squares = [...kinds.values()].filter(({ kind }) => kind === name);
      return layer(name, squares.map(({ node }) => node), size);
    });
  }

  function draw(panel, { nodes, bounds, ending }, step) {
    const shown = nodes.slice(0, step);
    const done = step >= nodes.length;
    const [since, bound] = bounds.findLast(([before]) => before < shown.length) ?? [0, null];
    const newest = layer("newest", done ? [] : shown.slice(-1), size);
    panel.querySelector(".overlay").replaceChildren(...sorted(shown, since), newest);
    panel.classList.toggle("done", done);
    const state = done ? ending : bound && `bound ${bound}`;
    const count = `${shown.length.toLocaleString("en")} expanded`;
    panel.querySelector("figcaption").textContent = state ? `${count}\n${state}` : count;
  }

  const show = (step) => searches.forEach((search, i) => draw(panels[i], search, step));
  const delay = Math.max(40, Math.min(400, 12000 / last));
  transport(last, show, { from: last, delay, stride: Math.ceil(last / 400) });
}
