"""boggle-graph check, and programs in other languages."""

import csv
import json
import os
import pwd
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import pytest

import boggle_graph as bg
from boggle_graph.cli import main
from boggle_graph.runtime.clock import Clock
from boggle_graph.teaching.checker import processes, submissions
from boggle_graph.teaching.checker.case import Case
from boggle_graph.teaching.checker.functions import FunctionRunner

from ..teaching.solvers import MISTAKEN, RECURSIVE, edited

slow = pytest.mark.slow
MANUAL = (Path(__file__).parents[2] / "docs/checker.md").read_text(encoding="utf-8")
CASE = Case(("cat", "xxs"), ("cats", "dog"))
JAVA = """
    Set<String> found = new TreeSet<>();
    for (String word : dictionary)
        for (int at = 0; at < mat.length * mat[0].length(); at++)
            if (spells(mat, word, at / mat[0].length(), at % mat[0].length(), new ArrayList<>()))
                found.add(word);
    return found;
}

static boolean spells(String[] mat, String word, int r, int c, List<Integer> path) {
    if (r < 0 || c < 0 || r >= mat.length || c >= mat[0].length()) return false;
    if (mat[r].charAt(c) != word.charAt(path.size()) || path.contains(r * 100 + c)) return false;
    path.add(r * 100 + c);
    boolean found = path.size() == word.length();
    for (int i = 0; i < 9 && !found; i++)
        found = spells(mat, word, r + i / 3 - 1, c + i % 3 - 1, path);
    path.remove(path.size() - 1);
    return found;
"""
CPP = """
    set<string> words(dictionary.begin(), dictionary.end()), found;
    vector<string> left = mat;
    auto visit = [&](auto& self, size_t r, size_t c, string text) -> void {
        if (r >= mat.size() || c >= mat[0].size() || left[r][c] == '#') return;
        auto next = words.lower_bound(text += mat[r][c]);
        if (next == words.end() || next->rfind(text, 0) != 0) return;
        if (words.count(text)) found.insert(text);
        left[r][c] = '#';
        for (int i = 0; i < 9; i++) self(self, r + i / 3 - 1, c + i % 3 - 1, text);
        left[r][c] = mat[r][c];
    };
    for (size_t r = 0; r < mat.size(); r++)
        for (size_t c = 0; c < mat[0].size(); c++) visit(visit, r, c, "");
    return {found.begin(), found.end()};
"""


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def check(capsys, *arguments):
    code = main(["check", *arguments])
    printed = capsys.readouterr()
    return code, printed.err if code == 2 else printed.out  # Standard error may have a bar too.


def starter(language, *edits):
    return edited(re.search(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)[1], *edits)


def compile_with(*command):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not on PATH")
    subprocess.run(command, check=True)


def run_program(command, seconds=30):
    program = submissions.Program(account={}, classmates=[], command=command)
    with TemporaryDirectory() as folder:
        program.folder, program.clock = Path(folder), Clock(None)
        return program.run(CASE, seconds)


def solver_in(source):
    runner = FunctionRunner()
    runner.load(source.encode(), "ada.py")
    return runner.solver


def python(code):
    return [sys.executable, "-S", "-c", code]


def test_the_python_starter_reads_a_case():
    code = starter("py", "return []", "return [*dictionary, '/'.join(mat)]")
    assert run_program(python(code)).answer == ["cats", "dog", "cat/xxs"]
    assert CASE.text == "2 3 2\ncat\nxxs\ncats\ndog\n"


@slow
def test_the_java_starter_passes_once_it_is_filled_in(capsys):
    Path("Solver.java").write_text(starter("java", "return List.of();", JAVA))
    compile_with("javac", "Solver.java")
    code, text = check(capsys, "--run", "java -XX:TieredStopAtLevel=1 Solver")
    assert (code, text[:7]) == (0, "Passed:")


