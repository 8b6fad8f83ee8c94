// Keeps track of the reader's choices, and shows them. The search box and the chosen tile filter
// the list. A word is chosen from the list, and a path from that word. Pins stay on the board
// whatever is chosen.

// The scale at which a word on a large board of letters is shown.
const CLOSE_UP = 0.8;
// A caption whose subject has more letters than this gets a smaller font.
const LONG_SUBJECT = 28;

const words = readWords(data.words);
const board = new TileBoard(byId("board"), data, chooseTile);
const list = new WordList(byId("words"), words, toggleWord);
const pins = new Pins(byId("pins"), show);
const chosen = { tile: null, path: -1 };
const defaults = {
  search: "",
  tile: null,
  order: list.hasPoints ? "points" : "longest",
  coords: data.coords,
  zoom: "fit",
};
let scene = null;
const viewport = new Viewport(board, { onView: showViewport, closeUp: board.extra ? 0 : CLOSE_UP });

const matchCount = countedMatches(countPaths(words));
const cutRemark = data.cut ? `, among the ${data.cut.which} ${matchCount}` : "";
const chosenWord = () => list.words[list.chosen];
const currentView = () => ({
  ...chosen,
  word: chosenWord(),
  search: byId("search").value,
  order: byId("order").value,
  coords: byId("coords").checked,
  zoom: viewport.zoom,
  pins: pins.all,
});
const keepInAddress = () => writeAddress(viewFields(currentView(), defaults));

function chooseTile(cell) {
  chosen.tile = cell === chosen.tile ? null : cell;
  showList(chosenWord());
  show();
}

function chooseWord(row) {
  chosen.path = -1;
  list.mark(row);
  show();
}

function toggleWord(row) {
  chooseWord(row === list.chosen ? -1 : row);
}

function choosePath(number) {
  const hadFocus = byId("paths").contains(document.activeElement);
  chosen.path = number;
  show();
  const button = byId("paths").querySelector('[aria-pressed="true"]');
  if (!button) return;
  if (hadFocus) button.focus({ preventScroll: true });
  byId("paths").scrollLeft = button.offsetLeft - byId("paths").clientWidth / 2;
}

/** Rebuild the list. The word `kept` and its path stay chosen if they are still in it. */
function showList(kept) {
  const found = wordsWith(words, byId("search").value, chosen.tile, byId("order").value);
  list.show(found);
  list.mark(found.findIndex(({ id }) => id === kept?.id));
  if (!chosenWord()?.numbers.includes(chosen.path)) chosen.path = -1;
  const part = found.length < words.length ? `${withCommas(found.length)} of ` : "";
  byId("count").textContent = part + counted(words.length, "word");
  byId("through").hidden = chosen.tile === null;
  byId("through-tile").textContent = chosen.tile === null ? "" : board.nameOf(chosen.tile);
}

function show() {
  const view = currentView();
  const { word, path } = view;
  scene = sceneOf(board, view, pins, list.words, cutRemark);
  const { groups, counts, caption } = scene;
  // If a pin has several paths and one of them is chosen, make it stand out.
  const isAmongOthers = path >= 0 && pins.holding(word, path)?.numbers.length > 1;
  const stressed = isAmongOthers ? word.paths[path] : null;
  const parts = groups.length ? drawPaths(board, groups, stressed) : drawFlow(board, counts);
  board.show(parts, counts, chosen.tile);
  board.makeRoomForCoords(view.coords);

  byId("subject").replaceChildren(caption.subject);
  byId("subject").classList.toggle("is-long", byId("subject").textContent.length > LONG_SUBJECT);
  const hidesPins = pins.all.length > 0 && !scene.showsPins;
  byId("facts").replaceChildren(...caption.facts, hidesPins ? ", with no room for the pins" : "");
  byId("cells").textContent = caption.cells ?? "";
  byId("pins").classList.toggle("is-aside", hidesPins);
  byId("pin").hidden = !word;
  byId("pin").textContent = word && !looseNumbers().length ? "Unpin" : "Pin";
  byId("unpin-all").hidden = Boolean(word) || !pins.all.length;
  byId("pin-again").hidden = Boolean(word) || !pins.cleared.length;
  byId("clear").hidden = !word && chosen.tile === null && !view.search;
  byId("clear").textContent = pins.all.length ? "Pins only" : "Show all";
  showUnder(word, groups);
  say("");

  if (viewport.zoom === "close") viewport.zoom = "fit";
  viewport.inset = view.coords ? COORD_STRIP * COORD_SIZE * CLOSE_UP : 0;
  viewport.follow(scene.cells, scene.steps);
  keepInAddress();
}

/** Under the board: the buttons for a word's paths, and the key. */
function showUnder(word, groups) {
  const colourOf = (number) =>
    scene.showsPins ? (pins.holding(word, number)?.colour ?? pins.nextColour()) : number % COLOURS;
  const count = word?.numbers.length ?? 0;
  const choices = count > 1 ? pathChoices(board, word, chosen.path, colourOf, choosePath) : [];
  byId("paths").hidden = !choices.length;
  byId("paths").replaceChildren(...choices);
  byId("key").hidden = choices.length > 0 && !scene.flow;
  const draft = scene.showsPins && groups[pins.all.length];
  const own = groups.find((group) => group.word.id === word?.id);
  byId("key").replaceChildren(draft ? draftKey(draft) : own ? linesKey(own) : "");
  byId("under").hidden = scene.showsPins && !word;
  byId("under").classList.toggle("is-tall", count > MOST_LINES);
}

