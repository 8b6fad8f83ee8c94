// The editor for the student's code. It is a plain text box until the Ace editor has loaded.

import { byId, html } from "../../../web/static/dom.js";
import { data } from "../../../web/static/page.js";
import { Stored } from "./storage.js";

const loadScript = (name) =>
  new Promise((onload, onerror) => {
    document.head.append(Object.assign(html("script"), { src: data.editor + name, onload, onerror }));
  });

export class Editor {
  constructor(onChange) {
    this.box = byId("plain");
    this.onChange = onChange;
    this.stored = new Stored("code", (text) => this.show(text));
    this.box.value = this.stored.read() ?? data.starter;
    this.box.addEventListener("input", () => this.changed());
    loadScript("ace.js")
      .then(() => loadScript("mode-python.js"))
      .then(() => this.useAce())
      .catch(() => (byId("keys").textContent = "The editor could not load, but this plain box works too."));
  }

  get text() {
    return this.ace ? this.ace.getValue() : this.box.value;
  }

  useAce() {
    const { value, selectionEnd } = this.box;
    const hadFocus = document.activeElement === this.box;
    const editor = ace.edit(byId("editor"), {
      value,
      mode: "ace/mode/python",
      newLineMode: "unix",
      useSoftTabs: !/^\t/m.test(value),
      wrap: true,
      showPrintMargin: false,
      showFoldWidgets: false,
      enableKeyboardAccessibility: true,
      textInputAriaLabel: "Your code",
    });
    this.ace = editor;
    [this.box.hidden, byId("editor").hidden] = [true, false];
    byId("keys").textContent = "Esc, then Tab, leaves the editor. Ctrl+Enter checks.";
    editor.moveCursorToPosition(editor.session.doc.indexToPosition(hadFocus ? selectionEnd : 0));
    editor.on("change", () => this.changed());
    if (hadFocus) editor.focus();
  }

  changed() {
    if (this.isReplacing) return;
    this.stored.write(this.text);
    this.mark(null);
    this.onChange();
  }

  /** Put other code in the editor. The code before it is kept as an earlier version. */
  replace(text) {
    this.stored.write(text, true);
    this.show(text);
  }

  show(text) {
    // Ace empties itself before it takes the new text, and that change must not be stored.
    this.isReplacing = true;
    if (this.ace) this.ace.setValue(text, -1);
    else this.box.value = text;
    this.isReplacing = false;
    this.mark(null);
    this.onChange();
  }

  /** Highlight a line, counted from 1. With null, no line is highlighted. */
  mark(line) {
    const session = this.ace?.session;
    if (!session) return;
    session.removeMarker(this.marker);
    if (!line) return;
    this.marker = session.addMarker(new ace.Range(line - 1, 0, line - 1, 1), "faulty", "fullLine");
    this.ace.scrollToLine(line - 1, true);
  }

  goTo(line) {
    if (this.ace) {
      this.ace.gotoLine(line, Infinity);
      this.ace.focus();
    } else {
      const lines = this.text.split("\n").slice(0, line);
      const end = lines.join("\n").length;
      this.box.setSelectionRange(end - lines.at(-1).length, end);
      this.box.focus();
    }
  }
}
