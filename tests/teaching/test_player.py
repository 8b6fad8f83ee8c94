"""The player, driven in a real browser and compared with the Python trace."""

import networkx as nx
import pytest
from playwright.sync_api import expect

import boggle_graph as bg
from boggle_graph.teaching.lessons import LESSONS
from boggle_graph.teaching.player import build_player
from boggle_graph.teaching.trace import TraceQuery

from ..web import conftest as web
from ..web.boards import NO_GRID
from .boards import BOARD, CASES, STRATEGIES, WORDS, lettered
from .pages import STICKING_OUT

# Scrubs to each of the given steps, and reports what the page then shows.
READ_STEPS = """times => times.map(time => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const texts = (selector) => all(selector).map(element => element.textContent);
  const [scrub] = all("#scrub");
  scrub.value = time;
  scrub.dispatchEvent(new Event("input"));
  return {
    kind: all("#kind")[0].lastChild.textContent,
    cells: all("#board .overlay .tile").map(tile => Number(tile.dataset.cell)),
    tiles: texts("#board .overlay .tile text:not(.wild)"),
    line: texts("#code [aria-current]"),
    held: texts("#holder b"),
    remarks: texts("#holder small"),
    counters: texts(".counters dd").map(text => Number(text.replaceAll(",", ""))),
    words: all("#words [data-time]").map(chip => chip.firstChild.textContent),
    trie: texts("#trie .node"),
    current: texts("#trie .node.current"),
    gone: texts("#trie .node.gone"),
    sentence: texts("#sentence")[0],
  };
})"""

tab, show = web.tab, web.show


def read(page, time):
    return page.evaluate(READ_STEPS, [time])[0]


def position(page):
    return int(page.locator("#scrub").input_value())


def time_of(kind, G, words, **options):
    return 1 + [step.kind for step in bg.trace_search(G, words, **options)].index(kind)


