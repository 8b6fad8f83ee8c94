// From screen to screen: lobby, play, results.

import { classCode, get, post } from "./api.js";
import { action, showNotice } from "./dom.js";
import { showLobby } from "./lobby.js";
import { recall, remember } from "./memory.js";
import { play } from "./play.js";
import { mayLeave, showResults } from "./results.js";
import { byId, html } from "./web/dom.js";

const GAME_KEY = `game:${classCode ?? ""}`;

function showTerms({ class_code, dice, words, rules, seconds }) {
  const terms = [
    class_code && `class ${class_code}`,
    `${dice} dice`,
    `${words} words`,
    rules !== "classic" && `${rules} rules`,
    seconds % 60 ? `${seconds}-second game` : `${seconds / 60}-minute game`,
  ];
  byId("terms").textContent = terms.filter(Boolean).join(" · ");
}

async function goHome() {
  const contest = await get("contest", { class: classCode });
  remember(GAME_KEY, "");
  showTerms(contest);
  showLobby(contest);
}

async function enter(game) {
  remember(GAME_KEY, game.id);
  showTerms(game.contest);
  try {
    showResults(game.over ? game : await play(game));
  } catch (error) {
    await goHome().finally(() => showNotice(error.message));
  }
}

async function start() {
  // Not awaited: the button is free again once the game has begun.
  enter(await post("games", { class: classCode }));
}

async function resume() {
  const gameId = recall(GAME_KEY);
  try {
    await (gameId ? enter(await get(`games/${gameId}`)) : goHome());
  } catch (error) {
    if (error.code !== "unknown-game") throw error;
    await goHome();
    // A game left days ago needs no farewell, but one that a reload has just lost does.
    const [visit] = performance.getEntriesByType("navigation");
    if (visit?.type === "reload") showNotice(error.message);
  }
}

byId("start").onclick = action(start);
byId("again").onclick = action(() => mayLeave() && start());
byId("home").onclick = action(() => mayLeave() && goHome());
byId("again").textContent = classCode ? "Replay, unranked" : "Play again";

resume().catch((error) => {
  const isLasting = error.code === "unknown-class";
  const way = html("a", { href: isLasting ? "/" : "" }, isLasting ? "Play alone" : "Try again");
  showNotice(`${error.message} `);
  byId("notice").append(way);
});