function showViewport(view) {
  const { isLarge, zoom, scale, note } = view;
  board.element.classList.toggle("is-small", scale < SMALL_SCALE);
  board.coords.replaceChildren(...(scene?.coords ? board.drawCoords(view.inSight(), scale) : []));
  byId("zoom").hidden = !isLarge;
  byId("off-screen").textContent = note;
  for (const button of byId("zoom").querySelectorAll("button")) {
    button.ariaPressed = button.value === zoom;
  }
  if (scene?.flow) {
    byId("key").replaceChildren(...flowKey(scene.flow, Math.max(scale, LEAST_KEY_SCALE)));
  }
}

function zoomTo(zoom) {
  viewport.zoom = zoom;
  viewport.fit();
  keepInAddress();
}

function say(message) {
  byId("notice").textContent = message;
  byId("notice").hidden = !message;
}

const looseNumbers = () =>
  chosenNumbers(currentView()).filter((number) => !pins.holding(chosenWord(), number));

function togglePin() {
  const [word, loose] = [chosenWord(), looseNumbers()];
  if (!word) return;
  if (!loose.length) pins.remove(word, chosenNumbers(currentView()));
  else if (pins.refusal(loose.length)) return say(pins.refusal(loose.length));
  else pins.add(word, loose);
  show();
}

function changePins(change) {
  change();
  show();
}

function restore() {
  const view = readView(addressFields(location.href), defaults, words, board.labels.length);
  byId("search").value = view.search;
  byId("order").value = view.order;
  byId("order").value ||= defaults.order;
  byId("coords").checked = view.coords && Boolean(data.cells);
  Object.assign(chosen, { tile: view.tile, path: view.path });
  pins.clear();
  for (const { word, numbers, name, colour } of view.pins) {
    if (numbers.every((number) => pins.holding(word, number))) continue;
    if (pins.refusal(numbers.length)) view.missing.push(`room to pin “${word.text}”`);
    else pins.add(word, numbers, name, colour);
  }
  showList(view.word);
  show();
  if (view.zoom !== viewport.zoom) zoomTo(view.zoom);
  const missing = [...new Set(view.missing)].join(", ");
  if (missing) say(`The link asks for what is not here: ${missing}.`);
}

function clearAll() {
  byId("search").value = "";
  chosen.tile = null;
  search();
}

function search() {
  showList();
  show();
}

/** Undo the most specific choice that has been made. */
function stepOut() {
  if (chosen.path >= 0) choosePath(-1);
  else if (chosenWord()) chooseWord(-1);
  else if (chosen.tile !== null) chooseTile(null);
  else clearAll();
}

function moveInList(by) {
  chooseWord(Math.min(Math.max(list.chosen + by, 0), list.words.length - 1));
}

/**
 * Move to the word's next or previous path. Between the last and the first, show them all together.
 */
function moveInPaths(by) {
  const stops = [-1, ...(chosenWord()?.numbers ?? [])];
  if (stops.length > 2) choosePath(stops.at((stops.indexOf(chosen.path) + by) % stops.length));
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
  p: togglePin,
  P: togglePin,
  "/": () => byId("search").select(),
};
const KEYS_TO_LIST = ["Enter", "ArrowDown", "ArrowUp", "PageDown", "PageUp"];

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.defaultPrevented || event.isComposing || byId("python").open) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (target === byId("order") || target.isContentEditable) return;
  if (target === byId("search") && key !== "Escape") {
    if (!KEYS_TO_LIST.includes(key) || !list.words.length) return;
    // Move the focus to the list. Otherwise the left and right keys would only move the text
    // cursor.
    focusList();
    if (key === "Enter") moveInList(0);
  }
  if (!KEYS[key]) return;
  event.preventDefault();
  KEYS[key]();
});

byId("search").oninput = search;
byId("order").onchange = () => {
  showList(chosenWord());
  keepInAddress();
};
byId("coords").onchange = show;
byId("pin").onclick = togglePin;
byId("notice").onclick = () => say("");
const UNDOING = {
  clear: clearAll,
  through: () => chooseTile(null),
  "unpin-all": () => changePins(() => pins.clear()),
  "pin-again": () => changePins(() => pins.putBack()),
};
for (const [id, action] of Object.entries(UNDOING)) {
  byId(id).onclick = (event) => {
    if (isRepeatClick(event)) return;
    action();
    focusList();
  };
}
for (const button of byId("zoom").querySelectorAll("button")) {
  button.onclick = () => zoomTo(button.value);
}
/** The part of the board that is saved and copied. It is null, for all, if all is on screen. */
const savedPart = () => (viewport.note ? board.partAround(scene) : null);
for (const [extension, toBlob] of [["svg", svgBlob], ["png", pngBlob]]) {
  byId(`save-${extension}`).onclick = async () => {
    const picture = drawPicture(board, scene, savedPart());
    download(await toBlob(picture), scene.title, extension);
  };
}
byId("copy-python").onclick = () => copyCode(figureCode(board, scene, savedPart()));

const drawForPrint = () => drawPicture(board, scene, null);
addEventListener("beforeprint", drawForPrint);
matchMedia("print").addEventListener("change", ({ matches }) => matches && drawForPrint());
addEventListener("hashchange", restore);

byId("under").classList.toggle("is-low", words.every(({ paths }) => paths.length === 1));
byId("cut").hidden = !data.cut;
byId("cut").textContent = data.cut?.banner;
byId("coords").parentElement.hidden = !data.cells;
if (!list.hasPoints) for (const part of document.querySelectorAll(".with-points")) part.remove();
restore();
