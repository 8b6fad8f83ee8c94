// Trimming and offsetting lines. A point is [x, y], and a line is a list of points.

export const plus = ([x, y], [dx, dy], times = 1) => [x + dx * times, y + dy * times];
export const distance = (a, b) => Math.hypot(b[0] - a[0], b[1] - a[1]);
export const direction = (a, b) => plus([0, 0], plus(b, a, -1), 1 / (distance(a, b) || 1));
export const rightOf = ([dx, dy]) => [-dy, dx];

/** Each item with the one after it: the steps of a path, or the segments of a line. */
export const pairs = (items) => items.slice(1).map((item, i) => [items[i], item]);
export const reversed = (items) => [...items].reverse();
export const lengthOf = (line) => pairs(line).reduce((sum, [a, b]) => sum + distance(a, b), 0);
export const pathData = (line) => `M${line.join("L")}`;

function withoutStart(line, length) {
  let i = 0;
  for (; i < line.length - 2 && length >= distance(line[i], line[i + 1]); i++) {
    length -= distance(line[i], line[i + 1]);
  }
  return [plus(line[i], direction(line[i], line[i + 1]), length), ...line.slice(i + 1)];
}

/** The line without these lengths at its ends. A short line keeps a little of its middle. */
export function trimmed(line, start, end) {
  const share = Math.min(1, (0.95 * lengthOf(line)) / (start + end));
  return reversed(withoutStart(reversed(withoutStart(line, start * share)), end * share));
}

/** A parallel line, this far to the right. */
export function shifted(line, offset) {
  return line.map((point, i) => {
    const forward = direction(line[i - 1] ?? point, line[i + 1] ?? point);
    return plus(point, rightOf(forward), offset);
  });
}

/** The corners of a triangle whose tip is the end of the line. */
export function arrowhead(line, length, width) {
  const tip = line.at(-1);
  const forward = direction(trimmed(line, 0, length).at(-1), tip);
  const base = plus(tip, forward, -length);
  return [tip, plus(base, rightOf(forward), width / 2), plus(base, rightOf(forward), -width / 2)];
}
