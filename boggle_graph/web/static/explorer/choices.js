// The buttons that choose among a word's paths. Each is a small picture of its path.

// With more paths than this, there is no room for a lane each, so they are shown as a flow.
const MOST_LINES = 8;
const MOST_DOTS = 64;

/**
 * One button for all the paths together, which has the number -1, and one for each path near the
 * chosen one.
 */
function pathChoices(board, { paths, numbers, points }, chosen, colourOf, onChoose) {
  function button(number, label, attributes, ...parts) {
    const made = html("button", { "aria-label": label, title: label, ...attributes }, ...parts);
    made.onclick = () => onChoose(number);
    return made;
  }
  const choice = (number, label, look, ...parts) =>
    button(number, label, { ...look, "aria-pressed": number === chosen }, ...parts);

  const first = Math.floor(Math.max(numbers.indexOf(chosen), 0) / MOST_LINES) * MOST_LINES;
  const stop = first + MOST_LINES;
  const singles = numbers.slice(first, stop).map((number) => {
    const parts = [thumbnail(board, paths[number]), html("small", {}, withCommas(number + 1))];
    let label = `Path ${number + 1}`;
    if (points[0] !== points.at(-1)) {
      label += `, ${counted(points[number], "point")}`;
      parts[1].append(html("b", {}, `${withCommas(points[number])} pt`));
    }
    const title = `${label}: ${board.listed(paths[number])}`;
    const look = { ...inColour(colourOf(number), "thumbnail"), title };
    return choice(number, label, look, ...parts);
  });
  const more = (place, label, sign) =>
    place in numbers ? [button(numbers[place], label, { class: "more" }, sign)] : [];
  return [
    choice(-1, "All paths", {}, "All", html("small", {}, withCommas(numbers.length))),
    ...more(first - 1, "Earlier paths", "‹"),
    ...singles,
    ...more(stop, "Later paths", "›"),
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

const keyOf = (...parts) => html("div", {}, html("p", {}, ...parts));
const linesKey = (look) => keyOf("start", samplePicture(lineSample(look)), "end");
const draftKey = (look) => keyOf(samplePicture(lineSample(look)), "not pinned yet");
