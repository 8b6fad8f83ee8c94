// The buttons that choose among a word's paths. Each is a small picture of its path.

// More paths than this are too many for lanes. They are shown together as a flow.
const MOST_LINES = 8;
const MOST_DOTS = 64;

/** Buttons for all paths together (-1), and for the few paths around the chosen one. */
function pathChoices(board, paths, chosen, onChoose) {
  function button(number, label, attributes, ...parts) {
    const made = html("button", { "aria-label": label, title: label, ...attributes }, ...parts);
    made.onclick = () => onChoose(number);
    return made;
  }
  const choice = (number, label, look, ...parts) =>
    button(number, label, { ...look, "aria-pressed": number === chosen }, ...parts);

  const first = Math.floor(Math.max(chosen, 0) / MOST_LINES) * MOST_LINES;
  const stop = first + MOST_LINES;
  const singles = paths.slice(first, stop).map((path, i) => {
    const number = first + i;
    const parts = [thumbnail(board, path), html("small", {}, withCommas(number + 1))];
    return choice(number, `Path ${number + 1}`, inColour(number, "thumbnail"), ...parts);
  });
  return [
    choice(-1, "All paths", {}, "All", html("small", {}, withCommas(paths.length))),
    ...(first ? [button(first - 1, "Earlier paths", { class: "more" }, "‹")] : []),
    ...singles,
    ...(stop < paths.length ? [button(stop, "Later paths", { class: "more" }, "›")] : []),
  ];
}

function thumbnail(board, path) {
  const lines = pairs(path).flatMap((step) => board.route(...step));
  const { centres } = board;
  const tiles = centres.length > MOST_DOTS ? path.map((cell) => centres[cell]) : centres;
  const box = boxAround([...tiles, ...lines.flat()], 40, 2 * PITCH);
  const dots = (points) => points.map((point) => `M${point}h0`).join("");
  return svg(
    "svg",
    { viewBox: Object.values(box).join(" "), "aria-hidden": true },
    svg("path", { class: "dots", d: dots(tiles) }),
    svg("path", { d: lines.map(pathData).join("") }),
    svg("path", { class: "first", d: dots([centres[path[0]]]) }),
  );
}

function linesKey() {
  const sample = svg(
    "svg",
    { viewBox: "0 0 84 20", width: 84, "aria-hidden": true, ...inColour(0, "path") },
    svg("path", { class: "line", d: "M17,10H72", "stroke-width": 5 }),
    svg("circle", { class: "start", cx: 10, cy: 10, r: 7.5, "stroke-width": 4 }),
    svg("polygon", { class: "end", points: "84,10 70,17 70,3" }),
  );
  return html("div", {}, html("p", {}, "start", sample, "end"));
}
