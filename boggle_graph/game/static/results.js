// The screen after a game: the score, and saving it.

import { showAnswers } from "./answers.js";
import { post } from "./api.js";
import { action, showScreen } from "./dom.js";
import { showLeaderboard } from "./leaderboard.js";
import { recall, remember } from "./memory.js";
import { byId, counted, html, withCommas } from "./web/dom.js";

const WORTH_RETRYING = ["database-down", "no-answer"];

// The score is one that the player tried to save, or their only ranked one in a class.
let awaitsSaving = false;

export const mayLeave = () => !awaitsSaving || confirm("Your score is not saved. Leave it behind?");

export function showResults(game) {
  showScreen("results");
  awaitsSaving = Boolean(game.contest.class_code && game.score && !game.replay);
  byId("final-score").textContent = withCommas(game.score);
  byId("possible").textContent = `of ${counted(game.possible, "point")}`;
  byId("word-totals").textContent =
    `You found ${withCommas(game.found.length)} of ${counted(game.answers.length, "word")}.`;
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
    showSaved(game, score.name);
    byId("save-status").focus({ preventScroll: true });
  } catch (error) {
    if (!isShown(game)) return;
    if (!WORTH_RETRYING.includes(error.code)) return say("bad", error.message);
    awaitsSaving = true;
    say("bad", `${error.message} Your score is not saved yet: try again.`);
    byId("save").textContent = "Try again";
  }
}

// A slow reply may come after the player has moved on to another game.
const isShown = (game) => !byId("results").hidden && byId("search-link").href.includes(game.id);

function showSaved(game, name) {
  awaitsSaving = false;
  byId("save-form").hidden = true;
  say("good", "Saved as ", html("bdi", {}, name));
  byId("results-leaderboard").hidden = false;
  showLeaderboard(byId("results-leaderboard"), game.id);
}

function say(mood, ...parts) {
  byId("save-status").className = mood;
  byId("save-status").replaceChildren(...parts);
}
