// A leaderboard card. A class's card refreshes itself, so that it can be left on a projector.

import { classCode, get } from "./api.js";
import { recall, remember } from "./memory.js";
import { html, withCommas } from "./web/dom.js";

const REFRESH_MS = 5000;
const SCORE_KEY = `score:${classCode ?? ""}`;

let timer;
let latestRequest = 0;

/** Make the lobby highlight this game's score. In a class it keeps the first, which is ranked. */
export function rememberScore(gameId) {
  if (!classCode || !recall(SCORE_KEY)) remember(SCORE_KEY, gameId);
}

/** At each refresh, `onName` gets the name on this game's score, or null if there is no such score. */
export function showLeaderboard(card, gameId = recall(SCORE_KEY), onName = () => {}) {
  card.replaceChildren(
    html("h2", {}, classCode ? "Class leaderboard" : "Leaderboard"),
    html("p", { class: "hint" }),
    html("div", { class: "scroller", tabindex: 0, role: "region", "aria-label": "Scores" }),
  );
  clear(card.lastChild);
  refresh(card, gameId, onName);
}

async function refresh(card, gameId, onName) {
  clearTimeout(timer);
  const request = ++latestRequest;
  const [, hint, scroller] = card.children;
  const query = { class: classCode, game: gameId };
  const { scores, saved_as, error } = await get("leaderboard", query).catch((error) => ({ error }));
  if (request !== latestRequest) return;
  if (error) hint.textContent = `${error.message} Trying again…`;
  else hint.textContent = scores.length ? "" : "No scores yet. Be the first.";
  if (scores) onName(saved_as);
  if (scores?.length) fill(scroller, table(scores));
  else if (scores) clear(scroller); // A teacher may have removed the only row.
  if (classCode || error) {
    timer = setTimeout(() => card.offsetParent && refresh(card, gameId, onName), REFRESH_MS);
  }
}

function clear(scroller) {
  scroller.replaceChildren();
  scroller.hidden = true;
}

/** The list opens at the player's own row, and after that stays where it was scrolled to. */
function fill(scroller, scores) {
  if (scores.isEqualNode(scroller.firstChild)) return;
  const { hidden: isNew, scrollTop } = scroller;
  scroller.hidden = false;
  scroller.replaceChildren(scores);
  const own = isNew && scores.querySelector(".you");
  scroller.scrollTop = own ? own.offsetTop - scroller.clientHeight / 2 : scrollTop;
}

function table(scores) {
  const headings = ["Rank", "Name", "Words", "Points"].map((text) => html("th", {}, text));
  const head = html("thead", {}, html("tr", {}, ...headings));
  return html("table", {}, head, html("tbody", {}, ...scores.map(row)));
}

function row({ rank, name, points, possible, words_found, replay, you }) {
  const tags = [you && "you", replay && "replay"].filter(Boolean);
  const cell = (...children) => html("td", {}, ...children);
  return html(
    "tr",
    { class: you ? "you" : "" },
    cell(html("span", { class: "rank", "data-rank": rank ?? "" }, rank ?? "–")),
    cell(html("bdi", {}, name), ...tags.map((tag) => html("span", { class: "tag" }, tag))),
    cell(withCommas(words_found)),
    cell(html("b", {}, withCommas(points)), html("small", {}, ` / ${withCommas(possible)}`)),
  );
}
