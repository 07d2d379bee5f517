// Shows the solution on the game's board, and leaves the game itself as it is.
function watcherOf({ start, solution }, rules, stage, says, say, signal) {
  const section = document.querySelector(".game");
  const isOn = () => section.classList.contains("watching");
  const positions = [start];
  const moves = solution.map(([motions, name, permutes]) => {
    const before = positions.at(-1);
    const move = { ...rules.moveFor(before, { motions, name }), permutes, before };
    positions.push(rules.moved(before, move));
    return move;
  });
  let shown = 0;

  function show(count) {
    if (!isOn()) return;
    const last = moves[count - 1];
    stage.pieces(positions[count], count === shown + 1 ? last.shifts : []);
    stage.marks({ last });
    stage.follow(last?.shifts[0].path.at(-1) ?? start[0]?.square ?? 0);
    say(says.solution(moves, count));
    shown = count;
  }

  const delay = moves.length > 50 ? 400 : 800;
  const controls = transport(moves.length, show, { delay, hasKeys: isOn, signal });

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
