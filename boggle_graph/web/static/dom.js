// Making elements. Text only ever goes in as text nodes, so a user's words cannot become markup.

export const byId = (id) => document.getElementById(id);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const withCommas = new Intl.NumberFormat("en-US").format;

export const counted = (count, one, more = `${one}s`) =>
  `${withCommas(count)} ${count === 1 ? one : more}`;

// The letters of Hebrew and Greek that have another form at the end of a word.
const FINAL_LETTERS = { ך: "כ", ם: "מ", ן: "נ", ף: "פ", ץ: "צ", ς: "σ" };

/** Text without case, accents or final letters, which is how a search box compares it. */
export const plainText = (text) =>
  text
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/[ךםןףץς]/g, (letter) => FINAL_LETTERS[letter]);

/** Add a value to the list that a Map holds under a key. */
export function appendTo(map, key, value) {
  if (!map.has(key)) map.set(key, []);
  map.get(key).push(value);
}

let ruler;

/** The width of a line of text in the page's font. */
export function textWidth(text, size, weight = 400) {
  ruler ??= {
    pen: html("canvas").getContext("2d"),
    family: getComputedStyle(document.body).fontFamily,
  };
  const font = `${weight} 100px ${ruler.family}`;
  if (font !== ruler.font) ruler.pen.font = ruler.font = font;
  return (ruler.pen.measureText(text).width * size) / 100;
}