@pytest.mark.parametrize("case", CASES)
def test_every_strategy_is_replayed_as_python_ran_it(show, case):
    G, words = CASES[case]
    page = show(bg.explore_search(G, words, strategy=STRATEGIES).html)
    for number, work in enumerate(bg.compare_strategies(G, words)):
        page.evaluate("n => document.querySelectorAll('#tabs button')[n].click()", number)
        steps = list(bg.trace_search(G, words, strategy=work.strategy))
        # Backwards, so that nothing can depend on having played the steps before.
        times = list(range(len(steps), 0, -1 - len(steps) // 7))
        views = page.evaluate(READ_STEPS, times)
        assert views[0]["counters"] == list(work[1:5])
        assert views[0]["sentence"].endswith("The search is complete.")
        for time, view in zip(times, views, strict=True):
            kind, path, _ = steps[time - 1]
            found = dict.fromkeys(s.prefix for s in steps[:time] if s.kind == "match")
            assert view["kind"] == kind
            assert [list(G)[cell] for cell in view["cells"]] == list(path)
            assert view["line"] == [text for text, k in LESSONS[work.strategy].lines() if k == kind]
            assert view["words"] == list(found)[::-1]
            assert "undefined" not in view["sentence"]


def test_a_prune_is_shown_in_every_panel(show):
    view = read(show(bg.explore_search(BOARD, WORDS).html), 5)
    assert view["sentence"].startswith("No word starts with MAR, so R is skipped")
    assert view["tiles"] == ["M", "A", "R"]
    assert view["current"] == ["R"]
    assert list(zip(view["held"], view["remarks"], strict=True)) == [("MA", "N M"), ("M", "R")]


def test_the_queue_holds_the_paths_not_yet_entered(show):
    page = show(bg.explore_search(BOARD, WORDS, strategy="bfs").html)
    steps = list(bg.trace_search(BOARD, WORDS, strategy="bfs"))
    views, queue = page.evaluate(READ_STEPS, list(range(1, len(steps) + 1))), []
    for step, view in zip(steps, views, strict=True):
        if step.kind == "enqueue":
            queue.append(step.prefix.upper())
        elif step.kind == "enter":
            queue.pop(0)
        assert view["held"] == queue


def test_a_removed_word_fades_from_the_trie_and_returns_on_stepping_back(show):
    page = show(bg.explore_search(BOARD, WORDS, strategy="dfs-remove").html)
    assert sorted(read(page, 10**6)["gone"]) == sorted("MANARMCAR")
    assert read(page, 1)["gone"] == []


def test_a_wildcard_shows_the_letter_that_it_stands_for(show):
    G = bg.board_graph(["C?T"])
    page = show(bg.explore_search(G, ["cot"]).html)
    assert read(page, time_of("match", G, ["cot"]))["tiles"] == ["C", "O", "T"]


def test_a_wildcard_is_left_to_try_until_its_last_letter(show):
    page = show(bg.explore_search(bg.board_graph(["c?"]), ["ca", "co"]).html)
    views = page.evaluate(READ_STEPS, [1, 2, 4, 5, 7])
    assert [view["remarks"][-1] for view in views] == ["?", "?", "?", "none", "none"]


def test_a_step_across_a_seam_leaves_one_side_and_enters_the_other(show):
    G = bg.board_graph("axxb/xxxx/xxxx", periodic=True)
    page = show(bg.explore_search(G, ["ab"]).html)
    read(page, time_of("match", G, ["ab"]))
    leaving, entering = (
        head.bounding_box()["x"] for head in page.locator("#board .overlay .head").all()
    )
    a, b = (tile.bounding_box()["x"] for tile in page.locator("#board .overlay .tile").all())
    assert leaving < a < b < entering


def test_pos_places_the_tiles_with_y_upwards(show):
    G = lettered(nx.path_graph(3), "cat")
    page = show(bg.explore_search(G, ["cat"], pos={0: (0, 0), 1: (0, 0.1), 2: (0.1, 0)}).html)
    c, a, t = (tile.bounding_box() for tile in page.locator("#board .tile").all())
    assert a["y"] + a["height"] < c["y"]
    assert c["x"] + c["width"] < t["x"]


def test_buttons_and_keys_move_through_the_trace(show):
    kinds = [step.kind for step in bg.trace_search(BOARD, WORDS)]
    matches = [time for time, kind in enumerate(kinds, 1) if kind == "match"]
    page = show(bg.explore_search(BOARD, WORDS).html)
    for button, expected in [("forward", 1), ("back", 0), ("next-match", matches[0])]:
        page.click(f"#{button}")
        assert position(page) == expected
    for key, expected in [
        ("n", matches[1]),
        ("p", matches[0]),
        ("Home", 0),
        ("ArrowLeft", 0),
        ("ArrowRight", 1),
        ("End", len(kinds)),
        ("n", len(kinds)),
        ("ArrowLeft", len(kinds) - 1),
    ]:
        page.keyboard.press(key)
        assert position(page) == expected
    page.click("#words >> text=MAN")
    assert position(page) == matches[0]


def test_play_pauses_and_runs_to_the_end_at_the_chosen_speed(show):
    page = show(bg.explore_search(BOARD, WORDS).html)
    page.click("#play")
    page.wait_for_function("document.getElementById('scrub').value > 0")
    page.keyboard.press(" ")
    assert page.inner_text("#play") == "Play"
    for _ in range(9):
        page.keyboard.press("+")
    assert page.input_value("#speed") == "1000"
    page.keyboard.press(" ")
    page.wait_for_function("document.getElementById('play').textContent === 'Play'")
    assert page.inner_text("#position") == "step 103 of 103"


def test_a_cut_is_visible_from_the_start(show):
    assert not show(bg.explore_search(BOARD, WORDS, max_steps=103).html).is_visible("#cut")
    player = bg.explore_search(BOARD, WORDS, max_steps=20)
    assert not player.complete
    page = show(player.html)
    assert page.is_visible("#cut")
    assert "20 steps" in page.inner_text("#cut")
    assert read(page, 20)["sentence"] == "The trace is cut short here. The search is unfinished."


@pytest.mark.parametrize("in_notebook", [False, True])
def test_users_text_stays_text(show, in_notebook):
    tiles = ["</script>", "<!--<i>", "$$", "$data{tile}", "'\"&amp;"]
    G, word = lettered(nx.path_graph(5), tiles), "".join(tiles)
    player = bg.explore_search(G, [word])
    page = show(player._repr_html_() if in_notebook else player.html).frames[-1]
    view = read(page, time_of("match", G, [word]))
    assert view["tiles"] == tiles
    assert view["words"] == [word]
    assert view["sentence"].startswith(word)
    assert page.locator("i").count() == 0


def test_two_players_in_one_notebook_keep_apart(show):
    output = bg.explore_search(BOARD, WORDS)._repr_html_()
    page = show(output + output)
    first, second = page.frames[1:]
    second.click("#forward")
    page.keyboard.press("ArrowRight")
    assert (position(first), position(second)) == (0, 2)
    assert first.evaluate("document.documentElement.scrollHeight <= innerHeight")


@pytest.mark.parametrize("width", [340, 600, 800])
def test_nothing_overflows_a_narrow_screen(show, width):
    page = show(bg.explore_search(BOARD, WORDS, strategy=STRATEGIES).html, width)
    for button in page.locator("#tabs button").all():
        button.dispatch_event("click")
        for selector in ("html", "#code"):
            assert page.eval_on_selector(selector, "e => e.scrollWidth <= e.clientWidth")


def test_an_empty_board_and_no_words_make_a_working_page(show):
    assert read(show(bg.explore_search(nx.Graph(), []).html), 0)["counters"] == [0, 0, 0, 0]


def test_a_dense_board_fits_whole_in_2_mb(show, enable2k):
    G = bg.board_graph("pers/latg/sine/ters")
    player = bg.explore_search(G, enable2k)
    assert player.complete
    assert len(player.html.encode()) < 2_000_000
    page = show(player.html)
    assert all(len(v["trie"]) < 50 for v in page.evaluate(READ_STEPS, [0, 2854, 9000]))
    assert read(page, 13_664)["counters"][2] == sum(bg.count_matches(G, enable2k).values())
    page.click("#all-words")
    assert page.locator("#words button").count() == len(bg.find_words(G, enable2k))


def test_the_default_cap_keeps_a_hopeless_search_small():
    player = bg.explore_search(bg.board_graph(["?" * 6] * 6), bg.load_words("common"))
    assert repr(player) == "<Player of dfs (50,000 steps, cut short)>"
    assert len(player.html.encode()) < 2_000_000


def test_save_writes_the_page_and_refuses_other_formats(tmp_path):
    player = bg.explore_search(*CASES["marks"])
    player.save(tmp_path / "lesson.html")
    assert (tmp_path / "lesson.html").read_text(encoding="utf-8") == player.html
    with pytest.raises(ValueError, match=r"\.html"):
        player.save(tmp_path / "lesson.gif")


def test_a_board_too_large_to_see_is_refused():
    with pytest.raises(ValueError, match="at most 2,500 tiles"):
        bg.explore_search(bg.board_graph(["a" * 51] * 50), ["a"])


@pytest.mark.parametrize("place", [None, (1,), (0, float("nan"))])
def test_a_bad_pos_names_the_node(place):
    with pytest.raises(ValueError, match="'far'"):
        bg.explore_search(lettered(nx.empty_graph(["far"]), "a"), ["a"], pos={"far": place})


def test_two_tiles_in_one_place_are_refused():
    with pytest.raises(ValueError, match="one would hide the other"):
        bg.explore_search(BOARD, WORDS, pos=dict.fromkeys(BOARD, (0, 0)))


def test_a_title_is_shown_as_text(show):
    title = "</title><b>$data</b> & </script>"
    page = show(bg.explore_search(BOARD, WORDS, title=title).html)
    assert page.title() == page.locator("#heading").inner_text() == title
    assert page.locator("#work").is_hidden()
    assert show(bg.explore_search(BOARD, WORDS).html).locator("#heading").is_hidden()
    with pytest.raises(ValueError, match="title must be"):
        bg.explore_search(BOARD, WORDS, title=3)


def test_several_strategies_show_the_work_that_compare_strategies_counts(show):
    page = show(bg.explore_search(BOARD, WORDS, strategy=STRATEGIES, max_steps=150).html)
    table = str(bg.compare_strategies(BOARD, WORDS, max_steps=150)).splitlines()[1:-1]
    shown = page.locator("#work-rows tr").all_inner_texts()
    assert [row.split() for row in shown] == [row.split() for row in table]
    assert "cut short" in page.locator("#work-note").inner_text()


def test_trie_nodes_are_shaded_once_they_have_been_visited(show):
    page = show(bg.explore_search(BOARD, [*WORDS, "MAZE"]).html)
    visited = page.locator("#trie .node.visited")
    read(page, 10**6)
    lit = page.locator("#trie .node.lit").all_text_contents()
    assert set(visited.all_text_contents() + lit) >= set("MANRC")
    assert "Z" not in visited.all_text_contents()
    read(page, 1)
    assert visited.count() == 0


def test_on_a_phone_the_stack_is_under_the_board_and_keeps_its_height(show):
    page = show(bg.explore_search(BOARD, WORDS, strategy=STRATEGIES[::-1]).html, width=360)
    board, holder = (page.locator(f".{name}-panel").bounding_box() for name in ("board", "holder"))
    assert 0 < holder["y"] - board["y"] - board["height"] < 20
    read(page, 30)
    assert page.locator(".holder-panel").bounding_box()["height"] == holder["height"]
    assert page.evaluate("document.documentElement.scrollWidth") == 360


SIZES_IN_PIXELS = """() => {
  const scale = document.getElementById("board").getScreenCTM().a;
  const least = (selector, property) => scale * Math.min(
    ...[...document.querySelectorAll(selector)].map(e => parseFloat(getComputedStyle(e)[property]))
  );
  return [least("#board .label", "fontSize"), least("#board .edges", "strokeWidth")];
}"""


@pytest.mark.parametrize("name", NO_GRID)
def test_letters_and_edges_of_any_graph_stay_large_enough_to_see(show, name):
    html = bg.explore_search(NO_GRID[name], ["eta"]).html
    for width in (360, 1200):
        letters, edges = show(html, width).evaluate(SIZES_IN_PIXELS)
        # A phone shows a small graph whole, and writes the names that matter beside their nodes.
        assert letters >= (7 if width == 360 and len(NO_GRID[name]) <= 30 else 8)
        assert edges >= 0.99


def test_a_large_board_scrolls_to_the_current_tile(show):
    G = bg.board_graph(["x" * 30] * 29 + ["x" * 28 + "ab"])
    page = show(bg.explore_search(G, ["ab"]).html)
    read(page, time_of("match", G, ["ab"]))
    expect(page.locator("#board .overlay .tile").last).to_be_in_viewport(ratio=1)
    assert page.evaluate(SIZES_IN_PIXELS)[0] >= 8


@pytest.mark.parametrize("size", [(1024, 768), (1366, 657)])
@pytest.mark.parametrize("quiz", [False, True])
def test_board_sentence_and_pseudocode_are_on_screen_together(show, size, quiz):
    options = {"strategy": STRATEGIES, "title": "Week 3", "max_steps": 90, "quiz": quiz}
    page = show(bg.explore_search(BOARD, WORDS, **options).html, *size)
    page.click("#tabs >> text=dfs-remove")
    for part in ("#board", "#sentence", "#code li:last-child"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("width", [910, 1160])
def test_on_a_low_screen_both_ends_of_the_queue_and_the_words_are_in_sight(show, width):
    player = bg.explore_search(bg.board_graph(["a" * 6] * 2), ["a"], strategy="bfs")
    page = show(player.html, width, 640)
    read(page, 14)
    shown, more = page.locator("#holder b").count(), page.inner_text("#holder .aside")
    assert more == f"{11 - shown} more"
    for part in ("#board", "#holder li:last-child", "#words button"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_the_search_box_finds_words_that_are_still_to_come(show):
    G, words = bg.board_graph("pers/latg/sine/ters"), ["plasters", "plaster", "last", "replaster"]
    steps = list(bg.trace_search(G, words))
    page = show(bg.explore_search(G, words).html)
    page.keyboard.press("/")
    page.keyboard.type("PLÁSTER ")  # P and space are not shortcuts here.
    assert position(page) == 0
    assert read(page, 0)["words"] == ["plaster", "plasters", "replaster"]
    page.keyboard.press("Enter")
    assert position(page) == 1 + [s[::2] for s in steps].index(("match", "plaster"))
    page.fill("#find", "zebra")
    assert page.inner_text("#words-note") == "0 of 4 words in the trace"


@pytest.mark.parametrize("panel", ["#words", "#tree"])
def test_a_slow_click_during_play_is_not_lost(show, panel):
    page = show(bg.explore_search(BOARD, WORDS).html, height=1100)
    read(page, 30)
    first_match = time_of("match", BOARD, WORDS)
    page.select_option("#speed", "20")
    page.click("#play")
    # The press is sent from inside the page, since the target moves while the search plays.
    target = page.evaluate_handle(
        """(selector) => {
          const target = document.querySelector(selector);
          target.dispatchEvent(new PointerEvent("pointerdown", {bubbles: true}));
          return target;
        }""",
        f'{panel} [data-time="{first_match}"]',
    )
    page.wait_for_timeout(150)
    target.as_element().click()
    assert position(page) == first_match


def test_space_plays_after_the_speed_was_chosen(show):
    page = show(bg.explore_search(BOARD, WORDS).html)
    page.focus("#speed")
    page.select_option("#speed", "0.5")
    page.keyboard.press(" ")
    assert page.inner_text("#play") == "Pause"
    expect(page.locator("#speed")).not_to_be_focused()


def test_a_button_goes_to_the_previous_match(show):
    page = show(bg.explore_search(BOARD, WORDS).html)
    first_match = time_of("match", BOARD, WORDS)
    read(page, first_match + 2)
    page.click("#previous-match")
    assert position(page) == first_match
    expect(page.locator("#previous-match")).to_have_attribute("aria-disabled", "true")


def test_the_address_holds_the_tab_the_step_and_the_enlarged_panel(browser, tmp_path):
    bg.explore_search(BOARD, WORDS, strategy=["dfs", "bfs"]).save(tmp_path / "lesson.html")
    url = (tmp_path / "lesson.html").as_uri()
    with browser.new_page() as page:
        page.goto(url)
        page.click("#tabs >> text=bfs")
        read(page, 12)
        page.click(".tree-panel .enlarge")
        expect(page).to_have_url(f"{url}#strategy=bfs&step=12&panel=tree")
        page.reload()
        assert page.is_hidden("#board")
        assert (page.inner_text("#title"), position(page)) == ("Breadth-first, with a trie", 12)
        for fragment, step in [("step=7", 7), ("strategy=no&step=999", 103), ("step=x", 0)]:
            page.goto(f"{url}#{fragment}")
            expect(page.locator("#position")).to_have_text(f"step {step} of 103")
            expect(page).to_have_url(f"{url}#strategy=dfs&step={step}")


@pytest.mark.parametrize(("kind", "points_back"), [(nx.Graph, True), (nx.DiGraph, False)])
def test_a_backtrack_never_points_against_a_directed_edge(show, kind, points_back):
    G = lettered(kind([(0, 1)]), "at")
    page = show(bg.explore_search(G, ["at"], pos={0: (0, 0), 1: (1, 0)}).html)
    read(page, time_of("backtrack", G, ["at"]))
    head, shaft = (page.locator(f".overlay .{part}").bounding_box() for part in ("head", "shaft"))
    assert (head["x"] < shaft["x"]) == points_back


def test_a_torus_of_one_row_wraps_along_the_row(show):
    G = bg.board_graph(["atxc"], periodic=True)
    page = show(bg.explore_search(G, ["cat"]).html)
    read(page, time_of("match", G, ["cat"]))
    heights = page.locator(".overlay .shaft").evaluate_all(
        "all => all.map(e => e.getBBox().height)"
    )
    assert heights == [0, 0, 0]


def test_the_rest_of_a_long_tile_fits_its_trie_node(show):
    page = show(bg.explore_search(bg.board_graph([["Qu", "A"]]), ["a"]).html)
    assert read(page, 1)["current"] == ["Q…"]
    face, text = (page.locator(f"#trie .current {p}").bounding_box() for p in (".face", "text"))
    assert text["width"] < 0.8 * face["width"]


@pytest.mark.parametrize("mode", ["simple", "straight", "uncrossed", "walk"])
@pytest.mark.parametrize("strategy", ["dfs", "brute-force"])
def test_the_tiles_left_to_try_are_those_that_the_mode_goes_on_to_try(show, mode, strategy):
    G, words = bg.board_graph("abc/def"), ["aebd", "abc", "aba", "abb"]
    G.add_edge((0, 1), (0, 1))
    options = {"strategy": strategy, "mode": mode, "sources": [(0, 0)]}
    steps = list(bg.trace_search(G, words, **options))
    times = [time for time, step in enumerate(steps, 1) if step.kind == "enter"][:25]
    page = show(bg.explore_search(G, words, **options).html)
    for time, view in zip(times, page.evaluate(READ_STEPS, times), strict=True):
        path = steps[time - 1].path
        tried = [
            s.prefix[-1] for s in steps if s.path[:-1] == path and s.kind in ("enter", "prune")
        ]
        assert view["remarks"][0] == (" ".join(tried) or "none")


def test_a_walk_numbers_every_visit_and_frees_no_tile(show):
    G, options = bg.board_graph(["an"]), {"mode": "walk", "strategy": "brute-force"}
    page = show(bg.explore_search(G, ["ana"], **options).html)
    match = time_of("match", G, ["ana"], **options)
    read(page, match)
    assert page.locator(".order").all_text_contents() == ["1 3", "2"]
    there, back = (shaft.bounding_box() for shaft in page.locator(".overlay .shaft").all())
    assert abs(there["y"] - back["y"]) > 5
    for view in page.evaluate(READ_STEPS, [1, match + 1]):
        assert "free" not in view["sentence"] + page.inner_text("#code")


def test_targets_are_ringed_and_named(show):
    options = {"targets": [(2, 1)]}
    page = show(bg.explore_search(BOARD, WORDS, **options).html)
    view = read(page, time_of("match", BOARD, WORDS, **options))
    assert view["sentence"] == "ARM is a word and M is a target, so this path is a match."
    assert "target" in view["line"][0]
    assert page.locator("#board .target").count() == 1


TREE = """() => [...document.querySelectorAll("#tree .node")].map(node => {
  const {e: x, f: y} = node.transform.baseVal[0].matrix;
  return {text: node.textContent, kind: node.dataset.kind, time: Number(node.dataset.time), x, y};
})"""


@pytest.mark.parametrize("strategy", ["dfs", "bfs", "dfs-remove", "brute-force"])
def test_the_tree_grows_by_a_node_for_each_path_tried(show, strategy):
    G, words = bg.board_graph(["c?", "at"]), ["cat", "cot", "at"]
    steps = list(bg.trace_search(G, words, strategy=strategy))
    page = show(bg.explore_search(G, words, strategy=strategy).html)
    new = ("prune", "enqueue" if strategy == "bfs" else "enter")
    for time in (len(steps), 9, 0):
        read(page, time)
        root, *nodes = sorted(page.evaluate(TREE), key=lambda node: node["time"])
        assert len(nodes) == sum(step.kind in new for step in steps[:time])
        levels = sorted({node["y"] for node in (root, *nodes)})
        for node in nodes:
            kind, path, _ = steps[node["time"] - 1]
            assert node["time"] <= time
            assert (node["kind"], levels.index(node["y"])) == (kind, len(path))


def test_the_tree_of_all_pairs_has_each_pairs_paths_under_it(show):
    page = show(bg.explore_search(bg.board_graph(["at"]), ["at"], strategy="all-pairs").html)
    read(page, 10**6)
    nodes = sorted(page.evaluate(TREE), key=lambda node: (node["y"], node["x"]))
    assert " ".join(node["text"] for node in nodes) == "• a↔a a↔t t↔a t↔t a at ta t"


@pytest.mark.parametrize("strategy", ["dfs", "bfs"])
def test_a_large_tree_shows_the_nearby_part_and_says_so(show, strategy):
    G = bg.board_graph("pers/latg/sine/ters")
    page = show(bg.explore_search(G, bg.load_words("common"), strategy=strategy).html, 400)
    for time in (700, 2854, 10**6):
        read(page, time)
        nodes = page.evaluate(TREE)
        assert 5 < len(nodes) < 100
        assert page.evaluate(STICKING_OUT, ["#tree .node", "#tree"]) == []
        assert page.locator("#tree .current").count() == 1
        assert page.inner_text("#tree-note").startswith("nearby")


def test_visit_once_shows_which_words_it_loses_and_when(show):
    G, words = bg.board_graph(["ca", "rt"]), ["car", "cart", "cat", "crt"]
    steps = list(bg.trace_search(G, words, strategy="visit-once"))
    lost = {step.prefix: time for time, step in enumerate(steps, 1) if step.kind == "lose"}
    assert set(lost) == {"cat", "crt"}
    page = show(bg.explore_search(G, words, strategy="visit-once").html)
    assert read(page, len(steps))["sentence"].endswith("it lost 2 words.")
    chips = page.locator("#words .lose")
    assert chips.all_text_contents() == [f"{w}lost at step {t}" for w, t in lost.items()][::-1]
    chips.first.click()
    assert position(page) == lost["crt"]
    view = read(page, lost["crt"])
    assert view["sentence"].startswith("crt is lost")
    assert (view["tiles"], view["held"], view["line"]) == (list("crt"), ["c"], ["      skip tile"])
    assert page.locator("#board .visited").count() == 4
    read(page, len(steps))
    assert page.locator("#board .visited").count() == 0


def test_a_link_and_notes_are_shown_as_text(show):
    query, link, notes = TraceQuery(BOARD, WORDS), ("<i>Back", "/games?a=1&b"), ["<i>One.", "Two."]
    traces = {"dfs": query.trace("dfs", None)}
    player = build_player(query, traces, link=link, notes=notes)
    page = show(player.html)
    assert page.get_by_role("note").all_inner_texts() == notes
    expect(page.get_by_role("link", name=link[0])).to_have_attribute("href", link[1])


@pytest.mark.parametrize(
    ("limits", "words"),
    [
        ({}, "No word starts"),
        ({"min_length": 3}, "No word of 3 or more letters starts"),
        ({"max_length": 2}, "No word of an allowed length starts"),
    ],
)
def test_a_pruned_prefix_may_start_a_word_of_another_length(limits, words):
    page = bg.explore_search(bg.board_graph("ca/ts"), ["a", "cat"], **limits).html
    assert f'"prune":"{words} with {{prefix}}' in page
