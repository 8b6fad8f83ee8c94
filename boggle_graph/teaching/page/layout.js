// Measures the panels, and enlarges one of them on request.

// The size of the page's type on a laptop, in pixels. On a larger screen it grows.
const LAPTOP_REM = 16;
// A board that is this many times as high as it is wide gets a column to itself.
const TALL_BOARD = 1.3;
const byFinger = matchMedia("(pointer: coarse), (max-width: 520px)");

class Layout {
  enlarged = null;

  /** `redraw` is called whenever a panel's size may have changed. */
  constructor(redraw) {
    this.redraw = redraw;
    const panels = `.panels > section${data.is_traversal ? ":not(.with-words)" : ""}`;
    this.sections = [...document.querySelectorAll(panels)];
    this.names = this.sections.map(({ classList }) => classList[0].replace("-panel", ""));
    this.sections.forEach((section, i) => {
      const icon = svg("svg", { viewBox: "0 0 16 16" }, svg("path"));
      const button = section.appendChild(html("button", { class: "enlarge" }, icon));
      button.onclick = () => {
        this.enlarge(this.enlarged ? null : this.names[i]);
        section.scrollIntoView({ block: "nearest" });
      };
    });
    const observer = new ResizeObserver(() => this.measure());
    for (const section of this.sections) observer.observe(section);
    // Wait for the next frame, since an observer may not change the sizes that others observe.
    const onResize = () => requestAnimationFrame(() => this.leaveRoom());
    new ResizeObserver(onResize).observe(document.querySelector(".deck"));
  }

  /**
   * Tell the style sheet how far down the page the panels start. Use the largest distance seen at
   * this window width, so that the board does not change its size at every step.
   */
  leaveRoom() {
    const { offsetTop } = this.sections[0].parentElement;
    this.above = Math.max(offsetTop, this.width === innerWidth ? this.above : 0);
    this.width = innerWidth;
    document.body.style.setProperty("--above", `${this.above + 4}px`);
  }

  /** Let one panel fill the space of them all. If no panel has this name, show them all again. */
  enlarge(name) {
    this.enlarged = this.names.includes(name) ? name : null;
    document.body.classList.toggle("has-enlarged", this.enlarged !== null);
    this.sections.forEach((section, i) => {
      const [isEnlarged, button] = [this.names[i] === name, section.querySelector(".enlarge")];
      section.classList.toggle("enlarged", isEnlarged);
      button.ariaLabel = isEnlarged ? "Show all panels" : `Enlarge the ${section.dataset.name}`;
      button.title = `${button.ariaLabel} (${isEnlarged ? "Esc" : "Z"})`;
      const arrows = isEnlarged ? "M14 2L9 7V3M9 7h4M2 14l5-5v4M7 9H3" : "M9 7l5-5v4M14 2h-4M7 9l-5 5v-4M2 14h4";
      button.querySelector("path").setAttribute("d", arrows);
    });
    this.measure();
  }

  enlargeNext() {
    this.enlarge(this.names[this.names.indexOf(this.enlarged) + 1]);
  }

  /** Measuring forces a layout of the page, so it is done on a resize and not on every step. */
  measure() {
    const unit = parseFloat(getComputedStyle(document.documentElement).fontSize) / LAPTOP_REM;
    const roomOf = (name) => {
      const { clientWidth: width, clientHeight: height } = byId(name).parentElement;
      return { width, height, unit, isEnlarged: this.enlarged === name, byFinger: byFinger.matches };
    };
    this.rooms = { trie: roomOf("trie"), holder: roomOf("holder"), tree: roomOf("tree") };
    this.unit = unit;
    this.redraw();
  }
}

/** Split items into rows of at most this width, keeping their order. */
function wrapped(items, widthOf, width) {
  const rows = [];
  let left = -1;
  for (const item of items) {
    const needed = widthOf(item);
    if (needed > left) {
      rows.push([]);
      left = width;
    }
    rows.at(-1).push(item);
    left -= needed;
  }
  return rows;
}

/** A node's outline, centred on the origin, given half its width and half its height. */
const pill = (name, across, up) =>
  svg("rect", { class: name, x: -across, y: -up, width: 2 * across, height: 2 * up, rx: up });
