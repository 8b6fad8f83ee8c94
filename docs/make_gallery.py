"""Redraw the pictures of gallery.md by running its code: python docs/make_gallery.py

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
    page = (DOCS / "gallery.md").read_text(encoding="utf-8")
    names: dict[str, object] = {}
    # Some blocks save files of their own, which are not wanted here.
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for code, image in BLOCK.findall(page):
            exec(code, names)
            if image:
                (number,) = plt.get_fignums()
                plt.figure(number).savefig(DOCS / image, dpi=DOTS_PER_INCH)
                print(image)
            plt.close("all")


if __name__ == "__main__":
    main()
