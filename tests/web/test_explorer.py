"""The explorer, driven in a real browser and compared with counts made in Python."""

import itertools
import pickle
import re
import subprocess
import sys
from collections import Counter

import networkx as nx
import pandas as pd
import pytest
from playwright.sync_api import expect

import boggle_graph as bg
from boggle_graph.cli import main
from boggle_graph.web import explorer as web_explorer

from ..teaching.boards import lettered

BOARD = bg.board_graph("MBC/ARA/NMO")
MATCHES = list(bg.find_matches(BOARD, ["MAN", "ARM", "CAR", "CARMAN"]))
DENSE = bg.board_graph("pers/latg/sine/ters")
SEES = bg.board_graph("SESE/ESES/SESE/ESES")
SPILLING_ROWS = """[...document.querySelectorAll("#words bdi")].filter((row) =>
  row.scrollWidth > row.clientWidth || row.offsetHeight > row.parentNode.offsetHeight).length"""
# The names of the visible tiles on the paths, if their text or their tag is at least 8.5 px high.
READABLE_NAMES = """() => {
  const view = document.querySelector(".viewport").getBoundingClientRect();
  const isInSight = (part) => {
    const { left, right, top, bottom } = part.getBoundingClientRect();
    return left >= view.left && right <= view.right && top >= view.top && bottom <= view.bottom;
  };
  const isReadable = (text) =>
    text && isInSight(text) &&
    parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a >= 8.5;
  const tagOf = ({ dataset }) => document.querySelector(`.tag[data-cell="${dataset.cell}"] text`);
  return [...document.querySelectorAll("#board .station")]
    .filter((stop) => isInSight(stop) && [stop.lastChild, tagOf(stop)].some(isReadable))
    .map((stop) => stop.textContent);
}"""


@pytest.fixture(scope="module")
def dense_matches():
    return list(bg.find_matches(DENSE, bg.load_words(), engine="python"))


@pytest.fixture
def page(show):
    return show(bg.explore_matches(BOARD, MATCHES).html)


def listed(page):
    return page.locator("#words bdi").all_text_contents()


def caption(page):
    return page.get_by_role("status").inner_text().strip()


def tile(page, G, node):
    return page.locator(f'.tile[data-cell="{list(G).index(node)}"]')


def stops(page, G):
    cells = page.eval_on_selector_all(".station", "stops => stops.map(s => Number(s.dataset.cell))")
    return {list(G)[cell] for cell in cells}


def bands(page, G):
    """Each band's step and its count."""
    found = page.eval_on_selector_all("#board .band", "all => all.map(e => ({...e.dataset}))")
    nodes = list(G)
    return sorted(
        (tuple(nodes[int(cell)] for cell in band["step"].split(",")), int(band["count"]))
        for band in found
    )


def steps_of(matches):
    return sorted(Counter(step for _, path in matches for step in itertools.pairwise(path)).items())


def test_the_flow_of_a_dense_board_has_each_step_once_in_under_300_kb(show, dense_matches):
    explorer = bg.explore_matches(DENSE, dense_matches)
    assert explorer.complete
    assert len(explorer.html.encode()) < 300_000
    page = show(explorer.html)
    assert caption(page) == "All 1,508 matches of 1,163 words"
    assert bands(page, DENSE) == steps_of(dense_matches)
    assert page.is_hidden("#cut")


def test_a_band_is_as_wide_as_its_count_and_ends_are_marked(show):
    G = bg.board_graph(["abc"])
    a, b, c = G
    page = show(bg.explore_matches(G, [("ab", [a, b])] * 6 + [("abc", [a, b, c])] * 2).html)
    # The first and the last corner of a band are the two sides of its tail.
    thin, thick = page.eval_on_selector_all(
        "#board .band",
        """all => all.map(band => {
          const ys = band.getAttribute("d").match(/,[-\\d.]+/g).map(y => Number(y.slice(1)));
          return ys[0] - ys.at(-1);
        })""",
    )
    assert thick == pytest.approx(4 * thin)
    marks = page.eval_on_selector_all(
        ".station path",
        """all => all.map(mark => [
          mark.parentNode.textContent, mark.classList[0], Number(mark.getAttribute("stroke-width"))
        ])""",
    )
    unit = marks[0][2] / 8
    assert marks == [["a", "starts", 8 * unit], ["b", "ends", 6 * unit], ["c", "ends", 2 * unit]]


