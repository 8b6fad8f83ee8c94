// A board in SVG: its tiles, its edges, and arrows along them. Each page colours it with CSS.
// Tiles are numbered. Their places, and the routes between them, come from web/board.py.

import { svg } from "./dom.js";
import { arrowhead, direction, pathData, plus, reversed, shifted, trimmed } from "./lines.js";

/** The distance between the centres of neighbouring tiles. */
export const PITCH = 100;
// A step across the seam of a torus is drawn as two stubs, each this much shorter than a step.
const SEAM_TRIM = 38;

export class Board {
  /** `radius` is half a tile's width, `corner` rounds a square one, and `margin` surrounds all. */
  constructor(element, data, { radius = 30, corner = 11, margin = 14 } = {}) {
    Object.assign(this, data, { element, radius, corner });
    this.tiles = this.labels.map((label, cell) => this.tile(cell, label));
    this.overlay = svg("g", { class: "overlay" });
    this.box = this.bounds(margin);
    element.setAttribute("viewBox", Object.values(this.box).join(" "));
    element.replaceChildren(this.edges(), svg("g", {}, ...this.tiles), this.overlay);
  }

  /** The rectangle around the tiles and routes. It has a least size, so that tiles are not huge. */
  bounds(margin) {
    const curves = Object.keys(this.routes).flatMap((pair) =>
      this.route(...pair.split(",").map(Number)).flat(),
    );
    const corners = this.centres.flatMap((centre) =>
      [-1, 1].map((side) => plus(centre, [side, side], this.radius)),
    );
    const points = [...corners, ...curves];
    const [[x, width], [y, height]] = [0, 1].map((axis) => {
      const values = points.map((point) => point[axis]);
      const low = values.reduce((a, b) => Math.min(a, b), values[0] ?? 0);
      const high = values.reduce((a, b) => Math.max(a, b), low);
      const size = Math.max(high - low + 2 * margin, 3 * PITCH);
      return [(low + high - size) / 2, size];
    });
    return { x, y, width, height };
  }

  /** The lines from the centre of one tile to that of another: one, or two across a seam. */
  route(from, to) {
    if (from > to) return reversed(this.route(to, from)).map(reversed);
    const lines = this.routes[`${from},${to}`] ?? [[this.centres[from], this.centres[to]]];
    if (lines.length === 1) return lines;
    return [trimmed(lines[0], 0, SEAM_TRIM), trimmed(lines[1], SEAM_TRIM, 0)];
  }

  /** A route that keeps clear of the centres at its ends: by default, as far as the tiles' rims. */
  between(from, to, [start, end] = []) {
    const lines = this.route(from, to);
    return lines.map((line, i) =>
      trimmed(
        line,
        i === 0 ? (start ?? this.toRim(line)) : 0,
        i === lines.length - 1 ? (end ?? this.toRim(reversed(line))) : 0,
      ),
    );
  }

  /** How far a line from a tile's centre runs before it leaves the tile. */
  toRim([centre, next]) {
    const [dx, dy] = direction(centre, next);
    return this.radius * (this.shape === "square" ? 1 + 0.56 * Math.abs(dx * dy) : 1) + 1;
  }

  edges() {
    const lines = this.neighbours.flatMap((others, cell) =>
      others.flatMap((other) => (this.directed || cell < other ? this.between(cell, other) : [])),
    );
    const heads = this.directed ? lines.map((line) => arrowhead(line, 11, 11)) : [];
    return svg(
      "g",
      {},
      svg("path", { class: "edges", d: lines.map(pathData).join("") }),
      svg("path", { class: "edge-heads", d: heads.map(pathData).join("") }),
    );
  }

  /** The shape of a tile, about the origin. */
  outline(attributes) {
    const r = this.radius;
    const h = r / Math.sqrt(3);
    const [tag, size] = {
      square: ["rect", { x: -r, y: -r, width: 2 * r, height: 2 * r, rx: this.corner }],
      hexagon: ["polygon", { points: [0, -2 * h, r, -h, r, h, 0, 2 * h, -r, h, -r, -h] }],
      circle: ["circle", { r }],
    }[this.shape];
    return svg(tag, { ...size, ...attributes });
  }

  tile(cell, label, attributes = { class: "tile" }) {
    const letters = [...label.replace(/\p{M}/gu, "")].length;
    const size = Math.min(30, 58 / (letters + 0.4));
    return svg(
      "g",
      { ...attributes, "data-cell": cell, transform: `translate(${this.centres[cell]})` },
      this.outline({ class: "face" }),
      svg("text", { class: letters > 1 ? "long" : "", "font-size": size }, label),
    );
  }

  /** The parts of an arrow for one step, `offset` to the right of its route. */
  arrow(from, to, { width = 4.5, head = [14, 14], offset = 0, clear } = {}) {
    return this.between(from, to, clear).flatMap((middle) => {
      const line = shifted(middle, offset);
      const shaft = trimmed(line, 0, head[0] - 1);
      return [
        svg("path", { class: "shaft", d: pathData(shaft), "stroke-width": width }),
        svg("polygon", { class: "head", points: arrowhead(line, ...head) }),
      ];
    });
  }

  /** Where a pointer is, in the board's coordinates. */
  pointAt({ clientX, clientY }) {
    const toBoard = this.element.getScreenCTM().inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toBoard);
    return [x, y];
  }
}
