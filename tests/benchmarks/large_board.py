"""Counting and streaming on large boards, against C: python -m tests.benchmarks.large_board"""

import gc
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import boggle_graph as bg

from ..shared import HOW_TO_SUPPLY, SHARED
from .common import best_of, checksum, english_rows, timed, word_file

C_BASELINE = SHARED / "baseline/count_paths.c"


def c_baseline(rows, runs):
    """The words, the matches, and the least search time that the C program reports."""
    with tempfile.TemporaryDirectory() as folder:
        program, board, words = (Path(folder, name) for name in ("count", "board", "words"))
        subprocess.run(["cc", "-O3", "-march=native", C_BASELINE, "-o", program], check=True)
        board.write_text("\n".join(rows))
        words.write_text("\n".join(sorted(word_file().read_text().split())))
        reports = [subprocess.check_output([program, words, board]).split() for _ in range(runs)]
    return int(reports[0][0]), int(reports[0][1]), min(float(report[2]) for report in reports)


def megabytes(field):
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field)) / 1024


def stream(side):
    """In a process of its own, so that importing numba counts against the memory."""
    empty = megabytes("VmRSS")
    G, trie = bg.board_graph(english_rows(side)), bg.load_words(word_file())
    gc.collect()
    Path("/proc/self/clear_refs").write_text("5")  # Forget the peak so far.
    before = megabytes("VmRSS")
    seconds, matches = timed(lambda: sum(1 for _ in bg.find_matches(G, trie)))
    print(seconds, matches, before - empty, megabytes("VmHWM") - before)


def measure(side, trie):
    rows = english_rows(side)
    G = bg.board_graph(rows)
    bg.count_matches(G, trie)
    [(seconds, counts)] = best_of(7, lambda: bg.count_matches(G, trie))
    words, matches = len(counts), counts.total()
    print(f"{side}x{side}: {words:,} words, {matches:,} matches, {checksum(counts.items())}")
    print(f"  count_matches {seconds:.3f} s")
    if C_BASELINE.exists():
        c_words, c_matches, c_seconds = c_baseline(rows, 7)
        assert (c_words, c_matches) == (words, matches)
        print(f"  C {c_seconds:.3f} s, ratio {seconds / c_seconds:.2f}")
    else:
        print(f"  to compare with baseline/count_paths.c, {HOW_TO_SUPPLY}")
    output = subprocess.check_output([sys.executable, "-m", __spec__.name, str(side)])
    streaming, streamed, inputs, added = map(float, output.split())
    assert streamed == matches
    print(f"  find_matches {streaming:.1f} s, adding {added:.0f} MB to {inputs:.0f} MB of inputs")
    return [figure / side**2 for figure in (seconds, streaming, added, inputs + added)]


def one_letter():
    G, words = bg.board_graph("a" * 16), ["a" * n for n in range(1, 17)]
    [(seconds, counts)] = best_of(3, lambda: bg.count_matches(G, words))
    by_length = Counter({len(word): n for word, n in counts.items()})
    print(f"4x4 of one letter: {counts.total():,} paths in {seconds:.3f} s")
    print(f"  by length {[by_length[n] for n in range(1, 17)]}")


def main():
    trie = bg.load_words(word_file())
    small, large = measure(316, trie), measure(1000, trie)
    labels = "counting time", "streaming time", "added memory", "all memory"
    ratios = (f"{name} {b / a:.2f}" for name, a, b in zip(labels, small, large, strict=True))
    print("per cell, 1000x1000 over 316x316:", ", ".join(ratios))
    one_letter()


if __name__ == "__main__":
    stream(int(sys.argv[1])) if sys.argv[1:] else main()