def test_a_word_shows_its_paths_together_and_one_at_a_time(page):
    paths = [path for word, path in MATCHES if word == "ARM"]
    page.click("#words >> text=/^ARM$/")
    assert caption(page) == "ARM 4 paths"
    assert page.locator("#board .path").count() == 4
    for number, path in enumerate(paths, 1):
        page.get_by_label(f"Path {number}").click()
        assert caption(page) == f"ARM path {number} of 4"
        assert stops(page, BOARD) == set(path)
    page.click("#clear")
    assert bands(page, BOARD) == steps_of(MATCHES)


def test_every_one_of_many_paths_can_be_reached(show):
    matches = list(bg.find_matches(SEES, ["SEES"]))
    page = show(bg.explore_matches(SEES, matches).html)
    page.click("#words >> text=SEES")
    assert bands(page, SEES) == steps_of(matches)
    page.get_by_label("Later paths").click()
    assert stops(page, SEES) == set(matches[8].path)
    page.get_by_label("All paths").click()
    page.keyboard.press("ArrowLeft")
    assert caption(page) == "SEES path 160 of 160"
    assert stops(page, SEES) == set(matches[-1].path)


def test_a_tile_shows_the_words_and_paths_through_it(page):
    through = [match for match in MATCHES if (1, 2) in match.path]
    tile(page, BOARD, (1, 2)).click()
    assert set(listed(page)) == {word for word, _ in through}
    assert bands(page, BOARD) == steps_of(through)
    page.click("#words >> text=/^ARM$/")
    assert caption(page) == "ARM 2 paths through A"
    tile(page, BOARD, (2, 2)).click()
    assert (caption(page), listed(page)) == ("No matches through O", [])
    page.click("#through")
    assert len(listed(page)) == 4


def test_a_word_and_its_path_stay_chosen_with_a_tile_that_they_use(page):
    [*_, path] = (path for word, path in MATCHES if word == "ARM")
    page.click("#words >> text=/^ARM$/")
    tile(page, BOARD, path[0]).click()
    assert caption(page) == "ARM 2 paths through A"
    page.get_by_label("Path 4").click()
    tile(page, BOARD, path[1]).click()
    assert (caption(page), stops(page, BOARD)) == ("ARM path 4 of 4 through R", set(path))


def test_words_are_sorted_and_the_chosen_one_stays_chosen(page):
    assert listed(page) == ["CARMAN", "ARM", "CAR", "MAN"]
    page.click("#words >> text=/^MAN$/")
    for order, expected in [
        ("alphabet", ["ARM", "CAR", "CARMAN", "MAN"]),
        ("paths", ["ARM", "CARMAN", "MAN", "CAR"]),
        ("found", list(dict.fromkeys(word for word, _ in MATCHES))),
    ]:
        page.select_option("#order", order)
        assert listed(page) == expected
        assert caption(page) == "MAN 2 paths"


def test_a_search_ignores_case_and_accents_and_puts_the_word_itself_first(show):
    words = ["Cafés", "café", "tea"]
    page = show(bg.explore_matches(BOARD, [(word, [(0, 0)]) for word in words]).html)
    page.fill("#search", " CAFE")
    assert listed(page) == ["café", "Cafés"]
    assert page.inner_text("#count") == "2 of 3 words"


@pytest.mark.parametrize("typed", ["שלום", "שלומ", "לום"])
def test_a_search_ignores_final_letters(show, typed):
    words = ["שלום", "שלומות", "מלך"]
    page = show(bg.explore_matches(BOARD, [(word, [(0, 0)]) for word in words]).html)
    page.fill("#search", typed)
    assert sorted(listed(page)) == words[:2]


@pytest.mark.parametrize("size", [(1280, 800), (700, 500), (340, 640)])
def test_the_chosen_tile_is_named_in_full(show, dense_matches, size):
    page = show(bg.explore_matches(DENSE, dense_matches, rules="classic").html, *size)
    tile(page, DENSE, (1, 3)).click()
    assert page.inner_text("#through") == "through g ×"
    for part in ("#through", "#count"):
        assert page.eval_on_selector(part, "e => e.scrollWidth <= e.clientWidth")