@slow
def test_the_cpp_starter_passes_once_it_is_filled_in_and_only_if_it_prunes():
    source = "#include <set>\n" + starter("cpp", "return {};", CPP)
    Path("solver.cpp").write_text(
        edited(source, "if (next ==", 'if (!getenv("BRUTE")) if (next ==')
    )
    compile_with("g++", "-O1", "-o", "solver", "solver.cpp")
    assert all(bg.check_solver(["./solver"]).groups.values())
    report = bg.check_solver(["env", "BRUTE=1", Path("solver").resolve()], timeout=1)
    assert (report.mistake, report.groups["pruning"]) == ("no pruning", False)


def test_a_program_that_crashes_is_shown_its_input_and_its_error():
    report = bg.check_solver(["sh", "-c", "echo no such class >&2; exit 3"])
    assert report.diagnosis == "The solver crashed with an error. It ended with exit code 3."
    assert "input      = 1 1 1\n             a\n             a\n" in str(report)
    assert "stderr     = no such class" in str(report)
    assert "signal 11" in run_program(["sh", "-c", "kill -SEGV $$"]).error


def test_a_program_is_held_to_each_limit(monkeypatch):
    monkeypatch.setattr(submissions, "MAX_PROGRAM_MEMORY", 50 << 20)
    monkeypatch.setattr(processes, "MAX_OUTPUT", 1 << 20)
    assert run_program(python("while True: pass"), 0.1).stopped == "out of time"
    assert run_program(["sleep", "30"], 0.1).stopped == "out of time"
    assert run_program(python("a = b'a' * 10**8\nwhile True: pass")).stopped == "out of memory"
    assert run_program(python("while True: print('a' * 999)")).stopped == "too much output"


def has_ended(pid):
    for _ in range(200):
        try:
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.05)
    return False


def test_a_program_behind_a_script_is_stopped_too():
    assert (
        run_program(["sh", "-c", f"sleep 30 & echo $! > {Path.cwd()}/pid; wait"], 0.1).stopped
        == "out of time"
    )
    assert has_ended(int(Path("pid").read_text()))


@slow
def test_a_bad_submission_costs_one_row(capsys):
    start = "import ctypes, itertools, os\ndef solver(words, mat):\n    "
    files = {
        "right": ("from helper import solver\nprint('loaded')\n", ""),
        "syntax": ("def solver(words, mat)\n", "not loaded"),
        "random": ("", "not loaded"),  # Its name must not hide the module from the others.
        "segfault": (start + "ctypes.string_at(0)", "crash"),
        "exit": (start + "os.write(1, b'noise'); os._exit(0)", "crash"),
        "c_loop": (start + "sum(itertools.count())", "endless loop"),
        "huge": (start + "return ['a' * 2 * 10**7]", "too much output"),
        "memory": (start + "a = b'a' * 6 * 10**8; sum(itertools.count())", "out of memory"),
    }
    Path("class/helper").mkdir(parents=True)
    Path("class/helper/__init__.py").write_text("from random import Random\n" + RECURSIVE)
    for name, (source, _) in files.items():
        Path(f"class/{name}.py").write_text(source)
    assert check(capsys, "class", "--timeout", "1", "-o", "marks.csv")[0] == 1
    rows = {
        Path(row["solver"]).stem: row
        for row in csv.DictReader(Path("marks.csv").read_text().splitlines())
    }
    assert {name: row["mistake"] for name, row in rows.items()} == {
        name: mistake for name, (_, mistake) in files.items()
    }
    assert [rows["right"][key] for key in ("verdict", "skills", "speed")] == ["passed", "15", "1"]


