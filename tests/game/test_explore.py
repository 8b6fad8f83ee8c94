"""/explore, on a real server: a student's own board, from the form to the player."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from html import unescape

import pytest
from flask import Flask
from playwright.sync_api import expect

import boggle_graph as bg
from boggle_graph.game import explore

from ..teaching.boards import STRATEGIES
from .processes import game_server

GOOD = {"board": "ca/ts", "words": "cat", "strategy": "dfs"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with game_server(tmp_path_factory.mktemp("explore") / "scores", "--word", "cat") as running:
        yield running


@pytest.fixture
def page(browser):
    faults = []
    with browser.new_page() as page:
        page.on("pageerror", lambda fault: faults.append(fault))
        yield page
    assert faults == []


@pytest.fixture
def app():
    app = Flask("boggle_graph.game.app")
    explore.add_explore(app, "sandbox allow-scripts")
    return app


def get(app, **fields):
    return app.test_client().get("/explore", query_string=GOOD | fields)


def test_a_student_goes_from_the_lobby_to_the_end_of_a_search_and_shares_it(page, server, browser):
    page.goto(server.url)
    page.get_by_role("link", name="Search your own board").click()
    page.fill("#board", "Qu I\nT S")
    page.fill("#words", "quit, sit\nits")
    page.check("[value=bfs]")
    page.get_by_role("button", name="Show the search").click()
    page.click("#tabs >> text=bfs")
    page.keyboard.press("End")
    G, words = bg.board_graph([["Qu", "I"], ["T", "S"]]), ["quit", "sit", "its"]
    steps = len(list(bg.trace_search(G, words, strategy="bfs")))
    assert sorted(page.locator("#words button").all_inner_texts()) == sorted(words)

    expect(page).to_have_url(re.compile(f"#strategy=bfs&step={steps}$"))
    with browser.new_page() as friend:
        friend.goto(page.url)
        expect(friend.locator("#sentence")).to_contain_text("The search is complete.")
        friend.get_by_role("link", name="Change the board").click()
        expect(friend.locator("#words")).to_have_value("quit, sit\nits")
        expect(friend.locator("[value=bfs]")).to_be_checked()


def test_the_form_can_ask_for_a_quiz(page, server):
    page.goto(f"{server.url}/explore?board=a/n/t&words=an&strategy=dfs&edit=1")
    page.get_by_label("Quiz me").check()
    page.get_by_role("button", name="Show the search").click()
    expect(page.locator("#question")).to_contain_text("What next?")
    page.keyboard.type("11mpbbpp")
    expect(page.locator("#question")).to_have_text("That is the end: you got 8 of 8 right.")


def test_typed_text_is_kept_and_is_never_html(page, server):
    board, words = "\n</textarea><i>a\nb", '"><i>&amp;</script>'
    page.goto(f"{server.url}/explore")
    page.fill("#board", board)
    page.fill("#words", words)
    page.get_by_role("button", name="Show the search").click()
    expect(page.get_by_role("alert")).not_to_be_empty()
    assert (page.input_value("#board"), page.input_value("#words")) == (board, words)
    assert page.locator("i").count() == 0
    page.fill("#board", "<i> x\ny z")
    page.fill("#words", "<i>x")
    page.get_by_role("button", name="Show the search").click()
    page.click("#next-match")
    expect(page.locator("#sentence")).to_contain_text("<i>x is a word")
    assert page.locator("i").count() == 0


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"board": " "}, "empty"),
        ({"board": "abc/de"}, "row"),
        ({"board": "/".join(["abcdefg"] * 6)}, "at most 36 tiles, and this has 42"),
        ({"board": "a" * 401}, "at most 400 characters"),
        ({"words": " ,"}, "at least one word"),
        ({"words": "cat " * 51}, "at most 50 words"),
        ({"words": "a" * 21}, "more than 20 letters"),
        ({"strategy": []}, "at least one strategy"),
        ({"strategy": "<b>"}, "'dfs'"),
    ],
)
def test_bad_input_gets_a_message_in_the_form(app, fields, message):
    reply = get(app, **fields)
    assert reply.status_code == 400
    assert message in unescape(re.search(r'role="alert">([^<]*)</p>', reply.text)[1])


@pytest.mark.parametrize("tile", "a?")
def test_the_hardest_search_is_cut_short(app, tile):
    board, strategies = "/".join([tile * 6] * 6), [*STRATEGIES, "visit-once"]
    reply = get(app, board=board, words="a" * 19 + "b", strategy=strategies)
    assert reply.status_code == 200
    assert '"complete":false' in reply.text
    assert len(reply.data) < 1_000_000


def test_a_crowd_is_asked_to_wait_rather_than_take_every_thread(app, monkeypatch):
    may_go_on = threading.Event()

    def slow_board(text):
        may_go_on.wait(30)
        return bg.board_graph(text)

    monkeypatch.setattr(explore, "board_graph", slow_board)
    with ThreadPoolExecutor(9) as pool:
        requests = [pool.submit(get, app) for _ in range(9)]
        first = next(as_completed(requests)).result()
        may_go_on.set()
    assert (first.status_code, first.headers["Refresh"]) == (503, "3")
    assert "ca/ts" in first.text
    assert sorted(request.result().status_code for request in requests) == [200] * 8 + [503]
