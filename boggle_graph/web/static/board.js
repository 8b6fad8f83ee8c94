// A board in SVG: its tiles, its edges, and arrows along them. Each page colours it with CSS.
// Tiles are numbered. Their places, and the routes between them, come from web/board.py.

import { svg } from "./dom.js";
import { arrowhead, boxAround, direction, pathData, plus, reversed } from "./lines.js";
import { shifted, trimmed } from "./lines.js";

/** The distance between the centres of neighbouring tiles. */
export const PITCH = 100;

export class Board {
  /**
   * `radius` is half a tile's height, `corner` rounds a square one, and `margin` surrounds all.
   * A step across the seam of a torus is two stubs, each `seamTrim` shorter than a whole step.
   */
  constructor(element, data, { radius = 30, corner = 11, margin = 14, seamTrim = 38 } = {}) {
    Object.assign(this, { extra: 0, sizes: [] }, data, { element, radius, corner, seamTrim });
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
      [-1, 1].map((side) => plus(centre, [this.radius + this.extra, this.radius], side)),
    );
    return boxAround([...corners, ...curves], margin, 3 * PITCH);
  }

  /** The lines from the centre of one tile to that of another: one, or two across a seam. */
  route(from, to) {
    if (from > to) return reversed(this.route(to, from)).map(reversed);
    const lines = this.routes[`${from},${to}`] ?? [[this.centres[from], this.centres[to]]];
    if (lines.length === 1) return lines;
    return [trimmed(lines[0], 0, this.seamTrim), trimmed(lines[1], this.seamTrim, 0)];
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
    const corner = this.shape === "square" ? 1 + 0.56 * Math.abs(dx * dy) : 1;
    return this.reach([dx, dy], this.radius * corner) + 1;
  }

  /** How far a ring lies from its centre in one direction. Round a wide tile, it is as wide. */
  reach([dx, dy], radius) {
    const [along, aside] = [Math.abs(dx) * this.extra, Math.abs(dy) * this.extra];
    if (aside > radius * Math.abs(dx)) return radius / Math.abs(dy);
    return along + Math.sqrt(radius ** 2 - aside ** 2);
  }

  /** A ring about a point. */
  ring([x, y], radius, attributes) {
    const half = radius + this.extra;
    const size = { x: x - half, y: y - radius, width: 2 * half, height: 2 * radius, rx: radius };
    return svg("rect", { ...size, ...attributes });
  }

  edges() {
    const lines = this.neighbours.flatMap((others, cell) =>
      others.flatMap((other) => (this.directed || cell <= other ? this.between(cell, other) : [])),
    );
    const heads = this.directed ? lines.map((line) => arrowhead(line, 14, 12)) : [];
    return svg(
      "g",
      {},
      svg("path", { class: "edges", d: lines.map(pathData).join("") }),
      svg("path", { class: "edge-heads", d: heads.map(pathData).join("") }),
    );
  }

  /** The shape of a tile, about the origin. */
  outline(attributes) {
    if (this.shape === "hexagon") {
      const [w, h] = [this.radius + this.extra, this.radius / Math.sqrt(3)];
      const points = [0, -2 * h, w, -h, w, h, 0, 2 * h, -w, h, -w, -h];
      return svg("polygon", { points, ...attributes });
    }
    const rx = this.shape === "square" ? this.corner : this.radius;
    return this.ring([0, 0], this.radius, { rx, ...attributes });
  }

  tile(cell, label, attributes = { class: "tile" }) {
    return svg(
      "g",
      { ...attributes, "data-cell": cell, transform: `translate(${this.centres[cell]})` },
      this.outline({ class: "face" }),
      this.label(cell, label),
    );
  }

  /** A tile's text, about the origin. */
  label(cell, text = this.labels[cell]) {
    const label = svg("text", { class: text.length > 1 ? "label long" : "label" }, text);
    label.style.setProperty("--size", `${this.sizes[cell] ?? 30}px`);
    return label;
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
