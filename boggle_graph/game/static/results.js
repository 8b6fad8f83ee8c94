// The screen after a game: the score, and saving it.

import { showAnswers } from "./answers.js";
import { afterOutage, classCode, isOutage, post } from "./api.js";
import { rememberScore, showLeaderboard } from "./leaderboard.js";
import { recall, remember } from "./memory.js";
import { action, showScreen, statusLine } from "./screen.js";
import { byId, counted, html, withCommas } from "./web/dom.js";

const UNCONFIRMED = "Your score is not confirmed as saved";
// Each class has its own key, so that a shared tablet does not offer a name from another class.
const NAME_KEY = classCode ? `name:${classCode}` : "name";

let shown = null;
// The game that is shown, if leaving it would lose a score or a rank. Otherwise it is null.
let unsaved = null;

const say = statusLine("save-status");

const isUnconfirmed = (game) => recall("unconfirmed") === game.id;
const isOnlyAttempt = (game) => Boolean(game.contest.class_code) && !game.replay;

export function mayLeave() {
  if (!unsaved) return true;
  const state = isUnconfirmed(unsaved) ? UNCONFIRMED : "Your score is not saved";
  const cost = isOnlyAttempt(unsaved) ? ", and this was your only ranked game in this class" : "";
  return confirm(`${state}${cost}. Leave it behind?`);
}

export function showResults(game, lateWords = []) {
  showScreen("results");
  shown = game;
  unsaved = game.score || isOnlyAttempt(game) ? game : null;
  byId("late-words").textContent = `Too late to count: ${lateWords.join(", ")}`;
  byId("late-words").hidden = !lateWords.length;
  byId("final-score").textContent = withCommas(game.score);
  byId("possible").textContent = `of ${counted(game.possible, "point")}`;
  // Both totals are for the whole board, so they include the words that are hidden as offensive.
  const hidden = game.word_count - game.answers.length;
  byId("word-totals").textContent =
    `You found ${withCommas(game.found.length)} of ${counted(game.word_count, "word")}.` +
    (hidden ? ` ${counted(hidden, "word is", "words are")} not listed.` : "");
  byId("name").value = recall(NAME_KEY);
  byId("save").textContent = "Save score";
  byId("save-form").onsubmit = action(() => save(game));
  byId("save-form").hidden = false;
  byId("results-leaderboard").hidden = true;
  byId("results-leaderboard").replaceChildren();
  say("");
  showAnswers(game);
  if (game.saved_as || game.removed) showSaved(game, game.saved_as);
  else if (isUnconfirmed(game)) showUnconfirmed(game);
  // Do not focus the name box. A word that is being typed as time runs out would become the name.
  byId("outcome").focus({ preventScroll: true });
}

async function save(game) {
  const name = byId("name").value;
  say("", "Saving…");
  try {
    const score = await post(`games/${game.id}/score`, { name });
    remember(NAME_KEY, name);
    rememberScore(game.id);
    if (!isShown(game)) return;
    showSaved(game, score.name);
    byId("save-status").focus({ preventScroll: true });
  } catch (error) {
    if (isOutage(error)) {
      remember(NAME_KEY, name);
      remember("unconfirmed", game.id);
    }
    if (!isShown(game)) return;
    if (error.code === "score-removed") return showSaved(game, null);
    if (error.code === "unknown-game") {
      unsaved = null;
      byId("save-form").hidden = true;
    }
    if (!isOutage(error)) return say("bad", error.message);
    showUnconfirmed(game, `${error.message} `);
    const message = byId("save-status").firstChild;
    afterOutage(
      () => message.isConnected && isShown(game),
      () => showUnconfirmed(game),
    );
  }
}

/** A write that got no reply may still have been stored. Sending it again never doubles it. */
function showUnconfirmed(game, cause = "") {
  unsaved = game;
  say("bad", `${cause}${UNCONFIRMED}: try again.`);
  byId("save").textContent = "Try again";
}

// A slow reply may come after the player has moved on to another game.
const isShown = (game) => !byId("results").hidden && shown === game;

/** `name` is null if a teacher has removed the score. */
function showSaved(game, name) {
  unsaved = null;
  rememberScore(game.id);
  byId("save-form").hidden = true;
  byId("results-leaderboard").hidden = false;
  sayName(name);
  showLeaderboard(byId("results-leaderboard"), game.id, (nameNow) => {
    if (isShown(game) && nameNow !== name) sayName((name = nameNow));
  });
}

function sayName(name) {
  if (name === null) say("bad", "This score was removed from the leaderboard.");
  else say("good", "Saved as ", html("bdi", {}, name));
}