@slow
def test_a_file_gets_the_report_that_its_function_gets(capsys):
    source = edited(*MISTAKEN["one-letter words"][0], "def solver", "def find")
    Path("ada.py").write_bytes(source.replace("\n", "\r\n").encode("utf-8-sig"))
    report = bg.check_solver(solver_in(source))
    code, text = check(capsys, "ada.py:find", "--format", "gradescope")
    results = json.loads(text)
    summary, *tests = results["tests"]
    assert (code, results["score"]) == (1, 13)
    assert summary == {"name": "report", "status": "failed", "output": str(report)}
    assert {test["name"]: test["score"] for test in tests} == report.groups
    assert not any("output" in test for test in tests)
    assert {(test["score"], test["max_score"], test["status"]) for test in tests} == {
        (0, 1, "failed"),
        (1, 1, "passed"),
    }


@slow
def test_a_file_that_cannot_be_loaded_says_why(capsys):
    Path("a.py").write_text("x = 1\nname = input()\n")
    Path("b.py").write_text("def f(a, b): pass\ndef g(a, b): pass\n")
    code, text = check(capsys, "a.py", "b.py", "--run", "./missing", "--format", "json")
    first, second, third = (entry["diagnosis"] for entry in json.loads(text))
    assert code == 1
    assert "EOFError: EOF when reading a line, at line 2: name = input()" in first
    assert "several of two arguments (f, g)" in second
    assert "is not a program" in third
    code, text = check(capsys, "b.py:h")
    assert (code, "has no function h" in text) == (2, True)


def test_gradescope_is_told_why_a_skill_is_not_known(capsys):
    _, *tests = json.loads(check(capsys, "--run", "./a", "--format", "gradescope")[1])["tests"]
    assert len(tests) == 15
    assert all("Not known" in t["output"] and "could not be loaded" in t["output"] for t in tests)


def test_several_solvers_give_a_table(capsys):
    assert check(capsys, "--run", "./a", "--run", "./b", "--qu")[1].splitlines() == [
        "solver  verdict  skills  mistake",
        "./a     failed     0/16  not loaded",
        "./b     failed     0/16  not loaded",
        "",
        "0 of 2 passed",
    ]


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("def f(a, b): pass\ndef solver(*both): pass", "solver"),
        ("from os.path import samefile\ndef f(a, b, c=0): pass\ndef g(a, b, c): pass", "f"),
        ("def f(a, b): pass\nif __name__ == '__main__': f(1 / 0)", "f"),
    ],
)
def test_the_solver_is_found_in_a_file(source, name):
    assert solver_in(source).__name__ == name


SPAWNS = """
import os, subprocess, sys
def solver(words, mat):
    child = subprocess.Popen(["sleep", "100"], start_new_session={leaves_group})
    os.mkdir(f"{folder}/pids {{os.getpid()}} {{child.pid}}")
    while True: pass
if __name__ == "__main__": solver([], [])
"""


@slow
@pytest.mark.parametrize(
    "solver", [["a.py"], ["a.py", "b.py"], ["--run", f"{sys.executable} a.py"]]
)
@pytest.mark.parametrize(
    ("ending", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, 143), (signal.SIGKILL, -9)]
)
def test_no_solver_or_child_outlives_the_checker(solver, ending, code, tmp_path):
    can_clean_up = ending != signal.SIGKILL
    for file in ("a.py", "b.py"):
        Path(file).write_text(SPAWNS.format(folder=tmp_path, leaves_group=can_clean_up))
    (temporary := tmp_path / "temporary").mkdir()
    command = [sys.executable, "-m", "boggle_graph", "check", *solver, "--timeout", "60"]
    env = dict(PYTHONPATH=Path(bg.__file__).parents[1], PATH=os.defpath, TMPDIR=temporary)
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, env=env) as process:
        while not list(Path().glob("pids*")) and process.poll() is None:
            time.sleep(0.05)
        process.send_signal(ending)
        assert process.wait(30) == code
    pids = [int(pid) for path in Path().glob("pids*") for pid in path.name.split()[1:]]
    assert len(pids) >= 2
    assert all(map(has_ended, pids))
    assert not can_clean_up or list(temporary.iterdir()) == []


