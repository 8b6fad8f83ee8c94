"""What every picture promises, whichever function draws it."""

import io
import pickle
import shutil
import subprocess
import warnings
from xml.etree import ElementTree

import matplotlib as mpl
import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pytest

import boggle_graph as bg

from .reading import (
    is_inside,
    legend_words,
    lettered,
    lightness,
    note,
    part,
    solved,
    strings,
    texts,
)

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

ON_AXES = {
    "board": lambda G, matches, **options: bg.draw_board(G, edges=True, **options),
    "matches": bg.draw_matches,
    "flow": bg.draw_flow,
    "heatmap": bg.draw_heatmap,
    "trie": lambda G, matches, **options: bg.draw_trie([m.word for m in matches], **options),
    "adjacency": lambda G, matches, **options: bg.draw_adjacency(G, **options),
}
PICTURES = {**ON_AXES, "gallery": lambda G, matches: bg.draw_gallery(G, matches[:1])}


@pytest.mark.parametrize("name", PICTURES)
def test_users_text_stays_text_in_every_format_and_nothing_else_changes(name, monkeypatch):
    monkeypatch.setattr(plt, "show", lambda: pytest.fail("show() was called"))
    G = bg.board_graph([["_x", "$$", "<b>"]])
    matches = list(bg.find_matches(G, ["_x$$<b>"]))
    settings, before = dict(mpl.rcParams), G.copy()
    figure = PICTURES[name](G, matches).figure
    assert plt.get_fignums() == [figure.number]
    assert dict(mpl.rcParams) == settings
    assert nx.utils.graphs_equal(G, before)
    for form, signature in {"png": b"\x89PNG", "pdf": b"%PDF", "svg": b"<?xml"}.items():
        with mpl.rc_context({"svg.fonttype": "none"}):
            figure.savefig(file := io.BytesIO(), format=form, dpi=40)
        assert file.getvalue().startswith(signature)
    assert all(text in file.getvalue() for text in (b"_x", b"$$", b"&lt;b&gt;"))


@pytest.mark.parametrize("name", PICTURES)
def test_a_control_character_is_drawn_as_its_escape_in_a_sound_svg(name):
    G = nx.path_graph(2)
    nx.set_node_attributes(G, {0: "a\a", 1: "b\uffff"}, "letter")
    figure = PICTURES[name](G, [bg.Match("a\ab\uffff", (0, 1))]).figure
    with mpl.rc_context({"svg.fonttype": "none"}):
        figure.savefig(file := io.StringIO(), format="svg")
    assert r"\x07" in "".join(ElementTree.fromstring(file.getvalue()).itertext())


@pytest.mark.parametrize("layout", [None, "tight", "constrained"])
def test_pictures_keep_to_their_own_small_subplots(G, seven, layout):
    warnings.filterwarnings("ignore", "some text in this figure")
    figure, axes = plt.subplots(1, len(ON_AXES), figsize=(8.4, 1.6), layout=layout)
    for draw, ax in zip(ON_AXES.values(), axes, strict=True):
        assert draw(G, seven * 2, ax=ax) is ax
    assert plt.get_fignums() == [figure.number]
    figure.canvas.draw()
    boxes = [ax.get_tightbbox() for ax in axes]
    assert all(is_inside(box, figure.bbox) for box in boxes)
    assert all(boxes[i].x1 < boxes[i + 1].x0 for i in range(len(boxes) - 1))


@pytest.mark.parametrize("inches", [None, (1.5, 1.5), (9, 2), (2, 6), (10, 10)])
def test_after_resizing_letters_fit_and_the_legend_is_whole_and_clear(G, seven, inches):
    warnings.filterwarnings("ignore", "some text in this figure")
    ax = bg.draw_matches(G, seven * 2)
    if inches:
        ax.figure.set_size_inches(inches)
    ax.figure.draw_without_rendering()
    to_data = ax.transData.inverted()
    assert 0.23 < texts(ax)[0].get_window_extent().transformed(to_data).width < 0.45
    for margin in (ax.get_legend(), part(ax, "note")):
        assert is_inside(margin.get_window_extent(), ax.figure.bbox)
        box = margin.get_window_extent().transformed(to_data)
        assert box.x0 > 2.46 or box.y1 < -2.46


