// Drawing a few paths: a thick ring at the start, an unbroken line with chevrons, and an arrowhead.

const COLOURS = 8;
const CORNER = 6;
// The smallest width of a line, on any board. If it were larger, neighbouring lanes would merge.
const LEAST_LINE_PIXELS = { alone: 2.5, shared: 1.3 };
const TURN = 2 * Math.PI;

// The pale patterns inside the lines of pins. Each is a width followed by dashes and gaps, all as
// multiples of the line's width. A very short dash is a dot. The figures use the same patterns, in
// drawing/styles/lines.py.
const PATTERNS = [
  null,
  [0.15],
  [0.38, 0.01, 1.25],
  [0.2, 1.1, 1.1],
  [0.28, 0.01, 0.5, 0.01, 1.9],
  [0.46],
  [0.24, 1.3, 0.8, 0.01, 0.8],
  [0.46, 2.2, 1.6],
];

/** `colour` is a place in the theme's palette, or "#rrggbb". */
const inColour = (colour, classes) => ({
  class: classes,
  style: `--colour: ${typeof colour === "string" ? colour : `var(--path-${colour})`}`,
});

/** Make the SVG elements for groups of paths. If one path is `stressed`, the others are faint. */
function drawPaths(board, groups, stressed) {
  const paths = groups.flatMap(({ word, numbers }) => pathsOf(word, numbers));
  const looks = groups.flatMap((group) => group.numbers.map(() => group));
  const { spacing, stations, stepsOf } = layOutLanes(board, paths, looks);
  const width = 0.66 * spacing;
  const [discs, letters, keys] = [[], [], []];
  const allLines = stepsOf.flat().flatMap(({ lines }) => lines);
  for (const [cell, { visits, starts, rim }] of stations) {
    const centre = board.centres[cell];
    // At a tile that paths share, their rings are drawn over the tile's disc. At any other tile,
    // the line passes under the disc.
    const isShared = visits.length > 1;
    if (isShared) discs.push(board.ring(centre, rim, { class: "disc shared" }));
    const parts = [];
    if (starts.length) {
      const leaving = starts.map((n) => ({ colour: looks[n].colour, step: stepsOf[n][0] }));
      parts.push(...startRing(board, cell, leaving));
    }
    if (starts.length || !isShared) {
      const radius = starts.length ? START_RADIUS - START_WIDTH : rim;
      parts.push(board.ring([0, 0], radius, { class: "disc outlined" }));
    }
    const place = { class: "station", "data-cell": cell, transform: `translate(${centre})` };
    letters.push(svg("g", place, ...parts, board.label(cell)));
    if (board.needsKey(cell)) keys.push(board.keyTag(cell, rim, allLines));
  }
  const lines = stepsOf.map((steps, number) => {
    const { colour, pattern } = looks[number];
    const attributes = { ...inColour(colour, "path"), "data-cells": paths[number] };
    const line = svg("g", attributes, ...drawLine(steps, spacing, width, pattern));
    line.classList.toggle("is-aside", Boolean(stressed) && paths[number] !== stressed);
    line.style.setProperty("--width", `${width}px`);
    line.style.setProperty("--least", LEAST_LINE_PIXELS[paths.length > 1 ? "shared" : "alone"]);
    return line;
  });
  return [...discs, ...lines, ...letters, ...keys];
}

/**
 * The ring at a start, centred on the origin. If several paths start there, each colours the part
 * of the ring nearest to where it leaves, as in the figures.
 */
function startRing(board, cell, paths) {
  const centre = board.centres[cell];
  const exits = paths.map(({ colour, step }, i) => {
    // A path of one tile has no direction, so spread such paths evenly around the ring.
    const angle = step ? angleOf(direction(centre, step.lines[0][0])) : (TURN * i) / paths.length;
    return { colour, angle: (angle + TURN) % TURN };
  });
  exits.sort((a, b) => a.angle - b.angle);
  const angles = [exits.at(-1).angle - TURN, ...exits.map((e) => e.angle), exits[0].angle + TURN];
  return exits.map(({ colour, angle }, i) => {
    const [start, end] = [(angles[i] + angle) / 2, (angle + angles[i + 2]) / 2];
    const gap = exits.length > 1 ? Math.min(0.04, 0.1 * (end - start)) : -0.02;
    const ring = START_RADIUS - START_WIDTH / 2;
    const arc = arcLine(board, cell, { ring, start: start + gap, sweep: end - start - 2 * gap });
    const d = pathData(arc.map((point) => plus(point, centre, -1)));
    return svg("path", { ...inColour(colour, "start"), d, "stroke-width": START_WIDTH });
  });
}

