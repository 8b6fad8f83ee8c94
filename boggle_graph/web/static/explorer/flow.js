// Draws any number of paths as a flow. Each directed step is one band, whose width shows how many
// paths take it.

// The largest width of a band, the largest width of a half ring, and the smallest width of either.
const MOST_BAND = 14;
const MOST_HALF_RING = 7;
const LEAST_WIDTH = 1;
// It takes at least this many paths to make a band of full width.
const LEAST_FULL_COUNT = 4;
// Below SMALL_SCALE, bands get an outline so that they stay visible. The key is never drawn smaller
// than LEAST_KEY_SCALE.
const SMALL_SCALE = 0.5;
const LEAST_KEY_SCALE = 0.4;

/** How many paths take each step, and how many visit, start at and end at each tile. */
function countFlow(paths, tiles) {
  const [visits, starts, ends] = [0, 0, 0].map(() => new Uint32Array(tiles));
  const steps = new Map();
  // A walk may come to a tile, or take a step, more than once. It still counts as one path.
  const lastVisitor = new Int32Array(tiles).fill(-1);
  paths.forEach((path, number) => {
    starts[path[0]]++;
    ends[path.at(-1)]++;
    path.forEach((to, i) => {
      if (lastVisitor[to] !== number) visits[to]++;
      lastVisitor[to] = number;
      if (!i) return;
      const from = path[i - 1];
      const key = from * tiles + to;
      const step = steps.get(key) ?? steps.set(key, { from, to, count: 0 }).get(key);
      if (step.last !== number) step.count++;
      step.last = number;
    });
  });
  const sorted = [...steps.values()].sort((a, b) => a.count - b.count);
  const mostAtEnds = [...starts, ...ends].reduce((a, b) => Math.max(a, b), 0);
  return { visits, starts, ends, steps: sorted, most: sorted.at(-1)?.count ?? 0, mostAtEnds };
}

const shareOf = (count, most) => count / Math.max(most, LEAST_FULL_COUNT);

function drawFlow(board, { visits, starts, ends, steps, most, mostAtEnds }) {
  const thicknessOf = (count) =>
    count && Math.max(MOST_HALF_RING * shareOf(count, mostAtEnds), LEAST_WIDTH);
  const clear = (line) => board.reach(direction(...line), LETTER_ROOM + MOST_HALF_RING);
  const bands = steps.map(({ from, to, count }) => {
    const route = board.route(from, to);
    const lines = board.between(from, to, [clear(route[0]), clear(reversed(route.at(-1)))]);
    const drawn = band(lines, shareOf(count, most));
    Object.assign(drawn.dataset, { step: [from, to], count });
    return drawn;
  });
  const stations = board.centres.flatMap((centre, cell) => {
    if (!visits[cell]) return [];
    return svg(
      "g",
      { class: "station", "data-cell": cell, transform: `translate(${centre})` },
      board.ring([0, 0], LETTER_ROOM, { class: "disc" }),
      ...halfRing("starts", LETTER_ROOM, board.extra, thicknessOf(starts[cell])),
      ...halfRing("ends", LETTER_ROOM, board.extra, thicknessOf(ends[cell])),
      board.label(cell),
    );
  });
  return [...bands, ...stations];
}

/**
 * A band is half an arrow on the right of its route. That leaves the left side for the opposite
 * step.
 */
function band(lines, share) {
  const width = Math.max(MOST_BAND * share, LEAST_WIDTH);
  const barb = 2.6 + 0.22 * width;
  const outlines = lines.map((line) => {
    const shaft = trimmed(line, 0, 6 + 0.85 * width);
    const wing = shifted(shaft, 1 + width + barb).at(-1);
    return `${pathData([...shifted(shaft, 1 + width), wing, ...reversed(shifted(line, 1))])}Z`;
  });
  const style = `--share: ${Math.round(100 * Math.sqrt(share))}%`;
  return svg("path", { class: "band", d: outlines.join(""), style });
}

/** Half a ring, whose thickness shows a count: starts on the left, and ends on the right. */
function halfRing(name, radius, extra, thickness) {
  if (!thickness) return [];
  const [side, r] = [name === "starts" ? -1 : 1, radius + thickness / 2];
  const [near, far] = [side * 1.5, side * (extra + 1.5)];
  const d = `M${near},${-r}H${far}A${r - 1.5},${r} 0 0 ${Number(side > 0)} ${far},${r}H${near}`;
  return [svg("path", { class: name, d, "stroke-width": thickness })];
}

/** Samples of a flow's bands and of its thickest half rings, with their counts. */
function flowSamples(flow, scale) {
  const { most, mostAtEnds } = flow;
  const counts = new Set([most / 4, most].map(Math.round).filter(Boolean));
  const bands = [...counts].map((count) => {
    const parts = [band([[[0, 0], [40, 0]]], shareOf(count, most))];
    return { box: [0, (MOST_BAND * shareOf(count, most)) / 2 - 10, 40, 24], scale, parts, count };
  });
  const halves = [["start", -14], ["end", 0]].map(([noun, x]) => {
    const count = Math.max(...flow[`${noun}s`]);
    const thickness = Math.max(MOST_HALF_RING * shareOf(count, mostAtEnds), LEAST_WIDTH);
    const parts = halfRing(`${noun}s`, 6, 0, thickness);
    return { box: [x, -12, 14, 24], scale, parts, count, noun };
  });
  return { bands, halves };
}

/** The key to a flow, at the scale at which the board is drawn. */
function flowKey(flow, scale) {
  const { bands, halves } = flowSamples(flow, scale);
  const steps = bands.flatMap((sample) => [samplePicture(sample), withCommas(sample.count)]);
  const rings = halves.flatMap((sample) => [samplePicture(sample), `${sample.noun} here`]);
  const entry = (name, parts) => html("div", {}, html("p", {}, ...parts), html("small", {}, name));
  return [
    ...(bands.length ? [entry("matches that take a step", steps)] : []),
    entry(`at most ${halves.map(({ count }) => withCommas(count)).join(" and ")}`, rings),
  ];
}

/** The same key as the entries of a picture's legend. */
function flowLegend(flow, scale) {
  const { bands, halves } = flowSamples(flow, scale);
  return [
    ...bands.map((sample) => ({ ...sample, text: `${countedMatches(sample.count)} on a step` })),
    ...halves.map((half) => ({ ...half, text: `at most ${counted(half.count, half.noun)}` })),
  ];
}
