"""Loading a word list and solving one board: python -m tests.benchmarks.start_up"""

import boggle_graph as bg

from .common import BEST_4X4, ENABLE2K, best_of, checksum, need


def load_and_solve():
    return list(bg.find_matches(bg.board_graph(BEST_4X4), bg.load_words(ENABLE2K)))


def nested_dicts(words):
    root = {}
    for word in words:
        node = root
        for letter in word:
            node = node.setdefault(letter, {})
        node[None] = word
    return len(root)


def main():
    words = need(ENABLE2K).read_text().split()
    (ours, matches), (theirs, _) = best_of(9, load_and_solve, lambda: nested_dicts(words))
    print(f"load and enumerate  {ours:.3f} s  ({len(matches):,} matches, {checksum(matches)})")
    print(f"nested-dict trie    {theirs:.3f} s")
    print(f"ratio               {ours / theirs:.2f}")


if __name__ == "__main__":
    main()
