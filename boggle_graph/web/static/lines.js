// Trimming and offsetting lines. A point is [x, y], and a line is a list of points.

export const plus = ([x, y], [dx, dy], times = 1) => [x + dx * times, y + dy * times];
export const distance = (a, b) => Math.hypot(b[0] - a[0], b[1] - a[1]);
export const direction = (a, b) => plus([0, 0], plus(b, a, -1), 1 / (distance(a, b) || 1));
export const angleOf = ([dx, dy]) => Math.atan2(dy, dx);
export const rightOf = ([dx, dy]) => [-dy, dx];

/** Each item with the one after it: the steps of a path, or the segments of a line. */
export const pairs = (items) => items.slice(1).map((item, i) => [items[i], item]);
export const reversed = (items) => [...items].reverse();
export const lengthOf = (line) => pairs(line).reduce((sum, [a, b]) => sum + distance(a, b), 0);
export const rounded = (point) => point.map((value) => Math.round(value * 100) / 100);
export const pathData = (line) => `M${line.map(rounded).join("L")}`;

/** How near a line comes to a point. */
export function gapTo(line, point) {
  const gaps = pairs(line).map(([a, b]) => {
    const [dx, dy] = direction(a, b);
    const along = (point[0] - a[0]) * dx + (point[1] - a[1]) * dy;
    return distance(point, plus(a, [dx, dy], Math.min(Math.max(along, 0), distance(a, b))));
  });
  return Math.min(...gaps);
}

function withoutStart(line, length) {
  let i = 0;
  for (; i < line.length - 2 && length >= distance(line[i], line[i + 1]); i++) {
    length -= distance(line[i], line[i + 1]);
  }
  return [plus(line[i], direction(line[i], line[i + 1]), length), ...line.slice(i + 1)];
}

/** The line without these lengths at its ends. A short line keeps a little of its middle. */
export function trimmed(line, start, end) {
  const share = Math.min(1, (0.95 * lengthOf(line)) / (start + end || 1));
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

/** The rectangle around points, with a margin, and at least `least` wide and high. */
export function boxAround(points, margin, least = 0) {
  const [[x, width], [y, height]] = [0, 1].map((axis) => {
    const values = points.map((point) => point[axis]);
    const low = values.reduce((a, b) => Math.min(a, b), values[0] ?? 0);
    const high = values.reduce((a, b) => Math.max(a, b), low);
    const size = Math.max(high - low + 2 * margin, least);
    return [(low + high - size) / 2, size];
  });
  return { x, y, width, height };
}
