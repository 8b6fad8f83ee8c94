// Building a path with a mouse, finger or pen: by dragging, or tile by tile.

import { HOLE, indexIn, same, tileAt, touch } from "./cells.js";
import { distance } from "./web/lines.js";

// A drag selects a tile only when it comes this near to the centre, in tile widths. A diagonal drag
// passes the tiles on either side at a distance of 0.71, so it need not be very exact.
const REACH = 0.38;
const STRIDE = 0.1;

/** Edit the path of `entry`, an Entry, and submit it when a word is finished. */
export function followPointer(board, entry, signal) {
  let press = null;

  const nearest = (point) => point.map(Math.round);
  const isTile = (cell) => tileAt(board.rows, cell) !== HOLE;

  function down(event) {
    const point = board.locate(event);
    const cell = nearest(point);
    if (press || event.button !== 0 || !isTile(cell)) return;
    event.preventDefault();
    board.element.setPointerCapture(event.pointerId);
    const { path } = entry;
    const at = indexIn(path, cell);
    const isSecondTap = at >= 0 && at === path.length - 1;
    press = { id: event.pointerId, point, cell, isSecondTap, isDrag: false };
    if (at >= 0) entry.setPath(path.slice(0, at + 1));
    else entry.setPath(path.length && touch(path.at(-1), cell) ? [...path, cell] : [cell]);
  }

  function move(event) {
    if (event.pointerId !== press?.id) return;
    // A quick stroke reports few points, so also check the line between them.
    const [from, to] = [press.point, board.locate(event)];
    const strides = Math.ceil(distance(from, to) / STRIDE);
    for (let stride = 1; stride <= strides; stride++) {
      dragOver(from.map((start, axis) => start + ((to[axis] - start) * stride) / strides));
    }
    press.point = to;
  }

  function dragOver(point) {
    const cell = nearest(point);
    // A drag starts a new word, so a tile that was tapped by accident is not part of it.
    const path = press.isDrag ? entry.path : [press.cell];
    if (!path.length || !isTile(cell) || distance(point, cell) > REACH) return;
    if (path.length > 1 && same(cell, path.at(-2))) entry.setPath(path.slice(0, -1));
    else if (indexIn(path, cell) < 0 && touch(path.at(-1), cell)) entry.setPath([...path, cell]);
    else return;
    press.isDrag = true;
  }

  function up(event) {
    if (event.pointerId !== press?.id) return;
    const { isDrag, isSecondTap } = press;
    press = null;
    if (event.type !== "pointerup" || !(isDrag || isSecondTap)) return;
    // Dragging back to the first tile cancels the word. So does a second tap on a single tile,
    // unless that tile is long enough to score.
    if (entry.path.length > 1 || (!isDrag && entry.isLongEnough)) entry.submit();
    else entry.setPath([]);
  }

  const handlers = { pointerdown: down, pointermove: move, pointerup: up, pointercancel: up };
  for (const [type, handler] of Object.entries(handlers)) {
    board.element.addEventListener(type, handler, { signal });
  }
  // Otherwise Chromium treats a quick drag as a scroll, and uses the next tap to stop it.
  const claim = (event) => event.preventDefault();
  board.element.addEventListener("touchstart", claim, { signal, passive: false });
}
