// Drawing a board, and paths on it, in SVG.

import { HOLE, cellsOf, indexIn, tileAt } from "./cells.js";
import { shape } from "./dom.js";

const PITCH = 100;
const TILE = 84;
const RIM = 12;
const LETTER_RADIUS = 27;
const COLOURS = 6;

const centre = ([row, column]) => [(column + 0.5) * PITCH, (row + 0.5) * PITCH];

export const colourOf = (index) => `colour-${index % COLOURS}`;

export class Board {
  constructor(svg, rows) {
    this.svg = svg;
    this.rows = rows;
    const [width, height] = [rows[0].length * PITCH + 2 * RIM, rows.length * PITCH + 2 * RIM];
    const spoken = rows.map((tiles) => tiles.join(" ").replaceAll(HOLE, "blank")).join(", ");
    svg.setAttribute("viewBox", `${-RIM} ${-RIM} ${width} ${height}`);
    svg.setAttribute("aria-label", `Board, row by row: ${spoken}`);
    this.tiles = cellsOf(rows).map((cell) => [cell, drawTile(cell, tileAt(rows, cell))]);
    this.paths = shape("g");
    svg.replaceChildren(
      shape("rect", { class: "tray", x: -RIM, y: -RIM, width, height, rx: 30 }),
      ...this.tiles.map(([, tile]) => tile),
      this.paths,
    );
    this.show([]);
  }

  /** Draw paths side by side. `mood` tints their tiles, and `firstColour` is the first's. */
  show(paths, { mood = "", firstColour = 0 } = {}) {
    this.svg.dataset.mood = mood;
    const used = paths.flat();
    for (const [cell, tile] of this.tiles) tile.classList.toggle("used", indexIn(used, cell) >= 0);
    const lanes = new Lanes(paths);
    const draw = (path, index) => drawPath(path, lanes, colourOf(firstColour + index));
    this.paths.replaceChildren(...paths.filter((path) => path.length).map(draw));
  }

  /** Where a pointer is, as a fractional [row, column]. Tiles' centres are whole numbers. */
  locate({ clientX, clientY }) {
    const point = new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM().inverse());
    return [point.y / PITCH - 0.5, point.x / PITCH - 0.5];
  }
}

function drawTile(cell, letters) {
  const [x, y] = centre(cell);
  const square = { x: x - TILE / 2, y: y - TILE / 2, width: TILE, height: TILE, rx: 19 };
  if (letters === HOLE) return shape("rect", { class: "hole", ...square });
  return shape(
    "g",
    { class: "tile", "data-cell": cell },
    shape("rect", { class: "side", ...square, y: square.y + 4 }),
    shape("rect", { class: "face", ...square }),
    shape("text", { class: letters.length > 1 ? "pair" : "", x, y, dy: "0.35em" }, letters),
  );
}

const steps = (path) => path.slice(1).map((to, index) => [path[index], to]);

/** Shares out the room between two tiles, and around one, among the paths that pass there. */
class Lanes {
  constructor(paths) {
    this.totals = new Map();
    this.taken = new Map();
    for (const step of paths.flatMap(steps)) increment(this.totals, edgeOf(step));
  }

  /** The next free lane for a step: how far it lies to the side, and how wide it may be. */
  forStep(step) {
    const total = this.totals.get(edgeOf(step));
    const spacing = Math.min(13, 52 / total);
    const offset = (increment(this.taken, edgeOf(step)) - (total + 1) / 2) * spacing;
    const isForward = String(step[0]) < String(step[1]);
    return { offset: isForward ? offset : -offset, width: total > 1 ? spacing * 0.33 : 7 };
  }

  /** How many paths have started at this cell before. */
  forStart(cell) {
    return increment(this.taken, String(cell)) - 1;
  }
}

const edgeOf = (step) => step.map(String).sort().join(" ");

const increment = (counts, key) => counts.set(key, (counts.get(key) ?? 0) + 1).get(key);

function drawPath(path, lanes, colour) {
  const [cx, cy] = centre(path[0]);
  const r = LETTER_RADIUS + 2 + 3.5 * Math.min(lanes.forStart(path[0]), 3);
  const arrows = steps(path).map((step) => drawArrow(step, lanes.forStep(step)));
  return shape("g", { class: `path ${colour}` }, shape("circle", { cx, cy, r }), ...arrows);
}

/** An arrow that stops short of both letters. It is drawn pointing right, then turned. */
function drawArrow(step, { offset, width }) {
  const [[x, y], [toX, toY]] = step.map(centre);
  const degrees = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  const tip = Math.hypot(toX - x, toY - y) - LETTER_RADIUS;
  const [neck, wing] = [tip - 2.4 * width, 1.4 * width];
  return shape(
    "g",
    { transform: `translate(${x} ${y}) rotate(${degrees}) translate(0 ${offset})` },
    shape("line", { x1: LETTER_RADIUS + 4, x2: neck, "stroke-width": width }),
    shape("polygon", { points: `${neck},${-wing} ${tip},0 ${neck},${wing}` }),
  );
}
