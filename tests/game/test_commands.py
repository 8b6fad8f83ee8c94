"""`boggle-graph play` and `boggle-graph scores`."""

import csv
import json
import queue
import socket
import subprocess
import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest

import boggle_graph as bg
from boggle_graph.cli import build_parser, main
from boggle_graph.game.records import ClassBoard
from boggle_graph.game.server import listen, urls_of
from boggle_graph.game.stores import open_store

from .samples import AWKWARD_NAMES, BOARD, CONTEST, score

PLAY = ["play", "--port", "0", "--no-browser", "--words", "common"]


@pytest.fixture(autouse=True)
def served(monkeypatch):
    """The apps that `play` would have served until Ctrl-C."""
    apps = []
    monkeypatch.setattr("boggle_graph.game.server.serve", lambda app, *_: apps.append(app))
    return apps


def one_line_error(capsys):
    [line] = capsys.readouterr().err.splitlines()
    return line


def test_play_defaults_to_this_computer_and_three_minutes():
    args = build_parser().parse_args(["play"])
    assert (args.host, args.seconds, args.dice, args.rules) == ("127.0.0.1", 180, "new", "classic")


@pytest.mark.parametrize(
    ("name", "words_id", "flags"),
    [
        ("english", "e66e8361644f19be", []),
        ("common", "1a247d1e216cfdfc", []),
        ("common", "1a247d1e216cfdfc", ["--show-offensive"]),
        ("english", "02f3523df09e7eca", ["--no-offensive"]),
    ],
)
def test_the_bundled_lists_keep_the_leaderboards_of_earlier_releases(name, words_id, flags, served):
    assert main([*PLAY, "--words", name, *flags]) == 0
    assert served[0].test_client().get("/api/contest").json["words_id"] == words_id


def test_play_opens_the_url_that_it_prints(monkeypatch, capsys, data_folder):
    opened = queue.Queue()
    monkeypatch.setattr("webbrowser.open", opened.put)
    assert main(["play", "--port", "0", "--words", "common"]) == 0
    url = opened.get(timeout=60)
    assert url.startswith("http://127.0.0.1:")
    assert url in capsys.readouterr().out
    assert (data_folder / "boggle-graph/scores.sqlite3").exists()


def test_a_server_on_every_address_prints_urls_that_can_be_opened():
    everywhere = SimpleNamespace(getsockname=lambda: ("::", 80, 0, 0))
    assert urls_of(everywhere) == ["http://[::1]:80/", f"http://{socket.gethostname()}:80/"]


def test_min_words_holds_for_open_play_and_classes_and_counts_only_scoring_words(served):
    assert main([*PLAY, "--min-words", "25", "--rules", "big"]) == 0
    client, words = served[0].test_client(), bg.load_words("common")
    for _ in range(8):
        for code in (None, client.post("/api/classes", json={}).json["class_code"]):
            G = bg.board_graph(client.post("/api/games", json={"class": code}).json["board"])
            assert len(bg.find_words(G, words, min_length=4, engine="python")) >= 25


def test_a_word_file_shows_only_its_name_and_warns_if_no_board_can_hold_it(
    tmp_path, served, capsys
):
    (tmp_path / "greek.txt").write_text("γάτα\n", "utf-8")
    assert main([*PLAY, "--words", str(tmp_path / "greek.txt")]) == 0
    assert "trial boards held a word" in one_line_error(capsys)
    assert served[0].test_client().get("/api/contest").json["words"] == "greek.txt"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--seconds", "0"], "--seconds must be"),
        (["--min-words", "-1"], "--min-words must be"),
        (["--min-words", "2000"], "2,000 words of 3 letters or more are too rare"),
        (["--dice", "loaded"], "'super-big'"),
        (["--port", "70000"], "port must be"),
        (["--host", ""], "host is empty"),
        (["--db", ""], "--db must be"),
        (["--db", "."], "is a folder"),
        (["--db", "absent/scores"], "there is no folder"),
    ],
)
def test_bad_options_get_one_line(options, message, capsys):
    assert main([*PLAY, *options]) == 2
    assert message in one_line_error(capsys)


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this computer has no IPv6")
def test_every_ipv6_address_lets_ipv4_in_too():
    with listen("::", 0) as listener:
        socket.create_connection(("127.0.0.1", listener.getsockname()[1]), timeout=60).close()


@pytest.mark.parametrize(
    ("number", "text"),
    [(8, "nodename nor servname provided, or not known"), (10048, "Only one usage of each socket")],
    ids=["macOS", "Windows"],
)
def test_a_socket_error_keeps_the_systems_own_words(number, text, monkeypatch, capsys):
    def fail(*_):
        raise OSError(number, text)

    monkeypatch.setattr(socket.socket, "bind", fail)
    assert main(PLAY) == 2
    assert f"port 0: {text}; try another" in one_line_error(capsys)


