import random
import re
from collections import Counter
from itertools import pairwise, permutations, product

import networkx as nx
import numpy as np
import pytest

import boggle_graph as bg
from boggle_graph.board.grid import rows_of

# From community listings: Princeton's algs4 course and pf-boggle, among others.
LISTINGS = {
    "classic": """
        AACIOT ABILTY ABJMOQu ACDEMP ACELRS ADENVZ AHMORS BIFORX
        DENOSW DKNOTU EEFHIY EGINTV EGKLUY EHINPS ELPSTU GILRUW
    """,
    "new": """
        AAEEGN ABBJOO ACHOPS AFFKPS AOOTTW CIMOTU DEILRX DELRVY
        DISTTY EEGHNW EEINSU EHRTVW EIOSST ELRTTY HIMNQuU HLNNRZ
    """,
    "big": """
        AAAFRS AAEEEE AAFIRS ADENNN AEEEEM AEEGMU AEGMNN AFIRSY BJKQuXZ CCENST
        CEIILT CEILPT CEIPST DDHNOT DHHLOR DHLNOR DHLNOR EIIITT EMOTTT ENSSSU
        FIPRSY GORRVW IPRRRY NOOTUW OOOTTU
    """,
    "super-big": """
        AAAFRS AAEEEE AAEEOO AAFIRS ABDEIO ADENNN AEEEEM AEEGMU AEGMNN
        AEILMN AEINOU AFIRSY AnErHeInQuTh BBJKXZ CCENST CDDLNN CEIITT CEIPST
        CFGNUY DDHNOT DHHLOR DHHNOW DHLNOR EHILRS EIILST EILPST EIO###
        EMOTTT ENSSSU GORRVW HIRSTV HOPRST IPRSYY JKQuWXZ NOOTUW OOOTTU
    """,
}


def is_likely(observed, expected):
    """A chi-square test, passing up to five standard deviations above the mean."""
    observed, expected = np.ravel(observed), np.ravel(expected)
    chi_square = ((observed - expected) ** 2 / expected).sum()
    return chi_square < len(observed) + 5 * np.sqrt(2 * len(observed))


def listed_dice(name):
    return [re.findall("[A-Z#][a-z]?", die) for die in LISTINGS[name].split()]


@pytest.mark.parametrize("name", ["classic", "new", "big", "super-big"])
def test_every_cell_shows_each_face_as_often_as_the_listed_dice_do(name):
    faces = Counter(face for die in listed_dice(name) for face in die)
    boards = bg.roll_boards(50_000, name, seed=0)
    assert set(boards.faces) == set(faces)
    cells = boards.codes.reshape(len(boards), -1).T
    assert len(cells) * 6 == faces.total()
    expected = [len(boards) * faces[face] / faces.total() for face in boards.faces]
    assert is_likely([np.bincount(cell) for cell in cells], [expected] * len(cells))


def test_every_arrangement_of_dice_and_faces_is_equally_likely():
    rolls = Counter(bg.roll_boards(48_000, ["ab", "cd", "efg"], shape=(1, 3), seed=0).strings())
    assert len(rolls) == 6 * 12
    assert is_likely(list(rolls.values()), [48_000 / 72] * 72)
    assert not is_likely(list(rolls.values()), np.linspace(600, 733, 72))


def test_frequencies_fill_any_shape():
    boards = bg.roll_boards(1000, {"a": 3, "th": 1}, shape=(2, 7), seed=0)
    assert boards.codes.shape == (1000, 2, 7)
    assert is_likely(np.bincount(boards.codes.ravel()), [10_500, 3500])


def test_other_shapes_draw_from_whole_sets():
    for text in bg.roll_boards(50, ["a", "b", "c", "d"], shape=(1, 7), seed=0).strings():
        assert sorted(Counter(text.rstrip("/")).values()) == [1, 2, 2, 2]


@pytest.mark.parametrize("die", ["AQuTh", "A Qu Th", ["A", "Qu", "Th"]])
def test_a_users_die_may_have_long_faces(die):
    assert bg.roll_boards(1, [die]).faces == ("A", "Qu", "Th")


@pytest.mark.parametrize(
    "make", [int, np.int64, random.Random, np.random.RandomState, np.random.default_rng]
)
def test_seeds_behave_as_in_networkx(make):
    def roll(seed):
        return rows_of(bg.random_board(seed=seed))

    assert roll(make(1)) == roll(make(1)) != roll(make(2))
    seed = make(1)
    assert (roll(seed) == roll(seed)) == (make in (int, np.int64))


