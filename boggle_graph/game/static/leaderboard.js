// A leaderboard card. A class's card keeps itself fresh, so that it can go on a projector.

import { classCode, get } from "./api.js";
import { html, withCommas } from "./web/dom.js";

const REFRESH_MS = 5000;

let timer;
let latestRequest = 0;

export async function showLeaderboard(card, gameId) {
  clearTimeout(timer);
  const request = ++latestRequest;
  const body = await get("leaderboard", { class: classCode, game: gameId }).then(
    ({ scores }) => (scores.length ? table(scores) : hint("No scores yet. Be the first.")),
    (error) => hint(`${error.message} Trying again…`, "failed"),
  );
  if (request !== latestRequest) return;
  if (!body.isEqualNode(card.lastChild)) {
    card.replaceChildren(html("h2", {}, classCode ? "Class leaderboard" : "Leaderboard"), body);
    const own = body.querySelector(".you");
    if (own) body.scrollTop = own.offsetTop - body.clientHeight / 2;
  }
  if (classCode || body.classList.contains("failed")) {
    timer = setTimeout(() => card.offsetParent && showLeaderboard(card, gameId), REFRESH_MS);
  }
}

const hint = (text, kind = "") => html("p", { class: `hint ${kind}` }, text);

function table(scores) {
  const headings = ["Rank", "Name", "Words", "Points"].map((text) => html("th", {}, text));
  const head = html("thead", {}, html("tr", {}, ...headings));
  return html(
    "div",
    { class: "scroller", tabindex: 0, role: "region", "aria-label": "Scores" },
    html("table", {}, head, html("tbody", {}, ...scores.map(row))),
  );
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
