// What is chosen, and showing it. The search box and the tile narrow the list, the list gives the
// word, and the word gives the paths.

// The scale at which a word on a large board is shown.
const CLOSE_UP = 0.8;

const words = readWords(data.words);
const board = new TileBoard(byId("board"), data.board, chooseTile);
const list = new WordList(byId("words"), (row) => chooseWord(row === list.chosen ? -1 : row));
const chosen = { tile: null, path: -1 };
let shownFlow = null;
const viewport = new Viewport(board, { onView: showScale, closeUp: CLOSE_UP });

const countedMatches = (count) => counted(count, "match", "matches");
const matchCount = words.reduce((sum, { paths }) => sum + paths.length, 0);
const cutRemark = data.cut ? `, among the first ${countedMatches(matchCount)}` : "";
const chosenWord = () => list.words[list.chosen];

function chooseTile(cell) {
  chosen.tile = cell === chosen.tile ? null : cell;
  filterWords();
}

function chooseWord(row) {
  chosen.path = -1;
  list.mark(row);
  showBoard();
}

function choosePath(number) {
  const hadFocus = byId("paths").contains(document.activeElement);
  chosen.path = number;
  showBoard();
  const button = byId("paths").querySelector('[aria-pressed="true"]');
  if (hadFocus) button.focus({ preventScroll: true });
  byId("paths").scrollLeft = button.offsetLeft - byId("paths").clientWidth / 2;
}

function sortWords() {
  const kept = chosenWord()?.number;
  words.sort(ORDERS[byId("order").value]);
  showList();
  list.mark(list.words.findIndex(({ number }) => number === kept));
}

function filterWords() {
  showList();
  chooseWord(-1);
}

function showList() {
  const { value } = byId("search");
  const found = wordsWith(words, value, chosen.tile);
  // The word as typed goes first, so that Enter chooses it.
  const key = plainText(value.trim());
  const exact = found.findIndex((word) => word.key === key);
  if (exact > 0) found.unshift(...found.splice(exact, 1));
  list.show(found);
  const part = found.length < words.length ? `${withCommas(found.length)} of ` : "";
  byId("count").textContent = part + counted(words.length, "word");
  byId("through").hidden = chosen.tile === null;
  byId("through-tile").textContent = board.labels[chosen.tile];
}

function showBoard() {
  const word = chosenWord();
  const all = word?.paths ?? list.words.flatMap(({ paths }) => paths);
  const paths = chosen.path < 0 ? all : [all[chosen.path]];
  const flow = countFlow(paths, board.labels.length);
  const isLines = word && paths.length <= MOST_LINES;
  shownFlow = isLines || !paths.length ? null : flow;
  const first = Math.max(chosen.path, 0);
  board.show(isLines ? drawPaths(board, paths, first) : drawFlow(board, flow), flow, chosen.tile);

  showCaption(word, all.length);
  const choices = word && all.length > 1 ? pathChoices(board, all, chosen.path, choosePath) : [];
  byId("paths").hidden = !choices.length;
  byId("paths").replaceChildren(...choices);
  byId("key").hidden = choices.length > 0 && !shownFlow;
  byId("key").replaceChildren(...(isLines ? [linesKey()] : []));
  byId("under").classList.toggle("is-tall", Boolean(word) && all.length > MOST_LINES);
  byId("clear").hidden = !word && chosen.tile === null && !byId("search").value;

  // On a large board, close in on what is chosen. If it cannot all be seen, show where it starts.
  const focus = word ? paths[0][0] : chosen.tile;
  const visited = [...board.labels.keys()].filter((cell) => flow.visits[cell]);
  if (focus === null) viewport.follow([]);
  else viewport.follow([...visited, focus], []);
}

function showCaption(word, count) {
  const text = byId("search").value.trim();
  const named = (before, name) => [before, html("bdi", {}, name)];
  const through = chosen.tile === null ? [] : named(" through ", board.labels[chosen.tile]);
  if (word) {
    const which = chosen.path < 0 ? "" : `path ${withCommas(chosen.path + 1)} of `;
    const amount = which ? which + withCommas(count) : counted(count, "path");
    byId("subject").replaceChildren(html("bdi", {}, word.text));
    byId("facts").replaceChildren(amount, ...through, cutRemark);
  } else {
    const isAll = !text && chosen.tile === null && count > 1;
    const lead = !isAll ? "" : data.cut ? "The first " : "All ";
    byId("subject").textContent = count ? lead + countedMatches(count) : "No matches";
    byId("facts").replaceChildren(
      count ? `of ${counted(list.words.length, "word")}` : "",
      ...(text ? named(" with ", `“${text}”`) : []),
      ...through,
      isAll ? "" : cutRemark,
    );
  }
}

function showScale({ isLarge, zoom, scale }) {
  board.element.classList.toggle("is-small", scale < 0.5);
  byId("zoom").hidden = !isLarge;
  byId("zoom").textContent = zoom === "whole" ? "Close up" : "Whole board";
  if (shownFlow) byId("key").replaceChildren(...flowKey(shownFlow, Math.max(scale, 0.4)));
}

function clearAll() {
  byId("search").value = "";
  chosen.tile = null;
  filterWords();
}

/** Undo the narrowest choice. */
function stepOut() {
  if (chosen.path >= 0) choosePath(-1);
  else if (chosenWord()) chooseWord(-1);
  else if (chosen.tile !== null) chooseTile(null);
  else clearAll();
}

function moveInList(by) {
  chooseWord(Math.min(Math.max(list.chosen + by, 0), list.words.length - 1));
}

/** Go round the paths of the word, with all of them together between the last and the first. */
function moveInPaths(by) {
  const count = chosenWord()?.paths.length;
  if (count > 1) choosePath(((chosen.path + by + count + 2) % (count + 1)) - 1);
}

const KEYS = {
  ArrowDown: () => moveInList(1),
  ArrowUp: () => moveInList(-1),
  PageDown: () => moveInList(10),
  PageUp: () => moveInList(-10),
  Home: () => moveInList(-Infinity),
  End: () => moveInList(Infinity),
  ArrowRight: () => moveInPaths(1),
  ArrowLeft: () => moveInPaths(-1),
  Escape: stepOut,
  "/": () => byId("search").select(),
};
const EDITING_KEYS = ["Home", "End", "ArrowLeft", "ArrowRight", "/"];

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.defaultPrevented || event.isComposing) return;
  if (event.ctrlKey || event.metaKey || event.altKey || target === byId("order")) return;
  if (target === byId("search")) {
    if (EDITING_KEYS.includes(key)) return;
    if (key === "Enter" && list.words.length) {
      moveInList(0);
      byId("words").focus({ preventScroll: true });
    }
  }
  if (!KEYS[key]) return;
  event.preventDefault();
  KEYS[key]();
});

byId("search").oninput = filterWords;
byId("order").onchange = sortWords;
for (const [id, action] of [["clear", clearAll], ["through", () => chooseTile(null)]]) {
  byId(id).onclick = () => {
    action();
    // The button is hidden now, so the focus needs somewhere to go.
    byId("words").focus({ preventScroll: true });
  };
}
byId("zoom").onclick = () => {
  viewport.zoom = viewport.zoom === "whole" ? "fit" : "whole";
  viewport.fit();
};

byId("cut").hidden = !data.cut;
byId("cut").textContent =
  `This page holds the first ${withCommas(matchCount)} of ${data.cut} matches. ` +
  "Its words, counts and flow leave out the rest. Raise limit for more.";
sortWords();
showBoard();
