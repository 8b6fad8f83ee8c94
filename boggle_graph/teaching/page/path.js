// The board, with the current path as numbered tiles joined by arrows.

class PathBoard extends Board {
  /** Where on a tile's rim a badge is clear of the arrow from the tile before. */
  badgeOffset(cell, before) {
    // On a grid, arrows come only at sides and corners.
    if (this.shape !== "circle") return this.shape === "hexagon" ? [0, -33] : [-16, -30];
    const [dx] = before === undefined ? [0] : direction(...this.route(cell, before)[0]);
    return [(dx < 0 ? 1 : -1) * (26 + this.extra), -22];
  }

  badge(cell, before, text, kind) {
    const offset = this.badgeOffset(cell, before);
    const place = { transform: `translate(${plus(this.centres[cell], offset)})` };
    const label = svg("text", { "font-size": text.length > 2 ? 9 : 13 }, text);
    return svg("g", { ...lit(kind, "order"), ...place }, svg("circle", { r: 11 }), label);
  }

  show(replay, step, symbolOf) {
    const { kind, cells } = step;
    const readings = tileReadings(this, replay, step);
    const [arrows, tiles, badges] = [[], [], []];
    cells.forEach((cell, i) => {
      const part = kindOfPart(kind, i === cells.length - 1);
      const typed = this.labels[cell];
      const isFilledIn = typed.includes("?") && /^[^?]+$/.test(readings[i]);
      tiles.push(this.tile(cell, isFilledIn ? readings[i] : typed, lit(part, "tile")));
      if (isFilledIn) tiles.at(-1).append(svg("text", { class: "wild", x: 18, y: 12 }, "?"));
      const isNumbered = !TENTATIVE.has(part) && kind !== "pair";
      const mark = isNumbered ? String(i + 1) : symbolOf[kind];
      badges.push(this.badge(cell, kind === "pair" ? undefined : cells[i - 1], mark, part));
      if (i && kind !== "pair") {
        const ends = [cells[i - 1], cell];
        const arrow = this.arrow(...(part === "backtrack" ? ends.reverse() : ends));
        arrows.push(svg("g", lit(part, "arrow"), ...arrow));
      }
    });
    this.overlay.replaceChildren(...arrows, ...tiles, ...badges);
  }
}
