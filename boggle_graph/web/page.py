"""A web page in one file, which can be saved or shown in a notebook."""

import json
import re
from base64 import b64encode
from collections.abc import Sequence
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from ..board.graph import Graph
from ..errors import BoardError
from ..messages import excerpt
from ..saving import FilePath, replacing
from ..validation import check_choice
from .board import still_picture

STATIC = Path(__file__).with_name("static")
_SHARED = ("page.css", "dom.js", "lines.js", "board.js", "tags.js", "viewport.js", "page.js")

# A notebook that is not trusted removes the iframe. The still picture is shown only in that case.
_IN_NOTEBOOK = """\
<iframe title="{name}" style="width: 100%; height: 820px; border: 0" srcdoc='{page}'></iframe>
<style>iframe ~ .boggle-graph-still {{ display: none }}</style>
<div class="boggle-graph-still">{picture}<p>This is a still picture, because a notebook that is \
not trusted runs no scripts. To use the page, run the cell again or trust the notebook.</p></div>"""


class Page:
    """The base class of the player and the explorer.

    Users pickle these objects, so do not rename their attributes.
    """

    # This default is for objects pickled by release 1.0, which lack the attribute.
    _board: dict[str, Any] | None = None

    def __init__(
        self, title: str, data: dict[str, Any], files: Sequence[Path], summary: str, complete: bool
    ) -> None:
        self._board, self._summary, self.complete = data["board"], summary, complete
        self._html = Template((STATIC / "page.html").read_text("utf-8")).substitute(
            # A title from the command line may hold undecodable bytes, which UTF-8 cannot save.
            title=escape(title.encode(errors="replace").decode()),
            style=page_source(files, ".css"),
            body=page_source(files, ".html"),
            script=page_source(files, ".js"),
            # Escape every "<", so that a user's text cannot close the script element.
            data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        )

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
        # An iframe keeps the page's styles, ids and key presses separate from the notebook's.
        page = escape(self._html, quote=False).replace("'", "&#39;")
        picture = ""
        if self._board:
            image = b64encode(still_picture(self._board).encode(errors="replace")).decode()
            picture = f'<img alt="The board" src="data:image/svg+xml;base64,{image}">'
        return _IN_NOTEBOOK.format(name=type(self).__name__, page=page, picture=picture)


def check_title(title: object) -> None:
    if title is not None and not isinstance(title, str):
        raise ValueError(f"title must be a string, not {excerpt(title)}")


def check_size(G: Graph, page: str, most: int, other_function: str) -> None:
    if len(G) > most:
        raise BoardError(
            f"{page} shows at most {most:,} tiles, not {len(G):,}",
            hint=f"use a part of the board, such as G.subgraph(nodes), or use {other_function}",
        )


def page_source(files: Sequence[Path], suffix: str) -> str:
    """Join the shared files and the page's own files that have this suffix into one text."""
    paths = [STATIC / name for name in _SHARED] + list(files)
    text = "\n".join(path.read_text("utf-8") for path in paths if path.suffix == suffix)
    # Remove the import lines. The modules are joined into one script, so they do not need them.
    return re.sub(r"(?m)^import .*\n", "", text)
