// The list of words. Only the rows in sight are made, so it is quick at any length.

const ROW_HEIGHT = 32;
const SPARE_ROWS = 6;

const alphabetically = new Intl.Collator().compare;
const ORDERS = {
  longest: (a, b) => b.length - a.length || a.rank - b.rank,
  alphabet: (a, b) => a.rank - b.rank,
  paths: (a, b) => b.paths.length - a.paths.length || a.rank - b.rank,
  found: (a, b) => a.number - b.number,
};

function readWords(entries) {
  const words = entries.map(([text, length, paths], number) => {
    return { text, length, paths, number, key: plainText(text) };
  });
  words.sort((a, b) => alphabetically(a.text, b.text));
  words.forEach((word, rank) => (word.rank = rank));
  return words;
}

/** The words that hold `text` and pass through `tile`, each with only its paths that do. */
function wordsWith(words, text, tile) {
  const key = plainText(text.trim());
  const named = words.filter((word) => word.key.includes(key));
  if (tile === null) return named;
  return named.flatMap((word) => {
    const paths = word.paths.filter((path) => path.includes(tile));
    return paths.length ? { ...word, paths } : [];
  });
}

class WordList {
  constructor(element, onChoose) {
    Object.assign(this, { element, words: [], chosen: -1, rows: html("div", { role: "none" }) });
    element.append(this.rows);
    element.onscroll = () => this.draw();
    element.onclick = ({ target }) => {
      const row = target.closest("[role=option]");
      if (row) onChoose(row.ariaPosInSet - 1);
    };
    new ResizeObserver(() => this.draw()).observe(element);
  }

  show(words) {
    this.words = words;
    this.mostPaths = words.reduce((most, { paths }) => Math.max(most, paths.length), 4);
    this.rows.style.height = `${words.length * ROW_HEIGHT}px`;
    this.rows.replaceChildren();
    this.element.scrollTop = 0;
  }

  /** Mark a row, or none with -1, and scroll it into sight. */
  mark(chosen) {
    this.chosen = chosen;
    const { element } = this;
    if (chosen >= 0) {
      const [top, bottom] = [chosen * ROW_HEIGHT, (chosen + 1) * ROW_HEIGHT];
      element.scrollTop = Math.min(Math.max(element.scrollTop, bottom - element.clientHeight), top);
    }
    for (const owner of [element, byId("search")]) {
      owner.setAttribute("aria-activedescendant", chosen >= 0 ? `word-${chosen}` : "");
    }
    this.draw();
  }

  draw() {
    const { scrollTop, clientHeight } = this.element;
    const first = Math.max(Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS, 0);
    const stop = Math.ceil((scrollTop + clientHeight) / ROW_HEIGHT) + SPARE_ROWS;
    // Rows still in sight are kept, or a click or a touch that began on one would be lost.
    const rows = this.words.slice(first, stop).map((word, i) => {
      const row = byId(`word-${first + i}`) ?? this.row(word, first + i);
      row.ariaSelected = first + i === this.chosen;
      return row;
    });
    for (const row of [...this.rows.children]) if (!rows.includes(row)) row.remove();
    rows.forEach((row, i) => row.isConnected || this.rows.insertBefore(row, this.rows.children[i]));
  }

  row({ text, paths }, index) {
    return html(
      "div",
      {
        id: `word-${index}`,
        role: "option",
        "aria-posinset": index + 1,
        "aria-setsize": this.words.length,
        "aria-label": `${text}, ${counted(paths.length, "path")}`,
        style: `top: ${index * ROW_HEIGHT}px; --share: ${paths.length / this.mostPaths}`,
      },
      html("bdi", { title: text }, text),
      html("span", { class: "bar" }),
      html("small", {}, withCommas(paths.length)),
    );
  }
}
