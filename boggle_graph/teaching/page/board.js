// The board: its graph, its tiles, and the current path as numbered tiles joined by arrows.

const PITCH = 100;
const TILE_RADIUS = 30;
const HEAD_LENGTH = 14;

const plus = ([x, y], [dx, dy], times = 1) => [x + dx * times, y + dy * times];
const distance = (a, b) => Math.hypot(b[0] - a[0], b[1] - a[1]);
const direction = (a, b) => plus([0, 0], plus(b, a, -1), 1 / (distance(a, b) || 1));

class BoardView {
  constructor(board) {
    this.board = board;
    this.points = board.points.map((point) => plus([0, 0], point, PITCH));
    this.overlay = svg("g", { id: "path" });
    this.corners = [...this.points];
    const tiles = board.tiles.map((text, cell) => this.tile(cell, text, { class: "tile" }));
    byId("board").replaceChildren(this.edges(), svg("g", {}, ...tiles), this.overlay);
    byId("board").setAttribute("viewBox", this.viewBox().join(" "));
  }

  viewBox() {
    const margin = TILE_RADIUS + 14;
    const [[left, width], [top, height]] = [0, 1].map((axis) => {
      const values = this.corners.map((point) => point[axis]);
      const low = values.reduce((a, b) => Math.min(a, b), values[0] ?? 0);
      const high = values.reduce((a, b) => Math.max(a, b), low);
      const size = Math.max(high - low + 2 * margin, 3 * PITCH);
      return [(low + high - size) / 2, size];
    });
    return [left, top, width, height];
  }

  edges() {
    const { neighbours, directed } = this.board;
    let shafts = "";
    let heads = "";
    neighbours.forEach((others, cell) => {
      for (const other of others.filter((other) => directed || cell < other)) {
        for (const [from, via, to] of this.strokes(cell, other)) {
          shafts += `M${from}Q${via} ${to}`;
          if (directed) heads += arrowhead(via, to, HEAD_LENGTH * 0.8);
          this.corners.push(plus(plus([0, 0], via, 0.5), plus(from, to), 0.25));
        }
      }
    });
    const lines = svg("path", { class: "edges", d: shafts });
    return svg("g", {}, lines, svg("path", { class: "edge-heads", d: heads }));
  }

  /** A move as curves of [start, control point, end]: two if it crosses a torus's seam. */
  strokes(cell, other) {
    const [a, b] = [this.points[cell], this.points[other]];
    const straight = (from, to) => [from, plus(from, plus(to, from, -1), 0.5), to];
    const seam = this.board.seams[`${cell},${other}`];
    if (seam) {
      const [exit, entry] = [plus(a, seam, 0.62 * PITCH), plus(b, seam, -0.62 * PITCH)];
      return [straight(this.rim(a, exit), exit), straight(entry, this.rim(b, entry))];
    }
    let via = straight(a, b)[1];
    if (this.isBlocked(a, b)) {
      const [dx, dy] = cell < other ? direction(a, b) : direction(b, a);
      via = plus(via, [dy, -dx], PITCH);
    }
    return [[this.rim(a, via), via, this.rim(b, via)]];
  }

  /** Whether a straight line from a to b would run through a third tile. */
  isBlocked(a, b) {
    const [dx, dy] = direction(a, b);
    const length = distance(a, b);
    return length > 1.5 * PITCH && this.points.some(([x, y]) => {
      const along = (x - a[0]) * dx + (y - a[1]) * dy;
      const aside = (x - a[0]) * dy - (y - a[1]) * dx;
      return along > 1 && along < length - 1 && Math.abs(aside) < TILE_RADIUS + 4;
    });
  }

  /** Where a line from a tile's centre leaves the tile. */
  rim(centre, towards) {
    const [dx, dy] = direction(centre, towards);
    const corner = this.board.shape === "square" ? 1 + 0.56 * Math.abs(dx * dy) : 1;
    return plus(centre, [dx, dy], TILE_RADIUS * corner + 1);
  }

  tile(cell, text, attributes) {
    const r = TILE_RADIUS;
    const [w, h] = [r, r / Math.sqrt(3)];
    const [tag, outline] = {
      square: ["rect", { x: -r, y: -r, width: 2 * r, height: 2 * r, rx: 11 }],
      hexagon: ["polygon", { points: [0, -2 * h, w, -h, w, h, 0, 2 * h, -w, h, -w, -h] }],
      circle: ["circle", { r }],
    }[this.board.shape];
    const size = Math.min(30, 58 / Math.max(this.board.lengths[cell] + 0.4, 1));
    return svg(
      "g",
      { ...attributes, "data-cell": cell, transform: `translate(${this.points[cell]})` },
      svg(tag, { class: "face", ...outline }),
      svg("text", { "font-size": size }, text),
    );
  }

  arrow(cell, other, kind) {
    const parts = this.strokes(cell, other).flatMap(([from, via, to]) => {
      const neck = plus(to, direction(via, to), 2 - HEAD_LENGTH);
      return [
        svg("path", { class: "shaft", d: `M${from}Q${via} ${neck}` }),
        svg("path", { class: "head", d: arrowhead(via, to, HEAD_LENGTH) }),
      ];
    });
    return svg("g", lit(kind, "arrow"), ...parts);
  }

  /** A small disc on a tile's rim, clear of the arrows, which come at sides and corners. */
  badge(cell, text, kind) {
    const offset = this.board.shape === "hexagon" ? [0, -33] : [-16, -30];
    const place = { transform: `translate(${plus(this.points[cell], offset)})` };
    const label = svg("text", { "font-size": text.length > 2 ? 9 : 13 }, text);
    return svg("g", { ...lit(kind, "order"), ...place }, svg("circle", { r: 11 }), label);
  }

  show(replay, step, symbolOf) {
    const { kind, cells } = step;
    const readings = tileReadings(this.board, replay, step);
    const [arrows, tiles, badges] = [[], [], []];
    cells.forEach((cell, i) => {
      const part = kindOfPart(kind, i === cells.length - 1);
      const typed = this.board.tiles[cell];
      const isFilledIn = typed.includes("?") && /^[^?]+$/.test(readings[i]);
      tiles.push(this.tile(cell, isFilledIn ? readings[i] : typed, lit(part, "tile")));
      if (isFilledIn) tiles.at(-1).append(svg("text", { class: "wild", x: 18, y: 12 }, "?"));
      const isNumbered = !TENTATIVE.has(part) && kind !== "pair";
      badges.push(this.badge(cell, isNumbered ? String(i + 1) : symbolOf[kind], part));
      if (i && kind !== "pair") {
        const ends = [cells[i - 1], cell];
        arrows.push(this.arrow(...(part === "backtrack" ? ends.reverse() : ends), part));
      }
    });
    this.overlay.replaceChildren(...arrows, ...tiles, ...badges);
  }
}

function arrowhead(from, tip, length) {
  const [dx, dy] = direction(from, tip);
  const base = plus(tip, [dx, dy], -length);
  return `M${tip}L${plus(base, [dy, -dx], length / 2)}L${plus(base, [dy, -dx], -length / 2)}Z`;
}
