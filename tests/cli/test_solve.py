import csv
import io
import json
import os
import pty
import signal
import subprocess
import sys
import termios
from pathlib import Path

import pytest

import boggle_graph as bg
from boggle_graph.cli import main

MAN = "MBC/ARA/NMO", "--word", "MAN", "ARM", "--word", "CAR"
COMMAND = [sys.executable, "-m", "boggle_graph"]
ENDLESS = [*COMMAND, "solve", "a" * 100, "--word", "a" * 30]


def test_the_table_has_the_board_the_words_longest_first_and_totals(cli):
    assert cli("solve", "ca/ts", "--word", "at", "cats", "dog") == (
        0,
        "c a\nt s\n\n"
        "word  points  paths as (row,col)\n"
        "cats       1  (0,0) (0,1) (1,0) (1,1)\n"
        "at         0  (0,1) (1,0)\n\n"
        "2 words, 2 matches, 1 point\n",
        "",
    )


def test_json_and_csv_hold_the_librarys_matches(cli):
    matches = bg.find_matches(bg.board_graph(MAN[0]), ["MAN", "ARM", "CAR"])
    expected = [{"word": word, "path": list(map(list, path))} for word, path in matches]
    assert json.loads(cli("solve", *MAN, "--format", "json")[1])["matches"] == expected
    rows = csv.DictReader(io.StringIO(cli("solve", *MAN, "--format", "csv")[1]))
    assert [{"word": row["word"], "path": json.loads(row["path"])} for row in rows] == expected


@pytest.mark.parametrize(
    ("arguments", "totals"),
    [
        ((*MAN, "--one-per-word"), [3, 3, 3]),
        ((*MAN, "--min-length", "4"), [0, 0, 0]),
        ((*MAN, "--rules", "word-hunt"), [3, 7, 300]),
        ((*MAN, "--moves", "orthogonal"), [3, 4, 3]),
        (("atxc/", "--word", "cat", "--periodic"), [1, 1, 1]),
        (("ca/ts", "--word", "cat,act", "cats at"), [4, 4, 3]),
        (("qi/te", "--word", "quite", "--qu"), [1, 1, 2]),
        (("catxxx", "--word", "cat", "--shape", "2x3"), [1, 1, 1]),
        (("et/ex", "--word", "été", "--fold", "accents"), [1, 2, 1]),
        (("ca.s/t.xy", "--word", "cat"), [1, 1, 1]),
        (("c.mdx/atxyz", "--word", "cat"), [1, 1, 1]),
        ((".at/c..", "--word", "cat"), [1, 1, 1]),
    ],
)
def test_options(cli, arguments, totals):
    assert (
        list(json.loads(cli("solve", *arguments, "--format", "json")[1])["totals"].values())
        == totals
    )


@pytest.mark.parametrize(
    ("dictionary", "extra", "totals"),
    [
        (["bst", "heap", "tree"], [], "2 words"),
        ([], [], "0 words"),
        (["bst"], ["--word", "x"], "0 words"),
    ],
)
@pytest.mark.parametrize("key", ["dictionary", "Words"])
def test_a_json_problem_supplies_board_and_words(cli, dictionary, extra, totals, key):
    Path("p.json").write_text(json.dumps({key: dictionary, "mat": ["bsh", "tee", "arh"]}))
    assert totals in cli("solve", "p.json", *extra)[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["board.txt"], "no file 'board.txt'"),
        (["b.in"], "no file"),
        (["myboard01"], "no file"),
        (["games/a.csv"], "no file"),
        (["my_boards"], "no file"),
        (["./abcd"], "no file"),
        (["boards/one"], "no file"),
        (["."], "directory"),
        (["ab/c"], "row 2"),
        ([""], "empty"),
        (["abcd", "--words", "missing.txt"], "missing.txt"),
        (["abcd", "--words", ""], "word list"),
        (["ab", "cd"], "one argument"),
        (["abcd", "-o", "out.png"], "--draw"),
        (["abcd", "-o", "out.xlsx"], "cannot write a .xlsx file"),
        (["abcd", "-o", "out.csv.gz"], "--format"),
        (["abcd", "--moves", "queen"], "king"),
        (["abcd", "--min-length", "-1"], "min_length"),
        (["abcd", "--draw", "out.bmp"], ".png"),
        (["abcd", "--draw", "missing/out.png"], "no folder"),
        (["abcd", "--word", "a", "--words", "common"], "not allowed"),
    ],
)
def test_bad_input_gets_one_line_and_exit_code_2(cli, arguments, cause):
    code, out, err = cli("solve", *arguments)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err


