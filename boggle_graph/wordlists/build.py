"""Remake the bundled lists from Debian's `scowl` package and npm's `cuss` 2.2.0.

apt-get install scowl && npm install cuss@2.2.0
python -m boggle_graph.wordlists.build node_modules/cuss
"""

import gzip
import re
import shutil
import sys
import tomllib
from pathlib import Path

FOLDER = Path(__file__).parent
SCOWL = Path("/usr/share/dict/scowl")
NOTICE = Path("/usr/share/doc/scowl/copyright")
LARGEST_SIZE = {"english": 80, "common": 35}


def scowl_words(largest_size: int) -> set[str]:
    """The entries of three or more letters a-z, in SCOWL's size classes up to the given one."""
    words: set[bytes] = set()
    for path in [*SCOWL.glob("english-words.*"), *SCOWL.glob("american-words.*")]:
        if int(path.suffix[1:]) <= largest_size:
            words.update(re.findall(rb"^[a-z]{3,}$", path.read_bytes(), re.MULTILINE))
    if not words:
        raise FileNotFoundError(f"no word lists in {SCOWL}; run: apt-get install scowl")
    return {word.decode() for word in words}


def offensive_list(cuss: Path) -> set[str]:
    """The words that cuss rates as likely profanity, with their plurals and other forms.

    offensive-edits.toml adds some words and removes others.
    """
    edits = tomllib.loads((FOLDER / "offensive-edits.toml").read_text(encoding="utf-8"))
    rated = re.findall(r"^  ([a-z]+): 2", (cuss / "index.js").read_text("utf-8"), re.MULTILINE)
    harmless, known = set(edits["keep"].split()), scowl_words(95)
    # Keep only the entries of cuss that SCOWL also has. Many of the others are fragments or
    # disguised spellings.
    stems = (known.intersection(rated) | set(edits["add"].split())) - harmless
    forms = {form for stem in stems & known for form in regular_forms(stem)} & known
    compounds = filter(re.compile("|".join(edits["parts"].split())).search, known)
    unlisted_plurals = {stem + "s" for stem in stems} - known
    return {*stems, *forms, *compounds, *unlisted_plurals} - harmless


def regular_forms(stem: str) -> list[str]:
    """The plurals, verb forms and comparatives that a stem might have."""
    if stem.endswith("y"):
        return [stem + "s", *(stem[:-1] + ending for ending in ("ies", "ier", "iest"))]
    roots = (stem.removesuffix("e"), stem + stem[-1])
    return [stem + "s", *(root + end for root in roots for end in ("es", "ed", "ing", "ings"))]


def main(cuss: Path) -> None:
    lists = {name: scowl_words(size) for name, size in LARGEST_SIZE.items()}
    for name, words in (lists | {"offensive": offensive_list(cuss)}).items():
        text = "".join(f"{word}\n" for word in sorted(words))
        (FOLDER / f"{name}.txt.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
        print(f"{name}: {len(words):,} words")
    shutil.copyfile(NOTICE, FOLDER / "SCOWL-COPYRIGHT")
    shutil.copyfile(cuss / "license", FOLDER / "CUSS-LICENSE")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
