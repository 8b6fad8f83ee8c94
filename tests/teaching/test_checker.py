import base64
import io
import itertools
import re
import sys
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pytest
from PIL import Image

import boggle_graph as bg
from boggle_graph import check_solver
from boggle_graph.teaching.checker import verdict
from boggle_graph.teaching.checker.case import Rules
from boggle_graph.teaching.checker.mistakes import MISTAKES
from boggle_graph.teaching.checker.suite import suite_for
from boggle_graph.teaching.checker.trial import Outcome, Runner

from .solvers import (
    FREE,
    MISTAKEN,
    QUEUE,
    READ_QU,
    RECURSIVE,
    SCAN,
    START,
    WORD_BY_WORD,
    for_course,
    solver_from,
)

right = solver_from(RECURSIVE)
slow = pytest.mark.slow
COURSE = dict(min_length=3, qu=True, square=True, upper=True)
FOR_COURSE = (RECURSIVE, *READ_QU, "if text in words", "if len(text) >= 3 and text in words")


@pytest.fixture
def light(monkeypatch):
    """Leave out the heavy cases, which take most of a check's time."""
    monkeypatch.setattr(verdict, "try_heavy_cases", lambda _: "")


@pytest.mark.parametrize(
    "source",
    [RECURSIVE, pytest.param(WORD_BY_WORD, marks=slow)],
    ids=["dfs", "words"],
)
def test_right_solvers_pass(source):
    report = check_solver(solver_from(source))
    assert report
    assert (report.passed, report.mat, report.diagnosis, report.remarks) == (True, None, None, [])
    assert str(report).startswith("Passed:")
    assert list(report.groups.values()) == [True] * 15


@pytest.mark.parametrize(
    "rules",
    [Rules(3, True, True), pytest.param(Rules(), marks=slow), pytest.param(Rules(8), marks=slow)],
    ids=str,
)
def test_the_expected_answers_are_those_of_the_package(rules):
    for case in suite_for(rules, 0):
        if (case.area <= 36 and len(case.words) < 200) or rules == Rules():
            G = bg.board_graph(case.mat, qu=rules.qu)
            found = bg.find_words(G, case.words, min_length=rules.min_length, engine="python")
            assert case.expected == set(found)
        assert len(set(case.words)) == len(case.words)
        assert all(re.fullmatch("[a-z]{1,70}", word) for word in case.words)
        assert len(set(case.shape)) == 1 or not rules.square


def test_the_cases_reach_the_sizes_of_real_use():
    cases = list(suite_for(Rules(), 0))
    assert max(len(word) for case in cases for word in case.expected) == 70
    assert max(min(case.shape) for case in cases) == 21
    assert max(len(case.expected) for case in cases) > 5000
    assert len({letter for c in cases if c.area <= 9 for w in c.expected for letter in w}) == 26


@pytest.mark.parametrize("seed", [None, np.random.default_rng(0)])
@slow
def test_seed_and_timeout_take_what_they_take_elsewhere(seed):
    assert check_solver(lambda words, mat: None, seed=seed, timeout=None).mat == [["a"]]


def assert_is_named(mistake, way, **options):
    report = check_solver(solver_from(*way), **options)
    assert (report.passed, report.mistake) == (False, mistake)
    assert not all(report.groups.values())
    is_repeatable = mistake != "state kept" and "random" not in str(way)
    if (report.missing or report.extra) and is_repeatable and not options.get("upper"):
        answer = solver_from(*way)(report.dictionary, [row[:] for row in report.mat])
        assert sorted(answer + report.missing) == sorted(
            right(report.dictionary, report.mat) + report.extra
        )
    return report


# tests/benchmarks/checker.py tries every way of making each mistake, on several seeds.
@slow
@pytest.mark.usefixtures("light")
@pytest.mark.parametrize("mistake", sorted(MISTAKEN.keys() - {"no pruning", "long words"}))
def test_each_mistake_is_named_on_a_tiny_board(mistake):
    report = assert_is_named(mistake, MISTAKEN[mistake][0])
    assert sum(map(len, report.mat)) <= 9
    assert ("each word once" in lacking(report)) == (mistake == "duplicates")
    assert len(lacking(report) - {"mixed boards"}) <= 1 or mistake == "unknown"


@slow
@pytest.mark.usefixtures("light")
@pytest.mark.parametrize("way", [MISTAKEN["unknown"][at] for at in (1, 2, 4)], ids=range(3))
def test_a_mistake_that_resembles_a_known_one_gets_no_name(way):
    assert "cause is unknown" in assert_is_named("unknown", way).diagnosis


