"""Loading a word list and solving one board: python -m tests.benchmarks.start_up"""

import subprocess
import sys

from boggle_graph import board_graph, find_matches, load_words

from .common import BEST_4X4, best_of, checksum, timed, word_file


def load_and_solve(path):
    return list(find_matches(board_graph(BEST_4X4), load_words(path)))


def nested_dicts(words):
    root = {}
    for word in words:
        node = root
        for letter in word:
            node = node.setdefault(letter, {})
        node[None] = word
    return len(root)


def main():
    words = word_file().read_text().split()
    (ours, matches), (theirs, _) = best_of(
        9, lambda: load_and_solve(word_file()), lambda: nested_dicts(words)
    )
    print(f"load and enumerate  {ours:.3f} s  ({len(matches):,} matches, {checksum(matches)})")
    print(f"nested-dict trie    {theirs:.3f} s")
    print(f"ratio               {ours / theirs:.2f}")
    command = [sys.executable, "-m", __spec__.name, word_file()]
    cold = min(float(subprocess.check_output(command)) for _ in range(5))
    print(f"in a new process    {cold:.3f} s after the imports, ratio {cold / theirs:.2f}")


if __name__ == "__main__":
    if sys.argv[1:]:
        print(timed(lambda: load_and_solve(sys.argv[1]))[0])
    else:
        main()
