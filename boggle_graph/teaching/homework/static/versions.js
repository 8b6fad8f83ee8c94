// The dialog that lists earlier versions of what the student typed, and restores one.

import { byId, html } from "../../../web/static/dom.js";
import { data } from "../../../web/static/page.js";
import { pageAddress, storedRecords } from "./storage.js";

const GROUPS = { code: "Code", board: "My board", words: "My dictionary" };

/** The stored records with this name, apart from empty ones, repeats and the texts to `leaveOut`. */
export function otherVersions(name, leaveOut) {
  const seen = new Set([...leaveOut, data.starter]);
  const isNew = ({ text }) => text.trim() && !seen.has(text) && seen.add(text);
  return storedRecords().filter((record) => record.name === name && isNew(record));
}

function versionLabel({ time, title, address, text }) {
  const start = text.trim().split("\n")[0].slice(0, 40);
  if (!time) return `From an older homework page: ${start}`;
  const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" });
  return `${when}, ${address === pageAddress ? "this page" : `${title} (${address})`}`;
}

/** `current` has the text on the page for each name. `onRestore` gets the record that is chosen. */
export function showVersions(current, onRestore) {
  const list = byId("version-list");
  const records = [];
  const groups = Object.entries(GROUPS).flatMap(([name, label]) => {
    const versions = otherVersions(name, [current[name]]);
    records.push(...versions);
    const options = versions.map((record) => html("option", {}, versionLabel(record)));
    return options.length ? html("optgroup", { label }, ...options) : [];
  });
  list.replaceChildren(...groups);
  list.selectedIndex = 0;
  list.hidden = byId("restore").hidden = !records.length;
  list.onchange = () => {
    byId("version-text").textContent = records[list.selectedIndex]?.text ?? "There are none yet.";
  };
  list.onchange();
  byId("restore").onclick = () => {
    onRestore(records[list.selectedIndex]);
    byId("versions").close();
  };
  byId("versions").showModal();
}
