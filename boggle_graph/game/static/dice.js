// The shared board, drawn as dice in a tray. The game names a tile by its [row, column].

import { HOLE, cellsOf, indexIn } from "./cells.js";
import { Board, PITCH } from "./web/board.js";
import { svg } from "./web/dom.js";
import { pairs } from "./web/lines.js";

const DIE = { radius: 42, corner: 19, margin: 20 };
const LETTER_RADIUS = 27;
const COLOURS = 6;

export const colourOf = (index) => `colour-${index % COLOURS}`;

export class DiceBoard extends Board {
  constructor(element, rows) {
    const cells = cellsOf(rows);
    const centres = cells.map(([row, column]) => [column * PITCH, row * PITCH]);
    const data = { shape: "square", labels: rows.flat(), centres, neighbours: [], routes: {} };
    super(element, data, DIE);
    Object.assign(this, { rows, cells });
    const spoken = rows.map((tiles) => tiles.join(" ").replaceAll(HOLE, "blank")).join(", ");
    element.setAttribute("aria-label", `Board, row by row: ${spoken}`);
    element.prepend(svg("rect", { class: "tray", ...this.box, rx: 30 }));
    this.tiles.forEach((tile, number) => {
      tile.dataset.cell = cells[number];
      if (this.labels[number] === HOLE) {
        tile.removeAttribute("class");
        tile.replaceChildren(this.outline({ class: "hole" }));
      } else {
        tile.prepend(this.outline({ class: "side", y: 4 - DIE.radius }));
        tile.querySelector("text").setAttribute("dy", "0.35em");
      }
    });
    this.show([]);
  }

  /** Draw paths side by side. `mood` tints their tiles, and `firstColour` is the first path's colour. */
  show(cellPaths, { mood = "", firstColour = 0 } = {}) {
    const paths = cellPaths.map((path) => path.map((cell) => indexIn(this.cells, cell)));
    this.element.dataset.mood = mood;
    const used = new Set(paths.flat());
    this.tiles.forEach((tile, number) => tile.classList.toggle("used", used.has(number)));
    const lanes = new Lanes(paths);
    const draw = (path, index) => this.drawPath(path, lanes, colourOf(firstColour + index));
    this.overlay.replaceChildren(...paths.filter((path) => path.length).map(draw));
  }

  drawPath(path, lanes, colour) {
    const [cx, cy] = this.centres[path[0]];
    const r = LETTER_RADIUS + 2 + 3.5 * Math.min(lanes.forStart(path[0]), 3);
    const arrows = pairs(path).flatMap((step) => {
      const { offset, width } = lanes.forStep(step);
      const clear = [LETTER_RADIUS + 4, LETTER_RADIUS];
      return this.arrow(...step, { offset, width, head: [2.4 * width, 2.8 * width], clear });
    });
    return svg("g", { class: `path ${colour}` }, svg("circle", { cx, cy, r }), ...arrows);
  }

  /** Where a pointer is, as a fractional [row, column]. Tiles' centres are whole numbers. */
  locate(event) {
    const [x, y] = this.pointAt(event);
    return [y / PITCH, x / PITCH];
  }
}

/** Divides the space between two tiles, or around one tile, among the paths that pass there. */
class Lanes {
  constructor(paths) {
    this.totals = new Map();
    this.taken = new Map();
    for (const step of paths.flatMap(pairs)) increment(this.totals, edgeOf(step));
  }

  /** The next free lane for a step: how far it lies to the side, and how wide it may be. */
  forStep(step) {
    const total = this.totals.get(edgeOf(step));
    const spacing = Math.min(13, 52 / total);
    const offset = (increment(this.taken, edgeOf(step)) - (total + 1) / 2) * spacing;
    return { offset: step[0] < step[1] ? offset : -offset, width: total > 1 ? spacing * 0.33 : 7 };
  }

  /** How many paths have started at this tile before. */
  forStart(tile) {
    return increment(this.taken, tile) - 1;
  }
}

const edgeOf = (step) => [...step].sort().join(" ");

const increment = (counts, key) => counts.set(key, (counts.get(key) ?? 0) + 1).get(key);
