"""How reading grows with a word list's size: python -m tests.benchmarks.word_lists"""

import json
import random
import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

import boggle_graph as bg

from .common import best_of, checksum, word_file

FORMS = {
    "sorted.txt": "\n".join,
    "shuffled.txt": lambda words: "\n".join(random.Random(0).sample(words, len(words))),
    "counts.csv": lambda words: "word,n\n" + "".join(f"{w},{n}\n" for n, w in enumerate(words)),
    "array.json": json.dumps,
}


def measure(path):
    [(seconds, trie)] = best_of(3, partial(bg.load_words, path))
    tracemalloc.start()
    bg.load_words(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak / 2**20, checksum(trie)


def main():
    words = word_file().read_text().split()
    with tempfile.TemporaryDirectory() as folder:
        for name, write in FORMS.items():
            figures = []
            for prefixes in ("a", "abcdefghij"):
                path = Path(folder, name)
                path.write_text(write([prefix + word for prefix in prefixes for word in words]))
                figures.append(measure(path))
            (seconds, memory, _), (seconds_10, memory_10, digest) = figures
            print(
                f"{name:13} ten times the words: {seconds_10:.2f} s ({seconds_10 / seconds:.1f}x), "
                f"{memory_10:.0f} MB ({memory_10 / memory:.1f}x)  {digest}"
            )


if __name__ == "__main__":
    main()