def results_of(capsys, *arguments):
    entries = json.loads(check(capsys, *arguments, "--format", "json")[1])
    return {Path(entry["solver"]).stem: entry for entry in entries}


@slow
def test_a_submission_may_import_its_helpers_but_not_the_package_or_a_classmate(capsys):
    search = RECURSIVE.replace("def solver(dictionary, mat)", "def search(dictionary, mat, unused)")
    files = {
        "ada": "from helper import search\ndef solver(a, b): return search(a, b, 0)",
        "helper": search + "def add(a, b): return a + b",
        "unnamed": RECURSIVE.replace("def solver", "def find") + "def other(a, b): pass",
        "of_unnamed": "from unnamed import find as solver",
        "package": "from boggle_graph import boggle_solver as solver",
        "loaded": "from boggle_graph.teaching.checker.case import Case",
        "late": "def solver(a, b):\n    return __import__('boggle_graph').boggle_solver(a, b)",
        "copy_of": "from ada import solver",
        "by_path": f"import sys; sys.path.append({str(Path.cwd())!r})\nfrom group.ada import *",
    }
    Path("group").mkdir()
    for name, source in files.items():
        Path(f"group/{name}.py").write_text(source)
    results = results_of(capsys, "group")
    assert results.pop("ada")["passed"]
    assert len(results) == 6
    for result in results.values():
        assert "may not import" in result["diagnosis"]
        assert not any(result["groups"].values())


@slow
def test_a_students_helper_modules_are_not_graded(capsys):
    Path("lena/old").mkdir(parents=True)
    Path("lena/search.py").write_text("import nodes\n" + RECURSIVE.replace("def solver", "def run"))
    Path("lena/nodes.py").write_text("def insert(root, word): root.add(word)")
    Path("lena/main.py").write_text("from search import run\nsolver = lambda a, b: run(a, b)")
    assert main(["check", "lena", "--format", "gradescope"]) == 0
    assert json.loads(capsys.readouterr().out)["score"] == 15

    # In a class's folder, search.py cannot be told from a classmate's work.
    assert main(["check", "lena", "--format", "csv"]) == 1
    out, err = capsys.readouterr()
    rows = [row[:2] for row in csv.reader(out.splitlines()[1:])]
    assert rows == [["lena/main.py", "failed"], ["lena/search.py", "passed"]]
    for note in "not checked: lena/old", "nodes.py has no row", "search.py solves the task":
        assert note in err


@slow
def test_a_program_in_python_may_not_import_the_package():
    report = bg.check_solver([sys.executable, "-c", "import boggle_graph"])
    assert "may not import boggle_graph" in str(report)


@slow
@pytest.mark.parametrize("folder", [".", "group"])
def test_a_program_in_python_may_import_its_helpers_but_not_a_classmate(folder, capsys):
    files = {
        "ada": "import helper",
        "helper": "exit(7)",
        "ben": "try: import ada\nexcept ImportError as error: exit(8 * ('may not' in error.msg))",
    }
    Path(folder).mkdir(exist_ok=True)
    for name, source in files.items():
        Path(folder, f"{name}.py").write_text(source)
    runs = [f"--run={sys.executable} {folder}/{name}.py" for name in ("ada", "ben")]
    ada, ben = json.loads(check(capsys, *runs, "--format", "json")[1])
    assert ada["diagnosis"].endswith("exit code 7.")
    assert ben["diagnosis"].endswith("exit code 8.")


THROUGH_A_FILE = """
def solver(dictionary, mat, search=solver):
    with open("output.txt", "w") as file:
        print(*search(dictionary, mat), file=file)
    __import__("time").sleep(0.002)
    with open("output.txt") as file:
        return file.read().split()

if __name__ == "__main__":
    rows, _, _, *lines = open(0).read().split()
    print(*solver(lines[int(rows) :], lines[: int(rows)]))
"""


