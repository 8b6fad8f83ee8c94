"""An MkDocs hook that ranks the guides above the reference pages in a search of the manual.

Without it the reference pages would often come first, because they mention nearly every term.
"""

REFERENCE_BOOST = 0.3


def on_page_markdown(markdown, page, **_):
    if page.parent and page.parent.title == "Reference":
        page.meta["search"] = {"boost": REFERENCE_BOOST}
