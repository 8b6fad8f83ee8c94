// The explorer's board, whose tiles are buttons. It is one stop for Tab, and arrow keys move on it.

const MARGINS = { square: 4, hexagon: 14, circle: 22 };

class TileBoard extends Board {
  constructor(element, data, onChoose) {
    const isGrid = data.shape !== "circle";
    const seams = Object.entries(data.routes).filter(([, lines]) => lines.length > 1);
    const margin = seams.length ? 42 + data.extra : MARGINS[data.shape];
    // On a grid, the tiles' places already say which are neighbours.
    const shown = isGrid ? { ...data, neighbours: [] } : data;
    const look = { radius: isGrid ? 47.5 : 25, corner: 15, margin, seamTrim: 19 + data.extra };
    super(element, shown, look);
    this.overlay.before(...this.ghosts(seams));
    this.overlay.ariaHidden = true;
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

  /** Around a torus, faint copies of the tiles that lie across each seam. */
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

  /** Left and right go in reading order, which reaches every tile of any layout. */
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

  /** Give a tile its counts among the matches on show, as a tooltip and for screen readers. */
  describe(cell) {
    const { visits, starts, ends } = this.flow;
    const text =
      `${this.labels[cell]}: in ${counted(visits[cell], "match", "matches")}, ` +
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
