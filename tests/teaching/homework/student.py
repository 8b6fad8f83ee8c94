"""A student: their code, from a first attempt to a right one, and what they do on the page."""

import json
from pathlib import Path

from ...web.firefox import wait_for

# The whole localStorage of Chromium after a student typed in two pages that release 1.2 made with
# these flags. Never remake the file.
STORAGE_OF_1_2 = json.loads(
    (Path(__file__).parents[2] / "releases/1.2/homework_storage.json").read_bytes()
)
# The same for release 2.0, after the student started again once on /hw.html.
STORAGE_OF_2_0 = json.loads(
    (Path(__file__).parents[2] / "releases/2.0/homework_storage.json").read_bytes()
)
PAGES_OF_1_2 = {
    "hw.html": [],
    "week4.html": [
        *("--title", "Week 4: Böggle", "--starter", "start.py"),
        *("--min-length", "3", "--qu", "--square", "--upper"),
    ],
}
STARTER_OF_1_2 = "# Café\ndef solver(dictionary, mat):\n    return []\n"

RIGHT = """\
def solver(dictionary, mat):
    words = set(dictionary)
    prefixes = {w[:i] for w in words for i in range(len(w) + 1)}
    found = set()

    def visit(row, col, text, used):
        if not (0 <= row < len(mat) and 0 <= col < len(mat[0])):
            return
        text, here = text + mat[row][col], (row, col)
        if here in used or text not in prefixes:
            return
        if text in words:
            found.add(text)
        for down in (-1, 0, 1):
            for right in (-1, 0, 1):
                if down or right:
                    visit(row + down, col + right, text, used | {here})

    for row in range(len(mat)):
        for col in range(len(mat[0])):
            visit(row, col, "", set())
    return sorted(found)
"""


def changed(old, new):
    assert RIGHT.count(old) == 1
    return RIGHT.replace(old, new)


NO_COLON = changed("if text in words:", "if text in words")
REUSES = changed("here in used or ", "")
WRAPS = changed("visit(row + down, col + right,", "visit(row + down, (col + right) % len(mat[0]),")
NO_DIAGONALS = changed("if down or right:", "if abs(down + right) == 1:")
CRASHES = changed("0 <= col < len(mat[0])", "0 <= col <= len(mat[0])")
ENDLESS = changed("    found = set()\n", "    while True: pass\n")
# No signal reaches a loop inside one call into C.
STUCK = "import itertools\n" + changed("set()\n", "sum(itertools.count())\n")
# Recursion through C fills the browser's stack before Python's, which brings Pyodide down.
OVERFLOWS = "import functools\n@functools.cache\ndef deep(n): return deep(n + 1)\ndeep(0)\n"


def write(page, code):
    """Put code in the editor. `page` is Playwright's or the tests' Firefox, here and below."""
    wait_for(lambda: page.evaluate("!document.getElementById('editor').hidden"))
    page.evaluate(f"window.ace.edit('editor').setValue({json.dumps(code)}, -1)")


def code_in(page):
    wait_for(lambda: page.evaluate("!document.getElementById('editor').hidden"))
    return page.evaluate("window.ace.edit('editor').getValue()")


def texts(page, selector):
    return page.evaluate(f"[...document.querySelectorAll('{selector}')].map(e => e.textContent)")


def press(page, button="#check"):
    """Press a button that runs Python, and give the text of the panel when that has ended."""
    page.click(button)
    wait_for(lambda: texts(page, "#stop[aria-disabled=true]"))
    return page.evaluate("document.querySelector('.panel:not([hidden])').innerText")
