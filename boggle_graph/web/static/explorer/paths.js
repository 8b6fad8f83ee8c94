// Drawing a few paths: a thick ring at the start, an unbroken line with chevrons, and an arrowhead.

const COLOURS = 8;
const CORNER = 6;
const TURN = 2 * Math.PI;

const inColour = (number, classes) => ({
  class: classes,
  style: `--colour: var(--path-${number % COLOURS})`,
});

/** The elements of some paths. `first` is the number of the first, which decides the colours. */
function drawPaths(board, paths, first) {
  const { spacing, stations, stepsOf } = layOutLanes(board, paths);
  const width = 0.66 * spacing;
  const [discs, letters] = [[], []];
  for (const [cell, { visits, starts, rim }] of stations) {
    const centre = board.centres[cell];
    // The rings of a shared station lie on its disc. Any other line passes under the disc.
    const isShared = visits.length > 1;
    if (isShared) discs.push(board.ring(centre, rim, { class: "disc shared" }));
    const parts = [];
    if (starts.length) {
      const paths = starts.map((number) => ({ number: first + number, step: stepsOf[number][0] }));
      parts.push(...startRing(board, cell, paths));
    }
    if (starts.length || !isShared) {
      const radius = starts.length ? START_RADIUS - START_WIDTH : rim;
      parts.push(board.ring([0, 0], radius, { class: "disc outlined" }));
    }
    const place = { class: "station", "data-cell": cell, transform: `translate(${centre})` };
    letters.push(svg("g", place, ...parts, board.label(cell)));
  }
  const lines = stepsOf.map((steps, number) =>
    svg("g", inColour(first + number, "path"), ...drawLine(steps, spacing, width)),
  );
  return [...discs, ...lines, ...letters];
}

/** The ring at a start, about the origin. As in the figures, each path has the part nearest it. */
function startRing(board, cell, paths) {
  const centre = board.centres[cell];
  const exits = paths.map(({ number, step }, i) => {
    // A word of one tile leaves in no direction.
    const angle = step ? angleOf(direction(centre, step.lines[0][0])) : (TURN * i) / paths.length;
    return { number, angle: (angle + TURN) % TURN };
  });
  exits.sort((a, b) => a.angle - b.angle);
  const angles = [exits.at(-1).angle - TURN, ...exits.map((e) => e.angle), exits[0].angle + TURN];
  return exits.map(({ number, angle }, i) => {
    const [start, end] = [(angles[i] + angle) / 2, (angle + angles[i + 2]) / 2];
    const gap = exits.length > 1 ? Math.min(0.04, 0.1 * (end - start)) : -0.02;
    const ring = START_RADIUS - START_WIDTH / 2;
    const arc = arcLine(board, cell, { ring, start: start + gap, sweep: end - start - 2 * gap });
    const d = pathData(arc.map((point) => plus(point, centre, -1)));
    return svg("path", { ...inColour(number, "start"), d, "stroke-width": START_WIDTH });
  });
}

function drawLine(steps, spacing, width) {
  if (!steps.length) return [];
  const headLength = headWidth(spacing);
  const last = steps.at(-1).lines.at(-1);
  // A torus's seam splits a path into runs. Each is a list of lines, joined end to end.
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
  ];
  const middles = steps.flatMap(({ lines }) => lines).filter((line) => lengthOf(line) > 70);
  return [
    ...stroked(runs.map(withRoundCorners).join(""), "line"),
    // Drawn again, a long step bridges the path's own earlier steps.
    ...middles.flatMap((line) => stroked(pathData(trimmed(line, 24, 24)), "bridge")),
    ...steps.flatMap(({ lines, isAlone }) =>
      lines.flatMap((line) => (line === last ? [] : chevron(line, width, isAlone))),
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

/** The mark of direction. It stands out from a line that is alone, and else lies within it. */
function chevron(line, width, isAlone) {
  const length = lengthOf(line);
  if (length < 24) return [];
  const span = isAlone ? width + 8 : 0.6 * width;
  // Diagonals cross in their middles.
  const reached = (length > 70 ? 0.27 : 0.5) * length + 0.3 * span;
  const [tip, left, right] = arrowhead(trimmed(line, 0, length - reached), 0.6 * span, span);
  return svg("path", {
    class: isAlone ? "chevron" : "chevron inner",
    d: pathData([left, tip, right]),
    "stroke-width": isAlone ? 0.3 * width + 1 : 0.22 * width,
  });
}
