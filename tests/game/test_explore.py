"""The limits of /explore. test_browser.py goes from its form to the player."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from html import unescape

import pytest
from flask import Flask

import boggle_graph as bg
from boggle_graph.game import explore

from ..teaching.boards import STRATEGIES

GOOD = {"board": "ca/ts", "words": "cat", "strategy": "dfs"}


@pytest.fixture
def app():
    app = Flask("boggle_graph.game.app")
    explore.add_explore(app, "sandbox allow-scripts")
    return app


def get(app, **fields):
    return app.test_client().get("/explore", query_string=GOOD | fields)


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