@slow
@pytest.mark.usefixtures("light")
def test_stale_marks_are_named_whatever_the_order_of_the_steps_and_cost_one_skill():
    shuffle = "in steps", "in [steps[at] for at in (5, 0, 7, 3, 1, 6, 4, 2)]"
    way = MISTAKEN["tiles never freed"][1] + shuffle
    report = check_solver(for_course(way, 3, True, skips_short_words=True), min_length=3, qu=True)
    assert report.mistake == "tiles never freed"
    assert lacking(report) == {"backtracking", "mixed boards"}
    assert report._untried == ("speed",)


@pytest.mark.usefixtures("light")
def test_one_mistake_costs_its_own_skill_and_the_mixed_boards():
    report = assert_is_named("long words", MISTAKEN["long words"][0])
    assert [len(word) for word in report.dictionary] == [10]
    assert "over 9 letters" in report.diagnosis
    lost = {skill for skill, held in report.groups.items() if not held}
    assert lost - {"speed"} == {"long words", "mixed boards"}


def lacking(report):
    """The skills that the report says are wrong."""
    return {skill for skill, held in report.groups.items() if not held} - set(report._untried)


@slow
@pytest.mark.usefixtures("light")
def test_a_dictionary_may_be_cut_after_its_short_words_are_dropped():
    solver = for_course(MISTAKEN["dictionary cut short"][1], 3, skips_short_words=True)
    report = check_solver(solver, min_length=3)
    assert report.mistake == "dictionary cut short"
    assert "the last word" in report.diagnosis


@slow
def test_brute_force_is_named_even_if_it_finishes_no_board_of_the_fixed_size():
    report = assert_is_named("no pruning", MISTAKEN["no pruning"][0], size=4, timeout=0.5)
    assert list(map(len, report.mat)) == [4] * 4
    assert "pruning" in lacking(report)


@pytest.mark.usefixtures("light")
def test_a_crash_on_most_boards_is_blamed_on_no_one_skill():
    report = check_solver(lambda words, mat: right(words, mat) if len(mat) < 3 else 1 / 0)
    assert lacking(report) == {"mixed boards"}
    assert not any(report.groups.values())


def test_the_whole_dictionary_earns_no_skill():
    assert not any(check_solver(lambda words, mat: words).groups.values())


@pytest.mark.usefixtures("light")
def test_a_course_gets_its_rules():
    seen = []

    def solver(dictionary, mat):
        seen.append((dictionary, mat))
        return [word.lower() for word in solver_from(*FOR_COURSE)(dictionary, mat)]

    report = check_solver(solver, **COURSE)
    assert report.passed
    assert report.remarks == [
        "The words were given in capitals, and the answer is not. That is accepted."
    ]
    assert "qu" in report.groups
    assert "board shapes" not in report.groups
    assert all(len(mat) == len(mat[0]) and "".join(words + mat[0]).isupper() for words, mat in seen)


@slow
@pytest.mark.usefixtures("light")
@pytest.mark.parametrize(
    ("mistake", "way"),
    [
        ("qu ignored", (RECURSIVE, *FOR_COURSE[3:])),
        ("minimum length ignored", FOR_COURSE[:3]),
        ("short words", (*FOR_COURSE, ">= 3", "> 3")),
    ],
)
def test_a_broken_rule_is_named_on_a_board_that_keeps_the_rules(mistake, way):
    report = assert_is_named(mistake, way, **COURSE)
    assert len(report.mat) == len(report.mat[0])
    assert "".join(report.mat[0] + report.missing + report.extra).isupper()
    assert "<img" in report._repr_html_()


@slow
def test_a_solver_that_scans_the_dictionary_passes_and_is_told_its_time():
    report = check_solver(solver_from(RECURSIVE, *SCAN))
    assert report.passed
    assert [skill for skill, held in report.groups.items() if not held] == ["speed"]
    assert re.match(r"It is slow.* took [\d.]+ s, where a plain trie .* s\.", report.remarks[0])


@slow
def test_a_solver_that_copies_the_board_at_each_step_passes_as_slow():
    copying = (
        "        if not (0 <=",
        "        __import__('copy').deepcopy(mat)\n        if not (0 <=",
    )
    report = check_solver(solver_from(RECURSIVE, *copying), timeout=0.3)
    assert str(report).startswith("Passed, but slow")
    assert "set of" not in report.remarks[0]
    assert "A trie" not in report.remarks[0]


