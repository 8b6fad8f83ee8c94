"""How /explore reads its form, and its limits. test_browser.py goes from its form to the player."""

import json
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
    app.add_url_rule("/explore", view_func=explore.explore)
    explore._player_page.cache_clear()
    return app


def get(app, **fields):
    return app.test_client().get("/explore", query_string=GOOD | fields)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"board": " "}, "empty"),
        ({"board": "abc/de"}, "Row 2 ('d e') has 2 tiles, but row 1 has 3."),
        ({"board": "Monday:\nab\ncd"}, "Row 1 ('M o n d a y :') has 7 tiles"),
        ({"board": "2 4\nabcd\nefgh"}, "Row 1 ('2 4') has 2 tiles"),
        ({"board": '[["a", "b"], ['}, "starts like a list"),
        ({"board": '{"a": 1}'}, "board"),
        ({"board": "../##"}, "empty"),
        ({"words": '"" ...'}, "at least one word"),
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
    shown = unescape(re.search(r'role="alert">([^<]*)</p>', reply.text)[1])
    assert message in shown
    assert not re.search("read_board|shape|title", shown)


def data_of(reply):
    assert reply.status_code == 200
    return json.loads(re.search(r'<script id="data"[^>]*>(.*?)</script>', reply.text)[1])


@pytest.mark.parametrize(
    ("board", "tiles", "notes"),
    [
        ("CAT\r\nDOG\r\nSUN\r\nQu I T\r\n", "C A T D O G S U N Qu I T", []),
        ("2 2\nab\ncd", "2 2 a b c d", []),
        ("cat", "c a t", []),
        ("\n".join("abcdefghi"), "a b c d e f g h i", []),
        ("a.txt", "a t x t", []),
        ('[["c", "a"], ["t", "s"]]', "c a t s", []),
        ("cats", "c a t s", []),
        ("mat = [['c', 'a'],\n  ['t', 's']]", "c a t s", []),
    ],
)
def test_every_line_is_a_row_and_a_guess_is_shown_on_the_page(app, board, tiles, notes, recwarn):
    data = data_of(get(app, board=board))
    assert (data["board"]["labels"], data["notes"]) == (tiles.split(), notes)
    assert not recwarn


@pytest.mark.parametrize("words", ['"cat", "act".', "‘cat’ “act”!", "['cat', 'act']", "`cat` act?"])
def test_punctuation_around_words_is_not_searched_for(app, words):
    data = data_of(get(app, board="ca/t?", words=words))
    assert (sorted(data["runs"][0]["spellings"].values()), data["notes"]) == (["act", "cat"], [])


@pytest.mark.parametrize("comma", ",;，；、،؛")
def test_the_comma_of_any_keyboard_separates_words(app, comma):
    data = data_of(get(app, board="猫犬/山川", words=f"山川{comma}猫犬。"))
    assert (sorted(data["runs"][0]["spellings"].values()), data["notes"]) == (["山川", "猫犬"], [])


def test_punctuation_inside_a_word_needs_a_tile(app):
    data = data_of(get(app, board="a-/ts", words="a-t at- it's"))
    assert sorted(data["runs"][0]["spellings"].values()) == ["a-t", "at-"]
    assert data["notes"] == ["No tile has the punctuation in it's, so no path can spell that."]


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
