"""The command, the page that it writes, and the jobs that the page gives to Python."""

import base64
import io
import json
import random
import re
import subprocess
import sys
import zipfile
from dataclasses import asdict
from itertools import product
from pathlib import Path

import pytest

import boggle_graph as bg
from boggle_graph.cli import main
from boggle_graph.messages import kept_warnings
from boggle_graph.teaching.checker.case import Rules
from boggle_graph.teaching.homework import jobs, page
from boggle_graph.teaching.homework.boards import player_page, typed_case

from .hosting import PACKAGES
from .student import CRASHES, NO_COLON, PAGES_OF_1_2, RIGHT, STARTER_OF_1_2, STORAGE_OF_1_2, WRAPS


def data_of(html):
    return json.loads(re.search(r'type="application/json">(.*?)</script>', html)[1])


@pytest.fixture
def made(tmp_path, monkeypatch):
    """The data of the page that these flags give. Packing the package is slow, and left out."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(page, "archive", bytes)

    def make(*flags, file="hw.html"):
        assert main(["homework", "-o", file, *flags]) == 0
        return data_of((tmp_path / file).read_text("utf-8"))

    return make


def request(name, lost=None, **fields):
    return json.dumps({"name": name, "rules": asdict(Rules()), "lost": lost or {}, **fields})


def run(code, board="a t", words="at ta", lost=None, announce=lambda *_: None):
    return json.loads(
        jobs.serve(request("run", lost, code=code, board=board, words=words), announce)
    )


def test_the_page_is_small_and_holds_all_that_checking_and_the_player_need(tmp_path):
    assert main(["homework", "-o", str(tmp_path / "hw.html")]) == 0
    html = (tmp_path / "hw.html").read_bytes()
    assert len(html) < 5_000_000
    with zipfile.ZipFile(io.BytesIO(base64.b64decode(data_of(html.decode())["archive"]))) as packed:
        packed.extractall(tmp_path)
    assert b"NetworkX Developers" in (tmp_path / "networkx/LICENSE.txt").read_bytes()
    script = """if True:
        import importlib.util, sys
        sys.path.insert(0, ".")
        assert not importlib.util.find_spec("numpy")
        from boggle_graph.teaching.homework.jobs import serve
        for request in sys.argv[1:]:
            print(serve(request, lambda *_: None))"""
    requests = (
        request("check", code=CRASHES),
        request("watch", rows=["ca", "ts"], words=["cats"], fault="", word=""),
        request("run", code=RIGHT, board="[['c', 'a']]", words="ca"),
    )
    command = [sys.executable, "-I", "-S", "-B", "-c", script, *requests]
    printed = subprocess.run(command, cwd=tmp_path, stdout=subprocess.PIPE, check=True).stdout
    report, player, own = map(json.loads, printed.splitlines())
    assert (report["line"], report["picture"]["rows"], report["passed"]) == (9, [["a"]], False)
    assert player["page"] == bg.explore_search(bg.board_graph("ca/ts"), ["cats"]).html
    assert own["passed"]


@pytest.mark.parametrize(("least", "qu", "upper"), list(product([1, 4, 8], [0, 1], [0, 1])))
def test_the_example_is_right_under_any_rules(made, least, qu, upper):
    data = made("--min-length", str(least), *["--qu"] * qu, *["--upper"] * upper)
    example, given = data["example"], {}
    exec(example["code"], given)
    G, words = bg.board_graph(given["mat"], qu=bool(qu)), given["dictionary"]
    found = set(bg.find_words(G, words, min_length=least))
    assert example["answer"] == repr([word for word in words if word in found])
    assert all(word.isupper() == upper for word in words)
    with_reuse = {match.word for match in bg.find_matches(G, words, mode="walk")}
    on_board = set(bg.find_words(G, words))
    assert example["left_out"] == {
        **dict.fromkeys(set(words) - with_reuse, "its tiles do not touch"),
        **dict.fromkeys(with_reuse - on_board, "it needs a tile twice"),
        **dict.fromkeys(on_board - found, "it is too short"),
    }
    [path], labels = example["picture"]["paths"], example["picture"]["board"]["labels"]
    assert "".join(labels[cell] for cell in path).lower() == example["picture"]["word"].lower()
    task = " ".join(data["task"])
    assert (f"fewer than {least}" in task, "two letters" in task) == (least > 1, qu)


@pytest.mark.parametrize("file", PAGES_OF_1_2)
def test_a_page_knows_the_key_under_which_release_1_2_stored_its_code(made, tmp_path, file):
    (tmp_path / "start.py").write_text(STARTER_OF_1_2, "utf-8")
    key = f"boggle-graph homework {made(*PAGES_OF_1_2[file], file=file)['id']} code"
    assert file in STORAGE_OF_1_2[key]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_starter_is_read_as_python_reads_it(made, tmp_path, encoding):
    (tmp_path / "s.py").write_bytes("# é </script>\r\nx = '$x'\r\n".encode(encoding))
    assert made("--starter", "s.py")["starter"] == "# é </script>\nx = '$x'\n"


@pytest.mark.parametrize("end", ["", "/", "/pyodide.js", "/pyodide.mjs"])
def test_a_schools_address_names_a_folder_with_the_editor_beside_it(made, end):
    data = made("--pyodide", f"https://example.edu/lib/pyodide{end}")
    assert data["pyodide"] == "https://example.edu/lib/pyodide/"
    assert data["editor"] == "https://example.edu/lib/pyodide/../ace-builds/src-min-noconflict/"
    assert "jsdelivr" not in json.dumps(data)


def test_the_manual_names_the_versions_that_the_page_loads():
    manual = Path(__file__).parents[3] / "docs/homework.md"
    assert f"npm install {PACKAGES}\n" in manual.read_text("utf-8")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("-o hw.txt", "extension"),
        ("--min-length 9", "must be under 9"),
        ("--starter none.py", "none.py: No such file"),
        ("--starter s.ipynb", "must be a .py file"),
        ("--starter wide.py", "save it as UTF-8"),
        ("--starter huge.py", "too many for a starter"),
        ("--pyodide example.edu/pyodide", "web address of a folder"),
        ("--pyodide file:///pyodide", "web address of a folder"),
        ("--pyodide https://example.edu/pyodide?v=1", "web address of a folder"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(made, tmp_path, capsys, flags, cause):
    (tmp_path / "wide.py").write_text("pass", "utf-16")
    (tmp_path / "huge.py").write_text("#" * 300_000)
    assert main(["homework", "-o", "hw.html", *flags.split()]) == 2
    assert cause in capsys.readouterr().err
    assert not list(tmp_path.glob("hw.*"))


@pytest.mark.parametrize(
    "board",
    [
        "qi\ntx",
        " Q I\r\n\r\nT X \n",
        "q,i/t,x",
        "Qu i/t x",
        "qui\ntx",
        "[['q','i'],['t','x']]",
        '["QI", "TX"]',
    ],
)
def test_a_board_may_be_typed_in_several_ways(board):
    case = typed_case(board, "['QUIT', 'it'],\nquit; it", Rules(qu=True))
    assert (case.rows, case.words) == (("qi", "tx"), ("quit", "it"))


@pytest.mark.parametrize(
    ("board", "words", "cause"),
    [
        (" \n", "a", "the board is empty"),
        (",/", "a", "the board is empty"),
        ("a", " \n", "at least one word"),
        ("a", "dictionary = []", "at least one word"),
        ("a./bc", "a", "one letter from a to z, not '.'"),
        ("ab\ncd\ne", "a", "row 3 .* has 1 tiles?, but row 1 has 2"),
        ("a1\nbc", "a", "not '1'"),
        ("qu i\nt x", "a", "one letter"),
        ("abc\ndef", "a", "square, but this one is 2x3"),
        ("a", "don’t", "unlike 'don’t'"),
        ("/".join(["a" * 31] * 31), "a", "900 tiles"),
    ],
)
def test_a_case_outside_the_task_is_refused(board, words, cause):
    with pytest.raises(ValueError, match=cause):
        typed_case(board, words, Rules(square=True))


@pytest.mark.parametrize("flags", ["", "--upper --qu", "--size 4"])
def test_the_example_can_be_pasted_as_the_page_prints_it(made, flags):
    data = made(*flags.split())
    board, _, words = data["example"]["code"].partition("\ndictionary")
    case, given = typed_case(board, f"dictionary{words}", Rules(**data["rules"])), {}
    exec(data["example"]["code"], given)
    assert (case.mat, case.dictionary) == (given["mat"], given["dictionary"])


@pytest.mark.parametrize("qu", [False, True])
def test_a_board_of_any_shape_reads_back_from_each_form_that_the_page_writes(qu):
    rng = random.Random(0)
    for height, width in product([1, 2, 3, 4, 9, 16], repeat=2):
        mat = [rng.choices("quat", k=width) for _ in range(height)]
        for text in (repr(mat), "\n".join(map(" ".join, mat))):
            assert typed_case(text, "z", Rules(qu=qu)).mat == mat


def test_a_board_without_any_of_the_words_is_said_to_test_little():
    assert "tests very little" in run(page.STARTER, "a t", "zebra")["remarks"][0]
    assert run(RIGHT, "a t", "at")["remarks"] == []


@pytest.mark.parametrize(
    ("rules", "fault", "word", "step"),
    [
        (Rules(), "missing", "tax", ("match", "tax")),
        (Rules(upper=True), "repeated", "TAX", ("match", "TAX")),
        (Rules(qu=True), "missing", "quit", ("match", "quit")),
        (Rules(), "extra", "tat", ("enter", "ta")),
        (Rules(min_length=5), "extra", "a", ("prune", "a")),
    ],
)
def test_the_player_names_the_word_and_opens_as_near_to_it_as_it_gets(rules, fault, word, step):
    case = typed_case("qi/ta/xx", "a quit taxi tat tax", rules)
    data = data_of(player_page(case, fault, word))
    assert repr(word) in data["notes"][0]
    G = bg.board_graph(case.mat, qu=rules.qu)
    with kept_warnings():
        steps = list(bg.trace_search(G, case.words, min_length=rules.min_length))
    kind, _, prefix = steps[data["first_step"] - 1]
    assert (kind, prefix) == step


def test_a_run_shows_what_the_file_and_the_solver_print():
    reply = run("print('top')\ndef solver(words, mat):\n    print(mat)\n    return words")
    assert (reply["passed"], reply["is_cut"]) == (True, False)
    assert reply["printed"] == "top\n[['a', 't']]\n"
    reply = run("def solver(words, mat):\n    print('é' * 10**6)")
    assert (reply["printed"], reply["is_cut"]) == ("é" * 2000, True)
    assert reply["facts"]["returned"] == "None"


def test_one_board_names_no_cause_but_draws_a_missing_words_path():
    assert run(RIGHT, "a n t", "at")["passed"]
    reply = run(WRAPS, "a n t", "at")
    assert (reply["passed"], reply["diagnosis"], reply["facts"]["extra"]) == (False, "", "['at']")
    assert run(page.STARTER, "x t/a x", "at")["picture"]["paths"] == [[2, 1]]


@pytest.mark.parametrize(
    ("code", "line", "ending"),
    [
        (NO_COLON, 12, "SyntaxError: expected ':'"),
        (CRASHES, 9, "IndexError"),
        ("", None, "no function solver"),
        ("def a(x, y): pass\ndef b(x, y): pass", None, r"\(a, b\): call one solver.$"),
    ],
)
def test_an_error_comes_with_the_students_line(code, line, ending):
    reply = run(code)
    assert (reply["passed"], reply["line"]) == (False, line)
    assert re.search(ending, reply["ending"])


def test_a_call_that_was_lost_is_not_made_again():
    calls = []
    run(RIGHT, announce=lambda name, _: calls.append(name))
    load, _, solve, _ = calls
    reply = run(RIGHT, lost={solve: {"stopped": "out of time", "seconds": 6}})
    assert reply["ending"] == "It was stopped after 6.0 s."
    assert run(RIGHT, lost={load: {"error": "ended Python"}})["ending"] == "It ended Python."