class Timed(Runner):
    """A right solver whose time is a function of the case. It takes no real time."""

    def __init__(self, seconds_for):
        self.seconds_for = seconds_for

    def run(self, case, seconds):
        needed = self.seconds_for(case)
        if needed > seconds:
            return Outcome(stopped="out of time", seconds=seconds)
        return Outcome(sorted(case.expected), seconds=needed)

    def plain_seconds(self, case):
        return 0.08


@pytest.mark.parametrize(
    ("seconds_for", "headline"),
    [
        (lambda case: case.area**2 / 10_000, "Passed, but slow"),  # 19 s on the largest board.
        (lambda case: len(case.words) / 1000, "Passed, but slow"),
        (lambda case: 19 if case.area > 400 else 0.001, "Failed on a 21x21"),
        (lambda case: 19 if len(case.words) > 5000 else 0.001, "Failed on a 2x2"),
        (lambda case: case.area**2 / 1000, "Failed on a 16x16"),  # It would need over a minute.
    ],
)
def test_time_that_grows_steadily_is_slow_and_time_that_leaps_is_a_failure(seconds_for, headline):
    assert str(verdict.judge(Timed(seconds_for), Rules())).startswith(headline)


@slow
def test_a_solver_that_clamps_its_steps_is_given_no_false_cause():
    clamped = "visit(min(max(r + dr, 0), rows - 1), min(max(c + dc, 0), cols - 1),"
    report = check_solver(solver_from(RECURSIVE, "visit(r + dr, c + dc,", clamped), timeout=0.3)
    assert (report.mistake, report.groups["pruning"]) == ("out of time", True)
    assert not re.search("endless|start no word", report.diagnosis)


def fixed_at(size):
    return solver_from(RECURSIVE, "len(mat), len(mat[0])", f"{size}, {size}")


@pytest.mark.parametrize("size", [4, *(pytest.param(n, marks=slow) for n in (3, 5, 12))])
def test_a_solver_for_one_size_passes_under_that_rule(size):
    shapes, solver = set(), fixed_at(size)

    def watched(dictionary, mat):
        shapes.add((len(mat), *set(map(len, mat))))
        return solver(dictionary, mat)

    report = check_solver(watched, size=size)
    assert shapes == {(size, size)}
    assert all(report.groups.values())
    assert not {"board shapes", "large boards"} & set(report.groups) or size > 9
    assert ("pruning" in report.groups) == ("prunes" in str(report)) == (size > 3)


@slow
def test_a_mistake_is_named_even_if_it_gives_some_boards_very_many_paths():
    solver = for_course(MISTAKEN["tile reused"][4], 3, skips_short_words=True)
    assert check_solver(solver, min_length=3).mistake == "tile reused"


@pytest.mark.usefixtures("light")
def test_a_clamped_step_that_stays_on_its_tile_is_named():
    clamp = (
        "cell in tiles:\n            di",
        "cell in {(min(max(path[-1][0] + i, 0), len(mat) - 1), min(max(path[-1][1] + j, 0), "
        "len(mat[0]) - 1)) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j}:\n            di",
    )
    way = QUEUE, *clamp, "== 1 and cell not in path", "<= 1 and cell not in path[:-1]"
    assert "do not clamp it" in assert_is_named("tile reused", way).diagnosis


@pytest.mark.usefixtures("light")
@pytest.mark.parametrize(
    ("size", "solver"),
    [
        (4, fixed_at(4)),
        (5, fixed_at(5)),
        (5, solver_from(RECURSIVE, "(r, c) in seen", "([[0] * 5] * 5)[r][c] or (r, c) in seen")),
    ],
)
def test_a_fixed_size_is_named_when_the_rule_is_off(size, solver):
    report = check_solver(solver)
    assert report.mistake == "board size fixed"
    assert f"--size {size}" in report.diagnosis


@slow
@pytest.mark.usefixtures("light")
@pytest.mark.parametrize(
    ("mistake", "way"),
    [("tile reused", 0), ("wrapping", 2), ("edge missed", 1), ("tiles never freed", 1)],
)
def test_a_mistake_is_named_on_a_board_of_the_fixed_size(mistake, way):
    report = assert_is_named(mistake, MISTAKEN[mistake][way], size=4)
    assert list(map(len, report.mat)) == [4] * 4


@pytest.mark.usefixtures("light")
def test_a_qu_tile_in_capitals_that_ends_the_search_is_named():
    way = *FOR_COURSE, "in steps:", "in steps * (mat[r][c] != 'Q'):"
    assert check_solver(solver_from(*way), **COURSE).mistake == "stops at qu"