def test_a_busy_port_gets_one_line(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main([*PLAY, "--port", str(taken.getsockname()[1])]) == 2
    assert "try another --port" in one_line_error(capsys)


@pytest.mark.parametrize(
    ("package", "arguments", "extra"),
    [
        ("flask", PLAY, "game"),
        ("platformdirs", ["scores"], "game"),
        ("pymongo", ["scores", "--db", "mongodb://"], "mongo"),
    ],
)
def test_a_missing_extra_says_what_to_install(package, arguments, extra):
    script = (
        f"import sys; sys.modules['{package}'] = None;"
        "from boggle_graph.cli import main; sys.exit(main())"
    )
    command = [sys.executable, "-c", script, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    [line] = done.stderr.splitlines()
    assert (done.returncode, f'pip install ".[{extra}]"' in line) == (2, True)


def test_scores_reads_sqlite_without_any_extra(tmp_path):
    open_store(str(tmp_path / "db")).add(score("lean"))
    script = (
        "import sys;"
        "sys.modules.update(flask=None, waitress=None, platformdirs=None, pymongo=None);"
        "from boggle_graph.cli import main; sys.exit(main())"
    )
    command = [sys.executable, "-c", script, "scores", "--db", tmp_path / "db"]
    assert subprocess.check_output(command, text=True).endswith("lean\n")


def test_scores_before_any_game_makes_no_file(data_folder, capsys):
    assert main(["scores"]) == 0
    assert capsys.readouterr().out == "No scores yet.\n"
    assert not data_folder.exists()


def test_scores_prints_a_table_for_each_contest(store, location, capsys):
    in_class = replace(CONTEST, class_code="bcd234")
    store.add(ClassBoard(in_class, BOARD, ""))
    store.add(score("a", 3))
    store.add(score("b", 12, name="\x1b[2J"))
    store.add(score("c", 40, contest=in_class, replay=True))
    assert main(["scores", "--db", location]) == 0
    whole = capsys.readouterr().out
    assert whole.splitlines() == [
        "Open play: new dice, english words (01234567), classic rules, 180 s",
        "rank  points  possible  words  saved (UTC)       name",
        r"   1      12        99      1  2026-01-01 00:00  \x1b[2J",
        "   2       3        99      1  2026-01-01 00:00  a",
        "",
        "Class bcd234: new dice, english words (01234567), classic rules, 180 s",
        "  rank  points  possible  words  saved (UTC)       name",
        "replay      40        99      1  2026-01-01 00:00  c",
    ]
    assert main(["scores", "--db", location, "--class", "BCD234"]) == 0
    assert capsys.readouterr().out == whole.split("\n\n")[1]
    assert main(["scores", "--db", location, "--class", "other"]) == 2
    assert "there is no class 'other'" in one_line_error(capsys)


def test_a_row_is_renamed_or_removed_by_its_name_or_its_id(store, location, capsys):
    for number, name in enumerate(["Twin", "Twin", "22222222", "Rude"]):
        store.add(score(str(number + 1) * 32, 9 - number, name=name))
    scores = ["scores", "--db", location]
    for change, message in [
        (["--remove", "Twin"], "2 rows have the name 'Twin'"),
        (["--remove", "rude"], "no row has the name or id 'rude'"),
        (["--remove", ""], "no row has"),
        (["--rename", "Rude", " "], "1 to 40 characters"),
        (["--rename", "Rude", "a\nb"], "1 to 40 characters"),
    ]:
        assert main([*scores, *change]) == 2
        assert message in one_line_error(capsys)
    assert main([*scores, "--remove", "22222222"]) == 0
    assert one_line_error(capsys).endswith("removed 'Twin' (Open play, points 8)")
    assert main([*scores, "--rename", "Rude", "Kike", "--ids"]) == 0
    assert capsys.readouterr().out.splitlines()[1:] == [
        "id        rank  points  possible  words  saved (UTC)       name",
        "11111111     1       9        99      1  2026-01-01 00:00  Twin",
        "33333333     2       7        99      1  2026-01-01 00:00  22222222",
        "44444444     3       6        99      1  2026-01-01 00:00  Kike",
    ]


def test_a_change_in_one_class_leaves_the_others(capsys):
    store, in_class = open_store(), replace(CONTEST, class_code="bcd234")
    store.add(ClassBoard(in_class, BOARD, ""))
    store.add(score("a", name="Twin"))
    store.add(score("b", name="Twin", contest=in_class))
    assert main(["scores", "--class", "bcd234", "--remove", "Twin"]) == 0
    assert store.scores() == [score("a", name="Twin")]


def test_exports_keep_names_as_text(store, location, tmp_path, capsys):
    for number, name in enumerate(AWKWARD_NAMES):
        store.add(score(f"{number:02}", name=name))
    assert main(["scores", "--db", location, "--format", "json"]) == 0
    assert [row["name"] for row in json.loads(capsys.readouterr().out)["scores"]] == AWKWARD_NAMES
    assert main(["scores", "--db", location, "--format", "csv", "-o", str(tmp_path / "out")]) == 0
    rows = csv.DictReader((tmp_path / "out").read_text("utf-8").splitlines())
    guarded = ["'" + name if name[0] in "=@" else name for name in AWKWARD_NAMES]
    assert [row["name"] for row in rows] == guarded


@pytest.mark.parametrize(
    ("name", "options", "start"),
    [
        ("x.csv", [], "rank,name"),
        ("x.JSON", [], "{"),
        ("x.txt", [], "Open play"),
        ("x.csv", ["--format", "table"], "Open play"),
    ],
)
def test_an_exports_extension_chooses_its_format(name, options, start, tmp_path):
    open_store().add(score("a"))
    assert main(["scores", "-o", str(tmp_path / name), *options]) == 0
    assert (tmp_path / name).read_text("utf-8").startswith(start)


def test_an_export_never_replaces_a_database(tmp_path, capsys):
    path = str(tmp_path / "db")
    open_store(path).add(score("a"))
    assert main(["scores", "-o", path]) == 2
    assert "is a database" in one_line_error(capsys)
    assert open_store(path).scores() == [score("a")]
