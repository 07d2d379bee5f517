// Shows the solution on the game's board, and leaves the game itself as it is.
// A move of the solution is its path and the label that its piece has afterwards.
function watcherOf({ start, solution }, rules, stage, says, say) {
  const section = document.querySelector(".game");
  const isOn = () => section.classList.contains("watching");
  const [positions, moves] = [[start], []];
  for (const [path, label] of solution) {
    const position = positions.at(-1);
    const piece = position.findIndex(({ square }) => square === path[0]);
    moves.push({ piece, path, label, promoted: label !== position[piece].label });
    positions.push(rules.moved(position, piece, moves.at(-1)));
  }
  let shown = 0;

  function show(count) {
    if (!isOn()) return;
    const last = moves[count - 1];
    stage.pieces(positions[count], count === shown + 1 ? last : null);
    stage.marks({ last });
    stage.follow(last?.path.at(-1) ?? start[0].square);
    say(says.solution(moves, count));
    shown = count;
  }

  const delay = moves.length > 50 ? 400 : 800;
  const controls = transport(moves.length, show, { delay, hasKeys: isOn });

  function begin() {
    section.classList.add("watching");
    controls.jump(0);
    controls.run();
    document.getElementById("play").focus({ preventScroll: true });
  }

  function end() {
    section.classList.remove("watching");
    controls.jump(0);
  }

  return { isOn, begin, end };
}