@pytest.mark.usefixtures("light")
def test_a_solver_that_knows_neither_rule_is_told_of_both():
    diagnosis = check_solver(right, min_length=3, qu=True).diagnosis
    assert MISTAKES["qu ignored"] in diagnosis
    assert MISTAKES["minimum length ignored"] in diagnosis


@slow
@pytest.mark.usefixtures("light")
@pytest.mark.parametrize(
    ("mistake", "edits"),
    [
        ("stops at qu", ("in steps:", "in steps * (mat[r][c] != 'q'):")),
        ("qu tile missed", ("not in prefixes", "not in prefixes or mat[r][c] == 'q'")),
    ],
)
def test_a_search_that_cannot_cross_a_qu_tile_is_named(mistake, edits):
    report = check_solver(solver_from(RECURSIVE, *READ_QU, *edits), qu=True)
    assert report.mistake == mistake
    assert lacking(report) == {"qu", "mixed boards"}


@slow
def test_a_solver_that_hangs_on_many_words_is_not_taken_for_slow():
    def solver(dictionary, mat):
        while len(dictionary) > 4096:
            pass
        return right(dictionary, mat)

    assert check_solver(solver).mistake == "out of time"


@slow
def test_a_lack_of_pruning_is_told_from_a_loop_on_large_boards():
    report = assert_is_named("no pruning", MISTAKEN["no pruning"][0], timeout=0.5)
    assert (report.groups["tiles used once"], report.groups["pruning"]) == (True, False)
    loop = "    rows, cols =", "    while len(mat) > 3 < len(mat[0]): pass\n    rows, cols ="
    assert_is_named("out of time", (RECURSIVE, *loop), timeout=0.5)


def test_the_manual_has_every_name():
    manual = (Path(__file__).parents[2] / "docs/checker.md").read_text(encoding="utf-8")
    assert [name for name in MISTAKES if f"`{name}`" not in manual] == []
    skills = suite_for(Rules(), 0).skills
    assert [skill for skill in [*skills, "qu"] if f"*{skill}*:" not in manual] == []


@pytest.mark.usefixtures("light")
def test_two_mistakes_are_both_named():
    way = (*MISTAKEN["diagonals missed"][0], *MISTAKEN["one-letter words"][0][1:])
    report = check_solver(solver_from(*way))
    assert re.match("One-letter words are missed.* Also: Diagonal steps", report.diagnosis)


@slow
@pytest.mark.usefixtures("light")
def test_a_failure_prints_its_board_and_the_difference():
    text = str(check_solver(solver_from(*MISTAKEN["wrapping"][2])))
    assert "Failed on a 1x3 board.\n\n    a n t\n" in text
    assert "expected   = []\nreturned   = ['at']\nextra      = ['at']" in text


@pytest.mark.parametrize(
    ("solver", "phrase"),
    [
        (lambda words, mat: print(right(words, mat)), "returned None"),
        (lambda words, mat: " ".join(words), "a list of words"),
        (lambda words, mat: [(word, 1) for word in words], "a list of words"),
        (lambda words, mat: [], "No word is ever found"),
        (lambda words, mat: [word + "!" for word in words], "not in the dictionary"),
        pytest.param(
            lambda words, mat: itertools.cycle(right(words, mat)), "duplicates", marks=slow
        ),
        (lambda words, mat: sys.exit(1), "calls exit()"),
        (lambda words, mat: exit(), "calls exit()"),
        (lambda words, mat: input(), "EOFError"),
        (lambda words, mat: (1 / 0 for _ in mat), "ZeroDivisionError"),
        (lambda mat: [], "takes 1 positional argument"),
    ],
)
@pytest.mark.usefixtures("light")
def test_an_unusable_solver_gets_a_clear_message(solver, phrase):
    stdin = sys.stdin
    report = check_solver(solver)
    assert not report
    assert phrase in report.diagnosis
    assert len(str(report)) < 1000
    assert sys.stdin is stdin


@pytest.mark.parametrize(
    ("mistake", "title"),
    [
        ("diagonals missed", "missing: "),
        ("tile reused", "extra: "),
        ("wrapping", "extra: "),
        ("duplicates", "repeated: "),
    ],
)
@slow
@pytest.mark.usefixtures("light")
def test_the_picture_has_the_path_of_the_wrong_word(mistake, title):
    report = check_solver(solver_from(*MISTAKEN[mistake][2 if mistake == "wrapping" else 0]))
    ax = report.draw()
    assert ax.get_title() == title + (report.missing + report.extra)[0]
    assert ax.lines
    plt.close(ax.figure)