def test_a_size_that_the_user_sets_is_kept(G, seven):
    ax = bg.draw_matches(G, seven[:3])
    ax.lines[0].set_linewidth(7)
    texts(ax)[0].set_fontsize(9)
    other = ax.lines[1].get_linewidth()
    ax.figure.set_size_inches(8, 8)
    ax.figure.canvas.draw()
    assert (ax.lines[0].get_linewidth(), texts(ax)[0].get_fontsize()) == (7, 9)
    assert ax.lines[1].get_linewidth() > 1.5 * other


def test_a_board_replaces_the_one_before_and_leaves_the_users_artists(G, seven):
    ax = bg.draw_heatmap(G, seven)
    mine = ax.text(0, 0, "mine")
    bg.draw_matches(G, seven, limit=2, ax=ax)
    bg.draw_matches(G, seven[0], edges=True, ax=ax)
    ax.figure.canvas.draw()
    assert list(ax.texts) == [mine, *texts(ax)]
    assert (len(texts(ax)), len(ax.lines), ax.child_axes) == (9, 1, [])
    assert len(part(ax, "edges").get_segments()) == 20
    assert bg.draw_board(G, ax=ax).get_legend() is None


def test_a_figure_survives_pickling(G, seven):
    figure = pickle.loads(pickle.dumps(bg.draw_matches(G, seven[:3]).figure))
    figure.canvas.draw()
    assert strings(figure.axes[0]) == list("MBCARANMO")


@pytest.mark.parametrize(
    ("style", "in_subfigure"),
    [("default", True), ("ggplot", False), ("dark_background", False), ("dark_background", True)],
)
def test_text_and_paths_stand_out_in_light_and_dark_styles(G, seven, style, in_subfigure):
    with plt.style.context(style):
        figure = plt.figure()
        ax = (figure.subfigures(1, 2)[0] if in_subfigure else figure).add_subplot()
        bg.draw_matches(G, seven, ax=ax)
    tile = lightness(part(ax, "tiles").get_facecolor()[0])
    assert abs(tile - lightness(figure.get_facecolor())) < 0.2
    for text in (texts(ax)[0], *ax.get_legend().get_texts()):
        assert abs(lightness(text.get_color()) - tile) > 0.6
    assert all(abs(lightness(line.get_color()) - tile) > 0.2 for line in ax.lines)


@pytest.mark.parametrize("draw", [bg.draw_matches, bg.draw_flow])
@pytest.mark.parametrize(("width", "has_ghosts"), [(3, True), (100, False)])
def test_dashed_tiles_are_explained_only_where_they_are_drawn(draw, width, has_ghosts):
    G = bg.board_graph(["a" * width], periodic=True)
    ax = draw(G, ("aa", [(0, width - 1), (0, 0)]), legend=False)
    assert len(strings(ax, "ghost")) == 2 * has_ghosts
    assert ("Dashed tiles" in note(ax)) == has_ghosts


def test_a_long_name_is_wrapped_and_loses_nothing(G):
    names = ["a" * 99 + "z", "the road less travelled by, through the yellow wood", "a_" * 30]
    words = legend_words(bg.draw_matches(G, [(name, [(0, 0)]) for name in names]))
    assert ["".join(word.split()) for word in words] == ["".join(name.split()) for name in names]
    assert max(len(line) for word in words for line in word.split("\n")) <= 32


@pytest.mark.parametrize("dpi", [60, 75, 300])
def test_a_long_legend_and_note_stay_inside_the_figure_at_any_resolution(dpi):
    name = "Mitochondrial_transport_variant_A_of_the_inner_membrane"
    ax = bg.draw_paths(nx.balanced_tree(3, 5), {n * name[0] + name: [0, n] for n in (1, 2, 3)})
    ax.figure.set_dpi(dpi)
    ax.figure.draw_without_rendering()
    for text in (*ax.get_legend().texts, part(ax, "note")):
        assert is_inside(text.get_window_extent(), ax.figure.bbox, slack=0)


