"""The homework page, which holds the task, the starter code and a zip of this package.

The page's scripts are in `static/`.
"""

import io
import json
import re
import zipfile
from base64 import b64encode
from dataclasses import asdict
from hashlib import sha256
from importlib import import_module, metadata
from pathlib import Path
from pprint import pformat
from typing import Any

from ...messages import excerpt
from ...web.page import Page
from ..checker.case import Case, Rules
from ..lessons import LEGEND
from .boards import picture

# The npm packages that the page loads. The tests serve exactly these versions.
VERSIONS = {"pyodide": "314.0.8", "ace-builds": "1.45.2"}
PUBLIC_PYODIDE = f"https://cdn.jsdelivr.net/pyodide/v{VERSIONS['pyodide']}/full/"
PUBLIC_EDITOR = f"https://cdn.jsdelivr.net/npm/ace-builds@{VERSIONS['ace-builds']}/"

# The default title and starter code are part of the id under which a browser saves a student's
# code. If either changes, the page no longer opens the code that release 1.2 saved. The student
# must then choose that code from the list of earlier versions.
TITLE = "Find the words on a board"
STARTER = '''\
def solver(dictionary, mat):
    """Return the words of dictionary that are on the board mat."""
    rows, cols = len(mat), len(mat[0])
    found = []
    # Your search goes here. A tile is mat[row][col].
    return found
'''

_STATIC = Path(__file__).with_name("static")
# The scripts are joined in this order, so each one comes after those that it imports.
_FILES = "homework.html homework.css storage.js versions.js editor.js python.js report.js main.js"
_UNUSED = re.compile("/(__pycache__|tests)/|^boggle_graph/(cli|drawing|game|puzzles|research)/")
_EXAMPLE_WIDTH = 32

# The example in the task, without and with the rule that q stands for qu. Each is a board and five
# words. For each word, `_WHY_LEFT_OUT` gives the reason why it may be missing from the answer.
_EXAMPLES = "tri/gna/les ring sea triangles nine tiles", "qes/oit/nsa quit tie questions test notes"
_WHY_LEFT_OUT = ["it is too short"] * 3 + ["it needs a tile twice", "its tiles do not touch"]


def homework_page(
    rules: Rules, name: str, title: str | None, starter: str, pyodide: str | None
) -> Page:
    """Make the homework page.

    `name` is the name of the page's file without its extension. The solver that a student downloads
    gets the same name.
    """
    title = title or TITLE
    python = PUBLIC_PYODIDE if pyodide is None else _folder(pyodide)
    editor = PUBLIC_EDITOR if pyodide is None else f"{python}../ace-builds/"
    # The id must stay the same as in release 1.2, so that saved code is still found. That release
    # had no `size` rule, so `size` is left out of the id.
    old_rules = {rule: value for rule, value in asdict(rules).items() if rule != "size"}
    identity = json.dumps([name, title, old_rules, starter])
    data = {
        "title": title,
        "id": sha256(identity.encode()).hexdigest()[:16],
        "file": f"{name}.py",
        "rules": asdict(rules),
        "task": _task(rules),
        "board": None,
        "example": _example(rules),
        "starter": starter,
        "colours": {"right": LEGEND["match"].colour, "wrong": LEGEND["prune"].colour},
        "pyodide": python,
        "editor": f"{editor}src-min-noconflict/",
        "worker": (_STATIC / "worker.js").read_text("utf-8"),
        "archive": b64encode(archive()).decode(),
    }
    files = [_STATIC / file for file in _FILES.split()]
    return Page(title, data, files, "a homework", complete=True)


def _folder(url: str) -> str:
    if not re.fullmatch(r"(?i)(https?://[^/?#]+|\.{0,2}/)[^?#]*", url):
        raise ValueError(
            "--pyodide must be the web address of a folder, such as "
            f"https://example.edu/node_modules/pyodide/ or ./pyodide/, not {excerpt(url, 80)}"
        )
    return re.sub(r"/(pyodide\.m?js)?$", "", url) + "/"


def _task(rules: Rules) -> list[str]:
    """The rules as sentences, with code between backticks."""
    a, q, qu, z = rules.as_given(["a", "q", "qu", "z"])
    shape = "The board is square, of any size." if rules.square else "It need not be square."
    sentences = [
        "`dictionary` is a list of words, not in alphabetical order. "
        f"`mat` is a list of rows, each a list of letters from `{a}` to `{z}`. "
        + (f"The board is always {rules.size}x{rules.size}." if rules.size else shape),
        "A word is spelled by a path. Each step goes to one of the eight tiles around, and no "
        "tile is used twice. Return each word once, in any order.",
        f"A `{q}` tile stands for the two letters `{qu}`." * rules.qu,
        f"Leave out words of fewer than {rules.min_length} letters." * (rules.min_length > 1),
        "Prune: give up a path as soon as no word starts with its letters.",
    ]
    return list(filter(None, sentences))


def _example(rules: Rules) -> dict[str, Any]:
    board, *words = _EXAMPLES[rules.qu].split()
    case = Case(tuple(board.split("/")), tuple(words), rules).fitted
    found = [word for word in case.words if word in case.expected]
    reasons = zip(case.words, _WHY_LEFT_OUT, strict=True)
    return {
        "picture": picture(case, "", found[0], case.paths[found[0]][:1]),
        "code": f"{_assignment('mat', case.mat)}\n{_assignment('dictionary', case.dictionary)}",
        "answer": repr(found),
        "left_out": {word: reason for word, reason in reasons if word not in found},
    }


def _assignment(name: str, value: list[Any]) -> str:
    """Python code that assigns the list to `name`, with one row or a few words on each line."""
    lines = pformat(value, width=_EXAMPLE_WIDTH, compact=True)
    return f"{name} = " + lines.replace("\n", "\n" + " " * len(f"{name} = "))


def archive() -> bytes:
    """A zip of what the worker imports: this package, and two libraries with their licences."""
    files = {}
    for name, pattern in ("boggle_graph", "*.*"), ("lazy_loader", "*.py"), ("networkx", "*.py"):
        root = Path(import_module(name).__path__[0])
        for path in sorted(root.rglob(pattern)):
            packed_name = path.relative_to(root.parent).as_posix()
            if not _UNUSED.search(packed_name):
                files[packed_name] = path.read_bytes()
    for name in "lazy_loader", "networkx":
        for file in metadata.files(name) or ():
            if file.name.startswith("LICENSE"):
                files[f"{name}/{file.name}"] = file.read_binary()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as zipped:
        # A ZipInfo has a fixed date, so the same arguments always give the same page.
        for name, content in files.items():
            zipped.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
