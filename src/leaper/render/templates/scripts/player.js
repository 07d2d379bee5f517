// Plays a solution. changes[step] lists [piece, place] for the pieces that move at that step,
// and highlights[step] has the ways that they take, the lines to draw and the squares to light,
// whose side is unit.
function player(changes, highlights, unit) {
  const pieces = document.querySelectorAll(".stage .piece, .aside .scene .piece");
  const overlay = document.querySelector(".stage .overlay");
  const list = document.getElementById("steps");
  const rows = [...list.querySelectorAll("button")];
  const places = [];
  let shown = 0;

  function place(step, milliseconds) {
    const ways = step === shown + 1 ? (highlights[step]?.[0] ?? []) : [];
    const wayTo = (point) => ways.find((way) => `${way.at(-1)}` === `${point}`)?.slice(1) ?? [point];
    for (const [index, point] of new Map(changes.slice(0, step + 1).flat())) {
      if (places[index] === point) continue;
      pieces[index].style.display = point ? "" : "none";
      if (point) glide(pieces[index], wayTo(point), places[index] ? milliseconds : 0);
      places[index] = point;
    }
    shown = step;
  }

  function highlight([, lines, squares]) {
    const lit = layer("lit", squares, [unit, unit]);
    overlay.replaceChildren(lit, ...lines.map((line) => trail("trail", line, unit)));
    if (squares.length) reveal(overlay.closest(".scroll"), lit);
  }

  function describe(row) {
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    row.setAttribute("aria-current", "step");
    const [number, move, detail] = [...row.children].map((part) => part.textContent);
    for (const [id, text] of Object.entries({ number, move, detail })) {
      document.getElementById(id).textContent = text;
    }
  }

  function show(step, delay) {
    place(step, 0.6 * delay);
    if (highlights.length) highlight(highlights[step]);
    describe(rows[step]);
    // A row under the pointer must stay there, or a second click would land on another.
    if (!rows[step].matches(":hover")) reveal(list, rows[step], rows[step].offsetHeight);
  }

  const delay = rows.length > 100 ? 400 : 800;
  const { jump } = transport(rows.length - 1, show, { delay, hasKeys: () => true });
  rows.forEach((row, step) => {
    row.addEventListener("click", () => {
      jump(step);
      document.getElementById("play").focus({ preventScroll: true });
    });
  });
}
