// Lays out a few paths like a transit map. Between two tiles, each path has a lane of its own, and
// the lanes on one edge are a "bundle". A tile on a path is a "station". Where paths share a
// station, each goes round the letter on a ring, so that it can be followed without colour.
//
// The figures have their own layout in Python. The page cannot use it, because the reader chooses
// which paths are shown together, and a layout cannot be stored for every choice.

// The radius kept clear for a letter, the radius that its rings should stay within, and the width
// that the lanes between two tiles should stay within.
const LETTER_ROOM = 21;
const MOST_RING = 46;
const MOST_BUNDLE = 38;
// Names lie further apart than letters, and are shown smaller, so their lines take more room.
const NAME_ROOM = 1.2;
// The outer radius and the width of the thick ring that marks a start.
const START_RADIUS = 28;
const START_WIDTH = 8;
// The distances between neighbouring lanes to try, widest first.
const SPACINGS = [9.5, 8, 7, 6, 5.2, 4.5, 3.8, 3.2];

// If the paths do not fit even then, those that look alike share their lanes and rings, and these
// narrower distances are tried too.
const CROWDED_SPACINGS = [2.6, 2.1, 1.7];

const headWidth = (spacing) => Math.min(1.3 * spacing + 3.5, 2.4 * spacing);

/** 1 if a step goes from the lower-numbered tile to the higher, and -1 if it goes the other way. */
const senseOf = ({ from, to }) => (from <= to ? 1 : -1);

/** The signed angle from one heading to another: clockwise is positive. */
const turnBetween = (from, to) => Math.atan2(Math.sin(to - from), Math.cos(to - from));

/**
 * The layout of paths: their `spacing`, the `stations` that they stop at, and for each path
 * its `steps`. A step has `lines`, which run from ring to ring, and the `arc` that follows them.
 * `looks` has the group of each path.
 */
function layOutLanes(board, paths, looks) {
  const stepsOf = paths.map((cells, number) =>
    pairs(cells).map(([from, to], i) => ({ number, look: looks[number], cells, i, from, to })),
  );
  const bundles = new Map();
  for (const step of stepsOf.flat()) appendTo(bundles, String([step.from, step.to].sort()), step);
  for (const bundle of bundles.values()) bundle.sort((a, b) => compareLanes(board, a, b));

  const rooms = [...bundles.values()].map((bundle) => roomFor(board, bundle));
  const share = board.extra && board.shape === "circle" ? NAME_ROOM : 1;
  let spacing, stations;

  /** Use the widest spacing that fits. Returns false if the last one spills out of the tiles. */
  function fit(spacings, isShared) {
    for (const usual of spacings) {
      spacing = usual * share;
      const widths = [...bundles.values()].map((all) => placeLanes(board, all, spacing, isShared));
      stations = placeRings(board, paths, stepsOf, spacing, isShared);
      const widest = Math.max(...[...stations.values()].map(({ rim }) => rim));
      if (widest + 0.6 * spacing > MOST_RING * share) continue;
      // Once the lines are thin, it is better to pass close to another tile than to get thinner.
      const isThin = usual <= SPACINGS.at(-1);
      if (widths.every((width, i) => width <= (isThin ? 2 * widest : rooms[i]))) return true;
    }
    return false;
  }

  if (!fit(SPACINGS, false)) fit([...SPACINGS, ...CROWDED_SPACINGS], true);
  for (const steps of stepsOf) {
    steps.forEach((step, i) => {
      const start = i ? steps[i - 1].ring : LETTER_ROOM;
      const end = step.ring ?? stations.get(step.to).rim + 0.5;
      const [first, last] = [step.lane[0], reversed(step.lane.at(-1))];
      const lengths = [toRing(board, step.from, first, start), toRing(board, step.to, last, end)];
      step.lines = step.lane.map((line, k) =>
        trimmed(line, k ? 0 : lengths[0], k === step.lane.length - 1 ? lengths[1] : 0),
      );
    });
  }
  return { spacing, stations, stepsOf };
}

