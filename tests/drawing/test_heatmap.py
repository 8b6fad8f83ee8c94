from collections import Counter

import matplotlib.pyplot as plt
import numpy as np
import pytest

import boggle_graph as bg
from boggle_graph.drawing.theme import lightness

from .reading import note, part, strings, texts


@pytest.mark.parametrize(
    ("by", "counts"),
    [("through", [3, 0, 1, 4, 5, 3, 2, 3, 0]), ("start", [1, 0, 1, 2, 0, 2, 0, 1, 0])],
)
def test_tiles_show_their_counts(G, seven, by, counts):
    ax = bg.draw_heatmap(G, iter(seven), by=by)
    tiles = part(ax, "tiles")
    assert tiles.get_array().tolist() == counts
    assert strings(ax, "value") == list(map(str, counts))
    assert tiles.get_clim() == (0, max(counts))
    assert by in tiles.colorbar.ax.get_ylabel()
    assert all(tick % 1 == 0 for tick in tiles.colorbar.get_ticks())


def test_a_mapping_gives_the_numbers_and_what_it_lacks_is_blank():
    G = bg.board_graph(["abc"])
    ax = bg.draw_heatmap(G, {(0, 0): -0.25, (0, 2): np.float32(1.5)})
    assert part(ax, "tiles").get_array().tolist() == [-0.25, None, 1.5]
    assert part(ax, "tiles").get_clim() == (-0.25, 1.5)
    assert strings(ax, "value") == ["-0.25", "", "1.5"]
    assert note(ax) == "Blank tiles have no value."
    assert strings(bg.draw_heatmap(G, Counter([(0, 1)])), "value") == ["0", "1", "0"]


def test_no_matches_is_all_zeros(G):
    ax = bg.draw_heatmap(G, [])
    assert (note(ax), part(ax, "tiles").get_clim()) == ("No matches.", (0, 1))


@pytest.mark.parametrize("style", ["default", "dark_background"])
def test_letters_can_be_read_on_every_colour_also_after_a_change(G, seven, style):
    with plt.style.context(style):
        ax = bg.draw_heatmap(G, seven)
    tiles = part(ax, "tiles")
    for cmap in (tiles.get_cmap(), tiles.get_cmap().reversed()):
        tiles.set_cmap(cmap)
        for text, face in zip(texts(ax), tiles.to_rgba(tiles.get_array()), strict=True):
            assert abs(lightness(text.get_color()) - lightness(face)) > 0.4


def test_a_huge_board_is_one_artist_and_a_small_file(tmp_path):
    G = bg.board_graph(["a" * 316] * 316, moves="orthogonal")
    ax = bg.draw_heatmap(G, [("aa", [(2, 5), (2, 6)])])
    assert np.flatnonzero(part(ax, "tiles").get_array()).tolist() == [637, 638]
    assert len(ax.get_children()) < 20
    ax.figure.savefig(tmp_path / "map.svg")
    assert (tmp_path / "map.svg").stat().st_size < 200_000
