"""Proofs against scoring every board, and their bounds against exact scores."""

import re
from itertools import permutations, product
from random import Random

import numpy as np
import pytest

import boggle_graph as bg
from boggle_graph.research.encode import Reading
from boggle_graph.research.proof import classes, finds, search, terms
from boggle_graph.research.proof.job import ProofJob
from boggle_graph.research.space import SearchSpace
from boggle_graph.runtime import jit
from boggle_graph.runtime.clock import Clock

from ..processes import WITHOUT_NUMBA, run_python

pytestmark = pytest.mark.filterwarnings("ignore:a die has a lone Q", "error:numba cannot work")

SHAPES = [(1, 1), (1, 5), (2, 2), (2, 3), (3, 2), (2, 4), (3, 3)]
RULES = ["classic", "count", "word-hunt", {1: 1, 3: 10**12}, lambda word: sum(map(ord, word)) % 7]
MOST_BOARDS = 2500


def random_problem(seed):
    """The arguments of a proof, and the tiles that each cell may show, whatever the dice."""
    rng = Random(seed)
    shape, letters = rng.choice(SHAPES), rng.choice(["ab", "abc", "aqu", "abqu", "aéß", "abcde"])
    lengths = range(1, min(shape[0] * shape[1] + 2, 7))
    words = {"".join(rng.choices(letters, k=rng.choice(lengths))) for _ in range(40)} | {letters}
    options = {
        "moves": rng.choice(["king", "orthogonal", "hex"]),
        "periodic": rng.random() < 0.4,
        "qu": rng.random() < 0.5,
    }
    cells, faces = list(np.ndindex(shape)), list(letters)
    if rng.random() < 0.35:
        kinds = [*letters, letters[:2], "?"]
        faces = rng.sample(kinds, 3)
        options["dice"] = [rng.sample(faces, rng.randint(1, 3)) for _ in range(len(cells) + 1)]
    fixed = {}
    for cell in rng.sample(cells, len(cells) - 1):
        if len(faces) ** (len(cells) - len(fixed)) > MOST_BOARDS or rng.random() < 0.1:
            odd = [] if "dice" in options else ["?", letters[:2], "z"]
            fixed[cell] = rng.choice([*faces, "#", "#", *odd])
    tiles = [[fixed[cell]] if cell in fixed else faces for cell in cells]
    if options["qu"]:
        tiles = [list({"qu" if tile == "q" else tile for tile in each}) for each in tiles]
        if "dice" in options:
            options["dice"] = [["qu" if f == "q" else f for f in die] for die in options["dice"]]
    return (shape, sorted(words), rng.choice(RULES)), options | {"fixed": fixed}, tiles


def every_score(shape, words, rules, options, tiles):
    """Each board that the dice allow, as its rows, with its score."""
    boards = [np.reshape(board, shape).tolist() for board in product(*tiles)]
    grid = {name: options[name] for name in ("moves", "periodic")}
    if "dice" in options:
        rolls = {}
        for rows in boards:
            if (key := tuple(sorted(np.ravel(rows)))) not in rolls:
                rolls[key] = bg.can_roll(bg.board_graph([list(key)]), options["dice"])
        boards = [rows for rows in boards if rolls[tuple(sorted(np.ravel(rows)))]]
    return list(zip(boards, bg.score_boards(boards, words, rules, **grid).tolist(), strict=True))


