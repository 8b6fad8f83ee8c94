from collections import Counter

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import LogNorm

import boggle_graph as bg

from .reading import lightness, note, part, strings, texts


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
    assert strings(ax, "value") == ["−0.25", "", "1.50"]
    assert note(ax) == "Blank tiles have no value."
    assert strings(bg.draw_heatmap(G, Counter([(0, 1)])), "value") == ["0", "1", "0"]


def test_a_walk_counts_once_at_a_tile_that_it_repeats():
    ax = bg.draw_heatmap(bg.board_graph(["ab"]), ("aba", [(0, 0), (0, 1), (0, 0)]), colorbar=False)
    assert strings(ax, "value") == ["1", "1"]


def test_without_letters_the_numbers_are_in_the_middle_of_their_tiles():
    ax = bg.draw_heatmap(bg.board_graph(["ab"]), [[3, 4]], letter_attr=None, colorbar=False)
    shown = {text.get_text(): text.get_position() for text in ax.texts if text.get_text()}
    assert shown == {"3": (0, 0), "4": (1, 0)}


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
    G = bg.board_graph(["a" * 100] * 100, moves="orthogonal")
    ax = bg.draw_heatmap(G, [("aa", [(2, 5), (2, 6)])])
    assert np.flatnonzero(part(ax, "tiles").get_array()).tolist() == [205, 206]
    assert len(ax.get_children()) < 20
    ax.figure.savefig(tmp_path / "map.svg")
    assert (tmp_path / "map.svg").stat().st_size < 100_000


HOLED = bg.board_graph("ab/.c")
NUMBERS = {(1, 1): 4, (0, 0): 1, (0, 1): np.nan}
ROWS = [[1, np.nan], [3, 4]]


@pytest.mark.parametrize(
    "numbers",
    [
        pd.Series(NUMBERS),
        pd.Series(NUMBERS, dtype="Int64"),
        pd.Series(NUMBERS, dtype=object),
        ROWS,
        np.array(ROWS),
        np.ma.masked_equal([[1, 2], [3, 4]], 2),
        pd.DataFrame(ROWS),
    ],
)
def test_a_series_or_a_table_gives_the_numbers(numbers):
    assert strings(bg.draw_heatmap(HOLED, numbers, colorbar=False), "value") == ["1", "", "4"]


def test_a_series_of_matches_is_still_counted(G, seven):
    assert strings(bg.draw_heatmap(G, pd.Series(seven)), "value") == list("301453230")


@pytest.mark.parametrize(
    ("numbers", "options", "message"),
    [
        (np.ones((2, 3)), {}, r"shape \(2, 3\), but the board \(2, 2\)"),
        ([[1, 2], [3]], {}, "differ in length"),
        (pd.Series([1, 2], index=[(0, 0), (0, 0)]), {}, "twice"),
        (ROWS, {"vmin": 2, "vmax": 2}, "less than vmax"),
        (ROWS, {"vmax": np.nan}, "vmax must be a finite"),
        (ROWS, {"label": 3}, "label must be"),
    ],
)
def test_bad_numbers_are_refused_and_leave_no_figure(numbers, options, message):
    with pytest.raises(ValueError, match=message):
        bg.draw_heatmap(HOLED, numbers, **options)
    assert not plt.get_fignums()


def test_the_colour_bar_of_given_numbers_has_a_label():
    degrees = dict(HOLED.degree)
    for numbers, label in [(degrees, "value"), (pd.Series(degrees, name="degree"), "degree")]:
        assert bg.draw_heatmap(HOLED, numbers).collections[0].colorbar.ax.get_ylabel() == label


def test_the_scale_and_its_label_can_be_chosen():
    ax = bg.draw_heatmap(HOLED, ROWS, vmin=-2, vmax=2, label="$$")
    ax.figure.canvas.draw()
    tiles = part(ax, "tiles")
    bar = tiles.colorbar
    assert (tiles.get_clim(), bar.extend, bar.ax.get_ylabel()) == ((-2, 2), "max", "$$")
    assert "−2" in [tick.get_text() for tick in bar.ax.get_yticklabels()]


@pytest.mark.parametrize(
    ("numbers", "expected"),
    [
        ([1, 2.5, -3], "1.0 2.5 −3.0"),
        ([1 / 3, 12.345, -0.001], "0.3 12.3 0.0"),
        ([1234.5, -7, 0], "1,234 −7 0"),
        ([1e-7, 2.5e-7, 3e-6], "1.0e−07 2.5e−07 3.0e−06"),
    ],
)
def test_numbers_have_equally_many_decimals(numbers, expected):
    ax = bg.draw_heatmap(bg.board_graph(["abc"]), [numbers], colorbar=False)
    assert strings(ax, "value") == expected.split()


@pytest.mark.parametrize("norm", ["log", LogNorm()])
def test_a_norm_maps_the_numbers_and_what_is_off_its_scale_is_said(norm):
    ax = bg.draw_heatmap(bg.board_graph(["abcd"]), [[1, 10, 100, 0]], norm=norm)
    ax.figure.canvas.draw()
    assert part(ax, "tiles").norm(np.array([1, 10, 100])).tolist() == pytest.approx([0, 0.5, 1])
    assert strings(ax, "value") == ["1", "10", "100", "0"]
    assert "off this scale" in note(ax)


def test_matches_can_be_counted_at_their_ends_on_a_numbered_board(G, seven):
    ax = bg.draw_heatmap(G, seven, by="end", coords=True)
    ends = [path[-1] for _, path in seven]
    assert ax.collections[0].get_array().tolist() == [ends.count(node) for node in G]
    assert strings(ax, "row") == strings(ax, "column") == ["0", "1", "2"]


def test_huge_numbers_are_written_in_scientific_notation():
    ax = bg.draw_heatmap(bg.board_graph(["ab"]), [[1e30, 2.5e29]])
    assert strings(ax, "value") == ["1.0e+30", "2.5e+29"]
