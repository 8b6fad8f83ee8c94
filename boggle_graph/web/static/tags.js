// Tags are names written beside their tiles, as on a map. They are used when the board is too small
// for the names on the tiles to be read.

import { svg, textWidth } from "./dom.js";
import { lengthOf, plus, trimmed } from "./lines.js";

// In pixels: the size under which a label gets a tag, and a tag's text, height and padding.
const LEAST_READABLE = 9;
const TAG_TEXT = 11;
const TAG_HEIGHT = 15;
const TAG_PADDING = 3;
// With more tiles than this, the tags would cover the paths.
const MOST_TAGGED = 40;
// The places for a tag, best first, as (x, y) directions from its tile's centre.
const TAG_PLACES = [[0, -1], [0, 1], [1, 0], [-1, 0], [0.6, -1], [-0.6, -1], [0.6, 1], [-0.6, 1]];

/** Tags within the rectangle `view` for the tiles whose labels are too small at this scale. */
export function nameTags(board, cells, steps, scale, view) {
  const tiles = [...new Set(cells)].reverse();
  // On a grid of letters, neighbours leave no room for tags.
  if ((board.shape !== "circle" && !board.extra) || tiles.length > MOST_TAGGED) return [];
  const isTiny = (cell) => board.labels[cell] && board.labelPixels(cell, scale) < LEAST_READABLE;
  if (!tiles.some(isTiny)) return [];

  // A patch is a centre, with half a width and half a height.
  const tileHalf = [board.radius + board.extra, board.radius];
  const tilePatches = tiles.map((cell) => [board.centres[cell], tileHalf]);
  const linePatches = steps
    .flatMap((step) => board.route(...step))
    .flatMap((line) => pointsAlong(line, TAG_HEIGHT / 2 / scale))
    .map((point) => [point, [0, 0]]);
  const placed = [];
  const hits = (patch, others) => others.filter((other) => overlap(patch, other)).length;
  const cost = (patch) =>
    100 * hits(patch, placed) + 10 * hits(patch, tilePatches) + hits(patch, linePatches);

  return tiles.filter(isTiny).map((cell) => {
    const text = board.labels[cell];
    const [width, height] = [textWidth(text, TAG_TEXT, 600) + 2 * TAG_PADDING, TAG_HEIGHT];
    const half = [width / 2 / scale, height / 2 / scale];
    const reach = plus(plus(half, tileHalf), [1, 1], 1 / scale);
    const patches = TAG_PLACES.map(([dx, dy]) => {
      const centre = plus(board.centres[cell], [dx * reach[0], dy * reach[1]]);
      return [keptWithin(view, centre, half), half];
    });
    const best = patches.reduce((a, b) => (cost(b) < cost(a) ? b : a));
    placed.push(best);
    // If a tile is scrolled out of view, its tag must not stay at the edge of the view.
    if (!overlap(best, [board.centres[cell], plus(tileHalf, [2, 2], 1 / scale)])) return "";
    return svg(
      "g",
      { class: "tag", "data-cell": cell, transform: `translate(${best[0]}) scale(${1 / scale})` },
      svg("rect", { x: -width / 2, y: -height / 2, width, height, rx: 4 }),
      svg("text", { "font-size": TAG_TEXT }, text),
    );
  });
}

export const overlap = ([a, halfA], [b, halfB]) =>
  [0, 1].every((axis) => Math.abs(a[axis] - b[axis]) < halfA[axis] + halfB[axis]);

function keptWithin({ x, y, width, height }, centre, half) {
  return [[x, width], [y, height]].map(([low, length], axis) =>
    Math.min(Math.max(centre[axis], low + half[axis]), low + length - half[axis]),
  );
}

function pointsAlong(line, gap) {
  const length = Math.ceil(lengthOf(line) / gap);
  return Array.from({ length }, (_, i) => trimmed(line, i * gap, 0)[0]);
}
