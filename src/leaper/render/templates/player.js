// Plays a solution. changes[step] lists [piece, place] for the pieces that move at that step,
// and lit[step] the centres of the squares to highlight, whose side is unit.
function player(changes, lit, unit) {
  const pieces = document.querySelectorAll(".player .piece");
  const overlay = document.querySelector(".stage .overlay");
  const list = document.getElementById("steps");
  const rows = [...list.querySelectorAll("button")];
  const total = rows.at(-1).firstElementChild.textContent;

  function place(step) {
    for (const [index, point] of new Map(changes.slice(0, step + 1).flat())) {
      const { style } = pieces[index];
      style.display = point ? "" : "none";
      if (point) style.transform = `translate(${point[0]}px, ${point[1]}px)`;
    }
  }

  function highlight(step) {
    overlay.replaceChildren(layer("lit", lit[step], [unit, unit]));
  }

  function describe(step) {
    const row = rows[step];
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    row.setAttribute("aria-current", "step");
    list.scrollTop = row.offsetTop - (list.clientHeight - row.offsetHeight) / 2;
    const [number, text] = [...row.children].map((part) => part.textContent);
    document.getElementById("count").textContent = `Move ${number} of ${total}`;
    document.getElementById("move").textContent = text;
  }

  function show(step) {
    place(step);
    if (lit.length) highlight(step);
    describe(step);
  }

  const jump = transport(rows.length - 1, show, { delay: rows.length > 100 ? 150 : 700 });
  rows.forEach((row, step) => row.addEventListener("click", () => jump(step)));
}
