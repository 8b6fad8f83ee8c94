// Drawing a few paths: a filled start, an unbroken line with chevrons, and an arrowhead.

const COLOURS = 8;
const CORNER = 6;

const inColour = (number, classes) => ({
  class: classes,
  style: `--colour: var(--path-${number % COLOURS})`,
});

/** The elements of some paths. `first` is the number of the first, which decides the colours. */
function drawPaths(board, paths, first) {
  const { spacing, stations, stepsOf } = layOutLanes(board, paths);
  const width = 0.66 * spacing;
  const [plates, stops] = [[], []];
  for (const [cell, { visits, starts, ring, rim }] of stations) {
    const centre = board.centres[cell];
    const parts = [];
    if (starts.length) {
      const look = starts.length > 1 ? { class: "start" } : inColour(first + starts[0], "start");
      parts.push(board.ring([0, 0], LETTER_ROOM + 1, look));
    } else if (visits.length === 1) {
      const look = inColour(first + visits[0], "bead");
      parts.push(board.ring([0, 0], ring, { ...look, "stroke-width": width }));
    }
    plates.push(board.ring(centre, rim, { class: visits.length > 1 ? "plate shared" : "plate" }));
    const place = { class: "stop", "data-cell": cell, transform: `translate(${centre})` };
    stops.push(svg("g", place, ...parts, board.label(cell)));
  }
  const lines = stepsOf.map((steps, number) =>
    svg("g", inColour(first + number, "path"), ...drawLine(steps, spacing, width)),
  );
  return [...plates, ...lines, ...stops];
}

function drawLine(steps, spacing, width) {
  if (!steps.length) return [];
  const headLength = headWidth(spacing);
  const last = steps.at(-1).lines.at(-1);
  // A torus's seam parts a path into runs. Each is a list of lines, joined end to end.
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
