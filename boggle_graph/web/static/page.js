// What the player and the explorer both do: read their data, show their title, and adapt to a
// notebook around them.

import { byId } from "./dom.js";

// The heights of a browser's and a notebook's toolbars, in pixels.
const BROWSER_BARS = 110;
const NOTEBOOK_BARS = 210;

export const data = JSON.parse(byId("data").textContent);

byId("heading").textContent = data.title;
byId("heading").hidden = !data.title;

const frame = window.frameElement?.hasAttribute("srcdoc") ? window.frameElement : null;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** Notebooks name their themes in many ways, but a dark one always has light text. */
function isDark() {
  const ink = frame && parent.getComputedStyle(frame).color.match(/^rgba?\((\d+), (\d+), (\d+)/);
  return ink ? Number(ink[1]) + Number(ink[2]) + Number(ink[3]) > 384 : prefersDark.matches;
}

const followTheme = () => (document.documentElement.dataset.theme = isDark() ? "dark" : "light");
followTheme();
prefersDark.addEventListener("change", followTheme);

/**
 * Set --view-height to the height that a notebook leaves free between its toolbars and the code.
 */
function followHeight() {
  // Some notebooks put an output in a frame of their own, whose height only follows its content.
  const outside = parent === top ? parent.innerHeight : outerHeight - BROWSER_BARS;
  document.body.style.setProperty("--view-height", `${outside - NOTEBOOK_BARS}px`);
}

if (frame) {
  followHeight();
  parent.addEventListener("resize", followHeight);
  document.body.classList.add("in-notebook");
  const themeWatcher = new MutationObserver(followTheme);
  for (const element of [parent.document.documentElement, parent.document.body]) {
    themeWatcher.observe(element, { attributes: true });
  }
  new ResizeObserver(() => {
    frame.style.height = `${Math.ceil(document.body.offsetHeight) + 1}px`;
    followTheme();
  }).observe(document.body);
}