def test_nodes_with_the_same_label_are_told_apart_by_their_keys(show):
    G = lettered(nx.path_graph(["aspirin", "COX1", "COX2", "TP53"]), ["drug", *["gene"] * 3])
    page = show(bg.explore_matches(G, bg.find_matches(G, [("drug", "gene", "gene")])).html)
    page.keyboard.press("ArrowDown")
    assert page.inner_text("#cells") == "aspirin → COX1 → COX2"
    assert page.locator("#board .node-key").all_text_contents() == ["COX1", "COX2"]
    tile(page, G, "COX2").click()
    assert page.inner_text("#through") == "through gene (COX2) ×"


def test_keys_with_quotes_and_unusual_spaces_are_shown_as_they_are(show):
    keys = ["5'\N{NO-BREAK SPACE}end", 'the "cap"', "a\\b"]
    G = lettered(nx.path_graph(keys), ["gene"] * 3)
    page = show(bg.explore_matches(G, {"route": keys}).html)
    page.keyboard.press("ArrowDown")
    assert page.locator("#board .node-key").all_text_contents() == keys


@pytest.mark.parametrize("form", ["list", "table", "to_pandas", "to_arrow"])
def test_a_pattern_is_as_long_as_its_longest_path_in_any_form(show, form):
    G = lettered(nx.star_graph(3), "abbc")
    nx.add_path(G, [1, 4, 5, 6])
    nx.set_node_attributes(G, dict.fromkeys([4, 5, 6], "b"), "letter")
    words = [("a", bg.Repeat("b")), ("c", "a", bg.OneOf("b", "a long label"))]
    table = bg.match_table(G, words)
    forms = {"list": list(bg.find_matches(G, words)), "table": table}
    page = show(bg.explore_matches(G, forms.get(form) or getattr(table, form)()).html)
    repeat, three = "a–(b)×1+", "c–a–b|a long label"
    assert listed(page) == [repeat, three]
    tile(page, G, 2).click()  # The repeat has only a path of two nodes through it.
    assert listed(page) == [three, repeat]
    page.click("#through")
    page.keyboard.type("/a b\n")
    assert caption(page) == f"{repeat} 5 paths of 2 to 5 nodes"


def test_patterns_that_are_written_alike_stay_apart_in_the_list_and_in_a_link(show, tmp_path):
    tests = [bg.Where(lambda data, row=row: data["row"] == row) for row in (0, 1)]
    matches = bg.find_matches(BOARD, [("R", tests[0]), ("R", tests[1])])
    bg.explore_matches(BOARD, matches).save(tmp_path / "page.html")
    page = show("")
    page.goto((tmp_path / "page.html").as_uri())
    assert listed(page) == ["R–[test]", "R–[test] (2)"]
    page.keyboard.press("End")
    chosen = stops(page, BOARD)
    page.reload()
    assert stops(page, BOARD) == chosen


def test_a_long_list_scrolls_to_its_last_word(show, dense_matches):
    page = show(bg.explore_matches(DENSE, dense_matches).html)
    page.select_option("#order", "alphabet")
    page.eval_on_selector("#words", "list => list.scrollTop = list.scrollHeight")
    last = max(word for word, _ in dense_matches)
    expect(page.locator("#words bdi").last).to_have_text(last)
    page.locator("#words bdi").last.click()
    assert page.inner_text("#subject") == last
    assert len(listed(page)) < 60


def test_everything_works_by_keyboard(page):
    for keys, expected in [
        ("ArrowDown ArrowDown", "ARM 4 paths"),
        ("End", "MAN 2 paths"),
        ("ArrowRight ArrowRight", "MAN path 2 of 2"),
        ("Escape", "MAN 2 paths"),
        ("Escape", "All 9 matches of 4 words"),
        ("Tab ArrowDown ArrowLeft Enter", "3 matches of 2 words through C"),
        ("Escape / c a r", "3 matches of 2 words with “car”"),
        ("Enter", "CAR 1 path"),
        ("Escape Escape", "All 9 matches of 4 words"),
        ("/ a r m ArrowDown ArrowRight", "ARM path 1 of 4"),
    ]:
        for key in keys.split():
            page.keyboard.press(key)
        assert caption(page) == expected


