// The screen with the clock running. The server owns the time and the score; this shows them.

import { get, isOutage, pause, post } from "./api.js";
import { DiceBoard } from "./dice.js";
import { Entry } from "./entry.js";
import { action, showNotice, showScreen, statusLine } from "./screen.js";
import { byId, counted, html, withCommas } from "./web/dom.js";

const TICK_MS = 200;
const RETRY_MS = 1000;
// A broken network may lose a request without any error, so a word is sent again after this long.
const WORD_PATIENCE_MS = 3000;
const FLASH_MS = 700;
const HURRY_SECONDS = 15;

const REASONS = {
  "too-short": "is too short",
  "not-on-board": "is not on the board",
  "not-a-word": "is not a word in the list",
  "already-found": "is already found",
};

const say = statusLine("verdict");

const minutes = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/**
 * Play a game. Resolves to its `final` state and the `lateWords`, which were entered but did not
 * reach the server in time. Rejects if the server has forgotten the game.
 */
export function play(game) {
  return new Promise((resolve, reject) => new Round(game, resolve, reject));
}

class Round {
  constructor(game, resolve, reject) {
    Object.assign(this, { resolve, reject, url: `games/${game.id}`, queue: Promise.resolve() });
    this.unjudged = new Set();
    this.isCutOff = false;
    this.stopper = new AbortController();
    const { signal } = this.stopper;
    showScreen("play");
    say("", "");
    byId("replay-note").hidden = !game.replay;
    byId("time-bar").max = game.contest.seconds;
    this.board = new DiceBoard(byId("play-board"), game.board);
    this.entry = new Entry(this.board, game.contest.min_length, this.send.bind(this), signal);
    byId("finish").addEventListener("click", action(this.finish.bind(this)), { signal });
    // The page's clock stops while a phone sleeps, so ask the server for the time afterwards.
    document.addEventListener("visibilitychange", () => this.refresh(), { signal });
    this.ticker = setInterval(() => this.tick(), TICK_MS);
    this.nextRefresh = 0;
    this.adopt(game);
  }

  /** Run requests one at a time, so that words arrive in order, and all before the end. */
  inTurn(request) {
    const turn = this.queue.then(() => this.stopper.signal.aborted || request());
    this.queue = turn.catch((error) => {
      if (error.code === "unknown-game") this.stop(this.reject, error);
    });
    return turn;
  }

  stop(settle, outcome) {
    clearInterval(this.ticker);
    this.stopper.abort();
    settle(outcome);
  }

  async finish() {
    if (!confirm("Finish now? The clock cannot be started again.")) return;
    await this.inTurn(async () => this.adopt(await post(`${this.url}/end`)));
  }

  adopt(game) {
    // A word may have counted although its reply was lost.
    for (const { word } of game.found) this.unjudged.delete(word.toUpperCase());
    if (game.over) return this.stop(this.resolve, { final: game, lateWords: [...this.unjudged] });
    this.deadline = performance.now() + game.seconds_left * 1000;
    this.found = game.found;
    showFound(this.found, game.score);
    this.tick();
  }

  async refresh() {
    this.nextRefresh = Infinity;
    try {
      await this.inTurn(async () => this.adopt(await get(this.url)));
    } catch (error) {
      if (!this.stopper.signal.aborted) say("bad", error.message);
    }
    this.nextRefresh = performance.now() + RETRY_MS;
  }

  tick() {
    const left = Math.max(this.deadline - performance.now(), 0) / 1000;
    byId("clock").textContent = minutes(Math.ceil(left));
    byId("time-bar").value = left;
    byId("play").classList.toggle("hurry", left <= HURRY_SECONDS);
    if (!left && performance.now() >= this.nextRefresh) this.refresh();
  }

  send(word, path) {
    const shown = word.toUpperCase();
    this.unjudged.add(shown);
    if (this.isCutOff) this.sayWaiting();
    const request = async () => {
      await this.deliver(word, path);
      this.unjudged.delete(shown);
    };
    this.inTurn(request).catch((error) => {
      if (error.code === "game-over") return this.refresh();
      this.unjudged.delete(shown);
      say("bad", error.message);
    });
  }

  /** Send a word until the server answers. It never counts twice. */
  async deliver(word, path) {
    for (let isResent = false; ; isResent = true) {
      try {
        const reply = await post(`${this.url}/words`, { word }, WORD_PATIENCE_MS);
        this.isCutOff = false;
        // The word may have counted the first time, with only the reply lost.
        const isNews = isResent && !this.found.some((each) => each.word === reply.word);
        if (isNews && reply.verdict === "already-found") {
          Object.assign(reply, { verdict: "found", points: reply.score - total(this.found) });
        }
        return this.answer(reply, path);
      } catch (error) {
        if (!isOutage(error)) throw error;
        this.isCutOff = true;
        this.sayWaiting();
        await pause(RETRY_MS);
      }
    }
  }

  sayWaiting() {
    say("bad", `The server is not answering. Still sending: ${[...this.unjudged].join(", ")}`);
  }

  answer({ word, verdict, points, score }, path) {
    const mood = { found: "good", "already-found": "again" }[verdict] ?? "bad";
    showNotice("");
    say(mood, html("b", {}, word), ` ${REASONS[verdict] ?? `+${counted(points, "point")}`}`);
    if (points) this.found.push({ word, points });
    showFound(this.found, score);
    // Another tab may have entered words too.
    if (total(this.found) !== score) this.refresh();
    if (!this.entry.isEmpty) return;
    this.board.show([path], { mood });
    clearTimeout(this.flash);
    this.flash = setTimeout(() => this.entry.isEmpty && this.board.show([]), FLASH_MS);
  }
}

const total = (found) => found.reduce((sum, { points }) => sum + points, 0);

function showFound(found, score) {
  const chip = ({ word, points }) =>
    html("li", { class: "word found" }, word, html("small", {}, withCommas(points)));
  byId("score").textContent = withCommas(score);
  byId("score-unit").textContent = score === 1 ? "point" : "points";
  byId("found-count").textContent = found.length;
  byId("found").replaceChildren(...found.map(chip).reverse());
}
