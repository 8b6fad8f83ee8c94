"""The routes, with a clock that the tests move."""

import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from types import SimpleNamespace

import pytest

import boggle_graph as bg
from boggle_graph.game.app import create_app
from boggle_graph.game.games import Refusal
from boggle_graph.game.host import DATABASE_SECONDS, LEADERBOARD_ROWS, MEMORY_SECONDS, Host
from boggle_graph.game.records import FinishedGame, StoreError, timestamp
from boggle_graph.game.stores import open_store

from .samples import AWKWARD_NAMES, BOARD, contest_with, score

WORDS = bg.Trie(["at", "tree", "quit", "Trend", "sneer", "inserted", "lodens", "zebra"])
CAPACITY = 12


@pytest.fixture
def location(tmp_path):
    return str(tmp_path / "scores")


@pytest.fixture
def clock():
    return SimpleNamespace(now=0.0)


@pytest.fixture
def new_host(store, clock, monkeypatch):
    monkeypatch.setattr(
        "boggle_graph.game.host.random_board", lambda *_, **__: bg.board_graph(BOARD)
    )
    monkeypatch.setattr("boggle_graph.game.host.MAX_GAMES", CAPACITY)

    def new_host(words=WORDS, seconds=180):
        return Host(store, words, contest_with(words, seconds=seconds), lambda: clock.now)

    return new_host


@pytest.fixture
def host(new_host):
    return new_host()


@pytest.fixture
def client(host):
    return create_app(host).test_client()


def start(client, *words, class_code=None):
    """Start a game, enter some words, and return its URL."""
    game = "/api/games/" + client.post("/api/games", json={"class": class_code}).json["id"]
    for word in words:
        client.post(f"{game}/words", json={"word": word})
    return game


def finish(client, game, name):
    client.post(f"{game}/end", json={})
    return client.post(f"{game}/score", json={"name": name})


def places(client, query=""):
    rows = client.get(f"/api/leaderboard?{query}").json["scores"]
    return [(row["rank"], row["name"], row["points"]) for row in rows]


def refusal(response):
    assert response.json["message"]
    return response.status_code, response.json["error"]


def test_each_word_gets_its_points_or_a_reason(client):
    game = start(client)
    for word, verdict, points, total in [
        ("tree", "found", 1, 1),
        (" TREE ", "already-found", 0, 1),
        ("QuIT", "found", 1, 2),
        ("inserted", "found", 11, 13),
        ("at", "too-short", 0, 13),
        ("", "too-short", 0, 13),
        ("zebra", "not-on-board", 0, 13),
        ("qit", "not-on-board", 0, 13),
        ("trt", "not-on-board", 0, 13),
        ("tr?e", "not-on-board", 0, 13),
        ("trn", "not-a-word", 0, 13),
    ]:
        reply = client.post(f"{game}/words", json={"word": word, "points": 99}).json
        assert (reply["verdict"], reply["points"], reply["score"]) == (verdict, points, total), word


def test_a_game_resumes_with_its_words_and_its_clock(client, clock):
    game = start(client, "TREND")
    clock.now = 50
    state = client.get(game).json
    assert (state["found"], state["seconds_left"]) == ([{"word": "Trend", "points": 2}], 130)
    assert state["board"][2:] == [["Qu", "I", "D", "L"], ["M", "T", "A", "."]]


def test_nothing_tells_the_answers_before_the_end(client):
    state = client.post("/api/games", json={}).json
    game, player = f"/api/games/{state['id']}", f"/games/{state['id']}/search"
    for reply in (state, client.get(game).json):
        assert set(reply) == {
            *("id", "contest", "board", "replay", "seconds_left", "over", "found", "score")
        }
    assert client.get(player).status_code == 409
    assert refusal(client.post(f"{game}/score", json={"name": "x"})) == (409, "game-running")
    client.post(f"{game}/end", json={})
    assert "inserted" in client.get(player).text.lower()


def test_the_end_lists_common_words_first_with_every_path(client):
    state = client.post(f"{start(client, 'tree')}/end", json={}).json
    answers = {answer["word"]: answer for answer in state["answers"]}
    assert list(answers) == ["inserted", "sneer", "Trend", "quit", "tree", "lodens"]
    assert (state["score"], state["possible"]) == (1, 20)
    assert answers["sneer"]["paths"] == [
        [[0, 3], [1, 2], [0, 2], [1, 1], [0, 1]],
        [[0, 3], [1, 2], [1, 1], [0, 2], [0, 1]],
    ]


def test_late_words_are_refused(client, clock):
    game = start(client)
    clock.now = 179.9
    assert client.post(f"{game}/words", json={"word": "tree"}).json["score"] == 1
    clock.now = 180
    assert refusal(client.post(f"{game}/words", json={"word": "quit"})) == (409, "game-over")
    assert client.get(game).json["score"] == 1