def check_proof(seed):
    arguments, options, tiles = random_problem(seed)
    scored = every_score(*arguments, options, tiles)
    if not scored:
        with pytest.raises(ValueError, match="dice"):
            bg.prove_best_boards(*arguments, **options)
        return
    grid = {name: options[name] for name in ("moves", "periodic")}
    ranked = sorted((score for _, score in scored), reverse=True)
    at_least = None if seed % 2 else ranked[min(40, len(ranked) // 2)]
    proof = bg.prove_best_boards(*arguments, at_least=at_least, **options)

    assert proof.at_least == (ranked[0] if at_least is None else at_least)
    expected = {
        (bg.canonical_board(bg.board_graph(rows, **grid)), score)
        for rows, score in scored
        if score >= proof.at_least
    }
    listed = [(bg.canonical_board(text, **grid), score) for text, score in proof.boards]
    assert sorted(listed) == sorted(expected)
    assert [n for _, n in listed] == sorted((n for _, n in listed), reverse=True)
    for text, _ in proof.boards:
        G = bg.board_graph(text, **grid)
        for cell, choices in zip(np.ndindex(arguments[0]), tiles, strict=True):
            assert (G.nodes[cell]["letter"].lower() if cell in G else "#") in choices


@pytest.fixture
def small_limits(monkeypatch):
    """Even a tiny job has many classes, splits them, and pauses often."""
    monkeypatch.setattr(terms, "COMPILED", terms.Limits(terms=300, paths=400, steps=20))


@pytest.mark.parametrize("seed", range(24))
def test_a_proof_lists_what_scoring_every_board_finds(seed):
    check_proof(seed)


@pytest.mark.parametrize("seed", range(100, 112))
def test_so_it_does_with_many_classes(seed, small_limits):
    check_proof(seed)


@pytest.mark.parametrize("seed", [200, 204, 206, 208, 210])
def test_so_it_does_in_python(seed, monkeypatch):
    monkeypatch.setattr(jit, "has_numba", lambda: False)
    check_proof(seed)


@pytest.mark.slow
@pytest.mark.parametrize("first", [1000, 2000])
def test_so_it_does_on_many_more_problems(first, request):
    if first == 2000:
        request.getfixturevalue("small_limits")
    for seed in range(first, first + 60):
        check_proof(seed)


@pytest.mark.parametrize("seed", range(16))
def test_a_proof_lists_the_rolls_that_show_a_blocked_face(seed):
    rng = Random(seed)
    shape, grid = (
        rng.choice([(1, 4), (2, 2), (1, 5)]),
        {"moves": rng.choice(["king", "orthogonal"])},
    )
    words = ["abc", *("".join(rng.choices("abc", k=rng.randint(1, 3))) for _ in range(5))]
    dice = [["a", "#"], *(rng.sample("abc#", 2) for _ in range(4))]
    fixed = {(0, 0): "a"} if seed % 4 == 0 else {}
    rolls = {roll for some in permutations(dice, shape[0] * shape[1]) for roll in product(*some)}
    boards = [
        bg.board_graph(np.reshape(roll, shape).tolist(), **grid)
        for roll in rolls
        if set(roll) != {"#"} and (not fixed or roll[0] == "a")
    ]
    scores = bg.score_boards(boards, words, "count").tolist()
    at_least = None if seed % 2 else seed % 3
    proof = bg.prove_best_boards(
        shape, words, "count", dice=dice, fixed=fixed, at_least=at_least, **grid
    )
    least = max(scores) if at_least is None else at_least
    expected = {
        (bg.canonical_board(G), n) for G, n in zip(boards, scores, strict=True) if n >= least
    }
    listed = [(bg.canonical_board(text, **grid), score) for text, score in proof.boards]
    assert sorted(listed) == sorted(expected)


def test_a_best_board_may_have_a_blocked_face():
    proof = bg.prove_best_boards((1, 4), ["cat"], dice=["c", "a", "t", "x#"], fixed={(0, 0): "c"})
    assert [text[:4].replace("#", ".") for text, _ in proof.boards] == ["cat.", "catx"]


def job_for(shape, words, rules="classic", fixed=None, dice=None, **grid):
    return ProofJob(SearchSpace(shape, words, rules, 1, None, Reading(**grid), dice, fixed))


def passing(job, boards, threshold):
    """The boards of a class that its bounds let through."""
    found = search.candidates(job, boards, finds.Finds(len(boards), threshold, False), Clock(None))
    return {tuple(board) for some in found for board in some.tolist()}


@pytest.mark.parametrize("seed", range(12))
def test_no_bound_is_below_the_score(words, seed):
    rng, rules = Random(seed), RULES[seed % len(RULES)]
    grid = {"moves": rng.choice(["king", "hex"]), "qu": True}
    job = job_for(rng.choice([(3, 3), (2, 5), (3, 4)]), words, rules, **grid)
    good = [job.space.faces.index(face) for face in ["qu", *"aeeistrnlp"]]
    boards = tuple(tuple({*rng.sample(good, 2)}) for _ in job.all_boards)
    members = np.array(list(product(*boards)), np.uint8)
    scores = bg.score_boards(job.space.on_grid(members), words, rules)
    for threshold in np.quantile(scores, [0.5, 0.9, 1], method="higher").tolist():
        through = passing(job, boards, threshold)
        assert through >= set(map(tuple, members[scores >= threshold].tolist()))
    if rules == "classic":
        assert len(through) < len(members) / 2


def test_the_bound_of_a_board_of_different_letters_is_its_score(words):
    job = job_for((2, 3), words)
    pairs = [
        tuple(map(job.space.faces.index, pair)) for pair in ["sp", "ea", "tl", "rn", "io", "dm"]
    ]
    members = np.array(list(product(*pairs)), np.uint8)
    scores = bg.score_boards(job.space.on_grid(members), words)
    for threshold in set(scores.tolist()):
        exact = set(map(tuple, members[scores >= threshold].tolist()))
        assert passing(job, tuple(pairs), threshold) == exact


def test_the_pictured_example():
    job = job_for((1, 3), ["at", "caw", "cot", "ho", "how", "ow"], "count")

    def through(parts, threshold):
        boards = tuple(tuple(map(job.space.faces.index, part)) for part in parts)
        return {"".join(job.space.faces[n] for n in row) for row in passing(job, boards, threshold)}

    assert through(["ch", "ao", "tw"], 2) == through(["ch", "ao", "tw"], 3) == {"how"}
    assert through(["ch", "ao", "tw"], 4) == through(["ch", "a", "tw"], 2) == set()


def test_points_beyond_16_and_32_bits_lose_no_board():
    words = ["".join(letters) for n in range(3, 7) for letters in product("abc", repeat=n)]
    for rules in ("word-hunt", {3: 2**39 + 1, 6: 1}, {3: 1, 4: 65_535}):
        tiles, grid = ["abc"] * 6, {"moves": "king", "periodic": False}
        best = max(score for _, score in every_score((2, 3), words, rules, grid, tiles))
        assert bg.prove_best_boards((2, 3), words, rules).at_least == best > 65_535


def test_the_threshold_rises_from_a_poor_climb(monkeypatch):
    monkeypatch.setattr("boggle_graph.research.proof.prove._climb", lambda *_: 0)
    for seed in range(1, 12, 2):
        check_proof(seed)
    # More boards tie at 0 than may be listed, before any with a word is met.
    monkeypatch.setattr(finds, "MAX_BOARDS", 50)
    assert bg.prove_best_boards((1, 6), ["fedcab"]).boards == [("bacdef/", 3)]


def test_it_parts_vowels_from_consonants(words):
    job = job_for((3, 3), words)
    halves = classes.halves(job, job.all_boards[0])
    vowels, others = sorted(({job.space.faces[code] for code in half} for half in halves), key=len)
    assert (vowels >= set("aeio"), others >= set("lnrt")) == (True, True)


def test_boards_that_only_score_alike_are_all_listed():
    # All four cells touch, so any order scores; a square's turns make 3 sets of the 24.
    assert bg.prove_best_boards((2, 2), ["abcd"]).boards == [
        ("ab/cd", 1),
        ("ab/dc", 1),
        ("ac/db", 1),
    ]


def test_a_threshold_above_the_best_proves_that_there_is_none():
    proof = bg.prove_best_boards((2, 2), ["cat"], at_least=2)
    assert (proof.boards, repr(proof)) == ([], "<Proof: 0 boards score 2 or more>")


def test_lengths_count():
    proof = bg.prove_best_boards((1, 4), ["tab", "bat", "stop"], min_length=4)
    assert proof.boards == [("pots/", 1)]


@pytest.mark.parametrize("length", [{"min_length": 3}, {"max_length": 3}])
def test_words_of_other_lengths_still_give_their_letters(length):
    other = "ox" if "min_length" in length else "oxox"
    proof = bg.prove_best_boards((1, 4), ["cat", other], {2: 1}, **length)
    expected = [f"cat{x}" for x in "acotx"] + [f"{x}cat" for x in "acotx"]
    assert {text[:4] for text, _ in proof.boards} == {min(t, t[::-1]) for t in expected}


def test_too_many_boards_are_refused(monkeypatch):
    monkeypatch.setattr(finds, "MAX_BOARDS", 100)
    with pytest.raises(ValueError, match=r"over 100 boards.* score 1 or more.*at_least= higher"):
        bg.prove_best_boards((3, 3), ["cat"], at_least=1)
    with pytest.raises(ValueError, match="the best score is 1, but over 100 boards"):
        bg.prove_best_boards((3, 3), ["cat"])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rules": {3: 1, 4: -1}}, "no negative points, but 'cats' scores -1"),
        ({"rules": "ruzzle"}, "tile rules"),
        ({"at_least": -1}, "at_least must be"),
        ({"at_least": 2**63}, "at_least must be at most"),
        ({"at_least": 1.5}, "at_least must be"),
        ({"shape": (8, 8)}, "at most 62 tiles"),
        ({"dice": ["c", "a"]}, "2 dice cannot fill 4 cells"),
        ({"fixed": {(0, 0): "\u0301"}}, "starts with a mark"),
        ({"dice": [*"cats", "##"]}, "faces are all blocked"),
        ({"workers": 0}, "workers must be"),
    ],
)
def test_bad_arguments_are_named(options, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        bg.prove_best_boards(**{"shape": (2, 2), "words": ["cat", "cats"]} | options)


def test_without_numba_a_large_job_names_the_extra():
    code = """
        import boggle_graph as bg
        print(bg.prove_best_boards((1, 3), ["cat"]).boards)
        try:
            bg.prove_best_boards((3, 3), bg.load_words("common"))
        except ImportError as error:
            print(error)
    """
    tiny, large = run_python(code, WITHOUT_NUMBA).splitlines()
    assert (tiny, "fast extra" in large) == ("[('cat/', 1)]", True)


@pytest.mark.slow
def test_the_best_3x3_boards_are_those_that_hybrid_boggle_proved(enable2k):
    published = """545 542 540 536 528 528 527 526 524 523 522 520 520 520 518 514 514 514 513 511
        510 508 508 507 507 505 505 505 504 504 504 503 503 503 502 502 501 501 501 500 500 500"""
    proof = bg.prove_best_boards((3, 3), enable2k, qu=True, at_least=500)
    assert [score for _, score in proof.boards] == list(map(int, published.split()))
    assert proof.boards[0][0] == bg.canonical_board("str/eae/dlp")