def test_a_long_name_on_a_tile_is_broken_between_its_words_and_has_at_most_three_lines():
    names = ["experimental_model_of_a_rare_disease", "the " * 40 + "end"]
    first, second = strings(bg.draw_board(nx.path_graph(names)))
    assert first == "experimental_model_of_a_\nrare_disease"
    assert second.split("\n") == ["the the the the the the", "…", "the the the the end"]


def test_names_that_are_too_long_even_to_wrap_still_differ(G):
    matches = [("a" * 500 + middle + "z" * 500, [(0, 0)]) for middle in "xyx"]
    titles = [ax.get_title() for ax in bg.draw_gallery(G, matches).axes]
    assert titles[0] == titles[2] != titles[1]
    assert titles[0].count("\n") < 8
    assert legend_words(bg.draw_matches(G, matches)) == titles[:2]


@pytest.mark.parametrize(
    ("word", "label"),
    [
        (("user", "frontend", "service", "database"), "user–frontend–service–\ndatabase"),
        (tuple(letter * 20 for letter in "abcde"), "–\n".join(c * 20 for c in "abcde")),
    ],
)
def test_a_long_tuple_is_broken_between_its_labels(G, word, label):
    assert legend_words(bg.draw_matches(G, [(word, [(0, 0)])])) == [label]
    assert bg.draw_gallery(G, [(word, [(0, 0)])]).axes[0].get_title() == label


def test_long_tuples_that_differ_only_in_the_middle_keep_their_own_entries(G):
    words = [tuple(letter * 20 for letter in letters) for letters in ("abcde", "abxde")]
    ax = bg.draw_matches(G, [(word, [(0, 0)]) for word in words])
    assert legend_words(ax) == ["–\n".join(word) for word in words]


@pytest.mark.parametrize("name", ["board", "matches", "flow", "heatmap"])
def test_tiles_may_be_blank_and_a_graph_with_no_grid_has_its_edges(name):
    draw = (
        (lambda G, _, **options: bg.draw_board(G, **options)) if name == "board" else ON_AXES[name]
    )
    ax = draw(nx.path_graph(3), [("w", [0, 1])], letter_attr=None)
    assert strings(ax) == [""] * 3
    assert len(part(ax, "edges").get_segments()) == 2


def test_an_installed_font_supplies_a_script_that_the_default_lacks():
    if not (shutil.which("fc-list") and subprocess.check_output(["fc-list", ":lang=ja"])):
        pytest.skip("no font for Japanese is installed")
    ax = solved(["日本"], ["日本"])
    ax.figure.canvas.draw()  # A missing glyph would warn, and so fail.
    assert (strings(ax), legend_words(ax)) == (["日", "本"], ["日本"])
    assert len(texts(ax)[0].get_fontfamily()) > 1


def test_letters_that_no_font_has_warn_once_with_a_hint():
    G = bg.board_graph([["\U0010fff0", "\U0010fff1"]])
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        figure = bg.draw_gallery(G, [("\U0010fff0", [(0, 0)])] * 2)
        figure.canvas.draw()
    (warning,) = [each for each in caught if issubclass(each.category, UserWarning)]
    assert "U+10FFF0" in str(warning.message)
    assert "install a font" in str(warning.message)
    assert warning.filename == __file__
    assert strings(figure.axes[0]) == ["\N{REPLACEMENT CHARACTER}"] * 2


@pytest.mark.parametrize("draw", [bg.draw_matches, bg.draw_gallery, bg.draw_heatmap, bg.draw_flow])
@pytest.mark.parametrize(
    ("matches", "error", "message"),
    [
        ([("MA", [(0, 0), (9, 9)])], nx.NodeNotFound, r"\(9, 9\) in the path of 'MA'"),
        ([("MC", [(0, 0), (0, 2)])], ValueError, "no such edge"),
        ([("MM", [(0, 0), (0, 0)])], ValueError, "no such edge"),
        ([("M", [])], ValueError, "is empty"),
        (["MAN", "ARM"], ValueError, r"a \(word, path\) pair"),
        (["MA"], ValueError, r"a \(word, path\) pair"),
        ("MAN", ValueError, r"a \(word, path\) pair"),
        ([(7, 7), (8, 8)], ValueError, r"a \(word, path\) pair"),
        (None, ValueError, r"a \(word, path\) pair"),
    ],
)
def test_bad_matches_are_refused_and_leave_no_figure(G, draw, matches, error, message):
    with pytest.raises(error, match=message):
        draw(G, matches)
    assert not plt.get_fignums()


