"""The quiz, answered in a real browser from the Python trace."""

import time

import pytest
from playwright.sync_api import expect

import boggle_graph as bg

from ..web import conftest as web
from .boards import BOARD, CASES, FAMILIES, STRATEGIES, WORDS
from .pages import LEAST_TYPE, PHONE, STICKING_OUT, right_answers

tab, show = web.tab, web.show

SMALL = bg.board_graph(["c?", "at"]), ["cat", "cot", "at"]
TINY = bg.board_graph(["ant"]), ["an"]  # Its right answers are 11mpbbpp.
PERS = bg.board_graph("PERS/LATG/SINE/TERS")
TWELVE = "PERT LATE SING TIRE GRATE ANTS INTER NEST REST EAST DOG ZOO"

# Presses each button, and gives the verdicts.
PRESS = """selectors => selectors.map(selector => {
  document.querySelector(selector).click();
  return document.getElementById("verdict").textContent;
})"""
# Follows a link to each step, and gives the trie's next letters and whether they are readable.
WAYS_ON = f"""times => times.map(time => {{
  dispatchEvent(new HashChangeEvent("hashchange", {{newURL: `about:blank#step=${{time}}`}}));
  return [
    [...document.querySelectorAll("#trie .node.way")].map(node => node.textContent),
    ({STICKING_OUT})(["#trie .node", "#trie"]),
    ({LEAST_TYPE})("#trie .node text"),
  ];
}})"""
IN_A_FRAME = """([page, source, sandbox]) => {
  const frame = Object.assign(document.createElement("iframe"), {width: 900, height: 600});
  if (sandbox) frame.sandbox = sandbox;
  if (source === "srcdoc") frame.srcdoc = page;
  else frame.src = URL.createObjectURL(new Blob([page], {type: "text/html"}));
  document.body.replaceChildren(frame);
}"""


def assert_full_marks(show, G, words, **options):
    answers = list(right_answers(G, words, **options))
    page = show(bg.explore_search(G, words, quiz=True, **options).html)
    verdicts = page.evaluate(PRESS, answers)
    assert verdicts == ["" if answer == "#continue" else "Right. " for answer in answers]
    asked = verdicts.count("Right. ")
    assert page.inner_text("#question") == f"That is the end: you got {asked} of {asked} right."


@pytest.mark.parametrize("strategy", [*STRATEGIES, "visit-once"])
def test_the_trace_gets_full_marks(show, strategy):
    assert_full_marks(show, *SMALL, strategy=strategy)


@pytest.mark.parametrize(
    ("case", "options"),
    [
        ("torus", {}),  # More than nine starts.
        ("directed", {"strategy": "bfs"}),
        ("multi", {"mode": "walk"}),
        ("king", {"mode": "straight", "sources": [(1, 0)], "targets": [(1, 1)]}),
        ("king", {"strategy": "all-pairs", "targets": [(1, 1), (2, 2)], "max_steps": 30}),
    ],
)
def test_other_boards_and_modes_can_be_answered(show, case, options):
    assert_full_marks(show, *CASES[case], **options)


@pytest.mark.parametrize(
    ("steps", "wrong", "reason"),
    [
        (0, '[data-kind="match"]', "The path is empty."),
        (0, '[data-kind="prune"]', "The next tile continues a word."),
        (1, '[data-kind="backtrack"]', "There is still a tile to try."),
        (1, '[data-cell="1"]', "B is next, but it fails."),
        (1, '[data-cell="4"]', "Another tile comes before that R."),
        (1, '[data-cell="8"]', "No step leads from M to that O."),
        (2, '[data-cell="1"]', "That B has been tried."),
        (3, '[data-cell="0"]', "That M is in the path already."),
        (3, '[data-kind="match"]', "MA is not one of the words."),
        (6, '[data-kind="prune"]', "The path's word comes first."),
        (7, '[data-kind="match"]', "MAN has been reported already."),
        (9, '[data-kind="prune"]', "No tile is left to try."),
    ],
)
def test_a_wrong_answer_is_told_why(show, steps, wrong, reason):
    page = show(bg.explore_search(BOARD, WORDS, quiz=True).html)
    page.evaluate(PRESS, list(right_answers(BOARD, WORDS))[:steps])
    page.locator(f"{'#board' if 'cell' in wrong else '#quiz'} {wrong}").last.click()
    assert page.text_content("#verdict") == f"No. {reason} "
    assert page.inner_text("#score") == f"{steps} of {steps + 1} right"


