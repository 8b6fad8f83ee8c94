// Moves the player between the three screens: the lobby, the game and the results.

import { classCode, get, post } from "./api.js";
import { rememberScore } from "./leaderboard.js";
import { showLobby } from "./lobby.js";
import { recall, remember } from "./memory.js";
import { play } from "./play.js";
import { mayLeave, showResults } from "./results.js";
import { action, ignoreTapsUntilPause, showError } from "./screen.js";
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
  const { replay } = await get("games/next", { class: classCode });
  remember(GAME_KEY, "");
  showTerms(contest);
  showLobby(contest, replay);
}

async function enter(game) {
  remember(GAME_KEY, game.id);
  showTerms(game.contest);
  try {
    if (game.over) return showResults(game);
    const { final, lateWords } = await play(game).finally(ignoreTapsUntilPause);
    showResults(final, lateWords);
  } catch (error) {
    await goHome().finally(() => showError(error));
  }
}

async function start() {
  // This does not wait for the game to end, so that the button can be used again afterwards.
  enter(await post("games", { class: classCode }));
}

async function resume() {
  const gameId = recall(GAME_KEY);
  try {
    await (gameId ? enter(await get(`games/${gameId}`)) : goHome());
  } catch (error) {
    if (error.code !== "unknown-game") throw error;
    if (error.savedAs) rememberScore(gameId);
    await goHome();
    // Explain only after a reload: on a fresh visit, the game may be days old.
    const [visit] = performance.getEntriesByType("navigation");
    if (visit?.type === "reload") showError(error);
  }
}

byId("start").onclick = action(start);
byId("again").onclick = action(() => mayLeave() && start());
byId("home").onclick = action(() => mayLeave() && goHome());
byId("again").textContent = classCode ? "Replay, unranked" : "Play again";

async function load() {
  try {
    await resume();
  } catch (error) {
    showError(error, load);
    const isLasting = error.code === "unknown-class";
    const way = html("a", { href: isLasting ? "/" : "" }, isLasting ? "Play alone" : "Try again");
    byId("notice").append(" ", way);
  }
}

load();
