// Shows the first nodes of every search, as many as the slider says.
// A node is [x, y, side], and a bound is [nodes before it, its value]. total counts
// the nodes that were expanded, of which there may be more than are drawn.
function expansions(searches, cell) {
  const panels = document.querySelectorAll(".panel");
  const size = cell.map((side) => Math.max(side, 1.5));
  const last = Math.max(...searches.map(({ nodes }) => nodes.length));
  const written = (count) => count.toLocaleString("en");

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
      return layer(
        name,
        squares.map(({ node }) => node),
        size,
      );
    });
  }

  function draw(panel, { nodes, bounds, total, ending }, step) {
    const shown = nodes.slice(0, step);
    const done = step >= nodes.length;
    const [since, bound] = bounds.findLast(([before]) => before < shown.length) ?? [0, null];
    const newest = layer("newest", done ? [] : shown.slice(-1), size);
    panel.querySelector(".overlay").replaceChildren(...sorted(shown, since), newest);
    panel.classList.toggle("done", done);
    const part = done && nodes.length < total ? `, ${written(nodes.length)} drawn` : "";
    const state = done ? ending : bound ? `bound ${bound}` : "searching";
    const count = `${written(done ? total : shown.length)} expanded${part}`;
    panel.querySelector("figcaption span").textContent = `${count}\n${state}`;
  }

  function show(step) {
    searches.forEach((search, i) => draw(panels[i], search, step));
    document.getElementById("number").textContent = written(step);
  }

  const delay = Math.max(40, Math.min(400, 12000 / last));
  // A key that steps brings the boards into view, so that it is seen to work.
  function hasKeys() {
    const { top, bottom } = document.querySelector(".panels").getBoundingClientRect();
    if (bottom < 0 || top > innerHeight - 150) panels[0].closest("section").scrollIntoView();
    return true;
  }

  transport(last, show, { from: last, delay, stride: Math.ceil(last / 400) || 1, hasKeys });
}
