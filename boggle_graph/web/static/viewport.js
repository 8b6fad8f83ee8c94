// The window on a board. A board fills it, and scrolls rather than let its letters get too small.

import { boxAround } from "./lines.js";

// Sizes of labels, in pixels. Below the first they grow within their tiles, by up to MOST_GROWTH.
const GOOD_LABEL = 13;
const LEAST_LABEL = 10;
const MOST_GROWTH = 1.45;
// A label that had to be set smaller than this, to fit its tile, does not decide the scale.
const LEAST_SIZE = 16;

export class Viewport {
  /** `onFit` is called whenever the board's scale may have changed. */
  constructor(board, onFit = () => {}) {
    Object.assign(this, { board, onFit, element: board.element.parentElement });
    Object.assign(this, { cells: [], closeUp: 0, showsWhole: false });
    this.size = Math.max(LEAST_SIZE, board.sizes.reduce((a, b) => Math.min(a, b), 30));
    this.mostGrowth = board.extra ? 1.1 : MOST_GROWTH;
    this.measure();
    new ResizeObserver(() => this.measure()).observe(this.element, { box: "border-box" });
  }

  /** Measuring forces a layout of the page, so it is done on a resize and not on every step. */
  measure() {
    this.room = [this.element.offsetWidth - 1, this.element.offsetHeight - 1];
    this.fit();
  }

  /** Keep these tiles in sight, above all the last. `closeUp` is a scale to see them at. */
  follow(cells, closeUp = 0) {
    Object.assign(this, { cells, closeUp });
    this.fit();
  }

  fit() {
    const { box, element, centres } = this.board;
    const [width, height] = this.room;
    if (width <= 0 || height <= 0) return;
    const whole = Math.min(width / box.width, height / box.height);
    const points = this.cells.map((cell) => centres[cell]);
    const around = boxAround(points, 70);
    const close = Math.min(this.closeUp, width / around.width, height / around.height);
    const least = LEAST_LABEL / (this.size * this.mostGrowth);
    // If the board must be scrolled far in any case, show its letters well above the least size.
    const legible = least > 2 * whole && !this.board.extra ? 1.6 * least : least;
    // A close-up is not worth scrolling for unless it is much larger.
    const wanted = Math.max(legible, close > 1.5 * whole ? close : 0);
    this.isLarge = wanted > 1.25 * whole;
    const scale = this.isLarge && !this.showsWhole ? wanted : whole;
    if (scale !== this.scale) {
      this.scale = scale;
      const growth = Math.min(Math.max(GOOD_LABEL / (this.size * scale), 1), this.mostGrowth);
      element.style.cssText =
        `width: ${box.width * scale}px; height: ${box.height * scale}px; ` +
        `--pixel: ${1 / scale}px; --growth: ${growth}`;
    }
    if (points.length && scale > whole) {
      this.reveal(around);
      this.reveal(boxAround(points.slice(-1), 60));
    }
    this.onFit(this);
  }

  /** Scroll a rectangle of the board to the middle, unless it is in sight already. */
  reveal({ x, y, width, height }) {
    const { element, scale, board } = this;
    for (const [scroll, room, start, length] of [
      ["scrollLeft", element.clientWidth, (x - board.box.x) * scale, width * scale],
      ["scrollTop", element.clientHeight, (y - board.box.y) * scale, height * scale],
    ]) {
      const isInSight = start >= element[scroll] && start + length <= element[scroll] + room;
      if (!isInSight) element[scroll] = start + (length - room) / 2;
    }
  }
}
