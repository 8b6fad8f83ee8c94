// Colouring elements by the kind of step.

// The kinds of step whose last tile is not part of the search's path afterwards.
const TENTATIVE = new Set(["prune", "refuse", "enqueue", "backtrack"]);

// A traversal looks for no words, and its graph need not be a board.
const TILE = data.is_traversal ? "node" : "tile";

const symbolOf = Object.fromEntries(data.legend.map(({ kind, symbol }) => [kind, symbol]));

/** The attributes that colour an element as a kind of step. */
function lit(kind, classes = "") {
  const dashes = TENTATIVE.has(kind) ? "tentative" : "";
  return { class: `lit ${dashes} ${classes}`, style: `--kind: var(--${kind})`, "data-kind": kind };
}

/**
 * The kind whose colour a part of the path gets. A step about a word colours the whole path, and
 * any other step colours only its end.
 */
function kindOfPart(kind, isEnd) {
  return isEnd || ["match", "remove", "lose", "pair"].includes(kind) ? kind : "enter";
}

/** A kind's symbol and name. */
function kindLabel(kind) {
  return [html("span", { class: "symbol", "aria-hidden": true }, symbolOf[kind]), kind];
}