/**
 * Order two steps on one edge from left to right, as seen from its lower-numbered tile.
 * The path that turns off to the left takes the left lane, all along the run that they share.
 */
function compareLanes(board, a, b) {
  const order = a.number - b.number || a.i - b.i;
  const lead = order < 0 ? a : b;
  const cellAt = ({ cells, i, from }, k) => cells[from === lead.from ? i + k : i + 1 - k];
  const heading = (from, to) => angleOf(direction(...board.route(from, to)[0]));

  /** Follow both paths from their tile `k`, forwards or backwards, and compare where they fork. */
  function atFork(k, by) {
    while (cellAt(a, k) !== undefined && cellAt(a, k) === cellAt(b, k)) k += by;
    const [before, fork] = [cellAt(a, k - 2 * by), cellAt(a, k - by)];
    const turn = (next) =>
      next === undefined ? 0 : turnBetween(heading(fork, before) + Math.PI, heading(fork, next));
    const difference = by * (turn(cellAt(a, k)) - turn(cellAt(b, k)));
    return Math.abs(difference) < 1e-6 ? 0 : difference;
  }

  return (atFork(2, 1) || atFork(-1, -1) || order) * senseOf(lead);
}

/**
 * The largest width for a bundle. If the graph is not a grid, the bundle may have to pass close to
 * the letters of other tiles.
 */
function roomFor(board, bundle) {
  if (bundle.length === 1 || board.shape !== "circle") return MOST_BUNDLE;
  const [{ from, to }] = bundle;
  const [line] = board.route(from, to);
  const others = board.centres.filter((_, cell) => cell !== from && cell !== to);
  const rooms = others.map((centre) => 2 * (gapTo(line, centre) - LETTER_ROOM));
  return Math.min(MOST_BUNDLE, ...rooms);
}

/** Give each step of a bundle its `lane`, from centre to centre. Returns the bundle's width. */
function placeLanes(board, bundle, spacing, isShared) {
  // A path's last lane is wider, to hold its arrowhead.
  const isLast = ({ i, cells }) => i === cells.length - 2;
  const isAlike = (a, b) => a.look === b.look && a.from === b.from && isLast(a) === isLast(b);
  const lanes = new Map();
  for (const step of bundle) {
    appendTo(lanes, isShared ? bundle.find((other) => isAlike(step, other)) : step, step);
  }
  const widthOf = (step) => (isLast(step) ? headWidth(spacing) + 0.5 : spacing);
  const total = [...lanes.keys()].reduce((sum, step) => sum + widthOf(step), 0);
  let left = -total / 2;
  for (const [first, steps] of lanes) {
    const offset = (left + widthOf(first) / 2) * senseOf(first);
    const lane = board.route(first.from, first.to).map((line) => shifted(line, offset));
    for (const step of steps) Object.assign(step, { lane, isAlone: lanes.size === 1 });
    left += widthOf(first);
  }
  return total;
}

