"""Remake the bundled lists from Debian's `scowl` package: python -m boggle_graph.wordlists.build"""

import gzip
import re
import shutil
from pathlib import Path

SCOWL = Path("/usr/share/dict/scowl")
NOTICE = Path("/usr/share/doc/scowl/copyright")
LARGEST_SIZE = {"english": 80, "common": 35}


def scowl_words(largest_size: int) -> list[str]:
    """The entries of three or more letters a-z, in SCOWL's size classes up to the given one."""
    words: set[bytes] = set()
    for path in [*SCOWL.glob("english-words.*"), *SCOWL.glob("american-words.*")]:
        if int(path.suffix[1:]) <= largest_size:
            words.update(re.findall(rb"^[a-z]{3,}$", path.read_bytes(), re.MULTILINE))
    if not words:
        raise FileNotFoundError(f"no word lists in {SCOWL}; run: apt-get install scowl")
    return sorted(word.decode() for word in words)


def main() -> None:
    folder = Path(__file__).parent
    for name, largest_size in LARGEST_SIZE.items():
        words = scowl_words(largest_size)
        text = "".join(f"{word}\n" for word in words)
        (folder / f"{name}.txt.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
        print(f"{name}: {len(words):,} words")
    shutil.copyfile(NOTICE, folder / "SCOWL-COPYRIGHT")


if __name__ == "__main__":
    main()