def test_a_notebook_gets_a_picture_and_escaped_text():
    def solver(dictionary, mat):
        raise ValueError("<script>")

    figures, html = plt.get_fignums(), check_solver(solver)._repr_html_()
    assert Image.open(io.BytesIO(base64.b64decode(re.search('base64,(.+?)"', html)[1]))).width > 99
    assert "&lt;script&gt;" in html
    assert "<script>" not in html
    assert plt.get_fignums() == figures


@pytest.mark.parametrize(
    ("solver", "options", "message"),
    [
        (["cats", "dog"], {}, "without calling it"),
        ([], {}, "or a command"),
        ("java Solver", {}, "or a command"),
        (bg.boggle_solver, {"min_length": 0}, "min_length"),
        (bg.boggle_solver, {"min_length": 9}, "min_length must be under 9"),
        (bg.boggle_solver, {"size": 22}, "size must be under 22"),
        (bg.boggle_solver, {"size": (4, 4)}, "size must be a whole number"),
        (bg.boggle_solver, {"qu": "no"}, "qu must be True or False"),
        (bg.boggle_solver, {"seed": "1"}, "seed"),
        (bg.boggle_solver, {"timeout": 0}, "timeout"),
        (bg.boggle_solver, {"timeout": "3"}, "timeout"),
    ],
)
def test_bad_arguments_are_refused(solver, options, message):
    with pytest.raises(ValueError, match=message):
        check_solver(solver, **options)


@pytest.mark.usefixtures("light")
def test_a_right_solver_with_quirks_passes_with_a_remark_for_each(capsys):
    def solver(dictionary, mat):
        sys.stdout.reconfigure(line_buffering=True)
        sys.stdout.buffer.write(b"thinking")
        sys.stdout = io.TextIOWrapper(sys.stdout.buffer)
        found = right(dictionary, mat)
        mat.clear()
        return (word.upper() for word in found)

    report = check_solver(solver)
    assert report.passed
    phrases = ["prints", "its arguments", "returns a generator", "given in lower case"]
    assert all(phrase in remark for phrase, remark in zip(phrases, report.remarks, strict=True))
    assert capsys.readouterr().out == ""


JAVA_HASH = "sum(ord(c) * 31**n for n, c in enumerate(w[::-1])) % 2**32"


@pytest.mark.parametrize(
    ("qu", "edits"),
    [
        (
            False,
            ("seen.add((r, c))", "r * cols + c > 256 or seen.add((r, c))", "remove", "discard"),
        ),
        (False, (FREE, "seen.difference_update((r, col) for col in [c, *range(16, cols)])")),
        (False, ("visit(r + dr,", "visit((r + dr) % rows if r + dr > 20 else r + dr,")),
        (
            False,
            (
                "if text in words",
                "if text in words and not {(r + i, c + j) for i, j in steps} <= seen",
            ),
        ),
        (
            False,
            (
                "(r, c) in seen",
                "(r, c) in [*seen][-12:]",
                "[], set()",
                "[], {}",
                "seen.add((r, c))",
                "seen[r, c] = 1",
                FREE,
                "seen.pop((r, c), 0)",
            ),
        ),
        (False, (START, f"(sum(mat[:r], []) + mat[r][:c]).count(mat[r][c]) > 32 or {START}")),
        (False, ("sorted(set(found))", f"list({{{JAVA_HASH}: w for w in found}}.values())")),
        (True, ("[r][c]\n", "[r][c]; text += 'u' * (text[-1] == 'q' and 'q' not in text[:-1])\n")),
        (
            True,
            ("[r][c]\n", "[r][c]; text += 'u' * (text[-1] == 'q' and text + 'u' in prefixes)\n"),
        ),
    ],
    ids=[
        "reuse far away",
        "far tiles freed too soon",
        "wrapping far away",
        "a walled-in end",
        "a long loop",
        "the first starts only",
        "hashes",
        "a second q",
        "q as a last resort",
    ],
)
@pytest.mark.parametrize("seed", range(2))
def test_a_mistake_that_seldom_shows_meets_a_case(qu, edits, seed):
    solver, cases = solver_from(RECURSIVE, *edits), suite_for(Rules(qu=qu), seed).light
    assert any(set(solver(case.dictionary, case.mat)) != case.expected for case in cases)
