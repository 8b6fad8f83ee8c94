import numpy as np
import pytest
from matplotlib.colors import to_hex

import boggle_graph as bg

from .reading import legend_words, note, part, strings, texts

WORDS = ["car", "card", "cat", "man"]


def place(point):
    return tuple(np.round(point, 6))


def prefixes(ax, *gids):
    """The prefix at each node, found by following the drawn branches from the root."""
    letters = {place(text.get_position()): text.get_text() for text in texts(ax)}
    found = {place(texts(ax)[0].get_position()): ""}
    lines = [line for gid in gids for line in part(ax, gid).get_segments()]
    for line in sorted(lines, key=lambda line: line[0, 0]):
        found[place(line[-1])] = found[place(line[0])] + letters[place(line[-1])]
    return found


def marked_words(ax):
    at, nodes = prefixes(ax, "branches", "highlight", "dead-end"), part(ax, "nodes")
    mark = ax.get_legend().get_lines()[0].get_color()
    pairs = zip(nodes.get_offsets().tolist(), nodes.get_facecolor(), strict=True)
    return [at[place(centre)] for centre, face in pairs if to_hex(face) == mark]


def test_the_picture_is_the_trie_with_its_word_ends_marked():
    ax = bg.draw_trie(WORDS)
    assert set(prefixes(ax, "branches").values()) == set(bg.Trie(WORDS).to_networkx())
    assert marked_words(ax) == WORDS
    assert note(ax) == ""


def test_nodes_do_not_overlap():
    centres = np.array(part(bg.draw_trie(bg.load_words("common")), "nodes").get_offsets())
    distances = np.linalg.norm(centres[:, None] - centres[None], axis=2)
    assert np.sort(distances)[:, 1].min() > 0.999


@pytest.mark.parametrize("highlight", ["car", "CAR", bg.Match("car", ())])
def test_the_highlight_runs_from_the_root(highlight):
    ax = bg.draw_trie(WORDS, highlight=highlight)
    assert list(prefixes(ax, "highlight").values()) == ["", "c", "ca", "car"]
    assert legend_words(ax) == ["ends a word", "car"]


def test_a_highlight_that_leaves_the_trie_shows_where():
    ax = bg.draw_trie(WORDS, highlight="cabin")
    assert list(prefixes(ax, "highlight", "dead-end").values()) == ["", "c", "ca", "cab"]
    assert legend_words(ax) == ["ends a word", "ca", "not in the trie"]
    assert marked_words(ax) == WORDS


def test_a_large_trie_shows_the_part_around_the_highlight_and_says_so():
    words = bg.load_words("common")
    ax = bg.draw_trie(words, highlight="graph", limit=10)
    shown = marked_words(ax)
    assert {"graph", "graphs"} <= set(shown) <= set(words)
    assert note(ax) == f"Showing {len(shown)} of {len(words):,} words."


def test_a_very_long_word_is_cut_and_that_is_said():
    ax = bg.draw_trie(["a" * 5000])
    assert len(texts(ax)) == 31
    assert note(ax) == "Showing 0 of 1 word. Branches are cut after 30 letters."


def test_capitals_stay_and_a_letter_keeps_its_marks():
    assert strings(bg.draw_trie(["ÉT"])) == ["", "É", "T"]
    assert strings(bg.draw_trie(["q\u0303a"])) == ["", "q\u0303", "a"]


def test_no_words_is_said():
    assert note(bg.draw_trie([])) == "No words."


def test_every_word_is_written_and_no_word_covers_another_or_a_node():
    words = ["a", "an", "ant", "antelope", "antelopes", "ants", "plan", "plant"]
    ax = bg.draw_trie(words)
    assert strings(ax, "word") == words
    ax.figure.canvas.draw()
    boxes = [text.get_window_extent() for text in texts(ax, "word") + texts(ax)[1:]]
    assert all(box.count_overlaps(boxes) == 1 for box in boxes)
