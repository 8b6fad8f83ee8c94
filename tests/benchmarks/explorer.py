"""The explorer with 100,000 matches: python -m tests.benchmarks.explorer"""

import itertools
import shutil
import statistics

import boggle_graph as bg

from .common import BEST_4X4, timed

# The milliseconds for each of 10 tries of each action, up to the next painted frame.
ACTIONS = """async () => {
  const byId = (id) => document.getElementById(id);
  const press = (key) =>
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const set = (id, value, type) => {
    byId(id).value = value;
    byId(id).dispatchEvent(new Event(type));
  };
  const tiles = document.querySelectorAll(".tile");
  const actions = {
    "next word": () => press("ArrowDown"),
    scroll: (i) => (byId("words").scrollTop = 7919 * i),
    sort: (i) => set("order", ["alphabet", "paths", "longest"][i % 3], "change"),
    search: (i) => set("search", "strainers".slice(0, 1 + (i % 5)), "input"),
    tile: (i) => tiles[(i * 37) % tiles.length].dispatchEvent(new Event("click")),
    "next word, with 3 pins": () => press("ArrowDown"),
    "show all": () => byId("clear").click(),
  };
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const times = {};
  for (const [name, action] of Object.entries(actions)) {
    byId("clear").click();
    byId("unpin-all").click();
    if (name.endsWith("pins")) {
      for (const key of Array(3).fill(["ArrowDown", "ArrowRight", "p"]).flat()) press(key);
    }
    times[name] = [];
    for (let i = 0; i < 10; i++) {
      if (name === "show all") press("ArrowDown");
      await painted();
      const start = performance.now();
      action(i);
      await painted();
      times[name].push(performance.now() - start);
    }
  }
  return times;
}"""


def cases():
    words = bg.load_words()
    yield "4x4", bg.board_graph(BEST_4X4), words
    yield "5x5 with wildcards", bg.board_graph("rscls/de?ae/gn?rp/ia?so/lmidc"), words
    rows = BEST_4X4.split("/")
    yield "32x32", bg.board_graph([row * 8 for row in rows * 8]), words


def main():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, G, words in cases():
            matches = list(itertools.islice(bg.find_matches(G, words), 100_000))
            seconds, explorer = timed(lambda G=G, matches=matches: bg.explore_matches(G, matches))
            page = browser.new_page()
            opening, _ = timed(lambda page=page, html=explorer.html: page.set_content(html))
            times = page.evaluate(ACTIONS)
            print(f"{name}: {explorer}, {len(explorer.html.encode()):,} bytes")
            print(f"  made in {seconds:.2f} s, opened in {opening:.2f} s; median ms to paint:")
            print("  " + ", ".join(f"{k} {statistics.median(v):.0f}" for k, v in times.items()))
            page.close()


if __name__ == "__main__":
    main()
