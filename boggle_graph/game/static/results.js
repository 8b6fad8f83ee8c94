// The screen after a game: the score, and saving it.

import { showAnswers } from "./answers.js";
import { post } from "./api.js";
import { action, byId, element, number, plural, showScreen } from "./dom.js";
import { showLeaderboard } from "./leaderboard.js";
import { recall, remember } from "./memory.js";

const WORTH_RETRYING = ["database-down", "no-answer"];

let awaitsSaving = false;

/** Whether the player may leave, which is asked if that would drop a score they tried to save. */
export const mayLeave = () => !awaitsSaving || confirm("Your score is not saved. Leave it behind?");

export function showResults(game) {
  showScreen("results");
  awaitsSaving = false;
  byId("final-score").textContent = number(game.score);
  byId("possible").textContent = `of ${plural(game.possible, "point")}`;
  byId("word-totals").textContent =
    `You found ${number(game.found.length)} of ${plural(game.answers.length, "word")}.`;
  byId("search-link").href = `/games/${game.id}/search`;
  byId("name").value = recall("name");
  byId("save").textContent = "Save score";
  byId("save-form").onsubmit = action(() => save(game));
  byId("save-form").hidden = false;
  byId("results-leaderboard").hidden = true;
  byId("results-leaderboard").replaceChildren();
  say("");
  showAnswers(game);
  if (game.saved_as) showSaved(game, game.saved_as);
  // Not the name box: a word still being typed as time runs out would be saved as the name.
  byId("outcome").focus({ preventScroll: true });
}

async function save(game) {
  const name = byId("name").value;
  remember("name", name);
  say("", "Saving…");
  try {
    const score = await post(`games/${game.id}/score`, { name });
    if (!isShown(game)) return;
    awaitsSaving = false;
    showSaved(game, score.name);
    byId("save-status").focus({ preventScroll: true });
  } catch (error) {
    if (!isShown(game)) return;
    awaitsSaving = WORTH_RETRYING.includes(error.code);
    say("bad", error.message, awaitsSaving ? " Your score is not saved yet: try again." : "");
    if (awaitsSaving) byId("save").textContent = "Try again";
  }
}

// A slow reply may come after the player has moved on to another game.
const isShown = (game) => !byId("results").hidden && byId("search-link").href.includes(game.id);

function showSaved(game, name) {
  byId("save-form").hidden = true;
  say("good", "Saved as ", element("bdi", {}, name));
  byId("results-leaderboard").hidden = false;
  showLeaderboard(byId("results-leaderboard"), game.id);
}

function say(mood, ...parts) {
  byId("save-status").className = mood;
  byId("save-status").replaceChildren(...parts);
}