def test_words_are_refused_once_an_early_finish_has_shown_the_answers(client):
    game = start(client)
    client.post(f"{game}/end", json={})
    assert refusal(client.post(f"{game}/words", json={"word": "quit"})) == (409, "game-over")


def test_the_server_computes_the_score_and_stores_it_once(client):
    game = start(client, "trend")
    client.post(f"{game}/end", json={})
    first = client.post(f"{game}/score", json={"name": " first ", "points": 999}).json
    assert client.post(f"{game}/score", json={"name": "second"}).json == first
    assert places(client) == [(1, "first", 2)]
    assert client.get(game).json["saved_as"] == "first"
    assert game.rpartition("/")[2] not in client.get("/api/leaderboard").text


def test_awkward_names_are_taken_as_typed(client):
    for name in AWKWARD_NAMES:
        finish(client, start(client), name)
    assert {name for _, name, _ in places(client)} == set(AWKWARD_NAMES)


@pytest.mark.parametrize(
    "name",
    [
        *("", "  ", "\u200b", "x" * 41, "a\nb", "a\0", "\u202eab", "\ud800", 7, None, {"$ne": 1}),
        *("shithead", "\u3164", "\u115f\u1160", "\u2800 \uffa0", "\ufe0f\u20dd", "\U000e0080"),
    ],
)
def test_a_bad_name_is_refused_and_the_score_can_still_be_saved(client, name):
    game = start(client, "tree")
    assert refusal(finish(client, game, name)) == (400, "bad-request")
    assert finish(client, game, "good").json["points"] == 1


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"", 400),
        (b"{", 400),
        (b"[]", 400),
        (b"{}", 400),
        (b"\xff\xfe\xfd", 400),
        (b'{"word": ["tree"]}', 400),
        (b'{"word": "a\\nb"}', 400),
        pytest.param(b"[" * 4000, 400, id="nested"),
        pytest.param(b'{"word": "%s"}' % (b"a" * 101), 400, id="long word"),
        pytest.param(b'{"word": "%s"}' % (b"a" * 5000), 413, id="long body"),
    ],
)
def test_malformed_requests_are_refused(client, body, status):
    response = client.post(f"{start(client)}/words", data=body, content_type="application/json")
    assert refusal(response)[0] == status


def test_unknown_things_are_refused(client):
    assert refusal(client.get("/api/games/nope")) == (404, "unknown-game")
    assert refusal(client.post("/api/games/no/words", json={"word": "x"})) == (404, "unknown-game")
    assert refusal(client.post("/api/games", json={"class": "nope"})) == (404, "unknown-class")
    assert refusal(client.post("/api/games", json={"class": {"$ne": 1}})) == (400, "bad-request")
    assert refusal(client.get("/api/leaderboard?class=%00'")) == (404, "unknown-class")
    assert refusal(client.post("/api/games", data={"a": "form"})) == (415, "not-json")
    assert refusal(client.get("/api/games")) == (405, "method-not-allowed")
    assert refusal(client.get("/api/nothing")) == (404, "not-found")


def test_a_player_below_the_top_still_sees_their_own_rank(client, host, store):
    for number in range(LEADERBOARD_ROWS + 2):
        store.add(score(str(number), 50, contest=host.contest))
    game = start(client, "tree")
    finish(client, game, "me")
    rows = client.get(f"/api/leaderboard?game={game.rpartition('/')[2]}").json["scores"]
    assert [row["you"] for row in rows] == [False] * LEADERBOARD_ROWS + [True]
    assert rows[-1]["rank"] == LEADERBOARD_ROWS + 3


def test_a_class_has_its_own_leaderboard_and_keeps_its_terms_over_a_restart(client, new_host):
    made = client.post("/api/classes", json={}).json
    code = made["class_code"]
    assert "board" not in made
    finish(client, start(client, "tree", class_code=code), "before")
    finish(client, start(client, "tree"), "alone")
    later = create_app(new_host(seconds=60)).test_client()
    game = start(later, "trend", class_code=code.upper())
    assert later.get(game).json["seconds_left"] == 180
    finish(later, game, "after")
    assert places(later, f"class={code}") == [(1, "after", 2), (2, "before", 1)]
    assert (places(client), places(later)) == ([(1, "alone", 1)], [])


def test_a_class_is_not_played_with_another_word_list(client, new_host):
    code = client.post("/api/classes", json={}).json["class_code"]
    later = create_app(new_host(bg.Trie(["tree"]))).test_client()
    assert refusal(later.post("/api/games", json={"class": code})) == (409, "other-words")


