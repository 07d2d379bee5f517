// Wires the buttons, the slider and the keys to show(step), for steps from 0 to last.
// Playing advances by stride every delay milliseconds. Returns a function that jumps to a step.
function transport(last, show, { from = 0, delay, stride = 1 }) {
  const [slider, play] = ["slider", "play"].map((id) => document.getElementById(id));
  let step = from;
  let timer = null;

  function go(target) {
    step = Math.max(0, Math.min(last, target));
    slider.value = step;
    show(step);
    if (step === last) pause();
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    play.setAttribute("aria-pressed", "false");
  }

  function jump(target) {
    pause();
    go(target);
  }

  function toggle() {
    if (timer !== null) return pause();
    play.setAttribute("aria-pressed", "true");
    timer = setInterval(() => go(step + stride), delay);
    go(step === last ? 0 : step + stride);
  }

  const actions = {
    first: () => jump(0),
    back: () => jump(step - 1),
    play: toggle,
    next: () => jump(step + 1),
    last: () => jump(last),
  };
  const keys = { Home: "first", ArrowLeft: "back", " ": "play", ArrowRight: "next", End: "last" };

  for (const [id, action] of Object.entries(actions)) {
    document.getElementById(id).addEventListener("click", action);
  }
  document.addEventListener("keydown", (event) => {
    if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    actions[keys[event.key]]();
  });
  // Otherwise Space would also click whichever button has the focus.
  document.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
  slider.max = last;
  slider.addEventListener("input", () => jump(Number(slider.value)));
  jump(from);
  return jump;
}