def test_a_tile_tells_a_screen_reader_its_counts(page):
    tile(page, BOARD, (0, 0)).focus()
    name = "M: in 4 matches, the start of 1, the end of 2"
    expect(page.get_by_role("button", name=name)).to_be_focused()


def test_it_works_by_touch_on_a_phone(browser, dense_matches):
    phone = {"viewport": {"width": 340, "height": 640}, "has_touch": True, "is_mobile": True}
    with browser.new_context(**phone) as context:
        page = context.new_page()
        page.set_content(bg.explore_matches(DENSE, dense_matches).html)
        assert page.eval_on_selector("#under", "e => e.scrollWidth <= e.clientWidth")
        tile(page, DENSE, (0, 0)).tap()
        page.locator("#words bdi").first.tap()
        assert caption(page).endswith("1 path through p")
        for selector in ("#board", "#words [aria-selected=true]"):
            expect(page.locator(selector)).to_be_in_viewport(ratio=0.99)
        assert page.evaluate("document.documentElement.scrollWidth") == 340


def test_a_large_board_closes_in_on_a_word_and_can_be_seen_whole(show):
    G = bg.board_graph(["x" * 30] * 29 + ["x" * 27 + "cat"])
    page = show(bg.explore_matches(G, bg.find_matches(G, ["cat"], engine="python")).html)
    page.click("#words >> text=cat")
    for stop in page.locator(".station").all():
        expect(stop).to_be_in_viewport(ratio=0.99)
        assert stop.bounding_box()["width"] > 30
    expect(tile(page, G, (0, 0))).not_to_be_in_viewport()
    assert page.inner_text("#off-screen") == "Part of the board is off screen"
    page.eval_on_selector(".viewport", "view => view.scrollTo(0, 0)")
    expect(page.locator("#off-screen")).to_have_text("Off screen: 3 of 3 tiles")
    page.click("#zoom >> text=Whole")
    expect(tile(page, G, (29, 29))).to_be_in_viewport()
    assert page.inner_text("#off-screen") == ""


@pytest.mark.parametrize("size", [(1280, 720), (360, 640)])
def test_paths_among_names_are_in_sight_with_names_that_can_be_read(show, size):
    G = nx.florentine_families_graph()
    paths = list(nx.all_simple_paths(G, "Pazzi", "Peruzzi"))[:4]
    page = show(bg.explore_matches(G, [(tuple(p), p) for p in paths], labels=True).html, *size)
    page.select_option("#order", "found")
    assert listed(page) == ["–".join(path) for path in paths]
    assert page.evaluate(SPILLING_ROWS) == 0
    page.focus("#words")
    for nodes in [{node for path in paths for node in path}, *paths]:
        assert set(page.evaluate(READABLE_NAMES)) == set(nodes)
        page.keyboard.press("ArrowDown")


def test_in_a_notebook_the_page_is_no_taller_than_the_view(show):
    notebook = show(bg.explore_matches(BOARD, MATCHES, title="Tall")._repr_html_(), 1280, 800)
    expect(notebook.locator("iframe")).to_have_css("height", "591px")
    assert notebook.frames[-1].evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_bonuses_show_and_rules_order_words_by_points(show):
    G = bg.board_graph("MBC/ARA/NMO", bonuses={(2, 1): "TW", (1, 2): "DL"})
    page = show(bg.explore_matches(G, MATCHES, rules="ruzzle", coords=True).html)
    badges = page.eval_on_selector_all(
        ".bonus", "all => all.map(b => [b.dataset.cell, b.textContent])"
    )
    assert badges == [["5", "DL"], ["7", "TW"]]
    best = bg.best_matches(G, listed(page), "ruzzle")
    assert listed(page) == [word for word, _ in best]
    points = [bg.score_match(G, match, "ruzzle") for match in best]
    assert page.locator("#words .points").all_text_contents() == list(map(str, points))
    assert caption(page).endswith(f"{sum(points)} points")
    for axis, name in enumerate(["row", "column"]):
        for number, label in enumerate(page.locator(f".coords .{name}").all()):
            box, face = label.bounding_box(), tile(page, G, (number, number)).bounding_box()
            assert label.text_content() == str(number)
            assert 0 < box["yx"[axis]] - face["yx"[axis]] < face["width"]
        assert number == 2


