"""Counting matches by their words, their ends, their nodes or their steps."""

from collections import Counter
from typing import TYPE_CHECKING, Any

from .driver import Search

if TYPE_CHECKING:
    from .tables.tally import Tally

LISTED_WALKS_PER_START = 400
"""The walks that spell a word list are counted one by one, unless there are more than this.

On an ordinary board, that is several times as fast as adding up their numbers.
"""


def count(search: Search, by: str) -> Counter[Any]:
    """The number of matches for each key, in the order of the words and of the nodes."""
    query = search.query
    if query.mode == "walk" and query.kind != "strings" and query.starts and query.spellings:
        return _sum_walks(search, by)
    by_number, tally, listed = Counter[int](), None, 0
    for batch in search.batches(in_order=False, keeps_paths=by != "word"):
        listed += len(batch)
        if query.mode == "walk" and listed > LISTED_WALKS_PER_START * len(query.starts):
            return _sum_walks(search, by)
        # Count lists of matches directly, so that a small search does not import numpy.
        if by == "word" and isinstance(batch, list):
            by_number.update(number for number, _ in batch)
        else:
            tally = tally or _new_tally(search, by)
            tally.add_batch(search.as_arrays(batch))
    if not tally:
        return Counter({search.words[number]: by_number[number] for number in sorted(by_number)})
    if by_number:
        tally.add([list(by_number)], list(by_number.values()))
    return tally.counter(search.words, query.cells)


def _sum_walks(search: Search, by: str) -> Counter[Any]:
    """Count the walks without listing them, because there may be far too many."""
    from .flat.walks import all_walks

    query, tally, by_text = search.query, _new_tally(search, by), Counter[Any]()
    with search.timed():
        for walks in all_walks(search.run):
            # The states of a regex do not show which text a walk spells. To count by text, the
            # walks must be listed or their texts must be built.
            if query.kind != "regex" or by not in ("word", "ends"):
                for keys, counts in walks.counts(by):
                    tally.add(keys, counts)
            elif walks.are_few:
                for batch in search.batches_on(walks.graph):
                    tally.add_batch(search.with_texts(batch))
            else:
                by_text.update(walks.counts_by_text(by == "ends"))
    counter = tally.counter(search.words, query.cells)
    counter.update(by_text)
    return counter


def _new_tally(search: Search, by: str) -> "Tally":
    from .tables.tally import Tally

    return Tally(by, len(search.query.cells))
