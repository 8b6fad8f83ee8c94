// The board, with the current path as numbered tiles joined by arrows.

// A mark is a small number on a tile: a badge with its place in the path, or its key in the quiz.
// These sizes are in the board's units.
const MARK_RADIUS = 11;
const MARK_TEXT = 14;
const HALO_GAP = 6;
const BOARD_MARGIN = 24;
// The smallest size of a mark's text, in pixels on a laptop.
const LEAST_MARK = 10.5;
// A mark keeps clear of at most this many others, since a traversal may have thousands.
const MOST_AVOIDED = 120;

class PathBoard extends Board {
  constructor(element, board) {
    super(element, board, { margin: BOARD_MARGIN });
    this.overlay.before(...(data.targets ?? []).map((cell) => this.halo(cell, "target")));
    this.markLayer = element.appendChild(svg("g", { class: "marks" }));
    // Let the viewport zoom out further than usual. Most names can grow inside their tiles, and the
    // others get tags.
    this.grownSize = this.leastSize * MOST_GROWTH;
    this.marks = [];
    this.shaded = [];
  }

  halo(cell, name) {
    const scale = [this.radius + this.extra, this.radius].map((half) => 1 + HALO_GAP / half);
    return this.outline({ class: name, transform: `translate(${this.centres[cell]}) scale(${scale})` });
  }

  /** A place on a tile's edge where its badge does not cover the arrow that comes in. */
  badgeOffset(cell, before) {
    // On a grid, arrows come only at sides and corners.
    if (this.shape !== "circle") return this.shape === "hexagon" ? [0, -33] : [-16, -30];
    const [dx] = before === undefined ? [0] : direction(...this.route(cell, before)[0]);
    return [(dx < 0 ? 1 : -1) * (26 + this.extra), -22];
  }

  /** The badge with a tile's place in the path. In a walk, a tile may have several places. */
  badge(cell, { before, marks, kind }) {
    const text = (marks.length > 3 ? [marks[0], "…", marks.at(-1)] : marks).join(" ");
    const width = text.length <= 2 ? 2 * MARK_RADIUS : 12 + 7 * text.length;
    // A wide badge grows to the left, away from the arrow that comes from above.
    const offset = plus(this.badgeOffset(cell, before), [MARK_RADIUS - width / 2, 0]);
    return { cell, offset, width, text, attributes: lit(kind, "order") };
  }

  /** The key that picks a tile in the quiz, since several tiles may have one letter. */
  key(cell, i) {
    // On a grid, use the corner opposite the badge. No neighbour's badge is there either.
    const offset = this.shape === "square" ? [22 + this.extra, 22] : [-20 - this.extra, 22];
    return { cell, offset, width: 1.6 * MARK_RADIUS, text: i + 1, attributes: { class: "key" } };
  }

  /**
   * Marks stay large enough to read, however small the board. They grow away from their tiles,
   * and move to another corner rather than cover a name or each other.
   */
  showMarks(scale, view, unit) {
    const growth = Math.max(1, (LEAST_MARK * unit) / (MARK_TEXT * scale));
    const taken = [...this.tags.children].map((tag) => {
      const { e: x, f: y } = tag.transform.baseVal[0].matrix;
      return [[x, y], [tag.firstChild.width.baseVal.value / 2 / scale, TAG_TEXT / 2 / scale]];
    });
    const hits = (patch) => taken.slice(-MOST_AVOIDED).filter((other) => overlap(patch, other)).length;
    const elements = this.marks.map(({ cell, offset, width, text, attributes }) => {
      const centre = this.centres[cell];
      const height = Math.min(width, 2 * MARK_RADIUS);
      const half = plus([0, 0], [width / 2, height / 2], growth);
      const [dx, dy] = plus(offset, direction([0, 0], offset), (growth - 1) * (height / 2));
      // If a tile is scrolled out of view, its mark must not stay at the edge of the view.
      const isInSight = distance(keptWithin(view, centre, [0, 0]), centre) === 0;
      const patches = [[dx, dy], [-dx, dy], [dx, -dy], [-dx, -dy]]
        .map((corner) => plus(centre, corner))
        .map((place) => [isInSight ? keptWithin(view, place, half) : place, half]);
      taken.push(patches.reduce((a, b) => (hits(b) < hits(a) ? b : a)));
      return svg(
        "g",
        { ...attributes, transform: `translate(${taken.at(-1)[0]}) scale(${growth})` },
        svg("rect", { x: -width / 2, y: -height / 2, width, height, rx: MARK_RADIUS }),
        svg("text", { "font-size": MARK_TEXT }, text),
      );
    });
    this.markLayer.replaceChildren(...elements);
  }

  arrows({ kind, cells }) {
    const steps = kind === "pair" ? [] : pairs(cells);
    const taken = new Set(steps.map(String));
    return steps.map(([from, to], i) => {
      const part = kindOfPart(kind, i === steps.length - 1);
      // Where a walk goes both ways, each arrow keeps to its right.
      const offset = from !== to && taken.has(`${to},${from}`) ? 8 : 0;
      const arrow = part === "backtrack" && !this.directed
        ? this.arrow(to, from, { offset: -offset })
        : this.arrow(from, to, { offset });
      return svg("g", lit(part, "arrow"), ...arrow);
    });
  }

  /** In a traversal, a badge gives a node's place in the order of entry, and not in the path. */
  numberByEntry(visits, entered) {
    entered.forEach((cell, i) => {
      visits.set(cell, { kind: "backtrack", ...visits.get(cell), marks: [i + 1] });
    });
  }

  shade(cells) {
    for (const cell of this.shaded) this.tiles[cell].classList.remove("visited");
    for (const cell of cells) this.tiles[cell].classList.add("visited");
    this.shaded = cells;
  }

  /**
   * In a quiz, `offered` lists the tiles to choose from, and `answer` is the reader's answer for
   * this step.
   */
  show(replay, step, offered, answer) {
    const { kind, cells } = step;
    const readings = tileReadings(this, replay, step);
    const [tiles, visits] = [[], new Map()];
    cells.forEach((cell, i) => {
      const part = kindOfPart(kind, i === cells.length - 1);
      const typed = this.labels[cell];
      const isFilledIn = typed.includes("?") && /^[^?]+$/.test(readings[i]);
      tiles.push(this.tile(cell, isFilledIn ? readings[i] : typed, lit(part, "tile")));
      if (isFilledIn) tiles.at(-1).append(svg("text", { class: "wild", x: 18, y: 12 }, "?"));
      const marks = kind === "pair"
        ? [symbolOf[kind]]
        : [...(visits.get(cell)?.marks ?? []), TENTATIVE.has(part) ? symbolOf[kind] : i + 1];
      visits.set(cell, { before: kind === "pair" ? undefined : cells[i - 1], marks, kind: part });
    });
    if (data.is_traversal) this.numberByEntry(visits, replay.cellsOf("enter", step.time));
    const badges = [...visits].map(([cell, visit]) => this.badge(cell, visit));
    this.marks = [...badges, ...offered.map((cell, i) => this.key(cell, i))];
    const isWrongTile = answer?.cell !== undefined && !answer.isRight;
    if (isWrongTile) tiles.push(this.halo(answer.cell, "picked"));
    this.overlay.replaceChildren(...this.arrows(step), ...tiles);
    this.shade(replay.visitedCells(step.time));
  }
}
