"""Redraw the manual's pictures by running its code: python docs/make_gallery.py

A Python block that is directly followed by an image is the source of that image.
"""

import contextlib
import re
import tempfile
from pathlib import Path

import matplotlib.pyplot as plt

DOCS = Path(__file__).resolve().parent
BLOCK = re.compile(
    r"^```python\n(.*?)^```\n(?:\n!\[[^\]]*\]\(([^)]+)\))?", re.DOTALL | re.MULTILINE
)
DOTS_PER_INCH = 130
# No page shows the code of the README's picture, so it is here. It uses names from gallery.md.
HERO = """
fig, axes = plt.subplots(1, 3, figsize=(13, 3.5), width_ratios=[1.1, 1, 1.3], layout="constrained")
bg.draw_matches(G, matches, ax=axes[0]).set_title("Every path of every word")
show(axes[1], "On any board", "HONS/BEEW/MYCA/BMOX", "HONEY COMB", moves="hex")
bg.draw_flow(P, bg.find_matches(P, bg.load_words()), ax=axes[2]).set_title("All of them at once")
"""


def main() -> None:
    plt.switch_backend("agg")
    for page in ("gallery.md", "puzzles.md", "teaching.md"):
        blocks = BLOCK.findall((DOCS / page).read_text(encoding="utf-8"))
        redraw([*blocks, (HERO, "images/hero.png")] if page == "gallery.md" else blocks)


def redraw(blocks: list[tuple[str, str]]) -> None:
    names: dict[str, object] = {}
    # Some blocks save files of their own, which are not wanted here.
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for code, image in blocks:
            exec(code, names)
            if image:
                (number,) = plt.get_fignums()
                figure = plt.figure(number)
                figure.savefig(DOCS / image, dpi=min(DOTS_PER_INCH, 850 / figure.get_figheight()))
                print(image)
            plt.close("all")


if __name__ == "__main__":
    main()
