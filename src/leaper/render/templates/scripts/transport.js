// Wires the buttons, the slider and the keys to show(step, delay), for steps from 0 to last.
// At normal speed, playing advances by stride every delay milliseconds.
// The keys work inside the controls, and anywhere on the page while hasKeys().
// It all stops when `signal` is aborted.
// Returns functions that jump to a step, and that start playing.
function transport(last, show, { from = 0, delay, stride = 1, hasKeys = () => false, signal }) {
  const [slider, play, speed] = ["slider", "play", "speed"].map((id) =>
    document.getElementById(id),
  );
  const controls = play.closest(".transport");
  const interval = () => delay / speed.value;
  let step = from;
  let timer = null;

  function go(target) {
    step = Math.max(0, Math.min(last, target));
    slider.value = step;
    show(step, interval());
    if (step === last) pause();
  }

  function run() {
    clearInterval(timer);
    timer = setInterval(() => go(step + stride), interval());
    play.setAttribute("aria-pressed", "true");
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
    run();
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

  // A focused button keeps Space, and the menu keeps all but the left and right arrows.
  function isOurs({ key, target, altKey, ctrlKey, metaKey }) {
    if (!keys[key] || altKey || ctrlKey || metaKey) return false;
    if (target === speed) return key.startsWith("Arrow");
    if (key === " " && target.matches("button")) return false;
    return controls.contains(target) || hasKeys();
  }

  // After a click the focus goes to Play, so that Space plays and does not repeat the click.
  const focusPlay = () => play.focus({ preventScroll: true });
  let byPointer = false;
  for (const [id, action] of Object.entries(actions)) {
    document.getElementById(id).addEventListener("click", (event) => {
      action();
      if (event.detail) focusPlay();
    });
  }
  function onKey(event) {
    byPointer = false;
    if (!isOurs(event)) return;
    event.preventDefault();
    if (event.target === speed) focusPlay();
    actions[keys[event.key]]();
  }
  document.addEventListener("keydown", onKey, { signal });
  signal?.addEventListener("abort", pause);
  speed.addEventListener("pointerdown", () => (byPointer = true));
  speed.addEventListener("change", () => {
    if (timer !== null) run();
    if (byPointer) focusPlay();
  });
  slider.max = last;
  slider.addEventListener("input", () => jump(Number(slider.value)));
  jump(from);
  return { jump, run };
}
