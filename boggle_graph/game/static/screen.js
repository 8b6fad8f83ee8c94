// What every screen needs: showing it, its messages, and the handlers of its buttons.

import { afterOutage, isOutage } from "./api.js";
import { byId } from "./web/dom.js";

const TAP_PAUSE_MS = 1000;

export const hasMouse = () => matchMedia("(pointer: fine)").matches;

export function showScreen(id) {
  for (const screen of document.querySelectorAll(".screen")) screen.hidden = screen.id !== id;
  document.body.dataset.screen = id;
  showNotice("");
  scrollTo(0, 0);
}

/**
 * Disable the page until the player stops tapping. Otherwise a player who is still tapping tiles
 * when the results appear would press the buttons that are now under their finger.
 */
export function ignoreTapsUntilPause() {
  const listening = new AbortController();
  let timer;
  function wait() {
    clearTimeout(timer);
    timer = setTimeout(() => {
      listening.abort();
      document.body.classList.remove("settling");
    }, TAP_PAUSE_MS);
  }
  const on = (type, handler) => addEventListener(type, handler, { signal: listening.signal });
  // Once a drag scrolls the page, only the touch events go on.
  for (const type of ["pointerdown", "pointerup", "touchmove", "touchend"]) on(type, wait);
  on("pointermove", ({ buttons }) => buttons && wait());
  document.body.classList.add("settling");
  wait();
}

/** A function that writes in the status line with this id. Its `mood` is a CSS class. */
export const statusLine = (id) => (mood, ...parts) => {
  byId(id).className = mood;
  byId(id).replaceChildren(...parts);
};

export function showNotice(message, mood = "") {
  byId("notice").textContent = message;
  byId("notice").className = `notice ${mood}`;
  if (message) scrollTo(0, 0);
}

/** Show a failure. After an outage has ended, the notice is removed and `onBack` is called. */
export function showError(error, onBack = () => {}) {
  showNotice(error.message, error.savedAs ? "good" : "");
  if (!isOutage(error)) return;
  const shown = byId("notice").firstChild;
  afterOutage(
    () => shown.isConnected,
    () => {
      showNotice("");
      onBack();
    },
  );
}

/** Wrap a handler so that it never runs twice at once, and its failure is shown. */
export function action(handler) {
  let isBusy = false;
  return async (event) => {
    event?.preventDefault();
    // The second half of a double click may land on a button of the next screen.
    if (isBusy || event?.detail > 1) return;
    isBusy = true;
    try {
      await handler();
    } catch (error) {
      showError(error);
    } finally {
      isBusy = false;
    }
  };
}
