// A leaderboard card. A class's card keeps itself fresh, so that it can go on a projector.

import { classCode, get } from "./api.js";
import { element, number } from "./dom.js";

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
    card.replaceChildren(element("h2", {}, classCode ? "Class leaderboard" : "Leaderboard"), body);
    const own = body.querySelector(".you");
    if (own) body.scrollTop = own.offsetTop - body.clientHeight / 2;
  }
  if (classCode || body.classList.contains("failed")) {
    timer = setTimeout(() => card.offsetParent && showLeaderboard(card, gameId), REFRESH_MS);
  }
}

const hint = (text, kind = "") => element("p", { class: `hint ${kind}` }, text);

function table(scores) {
  const headings = ["Rank", "Name", "Words", "Points"].map((text) => element("th", {}, text));
  const head = element("thead", {}, element("tr", {}, ...headings));
  return element(
    "div",
    { class: "scroller", tabindex: 0, role: "region", "aria-label": "Scores" },
    element("table", {}, head, element("tbody", {}, ...scores.map(row))),
  );
}

function row({ rank, name, points, possible, words_found, replay, you }) {
  const tags = [you && "you", replay && "replay"].filter(Boolean);
  const cell = (...children) => element("td", {}, ...children);
  return element(
    "tr",
    { class: you ? "you" : "" },
    cell(element("span", { class: "rank", "data-rank": rank ?? "" }, rank ?? "–")),
    cell(element("bdi", {}, name), ...tags.map((tag) => element("span", { class: "tag" }, tag))),
    cell(number(words_found)),
    cell(element("b", {}, number(points)), element("small", {}, ` / ${number(possible)}`)),
  );
}
