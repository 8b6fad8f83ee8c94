"""The player on a dense board: python -m tests.benchmarks.player"""

import shutil
import statistics

import boggle_graph as bg

from .common import BEST_4X4, word_file

# The milliseconds for each of 300 scattered jumps, up to the finished layout.
SCRUB = """() => Array.from({length: 300}, (_, i) => {
  const scrub = document.getElementById("scrub");
  const start = performance.now();
  scrub.value = (i * 7919) % scrub.max;
  scrub.dispatchEvent(new Event("input"));
  document.body.offsetHeight;
  return performance.now() - start;
})"""


def main():
    from playwright.sync_api import sync_playwright

    player = bg.explore_search(bg.board_graph(BEST_4X4), bg.load_words(word_file()))
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_content(player.html)
        times = page.evaluate(SCRUB)
    median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print(f"{player}: {len(player.html.encode()):,} bytes")
    print(f"a jump takes {median:.1f} ms (median), {slow:.1f} ms (95th percentile)")


if __name__ == "__main__":
    main()
