"""Killing real servers."""

import http.client
import signal
from contextlib import closing

import pytest

import boggle_graph as bg
from boggle_graph.game.app import create_app
from boggle_graph.game.host import Host
from boggle_graph.game.records import Score, StoreError
from boggle_graph.game.stores import mongo, open_store

from ..web.firefox import wait_for
from .processes import Mongod, game_server
from .samples import BOARD, contest_with, score


@pytest.mark.slow
def test_a_score_its_class_and_an_unsaved_game_survive_killing_the_server(location):
    common = bg.load_words("common")
    with game_server(location, "--words", "common", "--dice", "big") as server:
        code = server.call("/api/classes", {})[1]["class_code"]
        _, state = server.call("/api/games", {"class": code})
        game, G = f"/api/games/{state['id']}", bg.board_graph(state["board"])
        words = bg.find_words(G, common, min_length=3)[:5]
        for word in words:
            server.call(f"{game}/words", {"word": word})
        server.call(f"{game}/end", {})
        assert server.call(f"{game}/score", {"name": "survivor"})[0] == 200
        unsaved = "/api/games/" + server.call("/api/games", {"class": code})[1]["id"]
        server.call(f"{unsaved}/words", {"word": words[0]})
        server.call(f"{unsaved}/end", {})
        server.process.kill()
    with closing(open_store(location)) as store:
        client = create_app(Host(store, common, contest_with(common))).test_client()
        [row] = client.get(f"/api/leaderboard?class={code}").json["scores"]
        assert (row["name"], row["points"]) == ("survivor", sum(map(bg.score_word, words)))
        assert client.post("/api/games", json={"class": code}).json["board"] == state["board"]
        late = client.post(f"{unsaved}/score", json={"name": "late"}).json
        assert (late["points"], late["replay"]) == (bg.score_word(words[0]), False)


def test_a_huge_request_is_refused_before_it_is_sent(tmp_path):
    with (
        game_server(tmp_path / "db", "--word", "a", "e", "--rules", "count") as server,
        closing(http.client.HTTPConnection(server.url.removeprefix("http://"), timeout=60)) as web,
    ):
        web.request("POST", "/api/games", headers={"Content-Length": "100000000"})
        assert web.getresponse().status == 413


@pytest.mark.slow
def test_scores_are_kept_through_a_mongod_crash(mongod, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "boggle_graph.game.host.random_board", lambda *_, **__: bg.board_graph(BOARD)
    )
    words = bg.Trie(["trend"])
    with Mongod(mongod.command[0], tmp_path) as own, closing(open_store(own.url)) as store:
        client = create_app(Host(store, words, contest_with(words))).test_client()

        def played():
            game = "/api/games/" + client.post("/api/games", json={}).json["id"]
            client.post(f"{game}/words", json={"word": "trend"})
            client.post(f"{game}/end", json={})
            return f"{game}/score"

        assert client.post(played(), json={"name": "before"}).status_code == 200
        own.kill()
        monkeypatch.setattr(mongo, "WAIT_SECONDS", 0.1)
        during = played()
        assert client.post(during, json={"name": "during"}).json["error"] == "database-down"
        with pytest.raises(StoreError, match="cannot reach MongoDB") as caught:
            open_store(own.url.replace("//", "//someone:hunter2@"))
        assert "hunter2" not in str(caught.value)

        own.start()
        monkeypatch.setattr(mongo, "WAIT_SECONDS", 60)
        assert client.post(during, json={"name": "during"}).status_code == 200
        stored = [(score.name, score.points) for score in store.scores()]
    assert stored == [("before", 2), ("during", 2)]


@pytest.mark.slow
def test_a_game_that_ends_while_mongod_is_down_outlasts_a_restart(mongod, tmp_path):
    with Mongod(mongod.command[0], tmp_path) as own:
        with game_server(own.url, "--words", "common", "--min-words", 5) as server:
            code = server.call("/api/classes", {})[1]["class_code"]
            _, state = server.call("/api/games", {"class": code})
            game, G = f"/api/games/{state['id']}", bg.board_graph(state["board"])
            word = bg.find_words(G, bg.load_words("common"), min_length=3)[0]
            server.call(f"{game}/words", {"word": word})
            own.kill()
            assert server.call(f"{game}/end", {})[1]["answers"]
            own.start()
            with own.client() as client:  # The player sends nothing more to this server.
                wait_for(lambda: client.boggle_graph.boggle_finished.find_one())
        with game_server(own.url, "--words", "common") as server:
            _, saved = server.call(f"{game}/score", {"name": "kept"})
    assert (saved["points"], saved["replay"]) == (bg.score_word(word), False)


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_stopping_while_mongod_is_down_reports_the_lost_scores(mongod, tmp_path, capfd, stop):
    with (
        Mongod(mongod.command[0], tmp_path) as own,
        game_server(own.url, "--words", "common", "--min-words", 5) as server,
    ):
        code = server.call("/api/classes", {})[1]["class_code"]
        states = [server.call("/api/games", {"class": code})[1] for _ in range(3)]
        stored, named, nameless = (f"/api/games/{state['id']}" for state in states)
        G = bg.board_graph(states[0]["board"])
        word = bg.find_words(G, bg.load_words("common"), min_length=3)[0]
        server.call(f"{named}/words", {"word": word})
        server.call(f"{stored}/end", {})
        own.kill()
        for game in named, nameless:
            server.call(f"{game}/end", {})
        assert server.call(f"{named}/score", {"name": "Ada"})[0] == 503
        server.process.send_signal(stop)
        assert server.process.wait(60) == 1
    first, second = (line for line in capfd.readouterr().err.splitlines() if "not saved" in line)
    assert f"{code}, 'Ada', {bg.score_word(word)} point" in first
    assert first.lower().endswith(word.lower())
    assert "no name given, 0 points" in second


@pytest.mark.slow
def test_a_cluster_confirms_no_score_that_only_one_member_has(
    mongod, tmp_path_factory, monkeypatch
):
    def member():
        return Mongod(mongod.command[0], tmp_path_factory.mktemp("member"), "--replSet", "school")

    with member() as first, member() as second, first.client() as primary, second.client() as other:
        members = [
            {"_id": 0, "host": f"127.0.0.1:{first.port}"},
            {"_id": 1, "host": f"127.0.0.1:{second.port}", "priority": 0},
        ]
        primary.admin.command("replSetInitiate", {"_id": "school", "members": members})
        monkeypatch.setattr(mongo, "WAIT_SECONDS", 60)
        with closing(open_store(f"{first.url}/?replicaSet=school")) as store:
            other.admin.command("fsync", lock=True)  # It now copies nothing, as during a backup.
            monkeypatch.setattr(mongo, "WAIT_SECONDS", 1)
            for _ in ("the first try", "the retry"):
                with pytest.raises(StoreError):
                    store.add(score("a"))
                assert primary.boggle_graph.boggle_scores.find_one("a")
                assert store.find(Score, "a") is None
            other.admin.command("fsyncUnlock")
            monkeypatch.setattr(mongo, "WAIT_SECONDS", 60)
            assert not store.add(score("a", name="another name"))
            assert store.scores() == [score("a")]
