// A cell is [row, column], and a path is a list of cells.

import { plainText } from "./web/dom.js";

export const HOLE = ".";

export const same = (a, b) => a[0] === b[0] && a[1] === b[1];

export const touch = (a, b) => Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1])) === 1;

export const indexIn = (path, cell) => path.findIndex((other) => same(other, cell));

export const tileAt = (rows, [row, column]) => rows[row]?.[column] ?? HOLE;

export const spell = (rows, path) => path.map((cell) => tileAt(rows, cell)).join("");

export const cellsOf = (rows) =>
  rows.flatMap((tiles, row) => tiles.map((_, column) => [row, column]));

/** A path that spells `text`, or null. The text may end inside a tile, as with the Q of Qu. */
export function trace(rows, text) {
  const cells = cellsOf(rows).filter((cell) => tileAt(rows, cell) !== HOLE);

  function extend(path, rest) {
    if (!rest) return path;
    for (const cell of cells) {
      if (path.length && (!touch(path.at(-1), cell) || indexIn(path, cell) >= 0)) continue;
      const tile = plainText(tileAt(rows, cell));
      if (!rest.startsWith(tile) && !tile.startsWith(rest)) continue;
      const whole = extend([...path, cell], rest.slice(tile.length));
      if (whole) return whole;
    }
    return null;
  }

  return extend([], plainText(text.trim()));
}
