// Making elements. Text only ever goes in as text nodes, so a user's words cannot become markup.

const byId = (id) => document.getElementById(id);
const withCommas = (number) => number.toLocaleString("en-US");
const counted = (number, one, more) => `${withCommas(number)} ${number === 1 ? one : more}`;

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  for (const child of children) element.append(child);
  return element;
}

function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS(byId("board").namespaceURI, tag), attributes, children);
}

// The kinds of step whose last tile is not part of the search's path afterwards.
const TENTATIVE = new Set(["prune", "enqueue", "backtrack"]);

/** The attributes that colour an element as a kind of step. */
function lit(kind, classes = "") {
  const dashes = TENTATIVE.has(kind) ? "tentative" : "";
  return { class: `lit ${dashes} ${classes}`, style: `--kind: var(--${kind})`, "data-kind": kind };
}

/** The kind that colours a part of the path: a whole word, or else only the path's end. */
function kindOfPart(kind, isEnd) {
  return isEnd || ["match", "remove", "pair"].includes(kind) ? kind : "enter";
}
