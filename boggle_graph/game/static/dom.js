// Small helpers for the game's screens.

import { byId } from "./web/dom.js";

export const minutes = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

export const hasMouse = () => matchMedia("(pointer: fine)").matches;

export function showScreen(id) {
  for (const screen of document.querySelectorAll(".screen")) screen.hidden = screen.id !== id;
  document.body.dataset.screen = id;
  showNotice("");
  scrollTo(0, 0);
}

export function showNotice(message) {
  byId("notice").textContent = message;
  if (message) scrollTo(0, 0);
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
      showNotice(error.message);
    } finally {
      isBusy = false;
    }
  };
}
