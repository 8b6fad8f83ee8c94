"""The quiz, answered in a real browser from the Python trace."""

import pytest
from playwright.sync_api import expect

import boggle_graph as bg

from ..web import conftest as web
from .boards import BOARD, CASES, STRATEGIES, WORDS

tab, show = web.tab, web.show

SMALL = bg.board_graph(["c?", "at"]), ["cat", "cot", "at"]
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}

# Presses each button, and gives the verdicts.
PRESS = """selectors => selectors.map(selector => {
  document.querySelector(selector).click();
  return document.getElementById("verdict").textContent;
})"""


def right_answers(G, words, strategy="dfs", **options):
    """The selector of the button to press at each step."""
    tile_kind = {"bfs": "enqueue", "all-pairs": "pair"}.get(strategy, "enter")
    for kind, path, _ in bg.trace_search(G, words, strategy=strategy, **options):
        if kind == tile_kind:
            yield f'#quiz [data-cell="{list(G).index(path[-1])}"]'
        else:
            yield "#continue" if kind in ("lose", "stop") else f'#quiz [data-kind="{kind}"]'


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
    bg.explore_search(bg.board_graph(["ant"]), ["an"], quiz=True).save(tmp_path / "quiz.html")
    with browser.new_page() as page:
        page.goto((tmp_path / "quiz.html").as_uri())
        page.keyboard.type("11b")  # The third step is a match.
        page.wait_for_url("**/*step=3")
        page.reload()
        page.keyboard.type("pbb")
        page.focus('#quiz [data-kind="prune"]')
        for _ in range(2):
            page.keyboard.press("Enter")
        assert page.inner_text("#question") == "That is the end: you got 7 of 8 right."
        page.keyboard.press("Enter")
        assert page.inner_text("#score") == "0 of 0 right"


def test_on_a_phone_the_answers_board_and_trie_are_in_sight(browser):
    with browser.new_page(**PHONE) as page:
        page.set_content(bg.explore_search(BOARD, WORDS, quiz=True).html)
        for answer in list(right_answers(BOARD, WORDS))[:7]:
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
    assert page.locator("#holder span").all_text_contents() == ["", ""]
    assert page.locator("#ticks path").count() == 0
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
