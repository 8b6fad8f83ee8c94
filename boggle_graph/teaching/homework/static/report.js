// Shows a reply from ../jobs.py: the verdict, the board with a word's path, and the skills.

import { Board } from "../../../web/static/board.js";
import { appendTo, html, svg } from "../../../web/static/dom.js";
import { pairs, plus } from "../../../web/static/lines.js";
import { Viewport } from "../../../web/static/viewport.js";

// These lengths are in the units of the board's SVG.
const BADGE = { offset: [-17, -31], height: 24, digit: 8 };
const LANE = 6;
const MARGIN = 20;
// The pixels for each of those units, if there is room.
const SCALE = 0.7;

const FAULTS = { missing: "Missing: ", extra: "Should not be found: ", repeated: "Returned twice: ", "": "" };
const SKILLS = [
  [true, "Skills that hold"],
  [false, "Not yet"],
  [null, "Not reached"],
];

export function button(text, onclick, attributes = {}) {
  return Object.assign(html("button", attributes, text), { onclick });
}

/** A label with a tile's position in the path. A wrong path may use the tile at several positions. */
function badge(centre, places) {
  const text = places.join(",");
  const width = BADGE.height + BADGE.digit * (text.length - 1);
  const box = { x: -width / 2, y: -BADGE.height / 2, width, height: BADGE.height, rx: BADGE.height / 2 };
  const transform = `translate(${plus(centre, BADGE.offset)})`;
  return svg("g", { class: "badge", transform }, svg("rect", box), svg("text", {}, text));
}

/** Draw a picture in a figure, which must be on the page already. */
export function drawPicture(figure, { board: layout, paths, fault, word }) {
  const caption = word ? [FAULTS[fault], html("code", {}, word)] : [];
  const element = svg("svg", { role: "img", "aria-label": `The board: ${layout.labels.join(" ")}` });
  figure.replaceChildren(html("div", { class: "viewport" }, element), html("figcaption", {}, ...caption));
  const board = new Board(element, layout);
  const steps = paths.flatMap(pairs).filter(([from, to]) => from !== to);
  // Most failures are tiny, so the picture is only as large as its tiles.
  board.frame(board.around([...board.centres.keys()], steps, MARGIN));
  for (const side of ["width", "height"]) figure.style.setProperty(`--${side}`, `${SCALE * board.box[side]}px`);
  figure.className = ["", "missing"].includes(fault) ? "right" : "wrong";

  for (const [from, to] of steps) {
    const isTwoWay = steps.some(([a, b]) => a === to && b === from);
    board.overlay.append(...board.arrow(from, to, { offset: isTwoWay ? LANE : 0 }));
  }
  const places = new Map();
  for (const path of paths) path.forEach((cell, i) => appendTo(places, cell, i + 1));
  for (const [cell, numbers] of places) {
    board.tiles[cell].classList.add("on-path");
    board.overlay.append(badge(board.centres[cell], [...new Set(numbers)]));
  }
  new Viewport(board).follow([...places.keys()], steps);
}

function skillList(skills) {
  const groups = SKILLS.flatMap(([state, title]) => {
    const names = Object.keys(skills).filter((name) => skills[name] === state);
    const chips = names.map((name) => html("li", {}, name));
    return names.length ? [html("dt", {}, title), html("dd", { "data-held": state }, html("ul", {}, ...chips))] : [];
  });
  return html("dl", { class: "skills" }, ...groups);
}

function printedText({ printed, is_cut, picture }) {
  if (!printed) return [];
  const title = picture ? "Printed on this board" : "First printed";
  const heading = html("h3", {}, title, is_cut ? " (only the start)" : "");
  return [heading, html("pre", { class: "printed", tabindex: 0 }, printed)];
}

/** `actions` are buttons. On a student's own board, what was printed matters most and comes first. */
export function showReport(element, reply, actions, isCheck) {
  const printed = printedText(reply);
  const facts = Object.entries(reply.facts).flatMap(([name, text]) => [html("dt", {}, name), html("dd", {}, text)]);
  const figure = html("figure");
  element.replaceChildren(
    html("h2", { class: reply.passed ? "verdict right" : "verdict wrong" }, reply.headline),
    html("p", { class: "diagnosis" }, reply.diagnosis),
    html("pre", { class: "ending" }, reply.ending),
    ...(isCheck ? [] : printed),
    reply.picture ? html("div", { class: "case" }, figure, html("dl", { class: "facts" }, ...facts)) : "",
    html("div", { class: "actions" }, ...actions),
    ...(isCheck ? printed : []),
    skillList(reply.skills),
    ...reply.remarks.map((remark) => html("p", { class: "remark" }, remark)),
  );
  if (reply.picture) drawPicture(figure, reply.picture);
}
