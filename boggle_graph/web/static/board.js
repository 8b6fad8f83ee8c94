// A board in SVG: its tiles, its edges, and arrows along them. Each page colours it with CSS.
// Tiles are numbered. Their places, and the routes between them, come from web/board.py.

import { svg, textWidth } from "./dom.js";
import { arrowhead, boxAround, direction, pathData, plus, reversed } from "./lines.js";
import { shifted, trimmed } from "./lines.js";

/** The distance between the centres of neighbouring tiles. */
export const PITCH = 100;

// Labels of fewer pixels than this grow within their tiles, by up to MOST_GROWTH.
const GOOD_LABEL = 13;
const MOST_GROWTH = 1.45;
// When the scale is chosen, a label smaller than this counts as this size. One long label then
// cannot make the whole board zoom in.
const LEAST_SIZE = 16;
// How far a name may reach into each round end of its tile.
const NAME_OVERHANG = 15;

export class Board {
  /**
   * `radius` is half a tile's height, `corner` is the radius of a square tile's corners, and
   * `margin` is the space around the board. A step that wraps around a torus is drawn as two short
   * lines, each `seamTrim` shorter than a whole step.
   */
  constructor(element, data, { radius = 30, corner = 11, margin = 14, seamTrim = 38 } = {}) {
    Object.assign(this, { extra: 0, sizes: [] }, data, { element, radius, corner, seamTrim });
    this.leastSize = Math.max(LEAST_SIZE, this.sizes.reduce((a, b) => Math.min(a, b), 30));
    // The font size to which the longest labels can grow. A name cannot grow, because its tile is
    // only just wide enough.
    this.grownSize = this.extra ? this.leastSize : this.leastSize * MOST_GROWTH;
    this.tiles = this.labels.map((label, cell) => this.tile(cell, label));
    this.overlay = svg("g", { class: "overlay" });
    this.tags = svg("g", { class: "tags", "aria-hidden": true });
    this.frame(this.bounds(margin));
    element.replaceChildren(this.edges(), svg("g", {}, ...this.tiles), this.overlay, this.tags);
  }

  frame(box) {
    this.box = box;
    this.element.setAttribute("viewBox", Object.values(box).join(" "));
  }

  /**
   * The rectangle around the tiles and routes. It has a minimum size, so that the tiles of a tiny
   * board are not drawn huge.
   */
  bounds(margin) {
    const steps = Object.keys(this.routes).map((pair) => pair.split(",").map(Number));
    return this.around([...this.centres.keys()], steps, margin, 3 * PITCH);
  }

  /** The rectangle around some tiles, and around the routes of steps between them. */
  around(cells, steps, margin, least = 0) {
    const curves = steps.flatMap(([from, to]) =>
      this.routes[from < to ? `${from},${to}` : `${to},${from}`] ? this.route(from, to).flat() : [],
    );
    const half = [this.radius + this.extra, this.radius];
    const cornersOf = (cell) => [-1, 1].map((side) => plus(this.centres[cell], half, side));
    return boxAround([...cells.flatMap(cornersOf), ...curves], margin, least);
  }

  growthAt(scale) {
    return Math.min(Math.max(GOOD_LABEL / (this.leastSize * scale), 1), MOST_GROWTH);
  }

  /** The style of the SVG element that shows the board at this scale. */
  styleAt(scale) {
    const size = `width: ${this.box.width * scale}px; height: ${this.box.height * scale}px`;
    return `${size}; --pixel: ${1 / scale}px; --growth: ${this.growthAt(scale)}`;
  }

  /** The size of a tile's label, and the most that it may grow to: short names have more room. */
  labelSizes(cell) {
    const size = this.sizes[cell] ?? 30;
    if (!this.extra) return [size, size * MOST_GROWTH];
    const most = (2 * (this.extra + NAME_OVERHANG)) / (textWidth(this.labels[cell], 1, 700) || 1);
    return [size, Math.max(size, most)];
  }

  labelPixels(cell, scale) {
    const [size, most] = this.labelSizes(cell);
    return Math.min(size * this.growthAt(scale), most) * scale;
  }

  /** The lines from the centre of one tile to that of another: one, or two across a seam. */
  route(from, to) {
    if (from > to) return reversed(this.route(to, from)).map(reversed);
    const lines = this.routes[`${from},${to}`] ?? [[this.centres[from], this.centres[to]]];
    if (lines.length === 1) return lines;
    return [trimmed(lines[0], 0, this.seamTrim), trimmed(lines[1], this.seamTrim, 0)];
  }

  /**
   * A route that stops short of the centres of its two tiles. By default it stops at their edges.
   */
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

  /**
   * The distance from a ring's centre to the ring in one direction. A ring around a wide tile is
   * stretched like the tile.
   */
  reach([dx, dy], radius) {
    const [along, aside] = [Math.abs(dx) * this.extra, Math.abs(dy) * this.extra];
    if (aside > radius * Math.abs(dx)) return radius / Math.abs(dy);
    return along + Math.sqrt(radius ** 2 - aside ** 2);
  }

  /** A ring centred on a point. */
  ring([x, y], radius, attributes) {
    const half = radius + this.extra;
    const size = { x: x - half, y: y - radius, width: 2 * half, height: 2 * radius, rx: radius };
    return svg("rect", { ...size, ...attributes });
  }

  /** The edges between the tiles that are shown. */
  edges(isShown = () => true) {
    const isDrawn = (a, b) => (this.directed || a <= b) && isShown(a) && isShown(b);
    const lines = this.neighbours.flatMap((others, cell) =>
      others.flatMap((other) => (isDrawn(cell, other) ? this.between(cell, other) : [])),
    );
    const heads = this.directed ? lines.map((line) => arrowhead(line, 14, 12)) : [];
    return svg(
      "g",
      {},
      svg("path", { class: "edges", d: lines.map(pathData).join("") }),
      svg("path", { class: "edge-heads", d: heads.map(pathData).join("") }),
    );
  }

  /** The shape of a tile, centred on the origin. */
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

  /** A tile's text, centred on the origin. */
  label(cell, text = this.labels[cell]) {
    const label = svg("text", { class: text.length > 1 ? "label long" : "label" }, text);
    const [size, most] = this.labelSizes(cell);
    label.style.cssText = `--size: ${size}px; --most: ${most}px`;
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
