import base64
import io
import re

import matplotlib as mpl
import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pytest
from matplotlib.colors import to_hex, to_rgb
from PIL import Image

import boggle_graph as bg
from boggle_graph.teaching.lessons import LEGEND

from .boards import BOARD, CASES, EACH_CASE_AND_STRATEGY, STRATEGIES, WORDS, lettered

pytestmark = pytest.mark.filterwarnings("ignore:no installed font")


def artists(animation, gid):
    return animation._fig.findobj(lambda artist: artist.get_gid() == gid)


def text(animation, gid):
    return " ".join(artist.get_text() for artist in artists(animation, gid)).replace("\n", " ")


def at_first(kind, G, words, pos=None, **options):
    """An animation that shows its first step of this kind."""
    animation = bg.animate_search(G, words, pos=pos, **options)
    animation._func([step.kind for step in bg.trace_search(G, words, **options)].index(kind))
    return animation


def arrow_tips(animation):
    parts = artists(animation, "arrowheads-0") + artists(animation, "arrowheads-1")
    heads = [head for part in parts for head in part.get_paths()]
    return np.array([head.vertices[0] for head in heads])


@pytest.mark.parametrize(("case", "strategy"), EACH_CASE_AND_STRATEGY)
def test_frames_follow_the_trace(case, strategy):
    (G, words), options = CASES[case], {"strategy": strategy, "max_steps": 16}
    animation = bg.animate_search(G, words, **options)
    tiles = artists(animation, "tiles")[0]
    steps = bg.trace_search(G, words, **options)
    for frame, (kind, path, _) in zip(animation.new_frame_seq(), steps, strict=True):
        animation._func(frame)
        rims = dict(zip(G, tiles.get_edgecolor(), strict=True))
        assert {node for node in G if rims[node][3]} == set(path)
        assert not path or to_hex(rims[path[-1]]) == LEGEND[kind].colour.lower()
        assert text(animation, "kind").endswith(kind)
    [work] = bg.compare_strategies(G, words, strategies=[strategy], max_steps=16)
    assert text(animation, "counter").split() == list(map(str, work[1:5]))
    assert animation.complete == work.complete


def test_a_prune_is_explained_and_its_arrow_points_at_the_refused_tile():
    animation = bg.animate_search(BOARD, WORDS)
    animation._func(4)
    assert text(animation, "sentence").startswith("No word starts with “MAR”")
    assert text(animation, "held") == "MA, M"
    assert np.allclose(arrow_tips(animation), [(0, -0.7), (0.7, -1)], atol=0.05)


def test_the_queue_is_listed_from_its_front():
    animation = at_first("enter", BOARD, WORDS, strategy="bfs")
    assert text(animation, "held") == "C, A, A, M"


def test_a_long_queue_says_how_much_is_left_out():
    animation = at_first("enter", bg.board_graph(["a" * 40]), ["a"], strategy="bfs")
    *shown, more = text(animation, "held").split(", ")
    assert more == f"+{39 - len(shown)} more"


def test_removed_words_are_not_counted_again():
    animation = bg.animate_search(
        bg.board_graph("a.a", shape=(1, 3)), ["a", "ab", "ac"], strategy="dfs-remove"
    )
    sentences = []
    for frame in animation.new_frame_seq():
        animation._func(frame)
        sentences.append(text(animation, "sentence"))
    assert re.findall(r"(\d) words start", " ".join(sentences)) == ["3", "2"]


def test_a_step_across_a_seam_leaves_one_side_and_enters_the_other():
    animation = at_first("match", bg.board_graph("axxb/xxxx/xxxx", periodic=True), ["ab"])
    (leaving, _), (entering, _) = arrow_tips(animation)
    assert animation._fig.axes[0].get_xlim()[0] < leaving < -0.5
    assert 3 < entering < 3.5


def test_pos_places_the_tiles():
    animation = at_first("match", lettered(nx.path_graph(2), "no"), ["no"], {0: (5, 5), 1: (5, 9)})
    [(x, y)] = arrow_tips(animation)
    assert x == pytest.approx(5)
    assert 7 < y < 9


def test_a_wildcard_shows_its_letter_only_while_on_the_path():
    animation = at_first("match", bg.board_graph(["C?T"]), ["cot"])
    tile = artists(animation, "letter-1")[0]
    assert tile.get_text() == "O"
    animation._func(0)
    assert tile.get_text() == "?"