ONE_WAY = lettered(nx.DiGraph([(0, 1)]), "ab")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda G: bg.draw_heatmap(G, [], by="last"), "'through', 'start', 'end'"),
        (lambda G: bg.draw_heatmap(G, [], cmap="nope"), "nope"),
        (lambda G: bg.draw_heatmap(G, {(0, 0): "many"}), "not a finite number"),
        (lambda G: bg.draw_heatmap(G, {"MAN": 2}), "'MAN' is not a node"),
        (lambda G: bg.draw_gallery(G, [], ncols=0), "ncols must be"),
        (lambda G: bg.draw_matches(G, [], limit=0), "limit must be"),
        (lambda G: bg.draw_matches(G, [], colors=["nope"]), "colors must be"),
        (lambda G: bg.draw_matches(ONE_WAY, ("ba", [1, 0])), "no such edge"),
        (lambda G: bg.draw_matches(G, [], style="dots"), "'arrows', 'lines', 'ribbon'"),
        (lambda G: bg.draw_matches(G, [], color_by="tile"), "'path', 'word'"),
        (lambda G: bg.draw_matches(G, [], highlight=[(7, 7)]), r"highlight \(7, 7\) is not"),
        (lambda G: bg.draw_board(G, highlight={(0, 0): "nope"}), "not a colour"),
        (lambda G: bg.draw_board(ONE_WAY, coords=True), "rows and columns"),
        (lambda G: bg.draw_flow(G, [], color=["red", "blue"]), "one colour"),
        (lambda G: bg.draw_heatmap(G, [], norm="log"), "log scale"),
        (lambda G: bg.draw_heatmap(G, [], norm=3), "norm must be"),
        (lambda G: bg.draw_heatmap(G, [], norm=mpl.colors.LogNorm(), vmin=1), "norm itself"),
        (lambda G: bg.draw_board(G, ax="left"), "ax must be"),
        (lambda G: bg.draw_matches(G, [], ax=np.array([None, None])), "ax must be one"),
        (lambda G: bg.draw_board(G, pos={}), "no position for the node"),
        (lambda G: bg.draw_board(G, pos=dict.fromkeys(G, (0, 0))), "would hide the other"),
        (lambda G: bg.draw_board(G, pos=dict.fromkeys(G, (0, 0, 0))), r"finite \(x, y\)"),
        (lambda G: bg.draw_board(G, letter_attr="name"), "no 'name' attribute"),
        (lambda G: bg.draw_adjacency(["ab"]), "must be a networkx graph"),
        (lambda G: bg.draw_trie([("a", "b")]), "strings only"),
        (lambda G: bg.draw_trie("word"), "list of words"),
        (lambda G: bg.draw_trie(["a"], highlight=["a"]), "one word or prefix"),
    ],
)
def test_bad_options_are_refused_and_leave_no_figure(G, call, message):
    with pytest.raises((ValueError, nx.NodeNotFound), match=message):
        call(G)
    assert not plt.get_fignums()


@pytest.mark.parametrize(
    "draw",
    [
        lambda G, seven, **o: bg.draw_matches(G, seven, limit=1, **o),
        lambda G, seven, **o: bg.draw_gallery(G, seven, limit=1, **o),
        lambda G, seven, **o: bg.draw_flow(G, seven[:1], **o),
        lambda G, seven, **o: bg.draw_heatmap(G, [], **o),
        lambda G, seven, **o: bg.draw_trie(["a", "b"], limit=1, **o),
        lambda G, seven, **o: bg.draw_board(bg.board_graph(["abc"], periodic=True), **o),
        lambda G, seven, **o: bg.draw_adjacency(nx.Graph(), **o),
        lambda G, seven, **o: bg.draw_search_tree(G, ["B"], **o),
    ],
)
def test_the_note_can_be_left_out(G, seven, draw):
    assert note(draw(G, seven))
    assert not note(draw(G, seven, note=False))
