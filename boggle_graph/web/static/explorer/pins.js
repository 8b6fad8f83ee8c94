// Pinned paths, and their legend under the board. A pin has a word, the `numbers` of some of its
// paths, a `name` and a `colour`. The colour is an index into the palette, or "#rrggbb". A pin's
// pattern depends on its position among the pins, as a word's pattern does in the figures.

const MOST_PINNED_PATHS = 16;

/**
 * Whether this is the second click of a double click. If the first one removed a button, the second
 * lands on the button that has taken its place.
 */
const isRepeatClick = (event) => event.detail > 1;

class Pins {
  all = [];
  /** The pins that were last cleared, which can be put back. */
  cleared = [];

  /** `onChange` is called when the legend's own controls change a pin. */
  constructor(element, onChange) {
    Object.assign(this, { element, onChange });
    new ResizeObserver(() =>
      element.closest(".panels").style.setProperty("--pins", `${element.offsetHeight}px`),
    ).observe(element);
  }

  /** The pins as groups of lines to draw. */
  get groups() {
    return this.all.map((pin, pattern) => ({ ...pin, pattern }));
  }

  holding(word, number) {
    return this.all.find((pin) => pin.word.id === word.id && pin.numbers.includes(number));
  }

  nextColour() {
    const isFree = (place) => this.all.every(({ colour }) => colour !== place);
    return [...Array(COLOURS).keys()].find(isFree) ?? 0;
  }

  /** The reason why this many more paths cannot be pinned, or "" if they can. */
  refusal(count) {
    if (this.all.length === COLOURS) return `At most ${COLOURS} pins can be told apart.`;
    const total = this.all.reduce((sum, { numbers }) => sum + numbers.length, count);
    if (total <= MOST_PINNED_PATHS) return "";
    const advice = count > 1 ? "Choose one of its paths, and pin that." : "Unpin some first.";
    return `At most ${MOST_PINNED_PATHS} paths can be pinned, not ${withCommas(total)}. ${advice}`;
  }

  /** The group that these paths would be, if they were pinned next. */
  draft(word, numbers, name = nameOf(word, numbers), colour = this.nextColour()) {
    const pattern = this.all.length;
    return { word, numbers, name: this.unique(name), colour, pattern, isPin: true };
  }

  /** Each pin needs a different name, because a figure merges the paths that have the same name. */
  unique(name, own = null) {
    const isTaken = (text) => this.all.some((pin) => pin !== own && pin.name === text);
    let free = name;
    for (let n = 2; isTaken(free); n++) free = `${name} (${n})`;
    return free;
  }

  add(...details) {
    this.all.push(this.draft(...details));
    this.cleared = [];
    this.draw();
  }

  /** Unpin some paths of a word. A pin that has others keeps them. */
  remove(word, numbers) {
    for (const pin of this.all.filter((other) => other.word.id === word.id)) {
      const isRenamed = pin.name !== nameOf(word, pin.numbers);
      pin.numbers = pin.numbers.filter((number) => !numbers.includes(number));
      if (!isRenamed) pin.name = this.unique(nameOf(word, pin.numbers), pin);
    }
    this.all = this.all.filter((pin) => pin.numbers.length);
    this.draw();
  }

  clear() {
    [this.cleared, this.all] = [this.all, []];
    this.draw();
  }

  putBack() {
    [this.all, this.cleared] = [this.cleared, []];
    this.draw();
  }

  draw() {
    this.element.hidden = !this.all.length;
    this.element.replaceChildren(...this.all.map((pin, pattern) => this.entry(pin, pattern)));
  }

  /**
   * The entry is not rebuilt when its name or colour is edited, or the click that ends the edit
   * would be lost.
   */
  entry(pin, pattern) {
    const sample = () => samplePicture(lineSample({ ...pin, pattern }));
    const picker = html("input", { type: "color", "aria-label": `Colour of ${pin.name}` });
    const swatch = html("label", { title: "Change its colour" }, sample(), picker);
    picker.value = colourOnPaper(pin.colour);
    picker.oninput = () => {
      pin.colour = picker.value;
      swatch.firstChild.replaceWith(sample());
      this.onChange();
    };

    const editable = { contenteditable: true, role: "textbox", spellcheck: false };
    const name = html("bdi", { ...editable, title: "Rename it", "aria-label": "Name" }, pin.name);
    name.onkeydown = (event) => {
      if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
      event.preventDefault();
      if (event.key === "Escape") name.textContent = pin.name;
      focusList();
    };
    name.onblur = () => {
      const typed = name.textContent.replace(/\s+/g, " ").trim();
      const wanted = this.unique(typed || nameOf(pin.word, pin.numbers), pin);
      const isNew = wanted !== pin.name;
      name.textContent = pin.name = wanted;
      if (isNew) this.onChange();
    };

    const look = { class: "unpin", title: "Unpin", "aria-label": `Unpin ${pin.name}` };
    const unpin = html("button", look, "×");
    unpin.onclick = (event) => {
      if (isRepeatClick(event)) return;
      this.remove(pin.word, pin.numbers);
      focusList();
      this.onChange();
    };
    return html("li", { class: "pin" }, swatch, name, unpin);
  }
}
