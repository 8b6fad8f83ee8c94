"""Scoring and surveying many boards, beside hybrid-boggle's C++: python -m tests.benchmarks.batch

The comparison runs if that project's `cpp_boggle` module can be imported.
"""

import random
import string

import boggle_graph as bg

from .common import BEST_4X4, best_of, checksum, word_file


def rolled(count):
    """As strings of 16 letters with q for Qu, which both programs read."""
    boards = bg.roll_boards(count, seed=0)
    letters = [face[0].lower() for face in boards.faces]
    return ["".join(letters[code] for code in codes.ravel()) for codes in boards.codes]


def dense(count):
    """The best board, with two cells changed at random."""
    rng, boards = random.Random(0), []
    for _ in range(count):
        letters = list(BEST_4X4.replace("/", ""))
        for cell in rng.sample(range(16), 2):
            letters[cell] = rng.choice(string.ascii_lowercase)
        boards.append("".join(letters))
    return boards


def cpp_scorer():
    try:
        import cpp_boggle
    except ImportError:
        print("cpp_boggle cannot be imported, so there is no comparison with hybrid-boggle")
        return None
    trie = cpp_boggle.Trie.create_from_file(str(word_file()))
    return trie, cpp_boggle.Boggler44(trie)  # The scorer does not keep its trie alive.


def compare(name, boards, words, cpp):
    options = {"qu": True, "workers": 1, "progress": False}

    def survey(cells):
        return bg.survey_boards(boards, words, cells=cells, **options).boards["score"]

    jobs = {
        "one thread": lambda: bg.score_boards(boards, words, **options),
        "two threads": lambda: bg.score_boards(boards, words, **options | {"workers": 2}),
        "survey": lambda: survey(cells=False),
        "with cells": lambda: survey(cells=True),
    }
    if cpp:
        jobs["C++"] = lambda: list(map(cpp[1].score, boards))
    results = dict(zip(jobs, best_of(5, *jobs.values()), strict=True))
    sums = {job: checksum(map(int, scores)) for job, (_, scores) in results.items()}
    print(f"{len(boards):,} {name} 4x4 boards")
    for job, (seconds, _) in results.items():
        print(f"  {job:12}{len(boards) / seconds:10,.0f} a second   {sums[job]}")
    assert len(set(sums.values())) == 1
    print(f"  two threads / one: {results['one thread'][0] / results['two threads'][0]:.2f}")
    for job, limit in ("survey", 1.5), ("with cells", 3):
        ratio = results[job][0] / results["one thread"][0]
        print(f"  time of {job} / scoring: {ratio:.2f}, which should be at most {limit}")
    if cpp:
        print(f"  one thread / C++:  {results['C++'][0] / results['one thread'][0]:.2f}")


def main():
    words, cpp = bg.load_words(word_file()), cpp_scorer()
    compare("rolled", rolled(200_000), words, cpp)
    compare("dense", dense(50_000), words, cpp)


if __name__ == "__main__":
    main()