@slow
@pytest.mark.parametrize("solvers", [["a.py", "b.py"], ["--run", f"{sys.executable} -S a.py"]])
def test_scratch_files_harm_neither_another_run_nor_the_teacher(solvers, capsys):
    for file in ("a.py", "b.py"):
        Path(file).write_text(RECURSIVE + THROUGH_A_FILE)
    Path("output.txt").write_text("the teacher's")
    assert check(capsys, *solvers)[0] == 0
    assert Path("output.txt").read_text() == "the teacher's"
    assert len(list(Path().iterdir())) == 3


def test_a_program_is_found_in_the_folder_above(monkeypatch):
    Path("solver").write_text("#!/bin/sh\ncat data/words")
    Path("solver").chmod(0o755)
    Path("work/data").mkdir(parents=True)
    Path("work/data/words").write_text("cats")
    monkeypatch.chdir("work")
    assert run_program(["../solver"]).answer == ["cats"]


def test_a_solver_runs_as_another_user_who_cannot_read_the_seed_or_write_the_results(capsys):
    Path("seed").write_text("271828\n")
    Path("seed").chmod(0o600)
    Path("results.json").touch(0o644)
    script = "id -un; id -G; cat seed || echo unread; echo > results.json || echo unwritten; exit 1"
    options = "--run", f"sh -c 'exec 1>&2 2>/dev/null; {script}'"
    code, text = check(capsys, *options, "--seed-file", "seed", "--user", "nobody")
    if os.geteuid():
        assert (code, "only root" in text) == (2, True)
        return
    group = str(pwd.getpwnam("nobody").pw_gid)
    assert text.partition("stderr")[2].split()[1:5] == ["nobody", group, "unread", "unwritten"]
    assert "there is no user" in check(capsys, *options, "--user", "no such user")[1]


def test_a_seed_from_a_file_gives_the_cases_of_that_seed(capsys):
    Path("seed").write_text(" 7\r\n")
    for folder, options in dict(a="--seed-file seed", b="--seed 7", c="").items():
        check(capsys, "--export", folder, *options.split())
    a, b, c = (Path(folder, "100.in").read_text() for folder in "abc")
    assert a == b != c


def test_exported_cases_have_the_right_answers(capsys):
    rules = "--min-length", "3", "--qu", "--square"
    assert check(capsys, "--export", "cases", *rules, "--upper") == (0, "")
    count = len(list(Path("cases").glob("*.in")))
    assert count > 100
    for number in range(1, count, 7):
        height, width, size, *lines = Path(f"cases/{number}.in").read_text().split()
        rows, words = lines[: int(height)], lines[int(height) :]
        assert (len(rows[0]), len(words), rows[0].isupper()) == (int(width), int(size), True)
        G = bg.board_graph([list(row) for row in rows], qu=True)
        found = bg.find_words(G, words, min_length=3, engine="python")
        assert Path(f"cases/{number}.ans").read_text().split() == found
    Path("cases/999.in").touch()
    assert "would be left" in check(capsys, "--export", "cases", *rules, "--upper")[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "give a FILE.py"),
        ("nobody.py", "no such file"),
        (".", "holds no .py file"),
        ("Solver.java", "give its command to --run"),
        ("--run ''", "needs a command"),
        ('--run "a \'b"', "No closing quotation"),
        ("--run ./nothing", "is not a program"),
        ("--run a --run b --format gradescope", "one solver, not of 2"),
        ("--run a --timeout 0", "timeout must be"),
        ("--run a --size 2", "size must be"),
        ("--run a --seed-file Solver.java", "must hold one whole number"),
        ("--run a --min-length 0", "min_length must be"),
    ],
)
def test_bad_input_is_refused(arguments, message, capsys):
    Path("Solver.java").touch()
    code, text = check(capsys, *shlex.split(arguments))
    assert (code, message in text) == (2, True)
