// The explorer's board, whose tiles are buttons. Tab stops at it once, and the arrow keys then move
// between the tiles.

const MARGINS = { square: 4, hexagon: 14, circle: 22 };
const TILE_GAP = 5;
// Row and column numbers: their usual size in the board's units, their smallest size in pixels, and
// their largest size as a share of the board's side. The strip that holds them is COORD_STRIP times
// as wide as that size.
const COORD_SIZE = 16;
const LEAST_COORD_PIXELS = 11;
const MOST_COORD_SHARE = 0.03;
const COORD_STRIP = 2;
const BADGE_TEXT = 11;
const BADGE_PLACES = { square: [22, -38], hexagon: [15, -40], circle: [22, -30] };

// A node's key beside its tile: its font size, and the margin that the board needs for it.
const KEY_TEXT = 21;
const KEY_MARGIN = 54;

function repeatedLabels(labels) {
  const seen = new Set();
  return new Set(labels.filter((label) => label && (seen.has(label) || !seen.add(label))));
}

const mostCoordSize = ({ width, height }) =>
  Math.max(COORD_SIZE, MOST_COORD_SHARE * Math.max(width, height));

class TileBoard extends Board {
  constructor(element, { board: data, cells, bonuses, source }, onChoose) {
    const isGrid = data.shape !== "circle";
    const seams = Object.entries(data.routes).filter(([, lines]) => lines.length > 1);
    const repeated = isGrid ? new Set() : repeatedLabels(data.labels);
    const usualMargin = repeated.size ? KEY_MARGIN : MARGINS[data.shape];
    const margin = seams.length ? 42 + data.extra : usualMargin;
    // A grid needs no edges, because the places of its tiles show which are neighbours.
    const shown = isGrid ? { ...data, neighbours: [] } : data;
    const radius = isGrid ? (PITCH - TILE_GAP) / 2 : 25;
    const look = { radius, corner: 15, margin, seamTrim: 19 + data.extra };
    super(element, shown, look);
    this.overlay.before(...this.ghosts(seams));
    this.overlay.ariaHidden = true;
    Object.assign(this, { cells, bonuses, hasGhosts: seams.length > 0, bare: this.box });
    this.repeated = repeated;
    this.keys = source.keys;
    this.coords = svg("g", { class: "coords", "aria-hidden": true });
    const badges = Object.keys(bonuses).flatMap((cell) =>
      bonuses[cell].map((name) => this.badge(cell, name)),
    );
    this.overlay.after(svg("g", { class: "bonuses", "aria-hidden": true }, ...badges), this.coords);
    this.tooltip = svg("title");

    const [xs, ys] = [0, 1].map((axis) => this.centres.map((centre) => centre[axis]));
    this.readingOrder = [...this.labels.keys()].sort((a, b) => ys[a] - ys[b] || xs[a] - xs[b]);
    this.tiles.forEach((tile, cell) => {
      tile.setAttribute("role", "button");
      tile.setAttribute("aria-pressed", false);
      tile.setAttribute("tabindex", cell === this.readingOrder[0] ? 0 : -1);
      tile.onclick = () => onChoose(cell);
      tile.onpointerenter = () => this.describe(cell);
      tile.onkeydown = (event) => {
        const next = this.neighbourBy(event.key, cell);
        if (next !== undefined) this.tiles[next].focus();
        else if (event.key === "Enter" || event.key === " ") onChoose(cell);
        else return;
        event.preventDefault();
      };
    });
    element.parentElement.addEventListener("focusin", ({ target }) => {
      if (!target.dataset.cell) return;
      element.querySelector('[tabindex="0"]').setAttribute("tabindex", -1);
      target.setAttribute("tabindex", 0);
      this.describe(Number(target.dataset.cell));
    });
  }

  /** On a torus, draw faint copies of the tiles from the opposite side beyond each edge. */
  ghosts(seams) {
    const cellAt = new Map();
    for (const [pair, [leaving, entering]] of seams) {
      const [from, to] = pair.split(",");
      cellAt.set(String(leaving.at(-1)), to).set(String(entering[0]), from);
    }
    return [...cellAt].map(([point, cell]) =>
      svg(
        "g",
        { class: "ghost", transform: `translate(${point})`, "aria-hidden": true },
        this.ring([0, 0], 19),
        this.label(cell),
      ),
    );
  }

