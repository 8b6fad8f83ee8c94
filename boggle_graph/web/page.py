"""A web page in one file, which can be saved or shown in a notebook."""

import json
import re
from base64 import b64encode
from collections.abc import Sequence
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from ..messages import excerpt
from ..saving import FilePath, replacing
from ..validation import check_choice
from .board import still_picture

STATIC = Path(__file__).with_name("static")
_SHARED = ("page.css", "dom.js", "lines.js", "board.js", "tags.js", "viewport.js", "page.js")

# The still picture is hidden beside an iframe. A notebook that is not trusted strips iframes.
_IN_NOTEBOOK = """\
<iframe title="{name}" style="width: 100%; height: 820px; border: 0" srcdoc='{page}'></iframe>
<style>iframe ~ .boggle-graph-still {{ display: none }}</style>
<div class="boggle-graph-still">{picture}<p>This is a still picture, because a notebook that is \
not trusted runs no scripts. To use the page, run the cell again or trust the notebook.</p></div>"""


class Page:
    """What every page can do. Pickles hold the names of its attributes, so they must stay."""

    _board: dict[str, Any] | None = None  # Pickles of release 1.0 have none.

    def __init__(
        self, title: str, data: dict[str, Any], files: Sequence[Path], summary: str, complete: bool
    ) -> None:
        self._html, self._board = _build(title, data, files), data["board"]
        self._summary, self.complete = summary, complete

    @property
    def html(self) -> str:
        """The whole page, which needs no other file, no network and no Python."""
        return self._html

    def save(self, path: FilePath) -> None:
        """Write the page to an .html file."""
        check_choice("the page's extension", Path(path).suffix.lower(), (".html", ".htm"))
        with replacing(path) as draft:
            draft.write_bytes(self._html.encode())

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self._summary}>"

    def _repr_html_(self) -> str:
        # An iframe keeps the page's styles, ids and keys apart from the notebook's.
        page = escape(self._html, quote=False).replace("'", "&#39;")
        picture = ""
        if self._board:
            image = b64encode(still_picture(self._board).encode(errors="replace")).decode()
            picture = f'<img alt="The board" src="data:image/svg+xml;base64,{image}">'
        return _IN_NOTEBOOK.format(name=type(self).__name__, page=page, picture=picture)


def check_title(title: object) -> None:
    if title is not None and not isinstance(title, str):
        raise ValueError(f"title must be a string, not {excerpt(title)}")


def _build(title: str, data: dict[str, Any], files: Sequence[Path]) -> str:
    """Put a page's own .html, .css and .js files, and the data that they read, in the shell."""
    shared = [STATIC / name for name in _SHARED]

    def joined(suffix: str) -> str:
        return "\n".join(f.read_text("utf-8") for f in (*shared, *files) if f.suffix == suffix)

    return Template((STATIC / "page.html").read_text("utf-8")).substitute(
        # A title from the command line may hold undecodable bytes, which UTF-8 cannot save.
        title=escape(title.encode(errors="replace").decode()),
        style=joined(".css"),
        body=joined(".html"),
        # Without "<", nothing in a user's text can end the script element.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        # The modules become one script, so they need not import each other.
        script=re.sub(r"(?m)^import .*\n", "", joined(".js")),
    )
