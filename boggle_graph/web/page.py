"""A web page in one file, which can be saved or shown in a notebook."""

import json
import re
from collections.abc import Sequence
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from ..errors import check_choice
from ..saving import FilePath, replacing

STATIC = Path(__file__).with_name("static")


class Page:
    """What every page can do. Pickles hold the names of its attributes, so they must stay."""

    def __init__(self, html: str, summary: str, complete: bool) -> None:
        self._html, self._summary, self.complete = html, summary, complete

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
        style = "width: 100%; height: 820px; border: 0"
        return (
            f"""<iframe title="{type(self).__name__}" style="{style}" srcdoc='{page}'></iframe>"""
        )


def build_page(title: str, data: dict[str, Any], files: Sequence[Path]) -> str:
    """Put a page's own .html, .css and .js files, and the data that they read, in the shell."""
    shared = [STATIC / name for name in ("page.css", "dom.js", "lines.js", "board.js", "page.js")]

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