/** Give each step that goes on from a tile its `ring` and `arc` there. Returns the stations. */
function placeRings(board, paths, stepsOf, spacing, isShared) {
  const stations = new Map();
  paths.forEach((path, number) => {
    for (const cell of path) {
      if (!stations.has(cell)) stations.set(cell, { visits: [], starts: [], passes: [] });
      stations.get(cell).visits.push(number);
    }
    stations.get(path[0]).starts.push(number);
    for (const pass of pairs(stepsOf[number])) stations.get(pass[0].to).passes.push(pass);
  });

  for (const [cell, station] of stations) {
    const hasStart = station.starts.length > 0;
    const innermost = hasStart ? START_RADIUS + 0.7 * spacing : LETTER_ROOM + 0.3 * spacing;
    const isLoop = turnsSharplyAsOne(board, cell, station, innermost, spacing);
    function arcAt(pass, ring) {
      const arc = arcOf(board, cell, pass, ring);
      return isLoop ? { ...arc, sweep: arc.sweep - 2 * Math.PI * Math.sign(arc.sweep) } : arc;
    }
    const sweepOf = (pass) => Math.abs(arcAt(pass, MOST_RING).sweep);
    const placed = [];
    const looks = [...new Set(station.passes.map(([{ look }]) => look))];
    // A long arc goes inside a short one, so that neither crosses the other's lanes.
    for (const pass of station.passes.sort((a, b) => sweepOf(b) - sweepOf(a))) {
      let ring = innermost;
      const isInTheWay = (other) =>
        other.ring >= ring && arcsMeet(arcAt(pass, other.ring), other, spacing);
      if (isShared) ring += spacing * looks.indexOf(pass[0].look);
      else while (ring < 2 * MOST_RING && placed.some(isInTheWay)) ring += spacing;
      placed.push(arcAt(pass, ring));
      Object.assign(pass[0], { ring, arc: arcLine(board, cell, placed.at(-1)) });
    }
    station.ring = Math.max(innermost, ...placed.map(({ ring }) => ring));
    // The rim of a shared station lies outside its rings. Any other station ends at its disc, or at
    // its start ring.
    const plainRim = hasStart ? START_RADIUS : innermost + spacing / 3;
    const hasRings = placed.length && station.visits.length > 1;
    station.rim = hasRings ? station.ring + 0.9 * spacing : plainRim;
  }
  return stations;
}

/**
 * Whether all paths at a tile make the same sharp turn. If they took the short way, they would seem
 * to miss the letter, so they loop round it instead.
 */
function turnsSharplyAsOne(board, cell, { passes, starts }, ring, spacing) {
  const turns = new Set(passes.map(([{ from }, { to }]) => String([from, to].sort())));
  if (passes.length < 2 || turns.size > 1 || starts.length) return false;
  const isSharp = (pass) => Math.abs(arcOf(board, cell, pass, MOST_RING).sweep) < 2;
  // The way in and the way out must not touch where they meet the ring.
  const leavesGap = (pass) => {
    const [near, far] = [ring, MOST_RING].map((r) => arcOf(board, cell, pass, r).sweep);
    return near * Math.sign(far) * ring >= 0.85 * spacing;
  };
  return passes.some(isSharp) && passes.every(leavesGap);
}

/** How far a line that starts near a tile's centre runs before it meets a ring. */
function toRing(board, cell, line, ring) {
  const centre = board.centres[cell];
  let [inside, outside] = [0, lengthOf(line)];
  while (outside - inside > 0.02) {
    const middle = (inside + outside) / 2;
    const [point] = trimmed(line, middle, 0);
    const isInside = distance(centre, point) <= board.reach(direction(centre, point), ring);
    [inside, outside] = isInside ? [middle, outside] : [inside, middle];
  }
  return outside;
}

/** The shorter way round a ring, from the lane of one step to that of the next. */
function arcOf(board, cell, [arriving, leaving], ring) {
  const [start, end] = [reversed(arriving.lane.at(-1)), leaving.lane[0]].map((line) => {
    const [point] = trimmed(line, toRing(board, cell, line, ring), 0);
    return angleOf(direction(board.centres[cell], point));
  });
  return { ring, start, sweep: turnBetween(start, end) };
}

function arcsMeet(a, b, spacing) {
  const apart = Math.abs(turnBetween(a.start + a.sweep / 2, b.start + b.sweep / 2));
  return apart < (Math.abs(a.sweep) + Math.abs(b.sweep)) / 2 + (0.9 * spacing) / b.ring;
}

function arcLine(board, cell, { ring, start, sweep }) {
  const count = Math.ceil(Math.abs(sweep) / (board.extra ? 0.04 : 0.12)) || 1;
  return Array.from({ length: count + 1 }, (_, i) => {
    const angle = start + (sweep * i) / count;
    const outwards = [Math.cos(angle), Math.sin(angle)];
    return plus(board.centres[cell], outwards, board.reach(outwards, ring));
  });
}
