// A page of many levels. It shows their list, or the level whose number follows # in the address.
// Each level is {identity, optimum, page, data, hints}, and stays packed until it is opened.
// Its `hints` are a place among the `tables` of distances.
function playPack(levels, tables) {
  const main = document.querySelector("main");
  const [shapes, ...list] = main.children;
  const links = [...main.querySelectorAll(".levels a")];
  const tally = document.getElementById("tally");
  let leaving = new AbortController();
  let last = null;

  function showList() {
    const records = levels.map(({ identity }) => saved(identity));
    records.forEach(({ games, best }, i) => {
      const isBegun = games.at(-1)?.length > 0;
      const isPerfect = best !== null && best <= (levels[i].optimum ?? -1);
      const result = isPerfect ? `★ Perfect: ${best}` : `✓ Your best: ${best}`;
      links[i].className = isPerfect ? "perfect" : best !== null ? "solved" : isBegun ? "begun" : "";
      links[i].querySelector("em").textContent = best !== null ? result : isBegun ? "Begun" : "";
    });
    const solved = records.filter(({ best }) => best !== null).length;
    tally.textContent = `${solved} of ${levels.length} solved`;
    main.classList.remove("one-screen");
    main.replaceChildren(shapes, ...list);
    links[last ?? records.findIndex(({ best }) => best === null)]?.focus();
  }

  async function show() {
    leaving.abort();
    leaving = new AbortController();
    const { signal } = leaving;
    const index = Number(location.hash.slice(1)) - 1;
    if (!levels[index]) return showList();
    const level = levels[index];
    const parts = [level.page, level.data, tables[level.hints]];
    const [page, data, distances] = await Promise.all(parts.map(unpacked));
    if (signal.aborted) return;
    last = index;
    main.replaceChildren(shapes);
    main.insertAdjacentHTML("beforeend", page);
    main.classList.add("one-screen");
    scrollTo(0, 0);
    playGame(data, distances, signal);
  }

  addEventListener("hashchange", show);
  show();
}