@pytest.mark.parametrize(
    ("suffix", "start"), [("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF")]
)
def test_draw(cli, suffix, start):
    code, out, _ = cli("solve", *MAN, "--draw", f"out.{suffix}")
    assert (code, "7 matches" in out) == (0, True)
    assert Path(f"out.{suffix}").read_bytes().startswith(start)


@pytest.mark.parametrize("existing", ["boardfile.txt", "boardfiles"])
def test_a_near_miss_of_a_file_is_not_solved_as_a_board(cli, existing):
    assert cli("solve", "boardfile")[0] == 0
    Path(existing).touch()
    code, _, err = cli("solve", "boardfile")
    assert (code, f"did you mean '{existing}'" in err) == (2, True)


@pytest.mark.parametrize(
    ("arguments", "hint"), [(["abcd", "--word", "common"], "--words"), (["c*/ts"], "wildcard")]
)
def test_a_likely_slip_gets_a_warning(cli, arguments, hint):
    code, _, err = cli("solve", *arguments)
    assert (code, hint in err) == (0, True)


def test_the_output_files_extension_chooses_the_format(cli):
    cli("solve", *MAN, "-o", "out.json")
    assert len(json.loads(Path("out.json").read_text())["matches"]) == 7
    cli("solve", *MAN, "-o", "out.pq")
    assert Path("out.pq").read_bytes().startswith(b"PAR1")
    cli("solve", *MAN, "-o", "out.log")
    assert "7 matches" in Path("out.log").read_text()
    cli("solve", *MAN, "-o", "out.xlsx", "--format", "csv")
    assert Path("out.xlsx").read_text().startswith("word,path,points")


@pytest.mark.parametrize("rules", ["classic", "ruzzle"])
@pytest.mark.parametrize("words", [["--words", "common"], ["--pattern", "[a-m].[^e].?"]])
def test_streamed_points_and_totals_hold_over_many_batches(cli, rules, words):
    board = "/".join(["perslatgsineters"[at:] + "perslatgsineters"[:at] for at in range(0, 16, 3)])
    options = "--rules", rules, "--bonus", "1,1=TW", "--engine", "compiled"
    G, best = bg.board_graph(board, bonuses={(1, 1): "TW"}), {}
    rows = list(
        csv.DictReader(io.StringIO(cli("solve", board, *words, *options, "--format", "csv")[1]))
    )
    for word, _, points in map(dict.values, rows):
        best[word] = max(best.get(word, 0), int(points))
    for word, path, points in map(dict.values, rows[::37]):
        assert int(points) == bg.score_match(G, (word, json.loads(path)), rules)
    totals = json.loads(cli("solve", board, *words, *options, "--format", "json")[1])["totals"]
    assert totals == {"words": len(best), "matches": len(rows), "points": sum(best.values())}


def test_an_error_never_shows_a_password(cli):
    code, _, err = cli("scores", "mongodb://user:secret@127.0.0.1")
    assert (code, "secret" in err) == (2, False)


@pytest.mark.parametrize("command", ["solve", "score"])
def test_no_shared_letter_is_said(cli, command):
    Path("board").write_text("ねこ/いぬ", encoding="utf-8")
    code, _, err = cli(command, "board", "--word", "cat")
    assert (code, "share no letter" in err) == (0, True)


@pytest.mark.parametrize("sign", "=+-@")
def test_csv_keeps_formulas_as_text(cli, sign):
    out = cli("solve", f"a{sign}/bc", f"--word={sign}a", "--format", "csv")[1]
    assert out.splitlines()[1].startswith(f"'{sign}a,")


