// Works out the scene from the reader's choices and pins. The board, the saved picture and the
// Python code all show this scene. It has either `groups` of lines, each with a style and a name,
// or a `flow`.

const countedMatches = (count) => counted(count, "match", "matches");
const countPaths = (parts) => parts.reduce((sum, { numbers }) => sum + numbers.length, 0);

/** The numbers of the chosen paths of the chosen word. */
const chosenNumbers = ({ word, path }) => (!word ? [] : path < 0 ? word.numbers : [path]);

/**
 * The groups of lines to draw: the pins, and also the chosen paths if there is room. Without pins,
 * the chosen paths if they are few.
 */
function groupsOf(view, pins) {
  const { word } = view;
  const numbers = chosenNumbers(view);
  if (pins.all.length) {
    const loose = numbers.filter((number) => !pins.holding(word, number));
    if (!loose.length) return pins.groups;
    if (!pins.refusal(loose.length)) return [...pins.groups, pins.draft(word, loose)];
  }
  if (numbers.length > MOST_LINES) return [];
  return numbers.map((n, pattern) => {
    return { word, numbers: [n], name: nameOf(word, [n]), colour: n % COLOURS, pattern };
  });
}

/**
 * `listed` has the words in the list. `cutRemark` is text that says if the page lacks some matches.
 */
function sceneOf(board, view, pins, listed, cutRemark) {
  const groups = groupsOf(view, pins);
  const words = view.word ? [view.word] : listed;
  const parts = groups.length ? groups : words.map((word) => ({ word, numbers: word.numbers }));
  const paths = parts.flatMap(({ word, numbers }) => pathsOf(word, numbers));
  const counts = countFlow(paths, board.labels.length);
  const showsPins = groups.some(({ isPin }) => isPin);
  const caption = captionOf(board, view, showsPins ? pins.all : [], listed, cutRemark);
  const said = [caption.subject, ...caption.facts].map((part) => part.textContent ?? part);

  // If not all tiles fit in the view, keep this one in it: the start of the chosen word, or else
  // the tile with the most paths.
  const cells = [...board.labels.keys()].filter((cell) => counts.visits[cell]);
  cells.sort((a, b) => counts.visits[a] - counts.visits[b]);
  const focus = view.word?.paths[chosenNumbers(view)[0]][0] ?? view.tile;
  return {
    groups,
    parts,
    counts,
    caption,
    showsPins,
    flow: groups.length || !paths.length ? null : counts,
    cells: focus === null ? cells : [...cells, focus],
    steps: counts.steps.map(({ from, to }) => [from, to]),
    title: showsPins ? groups.map(({ name }) => name).join("; ") : said[0],
    notes: groups.length ? [] : [`${said[0]}${view.word ? ":" : ""} ${said.slice(1).join("")}`],
    tile: view.tile,
    coords: view.coords,
  };
}

/**
 * The caption above the board: its `subject`, its `facts`, and for a single path its `cells`.
 */
function captionOf(board, view, pins, listed, cutRemark) {
  const { word, path, tile } = view;
  const named = (before, name) => [before, html("bdi", {}, name)];
  const through = tile === null ? [] : named(" through ", board.nameOf(tile));
  if (word) {
    const numbers = chosenNumbers(view);
    const which = `path ${withCommas(path + 1)} of ${withCommas(word.paths.length)}`;
    const amount = path < 0 ? counted(numbers.length, "path") : which;
    const [best, worst] = [numbers[0], numbers.at(-1)].map((number) => word.points[number]);
    const points = `, ${best > worst ? "up to " : ""}${counted(best, "point")}`;
    const [fewest, most] = nodeRange(word.paths, numbers);
    const lengths = word.isTuple && fewest < most ? ` of ${fewest} to ${most} nodes` : "";
    return {
      subject: html("bdi", {}, word.text),
      facts: [amount, lengths, ...through, word.points.length ? points : "", cutRemark],
      cells: numbers.length === 1 ? board.listed(word.paths[numbers[0]]) : "",
    };
  }
  if (pins.length) {
    return { subject: counted(pins.length, "pin"), facts: [counted(countPaths(pins), "path")] };
  }
  const [text, count] = [view.search.trim(), countPaths(listed)];
  const isAll = !text && tile === null && count > 1;
  const lead = !isAll ? "" : data.cut ? `The ${data.cut.which} ` : "All ";
  const points = listed.reduce((sum, each) => sum + bestPoints(each), 0);
  return {
    subject: count ? lead + countedMatches(count) : "No matches",
    facts: [
      count ? `of ${counted(listed.length, "word")}` : "",
      ...(text ? named(" with ", `“${text}”`) : []),
      ...through,
      listed[0]?.points.length ? `, ${counted(points, "point")}` : "",
      isAll ? "" : cutRemark,
    ],
  };
}
