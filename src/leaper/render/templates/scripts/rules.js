// The rules of a game, read from the solver's table of rewrites; family/picture.py describes it.
// Squares are numbered row by row from the top left. A position is a list of pieces. A piece is
// {label, square}: its place in `kinds` and its first square; or null once it has left the board.
// A move is {shifts, cost, name, piece}, where `piece` is the one whose turn it takes. A shift is
// what it does to one piece: {piece, label, path, vanishes}, with the label that it has afterwards.
function rulesOf(data) {
  const { width, height, kinds, tables, leaps, floor, costs, body, plays, goals } = data;
  const { bringing = [], permutations = [], free = [] } = data;
  const covered = ({ label, square }) => kinds[label].shape.map((offset) => square + offset);
  const columnAndRow = (square) => [square % width, Math.floor(square / width)];
  const isHole = (square) => floor[square] === "0";
  const isFloor = (x, y) => x >= 0 && x < width && y >= 0 && y < height && !isHole(y * width + x);
  const costOf = (name) => (free.includes(name) ? 0 : 1);

  function moved(position, { shifts }) {
    const next = [...position];
    for (const { piece, label, path, vanishes } of shifts)
      next[piece] = vanishes ? null : { label, square: path.at(-1) };
    return next;
  }

  // The piece on each square that has one, leaving out the piece that is `lifted`.
  function occupants(position, lifted) {
    const squares = position.flatMap((each, piece) =>
      !each || piece === lifted ? [] : covered(each).map((square) => [square, piece]),
    );
    return new Map(squares);
  }

  // The move that makes some motions in a position. A new piece takes an unused place in the list.
  function moveFor(position, { motions, name = null, cost = costOf(name) }) {
    let unused = -1;
    const shifts = motions.map(([from, to, label, ...via]) => {
      if (from === null) while (position[++unused]);
      const piece = from === null ? unused : position.findIndex((each) => each?.square === from);
      const path = from === to ? [to] : [from, ...via, to].filter((square) => square !== null);
      return { piece, label: label ?? position[piece].label, path, vanishes: to === null };
    });
    return { shifts, name, cost };
  }

  // A journey's board may be too large for a table, so one list of leaps serves every square.
  function* leapsFrom({ square }) {
    const [x, y] = columnAndRow(square);
    for (const { dx, dy, over, rides, factor } of leaps) {
      if (!over.every(([u, v]) => isFloor(x + u, y + v))) continue;
      for (let n = 1; (rides || n === 1) && isFloor(x + n * dx, y + n * dy); n++) {
        const target = square + n * (dy * width + dx);
        const cost = factor * (costs?.[target] ?? 1);
        yield { motions: [[square, target, null]], target, empty: [], needs: [], cost };
      }
    }
  }

  function read([motions, empty, needs, name]) {
    return { motions, target: motions[0][1], empty, needs, name };
  }

  // The rewrites that are filed under a piece, whether or not they apply.
  function rewrites(piece) {
    if (leaps) return [...leapsFrom(piece)];
    return (tables[kinds[piece.label].table][piece.square] ?? []).map(read);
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

  // Each pair of a piece and one of another side that it could capture.
  function attacks(position) {
    const taken = occupants(position);
    const side = (piece) => kinds[position[piece].label].side;
    return position.flatMap((each, piece) =>
      rewrites(each)
        .filter(({ target }) => taken.has(target) && side(taken.get(target)) !== side(piece))
        .filter(({ empty }) => blockers(taken, empty).length === 1)
        .map(({ target }) => [piece, taken.get(target)]),
    );
  }

  // The other pieces that stand in the way of a rewrite, or else would capture or be captured
  // where that is forbidden.
  function hindrance(position, piece, { target, empty }, taken) {
    const blocking = blockers(taken, empty);
    if (blocking.length || kinds[0].side === null) return { blocking, attacking: [] };
    const pairs = attacks(position.with(piece, { ...position[piece], square: target }));
    return { blocking, attacking: pairs.flat().filter((other) => other !== piece) };
  }

  // Every move or play that is filed under a piece, and the pieces that forbid any more.
  function explore(position, piece) {
    const taken = occupants(position, piece);
    const start = position[piece];
    const frontier = [{ label: start.label, path: [start.square] }];
    const reached = new Set([`${start.label} ${start.square}`]);
    const found = { moves: [], blocking: [], attacking: [] };
    for (const { label, path } of frontier) {
      for (const rewrite of rewrites({ label, square: path.at(-1) })) {
        const becomes = rewrite.motions[0][2] ?? label;
        const { name, motions, target } = rewrite;
        const end = name ? `${name} ${motions}` : `${becomes} ${target}`;
        if (reached.has(end) || !isSupported(position, taken, rewrite)) continue;
        const { blocking, attacking } = hindrance(position, piece, rewrite, taken);
        found.blocking.push(...blocking);
        found.attacking.push(...attacking);
        if (blocking.length || attacking.length) continue;
        reached.add(end);
        const play = [[start.square, target, becomes, ...path.slice(1)]];
        const move = moveFor(position, plays ? { motions: play } : rewrite);
        found.moves.push({ ...move, piece });
        if (plays) frontier.push(move.shifts[0]);
      }
    }
    return found;
  }

  const movesOf = (position, piece) => explore(position, piece).moves;

  // Every move in a position, whoever's turn it is.
  function moves(position) {
    const taken = occupants(position);
    const fromNothing = bringing
      .map(read)
      .filter((each) => !blockers(taken, each.empty).length && isSupported(position, taken, each));
    const permuting = permutations.map(([name, cycle]) => {
      const motions = cycle.filter(([from]) => taken.has(from));
      return { ...moveFor(position, { name, motions }), permutes: true };
    });
    return [
      ...position.flatMap((each, piece) => (each ? movesOf(position, piece) : [])),
      ...fromNothing.map((rewrite) => moveFor(position, rewrite)),
      ...permuting.filter(({ shifts }) => shifts.length),
    ];
  }

  // Why a piece cannot go to one of the `targets`, or anywhere if none are given: the pieces that
  // are `blocking` and `attacking`. Both lists are empty if it never moves that way.
  function obstacles(position, piece, targets) {
    if (!targets) return explore(position, piece);
    const taken = occupants(position, piece);
    const direct = rewrites(position[piece]).filter(({ target }) => targets.includes(target));
    const nearest = direct.findLast((each) => isSupported(position, taken, each)) ?? direct[0];
    if (nearest) return hindrance(position, piece, nearest, taken);
    const alone = movesOf([position[piece]], 0);
    const possible = alone.some(({ shifts }) => targets.includes(shifts[0].path.at(-1)));
    return possible ? explore(position, piece) : { blocking: [], attacking: [] };
  }

  function isGoal(position) {
    const taken = occupants(position);
    const holds = ([square, code]) => codeOn(position, taken, square) === code;
    return goals.some((goal) => goal.every(holds));
  }

  // The name of a position among the distances, where pieces with one code are interchangeable.
  function key(position, turn = 0) {
    const pieces = position.filter(Boolean).map(({ label, square }) => [kinds[label].code, square]);
    return [turn, ...pieces.sort((a, b) => a[1] - b[1]).flat()].join();
  }

  return {
    ...{ covered, columnAndRow, isHole, occupants },
    ...{ moveFor, moved, moves, movesOf, obstacles, isGoal, key },
  };
}

// Whether a shift carries its piece to another square.
const travels = ({ path }) => path.length > 1;