def test_a_browser_gets_one_ranked_game_in_a_class(client):
    code, other = (client.post("/api/classes", json={}).json["class_code"] for _ in range(2))
    first = start(client, "tree", class_code=code)
    assert start(client, class_code=code) == first
    finish(client, first, "first")
    finish(client, start(client, "inserted", class_code=code), "again")
    assert places(client, f"class={code}") == [(1, "first", 1), (None, "again", 11)]
    assert not client.get(start(client, class_code=other)).json["replay"]


def restarted(client, new_host):
    """The same browser, with its cookies, at a new server."""
    client.application = create_app(new_host())
    return client


def starts_a_replay(client, code):
    foretold = client.get(f"/api/games/next?class={code}").json["replay"]
    assert client.post("/api/games", json={"class": code}).json["replay"] == foretold
    return foretold


@pytest.mark.parametrize("is_restarted", [False, True])
@pytest.mark.parametrize("seen", ["nothing", "results", "search", "saved"])
def test_only_a_game_that_was_seen_to_its_end_counts_as_played(
    client, new_host, clock, seen, is_restarted
):
    code = client.post("/api/classes", json={}).json["class_code"]
    game = start(client, "tree", class_code=code)
    clock.now = 180
    if seen == "results":
        client.get(game)
    elif seen == "search":
        client.get(f"{game.removeprefix('/api')}/search")
    elif seen == "saved":
        client.post(f"{game}/score", json={"name": "x"})
    if is_restarted:
        restarted(client, new_host)
    assert starts_a_replay(client, code) == (seen != "nothing")
    assert starts_a_replay(restarted(client, new_host), code) == (seen != "nothing")


def test_an_abandoned_game_gives_its_rank_to_the_next(client, clock):
    code = client.post("/api/classes", json={}).json["class_code"]
    abandoned = start(client, "inserted", class_code=code)
    clock.now = 180
    finish(client, start(client, "tree", class_code=code), "next")
    finish(client, abandoned, "abandoned")
    assert places(client, f"class={code}") == [(1, "next", 1), (None, "abandoned", 11)]


def test_a_cookie_of_release_1_0_counts_as_played_if_its_score_was_saved(client, new_host):
    code = client.post("/api/classes", json={}).json["class_code"]
    game = start(client, class_code=code)
    finish(client, game, "before")
    old = create_app(new_host()).test_client()
    old.set_cookie(f"boggle-class-{code}", game.rpartition("/")[2], path="/api/games")
    assert starts_a_replay(old, code)
    assert starts_a_replay(restarted(old, new_host), code)


def test_a_saved_score_is_known_after_a_restart(client, new_host):
    game = start(client, "trend")
    first = finish(client, game, "first").json
    restarted(client, new_host)
    assert refusal(client.get(game)) == (404, "unknown-game")
    assert client.get(game).json["saved_as"] == "first"
    assert client.post(f"{game}/score", json={"name": "second"}).json == first


@pytest.mark.parametrize("is_replay", [False, True])
def test_a_finished_game_outlasts_a_restart(client, new_host, is_replay):
    code = client.post("/api/classes", json={}).json["class_code"]
    if is_replay:
        client.post(f"{start(client, class_code=code)}/end", json={})
    game = start(client, "TREND", "tree", class_code=code)
    results = client.post(f"{game}/end", json={}).json
    assert restarted(client, new_host).get(game).json == results
    assert refusal(client.post(f"{game}/words", json={"word": "quit"})) == (409, "game-over")
    finish(restarted(client, new_host), game, "kept")
    assert places(client, f"class={code}") == [(None if is_replay else 1, "kept", 3)]


@pytest.mark.parametrize("is_seen", [False, True])
def test_a_game_that_ends_in_an_outage_is_stored_afterwards(
    client, host, new_host, clock, tmp_path, is_seen
):
    code = client.post("/api/classes", json={}).json["class_code"]
    game = start(client, "trend", class_code=code)
    away = (tmp_path / "scores").rename(tmp_path / "away")
    clock.now = 180
    if is_seen:
        assert client.get(game).json["answers"]
    host.store_finished()
    away.rename(tmp_path / "scores")
    host.store_finished()
    finish(restarted(client, new_host), game, "kept")
    assert places(client, f"class={code}") == [(1, "kept", 2)]


@pytest.mark.parametrize("restarts_first", [False, True])
def test_restarts_never_give_a_browser_two_ranked_games(
    client, host, new_host, clock, restarts_first
):
    code = client.post("/api/classes", json={}).json["class_code"]
    unseen = start(client, "inserted", class_code=code)
    clock.now = 180
    host.store_finished()
    if restarts_first:
        restarted(client, new_host)
    finish(client, start(client, "tree", class_code=code), "next")
    finish(restarted(client, new_host), unseen, "unseen")
    assert places(client, f"class={code}") == [(1, "next", 1), (None, "unseen", 11)]


