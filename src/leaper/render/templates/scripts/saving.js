// What the browser keeps of a puzzle between visits: {games, best}, under the puzzle's own name.
// Where storage is refused or full, it lasts only as long as the page is open.
const unstored = new Map();
const MOST_SAVED_GAMES = 20;

function saved(identity) {
  const isGame = (game) => Array.isArray(game);
  try {
    const { games, best } = unstored.get(identity) ?? JSON.parse(localStorage[`leaper ${identity}`]);
    return { games: games.filter(isGame), best: Number.isFinite(best) ? best : null };
  } catch {
    return { games: [], best: null };
  }
}

// Keeps a game, and its cost if it is over and none that was kept is lower.
function save(identity, game) {
  let { best } = saved(identity);
  if (game.isOver()) best = Math.min(best ?? Infinity, game.spent());
  const record = { games: game.record().slice(-MOST_SAVED_GAMES), best };
  try {
    localStorage.setItem(`leaper ${identity}`, JSON.stringify(record));
    unstored.delete(identity);
  } catch {
    unstored.set(identity, record);
  }
}
