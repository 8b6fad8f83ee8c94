// The words found and missed, and the paths of the one that is chosen.

import { DiceBoard, colourOf } from "./dice.js";
import { byId, counted, html, withCommas } from "./web/dom.js";

const KEY_STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export function showAnswers(game) {
  const board = new DiceBoard(byId("results-board"), game.board);
  const foundWords = new Set(game.found.map(({ word }) => word));
  const found = game.answers.filter(({ word }) => foundWords.has(word));
  const missed = game.answers.filter(({ word }) => !foundWords.has(word));
  const common = missed.filter((answer) => answer.common);
  const rare = missed.filter((answer) => !answer.common);
  byId("answers").replaceChildren(
    ...group("Found", "found", found, board),
    ...group("Missed: common words", "missed", common, board),
    ...rareGroup(game, rare, board),
  );
  linkSearch(game, false);
  byId("chosen").textContent = game.word_count ? "" : "This board holds no words.";
  byId("path-choices").replaceChildren();
  (byId("answers").querySelector(".missed") ?? byId("answers").querySelector(".found"))?.click();
}

/** Nobody has screened the rarer words, so they are only counted until the player asks. */
function rareGroup(game, answers, board) {
  if (!answers.length) return [];
  const [heading, list] = group("Missed: rarer words", "missed rare", answers, board);
  if (!game.offers_rare) {
    const why = "They are unscreened, so a class game does not list them.";
    return [heading, html("p", { class: "hint" }, why)];
  }
  const button = html("button", { id: "show-rare" }, "Show them (unscreened: some may offend)");
  button.onclick = () => {
    button.replaceWith(list);
    list.firstChild.focus();
    linkSearch(game, true);
  };
  return [heading, button];
}

function linkSearch({ id, contest }, withRare) {
  const fields = [contest.class_code && `class=${contest.class_code}`, withRare && "rare=1"];
  const query = fields.filter(Boolean).join("&");
  byId("search-link").href = `/games/${id}/search${query && `?${query}`}`;
}

function group(title, kind, answers, board) {
  if (!answers.length) return [];
  const chips = answers.map((answer) => {
    const points = html("small", {}, withCommas(answer.points));
    const chip = html("button", { class: `word ${kind}` }, answer.word, points);
    chip.onclick = () => {
      press(chip, byId("answers"));
      showPaths(answer, board);
    };
    return chip;
  });
  const count = html("span", { class: "count" }, withCommas(answers.length));
  const list = html("div", { class: "words", role: "toolbar", "aria-label": title }, ...chips);
  return [html("h2", {}, `${title} `, count), withArrowKeys(list)];
}

/** The Tab key stops only once in a list of hundreds of words. The arrow keys move inside it. */
function withArrowKeys(list) {
  const chips = [...list.children];
  const stopAt = (stop) => chips.forEach((chip) => (chip.tabIndex = chip === stop ? 0 : -1));
  stopAt(chips[0]);
  list.addEventListener("focusin", ({ target }) => stopAt(target));
  list.onkeydown = (event) => {
    const ends = { Home: chips[0], End: chips.at(-1) };
    const next = ends[event.key] ?? chips[chips.indexOf(event.target) + KEY_STEPS[event.key]];
    if (!next || event.altKey) return;
    event.preventDefault();
    next.focus();
    next.click();
  };
  return list;
}

function showPaths({ word, points, paths }, board) {
  const facts = [`${counted(points, "point")},`, counted(paths.length, "path")];
  const [worth, ways] = facts.map((fact) => html("span", {}, fact));
  byId("chosen").replaceChildren(html("b", {}, word), " ", worth, " ", ways);

  function choice(label, shown, attributes, firstColour) {
    const button = html("button", attributes, label);
    button.onclick = () => {
      press(button, byId("path-choices"));
      board.show(shown, { firstColour });
    };
    return button;
  }

  const singles = paths.map((path, index) =>
    choice(index + 1, [path], { class: colourOf(index), "aria-label": `Path ${index + 1}` }, index),
  );
  const all = choice("All", paths, {}, 0);
  byId("path-choices").replaceChildren(...(paths.length > 1 ? [all, ...singles] : []));
  all.click();
}

function press(button, among) {
  among.querySelector("[aria-pressed]")?.removeAttribute("aria-pressed");
  button.setAttribute("aria-pressed", "true");
}