def test_a_class_that_finishes_together_shares_one_commit(client, clock, tmp_path):
    def commits():
        return int.from_bytes((tmp_path / "scores").read_bytes()[24:28])  # SQLite's change counter.

    games, before = [start(client, "tree") for _ in range(8)], commits()
    clock.now = 180
    assert all(client.get(game).json["over"] for game in games)
    assert commits() == before + 1


def test_an_unsaved_game_is_not_restored_after_a_day_or_with_other_words(client, new_host, store):
    game = start(client, "trend")
    stored = store.find(FinishedGame, client.post(f"{game}/end", json={}).json["id"])
    old = replace(stored, game_id="0" * 32, finished_at=timestamp(DATABASE_SECONDS + 1))
    store.put_finished([old], "")
    assert refusal(client.get(f"/api/games/{old.game_id}")) == (404, "unknown-game")
    other = create_app(new_host(bg.Trie(["tree"]))).test_client()
    assert refusal(other.get(game)) == (404, "unknown-game")
    other.post(f"{start(other)}/end", json={})
    assert [store.find(FinishedGame, each.game_id) for each in (old, stored)] == [None, stored]


def test_every_reply_follows_a_teachers_change_and_a_removed_score_stays_removed(
    client, new_host, store
):
    game = start(client, "trend")
    finish(client, game, "first")
    store.rename_score(game_id := game.rpartition("/")[2], "second")
    assert finish(client, game, "first").json["name"] == "second"
    assert client.get(game).json["saved_as"] == "second"
    store.remove_score(game_id)
    assert client.get(game).json.items() >= {"saved_as": None, "removed": True}.items()
    assert refusal(finish(client, game, "back")) == (409, "score-removed")
    assert refusal(finish(restarted(client, new_host), game, "back")) == (404, "unknown-game")
    assert client.get(f"/api/leaderboard?game={game_id}").json == {"scores": [], "saved_as": None}


def test_an_old_game_leaves_memory_and_can_still_be_saved(client, host, clock):
    old = start(client, "tree")
    clock.now = 181 + MEMORY_SECONDS
    host.store_finished()
    start(client)
    assert len(host.games) == 1
    assert finish(client, old, "late").json["points"] == 1


def test_a_full_server_makes_room_only_where_nothing_is_lost(client, host, tmp_path):
    unsaved, *running = [start(client, "tree") for _ in range(CAPACITY)]
    away = (tmp_path / "scores").rename(tmp_path / "away")
    client.post(f"{unsaved}/end", json={})
    assert refusal(client.post("/api/games", json={})) == (503, "server-full")
    away.rename(tmp_path / "scores")
    host.store_finished()
    assert client.post("/api/games", json={}).status_code == 201
    assert len(host.games) == CAPACITY
    assert all(finish(client, game, "kept").json["points"] == 1 for game in [*running, unsaved])


def test_a_score_outwaits_a_database_that_is_down(client, clock, tmp_path):
    away = (tmp_path / "scores").rename(tmp_path / "away")
    game = start(client, "trend")
    assert refusal(finish(client, game, "patient")) == (503, "database-down")
    assert refusal(client.get("/api/leaderboard")) == (503, "database-down")
    clock.now = DATABASE_SECONDS - 1
    away.rename(tmp_path / "scores")
    assert finish(client, game, "patient").status_code == 200
    assert [each.points for each in open_store(str(tmp_path / "scores")).scores()] == [2]


def test_a_write_whose_reply_was_lost_is_not_doubled(client, host, store):
    game = start(client, "trend")
    client.post(f"{game}/end", json={})
    store.add(host.game(game.rpartition("/")[2]).score("first try"))
    assert finish(client, game, "second try").json["name"] == "first try"
    assert places(client) == [(1, "first try", 2)]


def test_only_one_request_waits_for_a_database_that_is_down(host, store, monkeypatch):
    waiting, give_up, asked = threading.Event(), threading.Event(), []

    def hang(contest, limit):
        asked.append(contest.seconds)
        if contest.seconds == 2:
            waiting.set()
            give_up.wait(60)
        raise StoreError("down")

    def ask(seconds):
        with pytest.raises(Refusal, match="not answering"):
            host.leaderboard(replace(host.contest, seconds=seconds))

    monkeypatch.setattr(store, "scores", hang)
    ask(1)
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(ask, 2)
        waiting.wait(60)
        ask(3)
        give_up.set()
        slow.result()
    ask(4)
    assert asked == [1, 2, 4]