@pytest.mark.parametrize("form", ["table", "json", "csv"])
def test_control_characters_are_escaped(cli, form):
    code, out, _ = cli("solve", "\x1ba/\x9b\x7f", "--word", "\x1ba\x9b\x7f", "--format", form)
    assert (code, "1b" in out) == (0, True)
    assert out.replace("\n", "").isprintable()


def test_a_failed_run_leaves_existing_files_as_they_were(cli):
    names = ["out.json", "out.png"]
    for name in names:
        Path(name).write_text("precious")
    options = "--timeout", "0.1", "--format", "json", "-o", names[0], "--draw", names[1]
    code, _, err = cli(*ENDLESS[3:], *options)
    assert (code, "may be missing (words found: 1," in err) == (3, True)
    assert {path.name: path.read_text() for path in Path().iterdir()} == dict.fromkeys(
        names, "precious"
    )


def test_version():
    assert subprocess.check_output([*COMMAND, "--version"], text=True).split()[1] == bg.__version__


@pytest.mark.parametrize("form", ["table", "json", "csv"])
def test_stdin_in_utf16_and_output_in_an_ascii_locale(form, tmp_path):
    (tmp_path / "words").write_text("ねこ", encoding="utf-8")
    env = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [*COMMAND, "solve", "-", "--words", tmp_path / "words", "--format", form]
    out = subprocess.check_output(command, input="ねこ\nいぬ".encode("utf-16"), env=env).decode()
    assert (r"\u306d\u3053" if form == "json" else "ねこ") in out


@pytest.mark.parametrize("form", ["json", "csv"])
def test_output_streams_and_a_closed_pipe_ends_it_quietly(form):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*ENDLESS, "--format", form], **pipes) as process:
        assert b"a" * 30 in process.stdout.read(2000)
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.slow
def test_a_terminal_shows_progress_and_ctrl_c_ends_the_run():
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 100))
    command = [*ENDLESS, "--format", "csv", "--timeout", "60"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=theirs) as process:
        os.close(theirs)
        shown = b""
        while b"words found: 1" not in shown:
            shown += os.read(ours, 1000)
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
    os.close(ours)


@pytest.mark.parametrize(
    "arguments",
    [["sh/it"], ["sh/it", "--word", "shit", "hits"], ['{"mat":"sh/it","words":["shit","hits"]}']],
)
def test_no_offensive_holds_for_every_source_of_words(cli, arguments):
    assert "shit" in cli("solve", *arguments)[1]
    out = cli("solve", *arguments, "--no-offensive")[1]
    assert ("shit" in out, "hits" in out) == (False, True)


@pytest.mark.parametrize("engine", ["python", "compiled"])
def test_parquet_holds_every_match_with_its_points(tmp_path, engine):
    import pyarrow.parquet as pq

    board, file = "pers/latg/sine/ters", tmp_path / "out.parquet"
    options = ["--rules", "ruzzle", "--bonus", "1,1=TW", "--engine", engine, "-o", str(file)]
    assert not main(["solve", board, "--words", "common", *options])
    G = bg.board_graph(board, bonuses={(1, 1): "TW"})
    expected = [
        (match.word, list(map(repr, match.path)), bg.score_match(G, match, "ruzzle"))
        for match in bg.find_matches(G, bg.load_words("common"))
    ]
    rows = pq.read_table(file).to_pylist()
    assert sorted((row["word"], row["path"], row["points"]) for row in rows) == sorted(expected)
    assert not main(["solve", board, "--word", "zzz", "-o", str(file)])
    assert pq.read_table(file).num_rows == 0


def test_a_parquet_file_is_never_left_with_a_part_of_the_matches(tmp_path):
    file = tmp_path / "out.parquet"
    assert main(["solve", "a" * 36, "--word", "a" * 20, "--timeout", "0.3", "-o", str(file)])
    assert list(tmp_path.iterdir()) == []