  /** Whether a node of a network has the same label as another, so that only its key names it. */
  needsKey(cell) {
    return this.repeated.has(this.labels[cell]);
  }

  nameOf(cell) {
    const label = this.labels[cell];
    return this.needsKey(cell) ? `${label} (${this.keys[cell]})` : label || this.keys[cell];
  }

  /** A path as text: on a grid, its cells as `solve` writes them, and otherwise its nodes' keys. */
  listed(path) {
    if (this.cells) return path.map((cell) => `(${this.cells[cell]})`).join(" ");
    return path.map((cell) => this.keys[cell]).join(" → ");
  }

  /** A node's key, just below or above its `rim`, on the side where it hides fewer `lines`. */
  keyTag(cell, rim, lines) {
    const half = [4 + textWidth(this.keys[cell], KEY_TEXT) / 2, 0.6 * KEY_TEXT];
    const points = lines.flatMap((line) => pointsAlong(line, half[1]));
    const hidden = (place) => points.filter((at) => overlap([place, half], [at, [4, 4]])).length;
    const offset = [0, rim + half[1]];
    const [below, above] = [1, -1].map((side) => plus(this.centres[cell], offset, side));
    const place = hidden(above) < hidden(below) ? above : below;
    return svg(
      "g",
      { class: "node-key", "data-cell": cell, transform: `translate(${place})` },
      svg("rect", { x: -half[0], y: -half[1], width: 2 * half[0], height: 2 * half[1], rx: 5 }),
      svg("text", { "font-size": KEY_TEXT }, this.keys[cell]),
    );
  }

  bonusesOf(cell) {
    return this.bonuses[cell] ?? [];
  }

  /** The badge for a bonus. It sits at the top of the tile, where no path leaves. */
  badge(cell, name) {
    const kind = name.endsWith("L") ? "letter" : "word";
    const [x, y] = BADGE_PLACES[this.shape];
    // On a hexagon, only the middle of the top is free. Badges move to the sides only if there are
    // two.
    const isMiddle = this.shape === "hexagon" && this.bonusesOf(cell).length < 2;
    const offset = [isMiddle ? 0 : (kind === "letter" ? -1 : 1) * (x + this.extra), y];
    const half = 3.5 + textWidth(name, BADGE_TEXT, 700) / 2;
    const transform = `translate(${plus(this.centres[cell], offset)})`;
    return svg(
      "g",
      { class: `bonus ${kind}`, "data-cell": cell, transform },
      svg("rect", { x: -half, y: -8, width: 2 * half, height: 16, rx: 5 }),
      svg("text", { "font-size": BADGE_TEXT }, name),
    );
  }

  /** A rectangle of the board, with room on its left and top for row and column numbers. */
  withCoordRoom({ x, y, width, height }) {
    const room = COORD_STRIP * mostCoordSize({ width, height });
    return { x: x - room, y: y - room, width: width + room, height: height + room };
  }

  makeRoomForCoords(isWanted) {
    this.frame(isWanted ? this.withCoordRoom(this.bare) : this.bare);
  }

  /** Row and column numbers beside the board or a `crop` of it, or at the edges of the `view`. */
  drawCoords(view, scale, crop = null) {
    const part = crop?.box ?? this.bare;
    const size = Math.min(Math.max(COORD_SIZE, LEAST_COORD_PIXELS / scale), mostCoordSize(part));
    const strip = COORD_STRIP * size;
    const corner = ["x", "y"].map((side) => Math.max(view[side], part[side] - strip));
    const ends = [view.x + view.width, view.y + view.height];
    const every = [1, 2, 5, 10, 20, 50, 100].find((n) => n * PITCH >= strip) ?? 1000;
    const numbers = [0, 1].flatMap((axis) => {
      // A column zigzags on a hex board. Use its leftmost position.
      const places = new Map();
      for (const cell of crop?.cells ?? this.cells.keys()) {
        const [number, place] = [this.cells[cell][1 - axis], this.centres[cell][axis]];
        if (number % every === 0) places.set(number, Math.min(place, places.get(number) ?? place));
      }
      return [...places].flatMap(([number, place]) => {
        if (place < corner[axis] + strip || place > ends[axis] - size / 2) return [];
        const [x, y] = plus(corner, [strip, strip], 0.5).with(axis, place);
        return svg("text", { class: axis ? "row" : "column", x, y, "font-size": size }, number);
      });
    });
    const [x, y] = corner;
    const strips = `M${x},${y}H${ends[0]}v${strip}H${x + strip}V${ends[1]}H${x}Z`;
    return [svg("path", { d: strips }), ...numbers];
  }

