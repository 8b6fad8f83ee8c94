// The screen before a game: the rules, the class link, and the leaderboard.

import { classCode, post } from "./api.js";
import { trace } from "./cells.js";
import { DiceBoard } from "./dice.js";
import { showLeaderboard } from "./leaderboard.js";
import { action, hasMouse, showScreen } from "./screen.js";
import { byId } from "./web/dom.js";

const SAMPLE = ["GRTE", "NIAS", "DPHO", "EWLY"].map((row) => [...row]);
const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

export function showLobby(contest, isReplay) {
  showScreen("lobby");
  new DiceBoard(byId("sample-board"), SAMPLE).show([trace(SAMPLE, "graph")]);
  byId("min-length").textContent = contest.min_length;
  byId("start").textContent = isReplay ? "Replay, unranked" : "Start the clock";
  byId("replay-ahead").hidden = !isReplay;
  byId("new-class").hidden = Boolean(classCode);
  byId("leave-class").hidden = byId("invitation").hidden = !classCode;
  if (classCode) {
    byId("lobby").classList.add("for-class");
    byId("headline").textContent = "One board for the whole class.";
    byId("class-link").value = `${location.origin}/class/${classCode}`;
    byId("local-only").hidden = !LOOPBACK.test(location.hostname);
  }
  if (hasMouse()) byId("start").focus({ preventScroll: true });
  showLeaderboard(byId("lobby-leaderboard"));
}

byId("new-class").onclick = action(async () => {
  location.assign(`/class/${(await post("classes")).class_code}`);
});

byId("copy-link").onclick = action(async () => {
  const link = byId("class-link");
  link.select();
  // Browsers offer navigator.clipboard only over HTTPS, which a classroom server does not have.
  if (navigator.clipboard) await navigator.clipboard.writeText(link.value);
  else if (!document.execCommand("copy")) return;
  byId("copy-link").textContent = "Copied";
});
