import pytest

import boggle_graph as bg


@pytest.fixture(scope="package")
def words():
    """A quarter of the common words: enough for any board to hold some, and quick to prepare."""
    return bg.Trie(list(bg.load_words("common"))[::4])