  /**
   * The part of the board that has a scene's tiles, with one more tile on each side: its `cells`,
   * its `box`, and on a grid the `spans` of its rows and columns. It is null if it has every tile.
   */
  partAround({ cells: used, steps }) {
    if (!used.length) return null;
    const spans = this.cells && [0, 1].map((axis) => this.spanAround(used, axis));
    const { x, y, width, height } = this.around(used, steps, PITCH / 2);
    const near = [[x + width / 2, y + height / 2], [width / 2, height / 2]];
    const isInside = (cell) =>
      spans
        ? this.cells[cell].every((at, axis) => at >= spans[axis][0] && at < spans[axis][1])
        : overlap(near, [this.centres[cell], [0, 0]]);
    const cells = [...this.labels.keys()].filter(isInside);
    if (cells.length === this.labels.length) return null;
    const margin = !spans ? KEY_MARGIN : MARGINS[this.shape];
    return { cells, spans, box: this.around(cells, steps, margin) };
  }

  /** The first row or column of the part around some tiles, and the one after its last. */
  spanAround(used, axis) {
    const numbers = used.map((cell) => this.cells[cell][axis]);
    const last = Math.max(...this.cells.map((cell) => cell[axis]));
    const first = Math.max(Math.min(...numbers) - 1, 0);
    // Odd rows of hexagons are shifted, so a part keeps its shape only if it starts at an even one.
    const odd = this.shape === "hexagon" && !axis ? first % 2 : 0;
    return [first - odd, Math.min(Math.max(...numbers) + 1, last) + 1];
  }

  /** Copies of the visible layers, with only these tiles and the edges between them. */
  copyOf(cells = this.labels.keys()) {
    const kept = new Set(cells);
    const [, ...layers] = this.element.children;
    const edges = this.edges((cell) => kept.has(cell));
    const copy = svg("g", {}, edges, ...layers.map((layer) => layer.cloneNode(true)));
    for (const layer of copy.querySelectorAll(".coords, .tags, title")) layer.remove();
    for (const line of copy.querySelectorAll(".is-aside")) line.classList.remove("is-aside");
    for (const tile of copy.querySelectorAll("[data-cell]")) {
      if (!kept.has(Number(tile.dataset.cell))) tile.remove();
    }
    return copy;
  }

  /** The left and right keys move in reading order, so they can reach every tile in any layout. */
  neighbourBy(key, cell) {
    const order = this.readingOrder;
    const at = order.indexOf(cell);
    const [x, y] = this.centres[cell];
    const nearest = (side) => {
      const cost = (other) => distance(this.centres[other], [x, y + (side * PITCH) / 2]);
      const beyond = order.filter((other) => (this.centres[other][1] - y) * side > 1);
      return beyond.reduce((a, b) => (cost(b) < cost(a) ? b : a), beyond[0] ?? cell);
    };
    return {
      ArrowLeft: () => order[at - 1] ?? cell,
      ArrowRight: () => order[at + 1] ?? cell,
      ArrowUp: () => nearest(-1),
      ArrowDown: () => nearest(1),
    }[key]?.();
  }

  /** Describe how many of the shown matches use a tile, in a tooltip and for screen readers. */
  describe(cell) {
    const { visits, starts, ends } = this.flow;
    const name = [this.nameOf(cell), ...this.bonusesOf(cell)].join(" ");
    const text =
      `${name}: in ${countedMatches(visits[cell])}, ` +
      `the start of ${withCommas(starts[cell])}, the end of ${withCommas(ends[cell])}`;
    this.described = cell;
    this.tooltip.textContent = text;
    if (this.tooltip.parentNode !== this.tiles[cell]) this.tiles[cell].prepend(this.tooltip);
  }

  show(parts, flow, chosen) {
    this.flow = flow;
    const drawing = svg("g");
    for (const part of parts) drawing.append(part);
    this.overlay.replaceChildren(drawing);
    this.tiles[this.chosen]?.setAttribute("aria-pressed", false);
    this.tiles[chosen]?.setAttribute("aria-pressed", true);
    this.chosen = chosen;
    if (this.described !== undefined) this.describe(this.described);
  }
}
