"""Tables of text, for a terminal and for a notebook. The first row holds the headings."""

from collections.abc import Container, Sequence
from html import escape


def text_table(rows: Sequence[Sequence[str]], right: Container[int] = ()) -> str:
    """Put rows in columns that line up on a terminal. The columns in `right` are right-aligned.

    >>> print(text_table([("word", "points"), ("ねこ", "1"), ("a", "12")], right=[1]))
    word  points
    ねこ       1
    a         12
    """
    from wcwidth import ljust, rjust, width  # Import wcwidth only here, because it is slow to load.

    columns = []
    for at, column in enumerate(zip(*rows, strict=True)):
        pad, widest = rjust if at in right else ljust, max(map(width, column))
        columns.append([pad(cell, widest) for cell in column])
    return "\n".join("  ".join(row).rstrip() for row in zip(*columns, strict=True))


def html_table(rows: Sequence[Sequence[str]], note: str) -> str:
    """The rows as an HTML table, with a note under it."""
    body = ""
    for row in rows:
        tag = "td" if body else "th"
        cells = "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row)
        body += f"<tr>{cells}</tr>"
    return f'<table style="text-align: right">{body}</table><p>{escape(note)}</p>'