def test_solve_numbers_the_paths_of_a_word_as_its_table_does(show, tmp_path, capsys):
    arguments = "solve MBC/ARA/NMO --word ARM --rules ruzzle --bonus 2,1=TW --bonus 1,2=DL --draw"
    assert main([*arguments.split(), str(tmp_path / "page.html")]) == 0
    rows = re.findall(r"(\d+)  (\(.*\))", capsys.readouterr().out)
    page = show((tmp_path / "page.html").read_text(encoding="utf-8"))
    page.keyboard.press("ArrowDown")
    for number, (points, cells) in enumerate(rows, 1):
        page.keyboard.press("ArrowRight")
        assert caption(page) == f"ARM path {number} of {len(rows)}, {points} points"
        assert page.inner_text("#cells") == cells
    assert [points for points, _ in rows] == ["18", "15", "6", "5"]


def test_a_space_that_has_no_tile_earns_no_points():
    G = bg.board_graph(["icecream"])
    html = bg.explore_matches(G, ("ice cream", list(G)), rules={8: 11, 9: 18}).html
    assert "[[0,1,2,3,4,5,6,7]],[11]]" in html


def test_a_tuple_is_found_however_its_labels_are_separated(show):
    G = lettered(nx.path_graph(4), ["N", "C", "O", "Co"])
    page = show(bg.explore_matches(G, bg.find_matches(G, [("N", "C", "O"), ("O", "Co")])).html)
    for typed in ["N-C-O", "n c o", "N – C", "('N', 'C', 'O')", "NCO", "c-o"]:
        page.fill("#search", typed)
        assert listed(page) == ["N–C–O"]


def test_tuples_with_edge_labels_and_wildcards_show_their_nodes(show):
    G = lettered(nx.path_graph(4), "OCNC")
    nx.set_edge_attributes(G, {(0, 1): 2, (1, 2): 1, (2, 3): 1}, "order")
    matches = [
        *bg.find_matches(G, [("O", 2, "C"), ("O", ..., "C", 1, ...)], edge_attr="order"),
        *bg.find_matches(G, [(2, 1, 1)], edge_attr="order", letter_attr=None),
    ]
    page = show(bg.explore_matches(G, matches).html)
    assert listed(page) == ["2–1–1", "O–…–C–1–…", "O–2–C"]  # By their numbers of nodes.
    page.keyboard.type("/o-...-c\n")
    assert (caption(page), stops(page, G)) == ("O–…–C–1–… 1 path", {0, 1, 2})


def test_of_too_many_solved_matches_every_word_keeps_its_best(show, monkeypatch):
    monkeypatch.setattr(web_explorer, "_MOST_SOLVED", 8)
    assert web_explorer.explore_solution(BOARD, MATCHES[:8], "classic").complete
    page = show(web_explorer.explore_solution(BOARD, MATCHES, "classic").html)
    assert listed(page) == ["CARMAN", "ARM", "CAR", "MAN"]
    assert "every word, with at most 3 of its paths: 8 of 9" in page.inner_text("#cut")
    assert "limit" not in page.inner_text("#cut")


def test_a_cut_is_said_and_the_flow_counts_only_what_is_held(show):
    explorer = bg.explore_matches(BOARD, MATCHES, limit=5)
    assert not explorer.complete
    page = show(explorer.html)
    assert "first 5 of 9 matches" in page.inner_text("#cut")
    assert "limit" not in page.inner_text("#cut")
    assert caption(page).startswith("The first 5 matches")
    assert bands(page, BOARD) == steps_of(MATCHES[:5])
    page.click("#words >> text=/^MAN$/")
    assert caption(page) == "MAN 1 path, among the first 5 matches"
    assert bg.explore_matches(BOARD, iter(MATCHES), limit=9).complete


