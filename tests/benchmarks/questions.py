"""Straight words, walks and count_paths: python -m tests.benchmarks.questions"""

from functools import partial

import boggle_graph as bg

from .common import best_of, checksum, english_rows, word_file


def main():
    G, trie = bg.board_graph(english_rows(316)), bg.load_words(word_file())
    counting = partial(bg.count_matches, G, trie)
    for search in counting, partial(bg.find_words, G, trie):
        search(engine="compiled")
        (simple, _), (straight, words) = best_of(5, search, partial(search, mode="straight"))
        print(
            f"{search.func.__name__} on 316x316: simple {simple:.2f} s, straight {straight:.2f} s, "
            f"ratio {straight / simple:.2f}; {len(words):,} straight words, {checksum(words)}"
        )

    (base, _), (seconds, paths) = best_of(
        3, counting, partial(bg.count_paths, bg.board_graph("a" * 36))
    )
    print(
        f"count_paths on 6x6: {sum(paths.values()):,} paths in {seconds:.2f} s, "
        f"{seconds / base:.1f} times count_matches on 316x316"
    )

    sea, word = bg.board_graph(["a" * 100] * 100), "a" * 100
    [(seconds, walks)] = best_of(2, lambda: bg.count_matches(sea, [word], mode="walk"))
    print(
        f"walks of 100 letters on 100x100: {walks[word]:.3e} in {seconds:.2f} s, "
        f"{checksum(walks.values())}"
    )


if __name__ == "__main__":
    main()
