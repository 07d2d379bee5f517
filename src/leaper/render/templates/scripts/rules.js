// The rules of a game, read from the solver's rewrite tables; family/picture.py describes them.
// Squares are numbered row by row from the top left. A position is a list of pieces, and a piece is
// {label, square}: its place in `kinds`, and its first square.
function rulesOf({ width, height, kinds, tables, leaps, floor, costs, body, plays, goals }) {
  const covered = ({ label, square }) => kinds[label].shape.map((offset) => square + offset);
  const moved = (position, piece, { label, path }) =>
    position.with(piece, { label, square: path.at(-1) });
  const isFloor = (x, y) =>
    x >= 0 && x < width && y >= 0 && y < height && floor[y * width + x] !== "0";

  // The piece on each square that has one, leaving out the piece that is `lifted`.
  function occupants(position, lifted) {
    const squares = position.flatMap((each, piece) =>
      piece === lifted ? [] : covered(each).map((square) => [square, piece]),
    );
    return new Map(squares);
  }

  // A journey's board may be too large for a table, so one list of leaps serves every square.
  function* leapsFrom({ label, square }) {
    const [x, y] = [square % width, Math.floor(square / width)];
    for (const { dx, dy, over, rides, factor } of leaps) {
      if (!over.every(([u, v]) => isFloor(x + u, y + v))) continue;
      for (let n = 1; (rides || n === 1) && isFloor(x + n * dx, y + n * dy); n++) {
        const target = square + n * (dy * width + dx);
        yield { target, label, empty: [], needs: [], cost: factor * (costs?.[target] ?? 1) };
      }
    }
  }

  // The moves that a piece would have if it were alone, each with the squares that must be empty,
  // and what it `needs` on others.
  function rewrites(piece) {
    if (leaps) return [...leapsFrom(piece)];
    const row = tables[kinds[piece.label].table][piece.square] ?? [];
    return row.map(([target, becomes, empty, ...needs]) => {
      return { target, label: becomes ?? piece.label, empty, needs, cost: 1 };
    });
  }

  const blockers = (taken, squares) =>
    squares.filter((square) => taken.has(square)).map((square) => taken.get(square));

  // The solver's code for what stands on a square, given the `occupants`.
  function codeOn(position, taken, square) {
    const piece = position[taken.get(square)];
    return !piece ? 0 : piece.square === square ? kinds[piece.label].code : body;
  }

  // Whether the other pieces that a rewrite relies on are in place. A code below 0 is any piece.
  const isSupported = (position, taken, { needs }) =>
    needs.every(([square, code]) =>
      code < 0 ? taken.has(square) : codeOn(position, taken, square) === code,
    );

  // Each pair of a piece and one of another side that it could capture, where that is forbidden.
  function attacks(position) {
    if (kinds[0].side === null) return [];
    const taken = occupants(position);
    const side = (piece) => kinds[position[piece].label].side;
    return position.flatMap((each, piece) =>
      rewrites(each)
        .filter(({ target }) => taken.has(target) && side(taken.get(target)) !== side(piece))
        .filter(({ empty }) => blockers(taken, empty).length === 1)
        .map(({ target }) => [piece, taken.get(target)]),
    );
  }

  // The other pieces that stand in the way of a rewrite, or else would capture or be captured.
  function hindrance(position, piece, { target, label, empty }, taken) {
    const blocking = blockers(taken, empty);
    if (blocking.length) return { blocking, attacking: [] };
    const pairs = attacks(position.with(piece, { label, square: target }));
    return { blocking, attacking: pairs.flat().filter((other) => other !== piece) };
  }

  // Every move or play of a piece, as {path, label, cost}, and the pieces that forbid any more.
  function explore(position, piece) {
    const taken = occupants(position, piece);
    const { label, square } = position[piece];
    const found = new Map([[`${label} ${square}`, { path: [square], label }]]);
    const [blocking, attacking] = [[], []];
    for (const { path, label } of found.values()) {
      for (const rewrite of rewrites({ label, square: path.at(-1) })) {
        const key = `${rewrite.label} ${rewrite.target}`;
        if (found.has(key) || !isSupported(position, taken, rewrite)) continue;
        const against = hindrance(position, piece, rewrite, taken);
        blocking.push(...against.blocking);
        attacking.push(...against.attacking);
        if (against.blocking.length || against.attacking.length) continue;
        found.set(key, { path: [...path, rewrite.target], label: rewrite.label, cost: rewrite.cost });
      }
      if (!plays) break;
    }
    return { moves: [...found.values()].slice(1), blocking, attacking };
  }

  // Why a piece cannot go to one of the `targets`, or anywhere if none are given: the pieces that
  // are `blocking` and `attacking`. Both lists are empty if it never moves that way.
  function obstacles(position, piece, targets) {
    if (!targets) return explore(position, piece);
    const taken = occupants(position, piece);
    const direct = rewrites(position[piece]).find(({ target }) => targets.includes(target));
    if (direct) return hindrance(position, piece, direct, taken);
    const alone = explore([position[piece]], 0).moves;
    const possible = alone.some(({ path }) => targets.includes(path.at(-1)));
    return possible ? explore(position, piece) : { blocking: [], attacking: [] };
  }

  function isGoal(position) {
    const taken = occupants(position);
    const holds = ([square, code]) => codeOn(position, taken, square) === code;
    return goals.some((goal) => goal.every(holds));
  }

  // The name of a position among the distances, where pieces with one code are interchangeable.
  function key(position, turn) {
    const pieces = position.map(({ label, square }) => [kinds[label].code, square]);
    return [turn, ...pieces.sort((a, b) => a[1] - b[1]).flat()].join();
  }

  const moves = (position, piece) => explore(position, piece).moves;
  return { covered, occupants, moved, moves, obstacles, isGoal, key };
}
