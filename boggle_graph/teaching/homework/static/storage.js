// What the student types, kept in the browser's localStorage. Nothing here deletes a record.
//
// A record is JSON: { name, text, address, homework, title, time }. `name` is "code", "board" or
// "words". The key of the current text is `boggle-graph work NAME ADDRESS`, and the key of an
// earlier version is `boggle-graph earlier RANDOM`. Every later release must read these.

import { byId } from "../../../web/static/dom.js";
import { data } from "../../../web/static/page.js";

// If one change removes this many characters, or all, the text before it is kept as a version.
const LARGE_CHANGE = 40;
// Release 1.2 stored the bare text under this key. The digits are the homework's `data.id`.
const KEY_OF_1_2 = /^boggle-graph homework ([0-9a-f]{16}) (code|board|words)$/;

// A folder and its index.html are the same page. A page that a course site shows from memory, as
// a blob or in a frame, has no lasting address, so the homework's id takes its place.
const pagePath = /^(https?|file):$/.test(location.protocol)
  ? location.pathname.replace(/\/index\.html?$/, "/")
  : data.id;
export const pageAddress = pagePath + location.search;

/** The result of `action`. If the storage is blocked or full, the page says so instead. */
function tryStorage(action) {
  try {
    return action();
  } catch {
    byId("unsaved").hidden = false;
    return null;
  }
}

/** Everything that any homework page on this site has stored, newest first. */
export function storedRecords() {
  const records = (tryStorage(() => Object.entries(localStorage)) ?? []).flatMap(([key, value]) => {
    const old = key.match(KEY_OF_1_2);
    if (old) return { key, name: old[2], text: value, homework: old[1], time: 0 };
    return /^boggle-graph (work|earlier) /.test(key) ? { key, ...JSON.parse(value) } : [];
  });
  return records.sort((a, b) => b.time - a.time);
}

function isLargeChange(before, after) {
  // What is removed lies between the start and the end that both texts share.
  const most = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < most && before[start] === after[start]) start++;
  while (start + end < most && before.at(-1 - end) === after.at(-1 - end)) end++;
  return before.length - start - end >= Math.min(LARGE_CHANGE, Math.max(before.length, 2));
}

/** One text that outlasts a reload. `onChange` gets the new text when another tab changes it. */
export class Stored {
  constructor(name, onChange) {
    this.name = name;
    this.key = `boggle-graph work ${name} ${pageAddress}`;
    addEventListener("storage", ({ key, newValue }) => {
      if (key === this.key && newValue !== null) onChange((this.known = JSON.parse(newValue).text));
    });
  }

  /** The text at this address. On a first visit, it is that of the same homework, or else null. */
  read() {
    const records = storedRecords().filter(({ name }) => name === this.name);
    const own = records.find(({ key }) => key === this.key);
    // A link to this page may have another query each time. Release 1.2 stored no address at all.
    const isSamePage = ({ homework, address = pagePath }) =>
      homework === data.id && address.split("?")[0] === pagePath;
    const newest = records.find(isSamePage);
    this.known = (own ?? newest)?.text ?? null;
    // Whether the student may be looking for a text that is stored under another address.
    this.mayBeElsewhere = own ? newest?.time > own.time && newest.text !== own.text : !newest;
    // Copy it now, so that it stays with this address when the teacher next changes the page.
    if (!own && this.known !== null) this.write(this.known);
    return this.known;
  }

  /** `isReplaced` is true if a button has replaced the text, and false if the student is typing. */
  write(text, isReplaced = false) {
    tryStorage(() => {
      const before = JSON.parse(localStorage.getItem(this.key));
      if (before && before.text !== text) {
        // A tab that was asleep may have missed another tab's changes.
        const wasMissed = before.text !== this.known;
        if (isReplaced || wasMissed || isLargeChange(before.text, text)) keep(before);
      }
      const about = { address: pageAddress, homework: data.id, title: data.title, time: Date.now() };
      localStorage.setItem(this.key, JSON.stringify({ name: this.name, text, ...about }));
      this.known = text;
    });
  }
}

/** Keep a record as an earlier version, unless there is one with the same text. */
function keep(record) {
  const isCopy = ({ key, name, text }) =>
    key.startsWith("boggle-graph earlier ") && name === record.name && text === record.text;
  if (storedRecords().some(isCopy)) return;
  localStorage.setItem(`boggle-graph earlier ${Math.random().toString(36).slice(2)}`, JSON.stringify(record));
}
