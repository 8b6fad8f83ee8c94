// What every one-file page does: read its data, show its title, and fit its frame in a notebook.

import { byId } from "./dom.js";

export const data = JSON.parse(byId("data").textContent);

byId("heading").textContent = data.title;
byId("heading").hidden = !data.title;

// In a notebook, make the frame as tall as the page.
const frame = window.frameElement;
if (frame?.hasAttribute("srcdoc")) {
  const fit = () => (frame.style.height = `${Math.ceil(document.body.offsetHeight) + 1}px`);
  new ResizeObserver(fit).observe(document.body);
}
