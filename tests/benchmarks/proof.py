"""Proofs, in processor time: python -m tests.benchmarks.proof [3x3 | 3x4 FILE | 4x4 CLASSES]

3x4 runs to the end through the checkpoint FILE. 4x4 is projected from its first CLASSES classes,
which are a fair sample.
"""

import resource
import sys
import time
from contextlib import suppress
from itertools import islice
from statistics import mean, stdev
from unittest.mock import patch

import boggle_graph as bg
from boggle_graph.research.proof import prove

from .common import ENABLE2K, checksum, word_file

# The threshold, and from hybrid-boggle's results on ENABLE2K the scores that reach it.
PUBLISHED = {
    "3x3": (
        500,
        """545 542 540 536 528 528 527 526 524 523 522 520 520 520 518 514 514 514 513 511 510 508
        508 507 507 505 505 505 504 504 504 503 503 503 502 502 501 501 501 500 500 500""",
    ),
    "3x4": (
        1500,
        """1651 1614 1613 1607 1607 1585 1567 1563 1559 1552 1548 1541 1538 1531 1529 1529 1528 1528
        1526 1523 1522 1521 1521 1517 1517 1515 1513 1508 1507 1503 1503 1501 1500""",
    ),
}


def whole(words, size, checkpoint=None):
    at_least, published = PUBLISHED[size]
    shape, began = tuple(map(int, size.split("x"))), time.process_time()
    proof = bg.prove_best_boards(shape, words, qu=True, at_least=at_least, checkpoint=checkpoint)
    scores = [score for _, score in proof.boards]
    assert not ENABLE2K.exists() or scores == list(map(int, published.split()))
    print(f"{size}: {len(scores)} boards of {at_least} or more, checksum {checksum(proof.boards)}")
    print(f"{proof.seconds:.1f} s in classes, {time.process_time() - began:.1f} s in this run")


def sample(words, count):
    def search_some(work, tasks, clock, **_):
        seconds = [work(task, clock)[1].seconds for task in islice(tasks, count)]
        total = status.call_args.args[0]
        hours, error = (total * f(seconds) / 3600 for f in (mean, stdev))
        print(f"4x4: {count} of about {total:,} classes, the slowest {max(seconds):.1f} s")
        print(f"about {hours:,.0f} hours in all, standard error {error / count**0.5:,.0f}")
        raise KeyboardInterrupt

    with (
        patch.object(prove, "_Status", wraps=prove._Status) as status,
        patch.object(prove, "parallel_map", search_some),
        suppress(KeyboardInterrupt),
    ):
        bg.prove_best_boards((4, 4), words, qu=True, at_least=3500)


def main(size="3x3", argument=None):
    words = bg.load_words(word_file())
    bg.prove_best_boards((1, 3), ["cat"])  # Compile first.
    if size == "4x4":
        sample(words, int(argument or 200))
    else:
        whole(words, size, argument)
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MB")


if __name__ == "__main__":
    main(*sys.argv[1:])
