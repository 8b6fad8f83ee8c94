"""An MkDocs hook: a page's link to a source file also works in the built manual."""

import re
from pathlib import Path

from mkdocs.structure.files import File, InclusionLevel

DOCS = Path(__file__).resolve().parent
LINK = re.compile(r"\]\((\.\./[\w/]+\.py)\)")


def on_files(files, config):
    """Add each linked file to the site, as plain text."""
    pages = (page.content_string for page in files.documentation_pages())
    for link in {link for page in pages for link in LINK.findall(page)}:
        file = File.generated(
            config, link, abs_src_path=str(DOCS / link), inclusion=InclusionLevel.NOT_IN_NAV
        )
        file.dest_uri = f"source/{link.removeprefix('../')}.txt"
        files.append(file)
    return files