def test_it_can_be_done_by_keyboard_and_the_score_outlasts_a_reload(browser, tmp_path):
    bg.explore_search(*TINY, quiz=True).save(tmp_path / "quiz.html")
    with browser.new_page() as page:
        page.goto((tmp_path / "quiz.html").as_uri())
        page.keyboard.type("11b")  # The third step is a match.
        page.reload()
        page.keyboard.type("pbb")
        page.focus('#quiz [data-kind="prune"]')
        for _ in range(2):
            page.keyboard.press("Enter")
        assert page.inner_text("#question") == "That is the end: you got 7 of 8 right."
        for key in ("Enter", "Enter", " "):
            page.keyboard.press(key)
        assert page.inner_text("#question") == "That is the end: you got 7 of 8 right."


def test_on_a_phone_the_answers_board_and_trie_are_in_sight(browser):
    with browser.new_page(**PHONE) as page:
        page.set_content(bg.explore_search(BOARD, WORDS, quiz=True).html)
        for answer in list(right_answers(BOARD, WORDS))[:7]:
            page.wait_for_selector("body:not(.resting)")  # Playwright scrolls if it must retry.
            page.tap(answer)
        assert page.inner_text("#score") == "7 of 7 right"
        for part in ("#quiz", "#sentence", "#board", "#trie"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
        assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_nothing_shows_a_step_before_it_is_answered(show):
    page = show(bg.explore_search(BOARD, WORDS, quiz=True, strategy=["dfs", "bfs"]).html)
    page.evaluate(PRESS, list(right_answers(BOARD, WORDS))[:3])
    for key in ("ArrowRight", "End", "n", " "):
        page.keyboard.press(key)
    page.locator("#scrub").fill("50")
    assert page.inner_text("#position") == "step 3 of 103"
    assert page.locator("#holder small").all_text_contents() == ["", ""]
    assert page.locator("#ticks path").get_attribute("d") == ""
    assert page.locator("#tree .node").count() == 4
    for part in ("#find", "#work", "#play", "#next-match"):
        assert page.locator(part).is_hidden()


def test_looking_back_scores_nothing(show):
    page = show(bg.explore_search(BOARD, WORDS, quiz=True).html)
    page.keyboard.type("mm")
    page.keyboard.press("Home")
    page.click('#board [data-cell="0"]')
    page.click("#continue")
    assert page.inner_text("#position") == "step 2 of 103"
    assert page.inner_text("#score") == "0 of 2 right"


def test_an_earlier_step_shows_the_answer_given_and_its_verdict(show):
    page = show(bg.explore_search(*TINY, quiz=True).html)
    page.keyboard.type("21bpbbpp")
    for key, step, given, verdict in [
        ("l", 1, "You picked n. ", "No. Another tile comes before that n. "),
        ("ArrowRight", 2, "You picked n. ", "Right. "),
        ("l", 3, "You said backtrack. ", "No. The path's word comes first. "),
        ("ArrowRight", 4, "You said prune. ", "Right. "),
        ("Home", 0, "", ""),
    ]:
        page.keyboard.press(key)
        assert page.input_value("#scrub") == str(step)
        assert (page.text_content("#given"), page.text_content("#verdict")) == (given, verdict)
        assert page.locator("#board .picked").count() == (step == 1)


@pytest.mark.parametrize("target", ['#quiz [data-kind="prune"]', '#board [data-cell="4"]'])
def test_a_double_click_answers_one_question(show, target):
    page = show(bg.explore_search(BOARD, WORDS, quiz=True).html)
    page.dblclick(target)
    assert page.inner_text("#score") == "0 of 1 right"
    page.wait_for_selector("body:not(.resting)")
    # The system's setting may allow a long pause between the two clicks.
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    assert page.inner_text("#score") == "0 of 1 right"
    page.click('#quiz [data-kind="prune"]')
    assert page.inner_text("#score") == "1 of 2 right"


def test_quick_taps_answer_one_question(show):
    page = show(bg.explore_search(BOARD, WORDS, quiz=True).html)
    page.clock.install()
    page.clock.pause_at(time.time() + 60)
    box = page.locator('#quiz [data-kind="prune"]').bounding_box()
    for pause in (300, 300, 300, 500, 0):
        page.mouse.click(box["x"] + 20, box["y"] + 10)
        page.clock.run_for(pause)
    assert page.inner_text("#score") == "1 of 2 right"


@pytest.mark.parametrize("key", ["p", "1", "Enter", " "])
def test_a_held_key_answers_one_question(show, key):
    page = show(bg.explore_search(BOARD, WORDS, quiz=True).html)
    page.focus('#quiz [data-kind="prune"]')
    for _ in range(4):
        page.keyboard.down(key)
    page.keyboard.up(key)
    assert page.input_value("#scrub") == "1"


def test_starting_again_can_be_undone(show):
    page = show(bg.explore_search(*TINY, quiz=True).html)
    page.keyboard.type("11mpbbpb")
    for _ in range(2):
        page.press("#restart", "Enter")
    assert page.inner_text("#score") == "0 of 0 right"
    page.get_by_role("button", name="Undo: back to 7 of 8 right").click()
    assert page.inner_text("#question") == "That is the end: you got 7 of 8 right."


def test_links_start_a_quiz_afresh(browser, tmp_path):
    file = tmp_path / "quiz.html"
    bg.explore_search(*TINY, quiz=True, strategy=["bfs", "dfs"]).save(file)
    with browser.new_page() as page:

        def visit(url):
            page.goto("about:blank")
            page.goto(url)
            return page.inner_text("#position"), page.inner_text("#score")

        visit(file.as_uri())
        page.click("#tabs >> text=dfs")
        page.keyboard.type("11mpbbpp")
        assert visit(page.url) == ("step 0 of 8", "0 of 0 right")
        assert page.inner_text("#title") == "Depth-first, with a trie"
        # A link to the last step starts the quiz from the beginning.
        assert visit(f"{page.url}&step=8") == ("step 0 of 8", "0 of 0 right")
        assert visit(f"{page.url}&step=5") == ("step 5 of 8", "0 of 0 right")
        assert page.inner_text("#question").startswith("This link starts the quiz at step 5.")
        page.keyboard.type("bpp")
        page.reload()
        assert page.inner_text("#question").endswith("3 of 3 right, from step 5 on.")

        bg.explore_search(BOARD, WORDS, quiz=True, strategy=["bfs", "dfs"]).save(file)
        page.reload()
        assert page.inner_text("#score") == "0 of 0 right"


@pytest.mark.parametrize("sandbox", [None, "allow-scripts"])
@pytest.mark.parametrize("source", ["srcdoc", "blob"])
def test_it_runs_in_a_frame_that_has_no_address(browser, tmp_path, source, sandbox):
    (tmp_path / "host.html").write_text("<body>")
    with browser.new_page() as page:
        faults = []
        page.on("pageerror", lambda error: faults.append(error))
        page.goto((tmp_path / "host.html").as_uri())
        for quiz in (False, True):
            page.evaluate(IN_A_FRAME, [bg.explore_search(*TINY, quiz=quiz).html, source, sandbox])
            frame = page.frame_locator("iframe")
            frame.locator('#quiz [data-cell="0"]' if quiz else "#forward").click()
            expect(frame.locator("#position")).to_have_text("step 1 of 8")
        assert faults == []


@pytest.mark.parametrize("size", [(1024, 768), (360, 640)])
@pytest.mark.parametrize(
    ("G", "words", "strategy"),
    [
        (PERS, TWELVE.split(), "dfs"),
        (bg.board_graph([["Qu", "Z"], ["A", "Y"]]), "common", "bfs"),
        (*FAMILIES, "dfs"),
    ],
    ids=["twelve words", "dictionary", "families"],
)
def test_the_trie_shows_the_letters_in_question(show, G, words, strategy, size):
    words = bg.load_words(words) if words == "common" else words
    kinds = ("prune", "enqueue" if strategy == "bfs" else "enter")
    steps = enumerate(bg.trace_search(G, words, strategy=strategy))
    # Every start tile, and a third of the other questions about a tile.
    asked = {t: s for t, s in steps if s.kind in kinds and (len(s.path) == 1 or t % 3 == 0)}
    page = show(bg.explore_search(G, words, strategy=strategy, quiz=True).html, *size)
    views = page.evaluate(WAYS_ON, list(asked))
    for (kind, path, _), (ways, outside, least_type) in zip(asked.values(), views, strict=True):
        assert (G.nodes[path[-1]]["letter"].upper() in ways) == (kind != "prune")
        assert outside == []
        assert least_type >= 9


def test_looking_back_uses_up_none_of_the_browsers_ration_of_history(browser, tmp_path):
    bg.explore_search(*TINY, quiz=True).save(tmp_path / "quiz.html")
    with browser.new_page() as page:
        page.goto((tmp_path / "quiz.html").as_uri())
        page.keyboard.type("1")
        page.evaluate("history.replaceState = () => window.isWritten = true; 0")
        for key in ("ArrowLeft", "ArrowRight"):
            page.keyboard.press(key)
        assert not page.evaluate("window.isWritten")
        page.keyboard.type("1")
        assert page.evaluate("window.isWritten")


def test_a_search_without_a_trie_is_given_its_words_and_their_length(show):
    page = show(bg.explore_search(*SMALL, strategy="brute-force", quiz=True).html)
    assert page.locator("#words span").all_inner_texts() == ["at", "cat", "cot"]
    assert page.inner_text("#code-note") == "longest word: 3 letters"


def test_a_visited_tile_is_grey_on_its_button_too(show):
    G, words = bg.board_graph(["ca", "rt"]), ["ca"]
    page = show(bg.explore_search(G, words, strategy="visit-once", quiz=True).html)
    page.keyboard.type("11mppb")
    assert page.locator("#tile-answers .visited").all_text_contents() == ["a1"]
