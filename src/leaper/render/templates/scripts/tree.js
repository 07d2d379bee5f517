// Steps through a search tree. A node's history lists [step, fate] for each of its changes.
function searchTree(steps, histories) {
  const byId = (id) => document.getElementById(id);
  const tree = document.querySelector(".tree");
  const canopy = tree.parentElement;
  const rows = [...byId("rows").content.children];
  const last = steps.length - 1;

  function show(now) {
    const step = steps[now];
    histories.forEach((history, index) => {
      const past = history.filter(([when]) => when <= now).map(([, fate]) => fate);
      const node = byId(`node-${index}`);
      node.dataset.fate = past.at(-1) ?? "unborn";
      node.classList.toggle("numbered", past.includes("expand"));
      node.classList.toggle("current", index === step.node);
      byId(`edge-${index}`)?.classList.toggle("unborn", past.length === 0);
    });
    for (const caption of tree.querySelectorAll(".caption")) {
      caption.classList.toggle("unborn", Number(caption.dataset.step) > now);
    }
    tree.classList.toggle("ended", now === last);
    byId("number").textContent = now + 1;
    byId("sentence").textContent = step.text;
    byId("side").textContent = step.side;
    byId("waiting").replaceChildren(...step.frontier.map((index) => rows[index]));
    const isEmpty = step.frontier.length === 0;
    byId("rest").textContent = step.more ? "More may follow." : isEmpty ? "It is empty." : "";
    bringIntoView(step.node ?? step.frontier[0]);
  }

  // Only the tree scrolls, so that the buttons stay under the finger.
  function bringIntoView(index) {
    if (index === undefined) return;
    const node = byId(`node-${index}`).getBoundingClientRect();
    const view = canopy.getBoundingClientRect();
    canopy.scrollBy(
      (node.left + node.right - view.left - view.right) / 2,
      (node.top + node.bottom - view.top - view.bottom) / 2,
    );
  }

  transport(last, show, { delay: 1000, hasKeys: () => document.activeElement !== canopy });
}