def test_no_seed_uses_the_global_state():
    random.seed(5)
    first, second = bg.roll_boards(1).codes, bg.roll_boards(1).codes
    random.seed(5)
    assert bg.roll_boards(1).codes.tolist() == first.tolist() != second.tolist()


def test_rolled_boards_are_a_sequence_of_graphs_and_of_text():
    boards = bg.roll_boards(60, "super-big", seed=0, moves="hex")
    for G, text in zip(boards, boards.strings(), strict=True):
        assert nx.utils.graphs_equal(G, bg.board_graph(text, moves="hex"))
    assert min(map(len, boards)) == 35
    assert len(boards[10:20]) == len(boards[np.arange(60) < 10]) == 10


@pytest.mark.parametrize(
    ("dice", "options", "message"),
    [
        ("old", {}, "'classic', 'new'"),
        (["ab", "cd"], {}, "give the shape"),
        ((5, 5), {}, "shape="),
        ([], {}, "at least one"),
        ([["a", None]], {}, r"dice\[0\]"),
        ({"a": -1, "b": 2}, {}, "not negative"),
        ("new", {"seed": "x"}, "seed"),
        ("new", {"shape": (2000, 2000)}, "limit"),
    ],
)
def test_bad_dice_are_refused(dice, options, message):
    with pytest.raises(ValueError, match=message):
        bg.random_board(dice, **options)


def test_the_named_dice_are_the_listed_ones_and_cannot_be_changed():
    assert {name: list(map(list, dice)) for name, dice in bg.DICE.items()} == {
        name: listed_dice(name) for name in LISTINGS
    }
    with pytest.raises(TypeError):
        bg.DICE["mine"] = ()
    by_name, by_faces = (bg.roll_boards(9, dice, seed=0) for dice in ("new", bg.DICE["new"]))
    assert list(by_name.strings()) == list(by_faces.strings())


@pytest.mark.parametrize(
    ("word", "classic", "new"),
    [
        ("FORK", True, False),
        ("baby", True, False),
        ("Jazz", False, False),
        ("quit", True, True),
        ("qat", False, False),
        ("e" * 2000, False, False),
    ],
    ids=lambda value: str(value)[:5],
)
def test_which_words_the_dice_can_spell(word, classic, new):
    assert (bg.can_roll(word, "classic"), bg.can_roll(word)) == (classic, new)


def test_can_roll_agrees_with_trying_every_roll():
    rng, faces = random.Random(0), ["a", "b", "c", "ab", "ba", "#"]
    for _ in range(25):
        dice = [rng.sample(faces, 2) for _ in range(4)]
        rolls = {r for n in (1, 2, 3, 4) for some in permutations(dice, n) for r in product(*some)}
        spelled = set(map("".join, rolls))
        for tiles in (tuple(rng.choices(faces[:5], k=rng.randint(1, 4))) for _ in range(20)):
            assert bg.can_roll(bg.board_graph([tiles]), dice) == (tiles in rolls)
            assert bg.can_roll("".join(tiles), dice) == ("".join(tiles) in spelled)


@pytest.mark.parametrize("dice", [*LISTINGS, {"a": 1, "Th": 2, "#": 1}])
def test_a_rolled_board_can_be_rolled(dice):
    assert all(bg.can_roll(G, dice) for G in bg.roll_boards(30, dice, seed=0))


def test_blank_faces_frequencies_and_slips():
    assert bg.can_roll("zoo", ["?", "o", "o"])
    assert not bg.can_roll("zoo", {"z": 0, "o": 1})
    assert bg.can_roll("zoo", {"z": 1, "o": 1})
    assert not bg.can_roll(bg.board_graph("e" * 25))
    with pytest.raises(ValueError, match="board_graph"):
        bg.can_roll("pers/latg/sine/ters")


def test_a_long_word_with_countless_cuts_is_settled():
    # Each of 30 dice shows a pair, and each other pair needs two of the 101 other dice.
    dice = [["th", "an"]] * 30 + ["than"] * 101
    assert bg.can_roll("than" * 40, dice)
    assert not bg.can_roll("than" * 40 + "th", dice)


def test_a_chain_of_thousands_of_dice_can_make_way():
    # Die n shows faces n and n + 1. The last tile moves every other tile to its second die.
    faces = [chr(ord("一") + n) for n in range(1501)]
    dice, tiles = list(pairwise(faces)), [*faces[1:-1], faces[0]]
    assert bg.can_roll(bg.board_graph([tiles]), dice)
    assert not bg.can_roll(bg.board_graph([[*tiles, faces[-1]]]), dice)
