"""The quiz as /explore serves it, in Chromium and in Firefox."""

import json
from urllib.parse import urlencode

import pytest

import boggle_graph as bg

from ..teaching.boards import BOARD, WORDS
from ..teaching.pages import right_keys
from ..web.firefox import running_firefox
from .processes import game_server

KEYS = "".join(right_keys(BOARD, WORDS))
END = "That is the end: you got 103 of 103 right."


@pytest.fixture(scope="module")
def quiz_url(tmp_path_factory):
    with game_server(tmp_path_factory.mktemp("quiz") / "scores", "--word", "cat") as server:
        yield f"{server.url}/explore?board=MBC/ARA/NMO&words=MAN+ARM+CAR&strategy=dfs&quiz=on"


def take_quiz(page, type_keys, url):
    """Reload on the way and at the end, and then open the address as the next student would."""

    def text(name):
        return page.evaluate(f"document.getElementById('{name}').textContent")

    page.goto(url)
    type_keys(KEYS[:100])
    page.reload()
    assert (text("score"), text("verdict")) == ("100 of 100 right", "Right. ")
    type_keys(KEYS[100:])
    page.reload()
    assert text("question") == END
    copied = page.evaluate("location.href")
    page.goto("about:blank")
    page.goto(copied)
    assert (text("position"), text("score")) == ("step 0 of 103", "0 of 0 right")


def test_the_score_outlasts_a_reload(browser, quiz_url):
    with browser.new_page() as page:
        take_quiz(page, page.keyboard.type, quiz_url)


def test_no_script_runs_but_the_players_own(browser, quiz_url):
    with browser.new_page() as page:
        page.goto(quiz_url)
        page.evaluate(
            "document.body.appendChild(document.createElement('script')).text = 'window.ran = 1'"
        )
        assert page.evaluate("window.ran") is None
        assert page.inner_text("#score") == "0 of 0 right"


def test_typed_markup_stays_text(browser, quiz_url):
    tiles, words = ["</script>", "<img>", "<!--"], "</script><img> <img><!-- <img>#<img>"
    fields = urlencode({"board": json.dumps([tiles]), "words": words, "strategy": "dfs"})
    with browser.new_page() as page:
        page.goto(f"{quiz_url.partition('?')[0]}?{fields}")
        page.keyboard.press("End")
        shown = page.inner_text("body")
        assert [word for word in words.split() if word not in shown] == []
        assert (page.locator("img").count(), page.locator("script").count()) == (0, 2)


@pytest.mark.slow
def test_in_firefox_the_quiz_outlasts_a_reload_and_the_player_runs(quiz_url, tmp_path):
    for name, quiz in [("quiz", True), ("lesson", False)]:
        bg.explore_search(BOARD, WORDS, quiz=quiz).save(tmp_path / f"{name}.html")
    with running_firefox(tmp_path) as firefox:
        take_quiz(firefox, firefox.type, quiz_url)

        firefox.goto((tmp_path / "quiz.html").as_uri())
        firefox.type(KEYS[:5])
        firefox.reload()
        assert firefox.texts("#score") == ["5 of 5 right"]

        firefox.goto((tmp_path / "lesson.html").as_uri())
        firefox.type("nn")
        assert firefox.texts("#sentence") == ["CAR is a word, so this path is a match."]
        assert firefox.texts(".overlay .tile") == ["C", "A", "R"]
        assert firefox.evaluate("document.documentElement.scrollHeight <= innerHeight")
