// The word being entered. The text box and the path on the board always show the same letters.

import { spell, trace } from "./cells.js";
import { followPointer } from "./pointer.js";
import { hasMouse } from "./screen.js";
import { byId } from "./web/dom.js";

export class Entry {
  /** `onWord(word, path)` gets each finished word. Aborting `signal` removes the event listeners. */
  constructor(board, minLength, onWord, signal) {
    Object.assign(this, { board, minLength, onWord, input: byId("word") });
    this.setPath([]);
    followPointer(board, this, signal);
    const on = (target, type, handler) => target.addEventListener(type, handler, { signal });
    on(this.input, "input", () => this.setText(this.input.value));
    on(byId("clear"), "click", () => this.setPath([]));
    // A button keeps the focus after a click, and would take the Enter key meant for the word.
    on(board.element, "pointerdown", () => document.activeElement.closest("button")?.blur());
    on(document, "keydown", (event) => this.pressKey(event));
    on(byId("word-form"), "submit", (event) => {
      event.preventDefault();
      this.submit();
    });
    // On a phone, focus would bring up a keyboard that covers the board.
    if (hasMouse()) this.input.focus({ preventScroll: true });
  }

  get isEmpty() {
    return !this.input.value;
  }

  get isLongEnough() {
    return this.input.value.length >= this.minLength;
  }

  setPath(path) {
    this.input.value = spell(this.board.rows, path);
    this.draw(path);
  }

  setText(text) {
    if (this.input.value !== text) this.input.value = text;
    this.draw(trace(this.board.rows, text));
  }

  draw(path) {
    this.path = path ?? [];
    this.input.classList.toggle("astray", !path);
    this.board.show([this.path]);
  }

  submit() {
    const [word, path] = [this.input.value.trim(), this.path];
    this.setPath([]);
    if (word) this.onWord(word, path);
  }

  /** Typing goes to the text box wherever the focus is, unless the key presses a button. */
  pressKey({ key, target, ctrlKey, metaKey, altKey }) {
    if (ctrlKey || metaKey || altKey) return;
    if (key === "Escape") this.setPath([]);
    const isTyping = /^(\p{L}|Backspace)$/u.test(key);
    if (isTyping || (key === "Enter" && target === document.body)) this.input.focus();
  }
}
