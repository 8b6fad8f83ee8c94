// Converts between a view and the fields of an address. A path is written as its tiles, not as its
// number. If the page is made again with other matches, an old link then cannot show a wrong path.

const pathText = (path) => path.join(".");

/** `view` has a `word`, `path`, `tile`, `search`, `order`, `coords`, `zoom` and `pins`. */
function viewFields(view, defaults) {
  const { word, path, pins } = view;
  const fields = ["search", "tile", "order", "coords", "zoom"]
    .filter((name) => view[name] !== defaults[name])
    .map((name) => [name, view[name]]);
  if (word) fields.push(["word", word.text]);
  if (path >= 0) fields.push(["path", pathText(word.paths[path])]);
  pins.forEach(({ word, numbers, name, colour }, place) => {
    fields.push(["pin", word.text]);
    if (numbers.length < word.paths.length) {
      fields.push(["paths", pathsOf(word, numbers).map(pathText).join("_")]);
    }
    if (colour !== place) fields.push(["colour", colour]);
    if (name !== nameOf(word, numbers)) fields.push(["name", name]);
  });
  return fields;
}

/** Read a view from the fields. `missing` lists whatever they name that is not in this page. */
function readView(fields, defaults, words, tileCount) {
  const view = { ...defaults, word: null, path: -1, pins: [], missing: [] };
  view.search = fields.get("search") ?? defaults.search;
  if (Object.hasOwn(ORDERS, fields.get("order"))) view.order = fields.get("order");
  if (["close", "whole"].includes(fields.get("zoom"))) view.zoom = fields.get("zoom");
  if (fields.has("coords")) view.coords = fields.get("coords") === "true";
  if (fields.has("tile")) {
    const tile = fields.get("tile");
    if (/^\d+$/.test(tile) && tile < tileCount) view.tile = Number(tile);
    else view.missing.push(`tile ${tile}`);
  }

  /** Find a word and the numbers of these paths. */
  function find(text, paths) {
    const word = words.find((each) => each.text === text);
    const own = word?.paths.map(pathText) ?? [];
    const numbers = [...new Set(paths.map((path) => own.indexOf(path)))];
    if (word && !numbers.includes(-1)) return { word, numbers };
    view.missing.push(word ? `a path of “${text}”` : `“${text}”`);
    return null;
  }

  const chosen = fields.has("word") && find(fields.get("word"), fields.getAll("path"));
  if (chosen) Object.assign(view, { word: chosen.word, path: chosen.numbers[0] ?? -1 });
  // Each "pin" is followed by its own fields.
  const entries = [];
  for (const [name, value] of fields) {
    if (name === "pin") entries.push(new Map());
    entries.at(-1)?.set(name, value);
  }
  entries.forEach((entry, place) => {
    const found = find(entry.get("pin"), entry.get("paths")?.split("_") ?? []);
    if (!found) return;
    const { word } = found;
    const numbers = entry.has("paths") ? found.numbers : word.numbers;
    const name = entry.get("name") || nameOf(word, numbers);
    view.pins.push({ word, numbers, name, colour: readColour(entry.get("colour"), place) });
  });
  return view;
}

function readColour(text, place) {
  if (/^#[\da-f]{6}$/i.test(text)) return text;
  return (/^\d$/.test(text) ? text : place) % COLOURS;
}
