"""An MkDocs hook: in a search, the guides come before the reference, which has every word too."""

REFERENCE_BOOST = 0.3


def on_page_markdown(markdown, page, **_):
    if page.parent and page.parent.title == "Reference":
        page.meta["search"] = {"boost": REFERENCE_BOOST}
