// The list of words. Only the visible rows are made, so it is quick at any length. A long word is
// wrapped over several lines, because two words could look the same if they were cut short.

// These sizes are in pixels.
const ROW_HEIGHT = 32;
const LINE_HEIGHT = 18;
const ROW_TEXT = 15;
const ROW_PADDING = 18;
const SPARE_HEIGHT = 200;
const COLUMN_WIDTHS = { bar: 48, points: 46, paths: 42 };
const MOST_ROW_LINES = 8;
// If a word has more letters than this, the list leaves out its bars to make room.
const MOST_BESIDE_BARS = 14;

/** Give the focus to the list, for when the control that had it is finished or removed. */
const focusList = () => byId("words").focus({ preventScroll: true });

/** Text in lines that fit a width. They break after dashes and spaces, or else anywhere. */
function wrapped(text, room, widthOf) {
  const lines = [""];
  let used = 0;
  for (const part of text.split(/(?<=[–\s])/)) {
    for (const piece of widthOf(part) > room ? part.match(/.\p{M}*/gsu) : [part]) {
      if (used && used + widthOf(piece) > room) {
        lines.push("");
        used = 0;
      }
      lines[lines.length - 1] += piece;
      used += widthOf(piece);
    }
  }
  return lines;
}

class WordList {
  constructor(element, allWords, onChoose) {
    Object.assign(this, { element, words: [], chosen: -1, rows: html("div", { role: "none" }) });
    this.hasPoints = allWords[0]?.points.length > 0;
    this.hasBars = !this.hasPoints && allWords.every(({ text }) => text.length <= MOST_BESIDE_BARS);
    this.widths = new Map();
    element.append(this.rows);
    element.onscroll = () => this.draw();
    element.onclick = ({ target }) => {
      const row = target.closest("[role=option]");
      if (row) onChoose(row.ariaPosInSet - 1);
    };
    this.measure();
    new ResizeObserver(() => this.measure()).observe(element);
  }

  measure() {
    const { bar, points, paths } = COLUMN_WIDTHS;
    const taken = ROW_PADDING + paths + this.hasBars * bar + this.hasPoints * points;
    const room = this.element.clientWidth - taken;
    if (room > 0 && room !== this.room) {
      Object.assign(this, { room, lines: [] });
      this.layOut();
    }
    this.draw();
  }

  linesOf({ id, text }) {
    // Skip measuring text that surely fits: no letter is much wider than it is high.
    if (!this.room || text.length * ROW_TEXT < this.room) return [text];
    if (!this.lines[id]) {
      const widthOf = (part) =>
        this.widths.get(part) ?? this.widths.set(part, textWidth(part, ROW_TEXT)).get(part);
      const lines = wrapped(text, this.room, widthOf);
      if (lines.length > MOST_ROW_LINES) lines.splice(3, lines.length - 6, "…");
      this.lines[id] = lines;
    }
    return this.lines[id];
  }

  /** `tops` has the top of each row, and the bottom of the last. */
  layOut() {
    this.tops = [0];
    for (const word of this.words) {
      this.tops.push(this.tops.at(-1) + ROW_HEIGHT + LINE_HEIGHT * (this.linesOf(word).length - 1));
    }
    this.rows.style.height = `${this.tops.at(-1)}px`;
    this.rows.replaceChildren();
  }

  show(words) {
    this.words = words;
    this.mostPaths = words.reduce((most, { numbers }) => Math.max(most, numbers.length), 4);
    this.layOut();
    this.element.scrollTop = 0;
  }

  /** Mark a row, or none with -1, and scroll it into sight. */
  mark(chosen) {
    this.chosen = chosen;
    const { element } = this;
    if (chosen >= 0) {
      const [top, bottom] = this.tops.slice(chosen, chosen + 2);
      element.scrollTop = Math.min(Math.max(element.scrollTop, bottom - element.clientHeight), top);
    }
    for (const owner of [element, byId("search")]) {
      owner.setAttribute("aria-activedescendant", chosen >= 0 ? `word-${chosen}` : "");
    }
    this.draw();
  }

  draw() {
    if (!this.words.length) return;
    const { scrollTop, clientHeight } = this.element;
    const rowAt = (y) => Math.max(this.tops.findLastIndex((top) => top <= y), 0);
    const first = rowAt(scrollTop - SPARE_HEIGHT);
    const last = rowAt(scrollTop + clientHeight + SPARE_HEIGHT);
    // Keep the rows that are still visible, or a click or a touch that began on one would be lost.
    const rows = this.words.slice(first, last + 1).map((word, i) => {
      const row = byId(`word-${first + i}`) ?? this.row(word, first + i);
      row.ariaSelected = first + i === this.chosen;
      return row;
    });
    for (const row of [...this.rows.children]) if (!rows.includes(row)) row.remove();
    rows.forEach((row, i) => row.isConnected || this.rows.insertBefore(row, this.rows.children[i]));
  }

  row(word, index) {
    const { text, numbers } = word;
    const [top, bottom] = this.tops.slice(index, index + 2);
    const share = numbers.length / this.mostPaths;
    const points = this.hasPoints ? [bestPoints(word)] : [];
    const facts = [...points.map((n) => counted(n, "point")), counted(numbers.length, "path")];
    return html(
      "div",
      {
        id: `word-${index}`,
        role: "option",
        "aria-posinset": index + 1,
        "aria-setsize": this.words.length,
        "aria-label": [text, ...facts].join(", "),
        style: `top: ${top}px; height: ${bottom - top}px; --share: ${share}`,
      },
      html("bdi", { title: text }, ...this.linesOf(word).map((line) => html("span", {}, line))),
      ...(this.hasBars ? [html("span", { class: "bar" })] : []),
      ...points.map((n) => html("b", { class: "points" }, withCommas(n))),
      html("small", {}, withCommas(numbers.length)),
    );
  }
}