def test_endless_matches_are_cut(show):
    page = show(bg.explore_matches(BOARD, itertools.cycle(MATCHES), limit=5).html)
    assert "first 5 of more than 10,000 matches" in page.inner_text("#cut")


def test_matches_come_in_any_form():
    records = [{"word": word, "path": list(map(list, path))} for word, path in MATCHES]
    forms = [MATCHES, iter(MATCHES), records, pd.DataFrame(MATCHES)]
    assert len({bg.explore_matches(BOARD, form).html for form in forms}) == 1
    assert repr(bg.explore_matches(BOARD, MATCHES[0])) == "<Explorer of 1 match of 1 word>"


@pytest.mark.parametrize("G", [BOARD, nx.Graph()])
def test_no_matches_make_a_working_page(show, G):
    page = show(bg.explore_matches(G, [])._repr_html_())
    page.frames[-1].press("#words", "ArrowDown")
    assert caption(page.frames[-1]) == "No matches"


@pytest.mark.parametrize("in_notebook", [False, True])
def test_users_text_stays_text(show, in_notebook):
    tiles = ["</script>", "<!--<i>", "$$", "$data{page}", "'\"&amp;"]
    G, word = lettered(nx.path_graph(5), tiles), "".join(tiles)
    explorer = bg.explore_matches(G, [(word, range(5))], title="</title><i>$body")
    page = show(explorer._repr_html_() if in_notebook else explorer.html).frames[-1]
    page.click("#words bdi")
    assert page.inner_text("#heading") == page.title() == "</title><i>$body"
    assert page.inner_text("#subject") == word
    assert page.locator(".station .label").all_text_contents() == tiles
    assert page.locator("i").count() == 0


@pytest.mark.parametrize(
    ("matches", "options", "message"),
    [
        (["MAN"], {}, r"a match is a \(word, path\) pair"),
        ([("MO", [(0, 0), (2, 2)])], {}, "no such edge"),
        (MATCHES, {"limit": 0}, "limit"),
        (MATCHES, {"title": 3}, "title must be"),
        (MATCHES, {"pos": {}}, "no position"),
        (MATCHES, {"pos": {node: node for node in BOARD}, "coords": True}, "coords needs"),
        (MATCHES, {"rules": "scrabble"}, "rules"),
        ([(("M",), [(0, 0)])], {"rules": "classic"}, "only a string has points"),
        (MATCHES, {"labels": "name"}, "no 'name' attribute"),
    ],
)
def test_bad_input_names_its_cause(matches, options, message):
    with pytest.raises(ValueError, match=message):
        bg.explore_matches(BOARD, matches, **options)


def test_a_dict_of_paths_on_a_graph_with_no_letters_is_taken_as_by_draw_paths():
    G = nx.cycle_graph(["Lyon", "Paris", "Milan"])
    paths = {"direct": ["Lyon", "Milan"], 2: ["Lyon", "Paris", "Milan"]}
    pairs = [("direct", paths["direct"]), ("2", paths[2])]
    expected = bg.explore_matches(G, pairs, labels=True).html
    assert bg.explore_matches(G, paths).html == bg.explore_matches(G, pairs).html == expected
    record = {"word": "direct", "path": paths["direct"]}
    assert repr(bg.explore_matches(G, record)) == "<Explorer of 1 match of 1 word>"
    G.nodes["Lyon"]["letter"] = "L"
    with pytest.raises(bg.BoardError, match="Paris"):
        bg.explore_matches(G, paths)


def test_a_board_too_large_for_a_page_is_refused():
    with pytest.raises(bg.BoardError, match="at most 10,000 tiles"):
        bg.explore_matches(nx.empty_graph(10_001), [])


def test_it_is_saved_and_pickled_whole(tmp_path):
    explorer = pickle.loads(pickle.dumps(bg.explore_matches(BOARD, MATCHES, title="Ünï")))
    explorer.save(tmp_path / "all.html")
    assert (tmp_path / "all.html").read_text(encoding="utf-8") == explorer.html
    assert "<title>Ünï</title>" in explorer.html


def test_it_is_made_without_matplotlib():
    program = (
        "import sys, boggle_graph as bg;"
        "bg.explore_matches(bg.board_graph('ca/t.'), [])._repr_html_();"
        "sys.exit('matplotlib' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
