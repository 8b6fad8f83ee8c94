// The window through which a board is seen. The whole board is shown if its letters can be read at
// that size. A larger board scrolls, and is scaled so that all the followed tiles are visible.

import { counted, html, withCommas } from "./dom.js";
import { boxAround, distance, pairs } from "./lines.js";
import { nameTags } from "./tags.js";

// The smallest readable size of a label, in pixels. A name needs more than a single letter does.
// The whole board is shown unless its labels would be much smaller than this.
const LEAST_LETTER = 10;
const LEAST_NAME = 13;
// Zooming in makes the reader scroll, so it must enlarge the board by at least these factors: to
// make labels readable, to fit the followed tiles, and for a close-up.
const LEAST_GAIN = 1.25;
const LEAST_FIT_GAIN = 1.1;
const LEAST_CLOSE_UP_GAIN = 1.5;
// The margin around the followed tiles, in the board's units.
const FOLLOW_MARGIN = 24;

export class Viewport {
  /** "fit" shows the followed tiles, "whole" the board, and "close" readable letters. */
  zoom = "fit";
  /** The pixels at the left and the top that the page covers with something of its own. */
  inset = 0;

  /**
   * `onView` is called whenever the visible part may have changed. `closeUp` is the scale at which
   * to show the followed tiles of a large board. It applies only if it is larger than their letters
   * need. A board of up to `mostWhole` tiles is shown whole, however small that makes them.
   */
  constructor(board, { onView = () => {}, closeUp = 0, mostWhole = 0 } = {}) {
    Object.assign(this, { board, onView, closeUp, mostWhole, cells: [], steps: [] });
    this.element = board.element.parentElement;
    this.element.addEventListener("scroll", () => this.report());
    this.measure();
    new ResizeObserver(() => this.measure()).observe(this.element, { box: "border-box" });
  }

  /** Measuring forces a layout of the page, so it is done on a resize and not on every step. */
  measure() {
    this.room = [this.element.offsetWidth - 1, this.element.offsetHeight - 1];
    this.fit();
  }

  /**
   * Keep these tiles and steps visible and readable. If they do not all fit, show the last tile.
   */
  follow(cells, steps = pairs(cells)) {
    Object.assign(this, { cells, steps });
    this.fit();
  }

  fit() {
    const { board, cells, steps, room } = this;
    if (Math.min(...room) <= 0) return;
    const scaleOf = (box, [width, height]) => Math.min(width / box.width, height / box.height);
    const whole = scaleOf(board.box, room);
    const near = this.nearScale(whole);
    this.isLarge = board.centres.length > this.mostWhole && near > LEAST_GAIN * whole;

    const around = board.around(cells, steps, FOLLOW_MARGIN);
    const snug = scaleOf(around, room.map((length) => length - scrollbarWidth() - this.inset));
    const fitting = cells.length ? Math.min(near, snug) : (this.scale ?? near);
    const wanted = { fit: fitting, whole, close: near }[this.zoom];
    const isFirst = !this.scale;
    this.setScale(this.isLarge && wanted > LEAST_FIT_GAIN * whole ? wanted : whole);

    if (this.scale > whole && cells.length) {
      this.reveal(this.scale > snug ? board.around(cells.slice(-1), [], FOLLOW_MARGIN) : around);
    } else if (this.scale > whole && isFirst && board.shape === "circle") {
      // If the graph is not a grid, its top left corner may be empty, so start in the middle.
      this.reveal(boxAround([middleTile(board)], 0));
    }
    board.tags.replaceChildren(...nameTags(board, cells, steps, this.scale, this.inSight()));
    this.report();
  }

  /** The scale at which the labels of a large board can be read. */
  nearScale(whole) {
    const { extra, grownSize } = this.board;
    const least = (extra ? LEAST_NAME : LEAST_LETTER) / grownSize;
    // If the board must be scrolled far in any case, show its letters well above the least size.
    const legible = least > 2 * whole && !extra ? 1.6 * least : least;
    return Math.max(legible, this.closeUp > LEAST_CLOSE_UP_GAIN * whole ? this.closeUp : 0);
  }

  setScale(scale) {
    this.scale = scale;
    const style = this.board.styleAt(scale);
    // Setting the style makes the browser restyle every tile, so set it only if it has changed.
    if (style !== this.style) this.board.element.style.cssText = this.style = style;
  }

  /** Scroll a rectangle of the board to the middle, unless it is in sight already. */
  reveal({ x, y, width, height }) {
    const { element, scale, board, inset } = this;
    for (const [scroll, room, offset, extent] of [
      ["scrollLeft", element.clientWidth, x - board.box.x, width],
      ["scrollTop", element.clientHeight, y - board.box.y, height],
    ]) {
      const [start, length] = [offset * scale - inset, extent * scale + inset];
      const isInSight = start >= element[scroll] && start + length <= element[scroll] + room;
      if (!isInSight) element[scroll] = start + (length - room) / 2;
    }
  }

  /** The rectangle of the board that is in sight. */
  inSight() {
    const { element, scale, board } = this;
    if (!this.isLarge) return board.box;
    return {
      x: board.box.x + element.scrollLeft / scale,
      y: board.box.y + element.scrollTop / scale,
      width: Math.min(element.clientWidth / scale, board.box.width),
      height: Math.min(element.clientHeight / scale, board.box.height),
    };
  }

  /** Set `note` to what is off screen, or to "" if nothing is, and tell the page. */
  report() {
    const { x, y, width, height } = this.inSight();
    const isOut = ([cx, cy]) => cx < x || cx > x + width || cy < y || cy > y + height;
    const { centres } = this.board;
    const cells = [...new Set(this.cells)];
    const out = cells.filter((cell) => isOut(centres[cell])).length;
    if (out) this.note = `Off screen: ${withCommas(out)} of ${counted(cells.length, "tile")}`;
    else this.note = centres.some(isOut) ? "Part of the board is off screen" : "";
    this.onView(this);
  }
}

function middleTile({ centres, box }) {
  const away = (point) => distance(point, [box.x + box.width / 2, box.y + box.height / 2]);
  return centres.reduce((a, b) => (away(b) < away(a) ? b : a));
}

let scrollbar;

function scrollbarWidth() {
  if (scrollbar === undefined) {
    const probe = document.body.appendChild(html("div", { class: "viewport" }));
    probe.style.overflow = "scroll";
    scrollbar = probe.offsetWidth - probe.clientWidth;
    probe.remove();
  }
  return scrollbar;
}
