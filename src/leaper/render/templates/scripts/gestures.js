// Which moves a tap, a drag or a swipe stands for. A point is [column, row], and may be fractional.
// A way is a piece's {path, label}, with the `moves` that take it along the path, one after another.
function gesturesOf({ width, height, kinds, start, turns, plays, steered }, rules, game) {
  const { columnAndRow } = rules;
  const SLACK = 0.8; // How far from a legal square, in squares, a leaping piece may be dropped.
  const apart = ([x, y], [u, v]) => Math.hypot(x - u, y - v);
  const between = (a, b) => apart(columnAndRow(a), columnAndRow(b));
  const endOf = ({ path }) => columnAndRow(path.at(-1));
  const least = (items, measure) => items.reduce((a, b) => (measure(b) < measure(a) ? b : a));
  const placeOf = (piece) => columnAndRow(game.position()[piece].square);
  const gaitOf = (piece) => kinds[game.position()[piece].label].gait;
  const byHand = () => game.legal().filter((move) => !move.permutes);

  // The piece that the arrow keys and swipes move, if there is one.
  function steeredPiece() {
    const piece = game.position().findIndex((each) => each && each.label === steered);
    return piece < 0 ? null : piece;
  }

  // The ways in which one move carries a piece.
  const ways = (piece) =>
    byHand().flatMap((move) =>
      move.shifts
        .filter((shift) => shift.piece === piece && travels(shift))
        .map(({ path, label }) => ({ path, label, moves: [move] })),
    );

  // Those ways and, for a piece that steps among others, the shortest run of steps to each square.
  function runs(piece) {
    const found = ways(piece);
    if (gaitOf(piece) !== "steps" || turns.length || plays || start.length === 1) return found;
    const { label, square } = game.position()[piece];
    const isStep = ({ shifts: [{ path, label: becomes }, other] }) =>
      !other && becomes === label && between(path[0], path.at(-1)) === 1;
    const reached = new Set([square, ...found.map(({ path }) => path.at(-1))]);
    for (const { path, moves } of found) {
      const position = game.position().with(piece, { label, square: path.at(-1) });
      if (!moves.every(isStep) || rules.isGoal(position)) continue;
      for (const move of rules.movesOf(position, piece).filter(isStep)) {
        const end = move.shifts[0].path.at(-1);
        if (!reached.has(end)) found.push({ path: [...path, end], label, moves: [...moves, move] });
        reached.add(end);
      }
    }
    return found;
  }

  // The square on which to tap for a move that carries no piece: the middle of those it changes.
  function spotOf({ shifts }) {
    if (shifts.some(travels)) return null;
    const squares = shifts.map(({ path }) => path[0]);
    const spread = (a) => squares.reduce((sum, b) => sum + between(a, b) ** 2, 0);
    return least(squares, spread);
  }

  const spots = () => byHand().map(spotOf).filter((square) => square !== null);
  const onTheSpot = (square) =>
    byHand()
      .filter((move) => spotOf(move) === square)
      .map((move) => ({ path: [square], label: move.shifts[0].label, moves: [move] }));

  // Of some ways, all those that end on the square that is nearest to a point.
  function endingNearest(some, point) {
    const nearest = some.length && least(some, (way) => apart(endOf(way), point));
    return some.filter(({ path }) => path.at(-1) === nearest.path.at(-1));
  }

  // The shortest ways by which a piece comes to cover a square.
  function covering(piece, square) {
    const some = piece === steeredPiece() ? runs(piece) : ways(piece);
    const covers = ({ label, path }) =>
      rules.covered({ label, square: path.at(-1) }).includes(square);
    return endingNearest(some.filter(covers), placeOf(piece));
  }

  // The step along a row or a column that is most like a displacement.
  const direction = (dx, dy) =>
    Math.abs(dx) > Math.abs(dy) ? [Math.sign(dx), 0] : [0, Math.sign(dy)];

  // The shortest ways of a piece in one direction.
  function towards(piece, dx, dy) {
    const [x, y] = placeOf(piece);
    const heading = (way) => [Math.sign(endOf(way)[0] - x), Math.sign(endOf(way)[1] - y)];
    const isAhead = (way) => apart(heading(way), direction(dx, dy)) === 0;
    return endingNearest(ways(piece).filter(isAhead), [x, y]);
  }

  function squareNear([x, y]) {
    const within = (value, side) => Math.max(0, Math.min(side - 1, Math.round(value)));
    return within(y, height) * width + within(x, width);
  }

  function beside(piece, dx, dy) {
    const step = direction(dx, dy);
    return squareNear(placeOf(piece).map((value, i) => value + step[i]));
  }

  function nearestOnLine(point, [a, b]) {
    const along = (point[0] - a[0]) * (b[0] - a[0]) + (point[1] - a[1]) * (b[1] - a[1]);
    const share = Math.max(0, Math.min(1, along / apart(a, b) ** 2));
    return a.map((value, i) => value + share * (b[i] - value));
  }

  // A drag of a piece. Given where its first square is pulled to, `follow` says where to draw it,
  // and `drop` gives the `ways` that it then takes or else, unless it was put back, the square that
  // it was `aimed` at. A sliding piece keeps to its lanes, and stops at the nearest legal place.
  function drag(piece) {
    const home = placeOf(piece);
    const possible = runs(piece);
    const slides = Boolean(gaitOf(piece));
    const lanes = possible.map(({ path }) => path.slice(-2).map(columnAndRow));

    function follow(point) {
      if (!slides) return point;
      const places = [home, ...lanes.map((lane) => nearestOnLine(point, lane))];
      return least(places, (place) => apart(place, point));
    }

    function drop(point) {
      if (apart(point, home) < 0.5) return { ways: [] };
      if (!slides) {
        const onBoard = [width, height].map((side, i) => Math.max(0, Math.min(side - 1, point[i])));
        const aimed = squareNear(point);
        const slack = Math.min(SLACK, apart(home, onBoard));
        const isMeant = (way) => way.path.at(-1) === aimed || apart(endOf(way), onBoard) < slack;
        return { ways: endingNearest(possible.filter(isMeant), onBoard), aimed };
      }
      const [dx, dy] = point.map((value, i) => value - home[i]);
      const nearer = possible.filter((way) => apart(endOf(way), point) <= apart(home, point));
      const found = nearer.length ? endingNearest(nearer, point) : towards(piece, dx, dy);
      return { ways: found, aimed: beside(piece, dx, dy) };
    }

    return { follow, drop };
  }

  return { steeredPiece, ways, spotOf, spots, onTheSpot, covering, towards, beside, drag };
}