def test_a_cut_shows_on_the_first_frame():
    assert "cut short" in text(at_first("enter", BOARD, WORDS, max_steps=9), "position")
    assert text(at_first("enter", BOARD, WORDS), "position") == "step 1 of 103"


@pytest.mark.parametrize("style", ["default", "dark_background"])
def test_a_gif_has_a_frame_for_each_step_in_the_legends_colours(tmp_path, monkeypatch, style):
    monkeypatch.setenv("PATH", "")  # No ffmpeg.
    with plt.style.context(style):
        animation = bg.animate_search(BOARD, WORDS, max_steps=3)
    settings, figures = dict(mpl.rcParams), plt.get_fignums()
    animation.save(tmp_path / "search.gif", fps=4)
    assert (dict(mpl.rcParams), plt.get_fignums()) == (settings, figures)
    with Image.open(tmp_path / "search.gif") as gif:
        assert (gif.n_frames, gif.info["duration"]) == (3, 250)
        pixels = np.array(gif.convert("RGB")) / 255
    assert np.allclose(pixels[0, 0], style == "default")
    if style == "default":
        assert np.isclose(pixels, to_rgb(LEGEND["enter"].colour)).all(axis=2).sum() > 300


@pytest.mark.filterwarnings("error")
def test_users_text_stays_text_in_a_notebook():
    G = lettered(nx.path_graph(2), ["$$", "<b>{_"])
    animation = bg.animate_search(G, ["$$<b>{_"], max_steps=4)
    data = re.fullmatch(
        r'<img alt="[^<"]+" src="data:image/gif;base64,(.+)">', animation._repr_html_()
    )
    assert Image.open(io.BytesIO(base64.b64decode(data[1]))).n_frames == 4
    assert text(animation, "found") == "$$<b>{_"


def test_frames_keep_the_font_with_which_the_animation_was_made():
    with plt.rc_context({"font.family": "serif"}):
        animation = bg.animate_search(BOARD, WORDS, max_steps=2)
    animation._func(1)
    for gid in ("position", "sentence", "counter"):
        assert artists(animation, gid)[0].get_fontfamily() == ["serif"]


def test_matplotlibs_own_writers_work():
    assert bg.animate_search(BOARD, WORDS, max_steps=2).to_jshtml().count("image/png") == 2


def test_a_search_with_no_steps_is_one_still_frame(tmp_path):
    bg.animate_search(nx.Graph(), []).save(tmp_path / "nothing.gif")
    with Image.open(tmp_path / "nothing.gif") as gif:
        assert gif.n_frames == 1


@pytest.mark.parametrize("max_steps", [None, 10**6])
@pytest.mark.parametrize("strategy", STRATEGIES[:2])
def test_too_many_frames_are_refused_with_the_cure(strategy, max_steps):
    with pytest.raises(ValueError, match="explore_search"):
        bg.animate_search(BOARD, ["x" * 9], strategy=strategy, max_steps=max_steps)


def test_a_board_too_large_to_see_is_refused():
    with pytest.raises(ValueError, match="too large"):
        bg.animate_search(bg.board_graph(["a" * 51] * 50), ["a"])


@pytest.mark.parametrize(("kind", "arrows"), [(nx.Graph, 1), (nx.DiGraph, 0)])
def test_a_backtrack_draws_no_arrow_against_an_edge(kind, arrows):
    animation = at_first("backtrack", lettered(nx.path_graph(2, kind), "no"), ["no"])
    assert len(arrow_tips(animation)) == arrows


def test_a_walk_there_and_back_has_a_lane_each_way():
    animation = at_first("match", bg.board_graph(["da"]), ["dad"], mode="walk")
    (_, there), (_, back) = arrow_tips(animation)
    assert abs(there - back) > 0.1
    assert text(animation, "held") == "dad, da, d"


def test_a_match_ends_at_a_target():
    animation = at_first("match", BOARD, WORDS, targets=[(1, 1)])
    assert text(animation, "found") == "CAR"


def test_a_film_without_ffmpeg_names_the_cause_and_leaves_no_file(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(ValueError, match="needs ffmpeg"):
        bg.animate_search(BOARD, WORDS, max_steps=2).save(tmp_path / "search.mp4")
    assert list(tmp_path.iterdir()) == []


def test_a_lost_word_is_named():
    animation = at_first("lose", bg.board_graph("CT/SA"), ["CTA", "CATS"], strategy="visit-once")
    assert text(animation, "sentence").startswith("“CATS” is lost")
    assert (text(animation, "held"), text(animation, "found")) == ("C", "CTA")
