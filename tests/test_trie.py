import pickle
import unicodedata

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import boggle_graph as bg
from boggle_graph.cli import main
from boggle_graph.wordlists import build

TEXT = st.text("abAé\u0301\u0303g\U000f0000", max_size=4).filter(
    lambda t: t[:1] not in "\u0301\u0303"
)


@given(st.lists(TEXT), TEXT)
def test_a_trie_is_the_set_of_its_folded_words(words, probe):
    def fold(text):
        return unicodedata.normalize("NFC", text.lower())

    first_spellings = {fold(word): word for word in reversed(words)}
    trie = bg.Trie(words)
    assert sorted(trie) == sorted(first_spellings.values())
    assert len(trie) == len(first_spellings)
    assert (probe in trie) == (fold(probe) in first_spellings)
    assert all(word in trie and trie.has_prefix(word) for word in words)


def test_has_prefix():
    trie = bg.Trie(["cat", "dog"])
    prefixes = ["", "C", "cat", "cats", "cb", "e"]
    assert [trie.has_prefix(text) for text in prefixes] == [True, True, True, False, False, False]
    assert not bg.Trie([]).has_prefix("")


@pytest.mark.parametrize(
    ("fold", "a", "b", "equal"),
    [
        ("case", "ΟΔΟΣ", "οδος", True),
        ("case", "οδοσ", "οδος", True),
        ("case", "Fuß", "FUẞ", True),
        ("case", "Fuß", "fuss", False),
        ("case", "é", "e", False),
        ("case", "한", "\u1112\u1161\u11ab", True),
        ("accents", "Été", "ete", True),
        ("accents", "が", "か", False),
        ("case", "ךםןףץ", "כמנפצ", True),
        ("case", "\ufb3a", "כּ", True),
        ("case", "\ufedb\ufe98\ufe8e\ufe8f", "كتاب", True),
        ("accents", "שָׁלוֹם", "שלומ", True),
        ("none", "ם", "מ", False),
        ("spanish", "AÑADIÓ", "an\u0303adio", True),
        ("spanish", "pingüino", "PINGUINO", True),
        ("spanish", "año", "ano", False),
        ("spanish", "AN\u0303O", "ano", False),
        ("spanish", "são", "sao", True),
        ("turkish", "KIZ", "kız", True),
        ("turkish", "İKİ", "iki", True),
        ("turkish", "KIZ", "kiz", False),
        ("none", "Cat", "cat", False),
        (str.casefold, "Fuß", "FUSS", True),
    ],
)
def test_folds(fold, a, b, equal):
    assert (b in bg.Trie([a], fold=fold)) is equal


def test_an_unknown_fold_lists_the_known_ones():
    with pytest.raises(ValueError, match="'case', 'accents', 'spanish', 'turkish', 'none'"):
        bg.Trie(["a"], fold="lower")


def test_stray_space_and_blanks_are_dropped():
    assert list(bg.Trie(["\ufeffcat\r\n", "", "  ", "\xa0dog\t"])) == ["cat", "dog"]


def test_a_trie_does_not_follow_the_list_that_made_it():
    words = ["a", "b"]
    trie = bg.Trie(words)
    words.append("c")
    assert list(trie) == ["a", "b"]


def test_a_used_trie_pickles_small_and_keeps_its_fold():
    trie = bg.Trie(["été", "a" * 5000], fold="accents")
    size = len(pickle.dumps(trie))
    bg.find_words(bg.board_graph(["a" * 5000]), trie, engine="compiled")
    assert len(pickle.dumps(trie)) == size
    assert "ETE" in pickle.loads(pickle.dumps(trie))


def test_set_operations_keep_the_fold():
    assert "ETE" in bg.Trie(["été", "as"], fold="accents") - {"as"}


def test_to_networkx_is_the_prefix_tree():
    words = ["Car", "cart", "cat", "dog"]
    tree = bg.Trie(words).to_networkx()
    oracle = nx.prefix_tree(word.lower() for word in words)
    oracle.remove_node(-1)
    assert nx.is_isomorphic(tree, oracle)
    assert nx.get_node_attributes(tree, "word") == {word.lower(): word for word in words}


def test_a_word_may_have_10000_letters_and_no_more():
    assert len(bg.Trie(["g\u0303" * 10_000])) == 1
    with pytest.raises(ValueError, match="10,000 letters"):
        bg.Trie(["a" * 10_001])


@pytest.mark.parametrize(("name", "size"), [("english", 242_691), ("common", 39_051)])
def test_bundled_lists_have_their_stated_sizes(name, size):
    assert len(bg.load_words(name)) == size


@pytest.mark.skipif(not build.SCOWL.exists(), reason="Debian's scowl package is not installed")
@pytest.mark.parametrize("name", build.LARGEST_SIZE)
def test_bundled_lists_are_what_the_script_makes(name):
    assert list(bg.load_words(name)) == sorted(build.scowl_words(build.LARGEST_SIZE[name]))


@pytest.mark.parametrize("before", [0, 1, 2499, 2500, 2501])
@pytest.mark.parametrize("after", [0, 1])
def test_the_limit_on_a_words_length_holds_wherever_the_word_is(before, after):
    assert "b" * 10_000 in bg.Trie(["a"] * before + ["b" * 10_000] + ["c"] * after)
    with pytest.raises(bg.WordListError, match="10,000 letters"):
        bg.Trie(["a"] * before + ["b" * 10_001] + ["c"] * after)


def test_a_hebrew_crossword_has_plain_letters_where_its_words_have_final_ones(engine):
    # A published mini crossword, dated 2025-07-31. One tile ends אגרוף and begins פטה.
    G = bg.board_graph(["אגרופ", "שרביט", "מבינה", "הווה#", "#זל##"])
    words = ["אגרוף", "שרביט", "מבינה", "הווה", "זל", "אשמה", "גרבוז", "רביול", "וינה", "פטה"]
    assert bg.find_words(G, words, mode="straight", engine=engine) == sorted(words)


def test_a_hebrew_puzzle_shows_no_final_letter_that_would_give_a_word_away():
    board, matches = bg.make_board(["כן", "נכון"], (9, 9), mode="straight", seed=0)
    assert not set("ךםןףץ") & {tile for _, tile in board.nodes(data="letter")}
    assert all(bg.is_word_path(board, *match) for match in matches)


def test_the_command_line_takes_the_spanish_fold(capsys):
    main(["solve", "AÑO/XXI", "--word", "año", "ano", "oí", "--fold", "spanish", "--format", "csv"])
    found = {line.split(",")[0] for line in capsys.readouterr().out.splitlines()[1:]}
    assert found == {"año", "oí"}