function core(d, width, pattern) {
  if (!PATTERNS[pattern]) return [];
  const [thickness, ...dashes] = rounded(PATTERNS[pattern].map((share) => share * width));
  const dashed = dashes.length ? { "stroke-dasharray": dashes } : {};
  return [svg("path", { class: "core", d, "stroke-width": thickness, ...dashed })];
}

/** A short line for a legend, from its start to its end, within the rectangle `box`. */
function lineSample({ colour, pattern }) {
  const line = svg(
    "g",
    inColour(colour, "path"),
    svg("path", { class: "line", d: "M13,0H50", "stroke-width": 6 }),
    ...core("M19,0H46", 6, pattern),
    svg("circle", { class: "start", cx: 8, r: 5.7, "stroke-width": 3.6 }),
    svg("polygon", { class: "end", points: "60,0 48,6.5 48,-6.5" }),
  );
  return { box: [0, -10, 60, 20], parts: [line] };
}

/** A sample as an SVG element among HTML. */
const samplePicture = ({ box, scale = 1, parts }) =>
  svg("svg", { viewBox: box.join(" "), width: box[2] * scale, "aria-hidden": true }, ...parts);

function drawLine(steps, spacing, width, pattern) {
  if (!steps.length) return [];
  const headLength = headWidth(spacing);
  const last = steps.at(-1).lines.at(-1);
  // Where a path wraps around a torus, it is split into runs. A run is a list of lines joined end
  // to end.
  const runs = [[]];
  for (const { lines, arc } of steps) {
    lines.forEach((line, i) => {
      if (i) runs.push([]);
      runs.at(-1).push(line === last ? trimmed(line, 0, headLength - 1) : line);
    });
    if (arc) runs.at(-1).push(arc);
  }
  const stroked = (d, name) => [
    svg("path", { class: "casing", d, "stroke-width": spacing }),
    svg("path", { class: name, d, "stroke-width": width }),
    ...core(d, width, pattern),
  ];
  const middles = steps.flatMap(({ lines }) => lines).filter((line) => lengthOf(line) > 70);
  return [
    ...stroked(runs.map(withRoundCorners).join(""), "line"),
    // Draw the middle of each long step again, so that it passes over the path's earlier steps like
    // a bridge.
    ...middles.flatMap((line) => stroked(pathData(trimmed(line, 24, 24)), "bridge")),
    ...steps.flatMap(({ lines, isAlone }) =>
      lines.flatMap((line) => (line === last ? [] : chevron(line, width, isAlone, pattern))),
    ),
    svg("polygon", { class: "end", points: arrowhead(last, headLength, headWidth(spacing)) }),
  ];
}

function withRoundCorners(lines) {
  const pieces = lines.map((line, i) => {
    const cut = Math.min(CORNER, 0.45 * lengthOf(line));
    const d = pathData(trimmed(line, i ? cut : 0, i < lines.length - 1 ? cut : 0));
    return i ? `Q${rounded(line[0])} ${d.slice(1)}` : d;
  });
  return pieces.join("");
}

/**
 * A chevron that shows the direction. It is wider than a line that is alone on its edge. Where
 * lines run side by side, it stays inside its own line.
 */
function chevron(line, width, isAlone, pattern) {
  const length = lengthOf(line);
  if (length < 24) return [];
  const span = isAlone ? width + 8 : 0.6 * width;
  // Keep the chevron away from the middle of a long step, where two diagonals cross.
  const reached = (length > 70 ? 0.27 : 0.5) * length + 0.3 * span;
  const [tip, left, right] = arrowhead(trimmed(line, 0, length - reached), 0.6 * span, span);
  // Cover the line's pattern on both sides of the chevron, so that the chevron stands out.
  const d = pathData(trimmed(line, reached - 0.6 * span - width, length - reached - width));
  return [
    ...(PATTERNS[pattern] ? [svg("path", { class: "plain", d, "stroke-width": width })] : []),
    svg("path", {
      class: isAlone ? "chevron" : "chevron inner",
      d: pathData([left, tip, right]),
      "stroke-width": isAlone ? 0.3 * width + 1 : 0.22 * width,
    }),
  ];
}
