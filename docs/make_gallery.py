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


def main() -> None:
    plt.switch_backend("agg")
    for page in ("gallery.md", "puzzles.md", "teaching.md"):
        redraw((DOCS / page).read_text(encoding="utf-8"))


def redraw(page: str) -> None:
    names: dict[str, object] = {}
    # Some blocks save files of their own, which are not wanted here.
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for code, image in BLOCK.findall(page):
            exec(code, names)
            if image:
                (number,) = plt.get_fignums()
                figure = plt.figure(number)
                figure.savefig(DOCS / image, dpi=min(DOTS_PER_INCH, 850 / figure.get_figheight()))
                print(image)
            plt.close("all")


if __name__ == "__main__":
    main()
