// Small helpers for the page. Text is only ever added as text nodes, never as markup.

export const byId = (id) => document.getElementById(id);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export const element = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const shape = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const number = (count) => count.toLocaleString("en");

export const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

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
