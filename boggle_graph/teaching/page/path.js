// The board, with the current path as numbered tiles joined by arrows.

class PathBoard extends Board {
  constructor(element, board) {
    super(element, board);
    const rings = (data.targets ?? []).map((cell) => {
      const transform = `translate(${this.centres[cell]}) scale(1.2)`;
      return this.outline({ class: "target", transform });
    });
    this.overlay.before(...rings);
    this.shaded = [];
  }

  /** Where on a tile's rim a badge is clear of the arrow from the tile before. */
  badgeOffset(cell, before) {
    // On a grid, arrows come only at sides and corners.
    if (this.shape !== "circle") return this.shape === "hexagon" ? [0, -33] : [-16, -30];
    const [dx] = before === undefined ? [0] : direction(...this.route(cell, before)[0]);
    return [(dx < 0 ? 1 : -1) * (26 + this.extra), -22];
  }

  /** A tile's place in the path. A walk may give it several. */
  badge(cell, { before, marks, kind }) {
    const text = (marks.length > 3 ? [marks[0], "…", marks.at(-1)] : marks).join(" ");
    const size = text.length > 2 && marks.length === 1 ? 9 : 13;
    const width = marks.length === 1 ? 22 : 12 + 7 * text.length;
    // A wide badge grows to the left, away from the arrow that comes from above.
    const offset = plus(this.badgeOffset(cell, before), [11 - width / 2, 0]);
    const transform = `translate(${plus(this.centres[cell], offset)})`;
    return svg(
      "g",
      { ...lit(kind, "order"), transform },
      svg("rect", { x: -width / 2, y: -11, width, height: 22, rx: 11 }),
      svg("text", { "font-size": size }, text),
    );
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

  shade(cells) {
    for (const cell of this.shaded) this.tiles[cell].classList.remove("visited");
    for (const cell of cells) this.tiles[cell].classList.add("visited");
    this.shaded = cells;
  }

  /** Write on tiles the keys that pick them in the quiz, since several may have one letter. */
  showKeys(cells) {
    const keys = cells.map((cell, i) => {
      const corner = this.shape === "square" ? [-20, 20] : [-15, 17];
      const [x, y] = plus(plus(this.centres[cell], corner), [-this.extra, 0]);
      return svg("text", { class: "key", x, y }, i + 1);
    });
    this.overlay.append(...keys);
  }

  show(replay, step) {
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
    const badges = [...visits].map(([cell, visit]) => this.badge(cell, visit));
    this.overlay.replaceChildren(...this.arrows(step), ...tiles, ...badges);
    this.shade(replay.visitedCells(step.time));
  }
}
