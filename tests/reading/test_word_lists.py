import gzip
import json
import tracemalloc
import warnings
from contextlib import nullcontext
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boggle_graph as bg
from boggle_graph.errors import BoardError, WordListError

from ..known import WORD_FILES
from ..shared import shared_file

pytestmark = pytest.mark.filterwarnings("error")

CATS = ["cat", "cats"]
CLUB, PETS = "Club list (2024). 3 words, cast by vote.\n\n", ["CAT", "CATS", "DOG"]
WARNINGS = {
    "legacy.txt": "cp1252",
    "no-mark.txt": "read as utf-16-[lb]e, which is a guess",
    "hunspell.dic": "affixes are not expanded",
    "morphology.dic": "affixes are not expanded",
    "flags.dic": "affixes",
    "escaped.dic": "forbidden words and parts of compounds are kept",
    "german.csv": "left out 2 words .* 'Begriff Anteil'",
    "total.csv": "left out 1 word .* 'Total'",
    "tagged.txt": "left out",
    "glossary.txt": "left out",
    "glossary.csv": "left out",
    "named.txt": "left out",
    "named.csv": "left out 2 words",
    "titled.csv": "left out 2 words .* 'Pets of 2020'",
    "notice.txt": "left out",
    "unmarked.txt": "left out 2 words .* 'Pets'",
}


def load(tmp_path, data, name="words.txt", **options):
    (tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return bg.load_words(tmp_path / name, **options)


@pytest.mark.parametrize(
    ("name", "text", "encoding", "words"),
    [
        *WORD_FILES,
        ("mac.txt", "cat\rcats\r", "utf-8", CATS),
        ("no-mark.txt", "cat\ncats\n", "utf-16-le", CATS),
        ("no-mark.txt", "кот\nкоты\n", "utf-16-be", ["кот", "коты"]),
        ("like-a-bitmap.txt", "BMW\ncafé\n", "utf-8", ["BMW", "café"]),
        ("short.txt", "I'm\ncan't\nwon't\n", "utf-8", ["I'm", "can't", "won't"]),
        ("dos.txt", "cat\r\ncats\r\n\x1a", "utf-8", CATS),
        ("joined.txt", "\ufeffcat\n\ufeffcats\n", "utf-8", CATS),
        ("remarks.txt", "cat # a pet\n  # more\ncats\n", "utf-8", CATS),
        ("spaces.txt", "cat\xa0cats act dog\n", "utf-8", [*CATS, "act", "dog"]),
        ("quoted.txt", '"cat", "cats"\n', "utf-8", CATS),
        ("counted.txt", "2\ncat\ncats\n", "utf-8", CATS),
        ("counts-first.txt", "    120 cat\n      7 cats\n", "utf-8", CATS),
        ("numbered.txt", "1. cat\n2. cats\n", "utf-8", CATS),
        ("shares.tsv", "cat\t0.5\ncats\t1e-3\n", "utf-8", CATS),
        ("headed.txt", "word count\ncat 1,200\ncats 7\n", "utf-8", CATS),
        ("german.csv", "Begriff;Anteil\ncat;0,5\ncats;0,1\n", "utf-8", CATS),
        ("ranked.csv", 'rank,Word,pos\n1,"cat",noun\n2,cats,noun\n', "utf-8-sig", CATS),
        ("indexed.csv", ",word\n0,cat\n1,cats\n", "utf-8", CATS),
        (
            "defined.csv",
            'word,definition\ncat,"a pet, small"\ncats,"more\nof them"\n',
            "utf-8",
            CATS,
        ),
        ("glossary.txt", "cat\ta small pet\ncats\tmore of them\n", "utf-8", CATS),
        ("table.md", "| word | count |\n|---|---|\n| cat | 3 |\n| cats | 1 |\n", "utf-8", CATS),
        ("titled.csv", "Pets of 2020,\n,\nword,count\ncat,3\ncats,1\n", "utf-8", CATS),
        ("fenced.txt", '```json\n["cat", "cats"]\n```\n', "utf-8", CATS),
        ("single.txt", "'cat', “cats” // pets\n", "utf-8", CATS),
        ("flags.dic", "cat/S\ncats\n", "utf-8", CATS),
        ("colons.txt", "cat:12\ncats:3\n", "utf-8", CATS),
        ("glossary.csv", "cat,a small pet\ncats,more of them\n", "utf-8", CATS),
        ("hashes.csv", 'word,type\ncat,see #one\ncats,"a #b"\n', "utf-8", CATS),
        ("frame.json", '{"word":{"0":"cat","1":"cats"},"n":{"0":1,"1":2}}', "utf-8", CATS),
        ("series.json", '{"0": "cat", "1": "cats"}', "utf-8", CATS),
        ("column.csv", "word\ncat\ncats\n", "utf-8", CATS),
        ("tagged.txt", "cat,noun,3\ncats,noun,1\n", "utf-8", CATS),
        ("grid.csv", "cat,cats\nact,dog\n", "utf-8", [*CATS, "act", "dog"]),
        ("missing.csv", "word,n\nnull,1\nnan,2\nword,3\n", "utf-8", ["null", "nan", "word"]),
        ("no-header.csv", "word,3\nnan,2\n", "utf-8", ["word", "nan"]),
        ("missing.txt", "null\nnan\nNone\ninf\n", "utf-8", ["null", "nan", "None", "inf"]),
        ("digits.txt", "12\n345\n", "utf-8", ["12", "345"]),
        ("morphology.dic", "2\ncat/S po:noun\ncats\n", "utf-8", CATS),
        ("custom.dic", "cat\ncats\n", "utf-16", CATS),
        ("wrapped.json", '{"name": "pets", "words": ["cat", "cats"]}', "utf-8", CATS),
        ("problem.json", '{"dictionary": ["cat", "cats"], "mat": ["ca"]}', "utf-8", CATS),
        ("keys.json", '{"words": 1, "dictionary": 2}', "utf-8", ["words", "dictionary"]),
        ("records.json", '[{"word": "cat", "n": 1}, {"word": "cats"}]', "utf-8", CATS),
        ("pairs.json", '[["cat", 3], ["cats", 1]]', "utf-8", CATS),
        (
            "glossary.txt",
            "CAT a small pet [n -S]\nCATS <cat=n> [n]\nDOG a pet that can act [n -S]\n",
            "utf-8",
            PETS,
        ),
        ("named.txt", CLUB + "CAT\nCATS\nDOG\n", "utf-8", PETS),
        (
            "glossary.txt",
            CLUB
            + "CAT\ta small pet [n -S]\nCATS\tCAT, a small pet [n]\n"
            + "DOG\ta pet that can act [n -S]\n",
            "utf-8",
            PETS,
        ),
        ("w.js", 'const WORDS = ["cat","act","cats"];\n', "utf-8", [*CATS, "act"]),
        (
            "glossary.csv",
            "cat,a pet; it purrs\ndog,a loyal pet\nemu,a big bird\n",
            "utf-8",
            ["cat", "dog", "emu"],
        ),
        (
            "notice.txt",
            "Made with:\n size 6\nhttp://a.b/c\n\nUse it freely.\n---\n" + "cat\ncats\n" * 3,
            "utf-8",
            CATS,
        ),
        ("bullets.md", "# Pets\n- cat\n- cats\n", "utf-8", CATS),
        ("escaped.dic", "2\nand\\/or\nice cream/S\n", "utf-8", ["and/or", "ice cream"]),
        ("named.txt", "My word list\ncat\ncats\n", "utf-8", CATS),
        ("phrase.txt", "cat\ncats\n" * 10 + "ice cream\n", "utf-8", [*CATS, "ice cream"]),
        ("named.csv", "Pets,Totals\nword,count\ncat,3\ncats,1\n", "utf-8", CATS),
        ("total.csv", "word,n\ncat,1\ncats,2\nTotal,3\n", "utf-8", CATS),
        ("glossary.txt", "КОТ зверь в доме\nПЁС собака\n", "utf-8", ["КОТ", "ПЁС"]),
        ("w.py", r"w = ['cat', 'it\'s']", "utf-8", ["cat", "it's"]),
        ("named.txt", "My word list\ncat, cats\n", "utf-8", CATS),
        ("prose.txt", "cat my pet\nemu bird\n", "utf-8", ["cat", "my", "pet", "emu", "bird"]),
        ("prose.txt", "cat feline\nemu bird\n", "utf-8", ["cat", "feline", "emu", "bird"]),
        ("named.txt", CLUB + "cat a pet\n", "utf-8", ["cat", "a", "pet"]),
        ("named.txt", "My word list\n- cat\n", "utf-8", ["cat"]),
        ("named.txt", "Pets\n1. cat - a pet\n2. cats - more\n", "utf-8", CATS),
        ("w.txt", "1. cat   3. act\n2. cats\t4. dog\n", "utf-8", [*CATS, "act", "dog"]),
        ("unmarked.txt", "Pets\n- cat\n- cats\nFood\n- egg\n", "utf-8", [*CATS, "egg"]),
        ("empty.txt", "", "utf-8", []),
    ],
)
@pytest.mark.parametrize("packed", [False, True])
def test_a_file_is_read_as_its_words(name, text, encoding, words, packed, tmp_path):
    data = text.encode(encoding)
    with pytest.warns(match=WARNINGS[name]) if name in WARNINGS else nullcontext():
        trie = load(tmp_path, gzip.compress(data) if packed else data, name + ".gz" * packed)
    assert sorted(trie) == sorted(words)


@pytest.mark.parametrize("read", [bg.load_words, bg.read_board])
@pytest.mark.parametrize("text", ["c,a\nt,s", "café,12\ndog,2\n", "M,É,C\r\nA,R,A\r\nN,M,O"])
def test_a_stray_nul_is_never_read_in_silence(read, text, tmp_path):
    data = text.encode()
    for at in range(len(data) + 1):
        (tmp_path / "a.csv").write_bytes(data[:at] + b"\0" + data[at:])
        with pytest.raises((BoardError, WordListError, UserWarning), match=r"NUL|binary|encoding"):
            read(tmp_path / "a.csv")


@pytest.mark.parametrize("title", ["", "Spellings\n", "Name: ____\nWeek 3\n\n"])
@pytest.mark.parametrize(
    "marker", ["{n}. ", "{n}.", "{n})\t", "({n}) ", "{n} - ", "{abc}. ", "- ", "•\t", "  * ", "☐ "]
)
def test_a_spelling_list_keeps_its_phrases_and_loses_its_markers(title, marker, tmp_path):
    entries = ["cat", "ice cream", "don't", "emu", "yak"]
    lines = [marker.format(n=n + 1, abc="abcde"[n]) + entry for n, entry in enumerate(entries)]
    text = title + "\n".join([*lines[:4], "", "Bonus word:", lines[4]])
    with pytest.warns(match=f"left out .* '{title[:4]}") if title else nullcontext():
        assert set(load(tmp_path, text, phrases=True)) == set(entries)


@pytest.mark.parametrize(
    "text",
    [
        "whale\nSea lion\neel\n",
        "whale, Sea lion\neel\n",
        "At sea:\n1\tSea lion\n2\twhale\n3\teel\n",
        "word,count\nSea lion,3\nwhale,2\neel,1\n",
        '["Sea lion", "whale", "eel"]',
    ],
)
def test_phrases_keep_their_spaces_in_every_form(text, tmp_path):
    assert list(load(tmp_path, text, phrases=True)) == ["eel", "Sea lion", "whale"]


def test_a_named_encoding_needs_no_guess(tmp_path):
    assert list(load(tmp_path, "кот".encode("cp1251"), encoding="cp1251")) == ["кот"]


def test_a_warning_points_at_the_callers_line(tmp_path):
    with pytest.warns(match="cp1252") as caught:
        load(tmp_path, b"caf\xe9\n")
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        (b"caf\xe9", {"encoding": "utf-8"}, "not utf-8"),
        (b"cat", {"encoding": "klingon"}, "not the name of a text encoding"),
        (b"cat", {"encoding": "hex"}, "not the name of a text encoding"),
        (bytes(range(256)), {}, "binary"),
        (bytes(1000), {}, "binary"),
        (b"PK\x03\x04", {}, "zip"),
        (gzip.compress(b"cat\n" * 100, mtime=0)[:-9], {}, "damaged gzip"),
        (b'["cat", null]', {}, "item 1"),
        (b"word,count\n,3\n,1\n", {}, "column of words is empty"),
        (b'{"data": [{"word": "cat"}]}', {}, "unclear"),
        (b'{"name": "x", "list": ["cat", "ice cream"]}', {}, "unclear"),
        (b"cat\nice cream\ncats\n", {}, "line 2 .* a phrase, or separate words"),
        (b"Learn these words.\n", {}, "only titles and sentences"),
        (b'{"description": "A list of birds", "birds": [{"name": "emu"}]}', {}, "unclear"),
        (b'["cat", ', {}, "not valid JSON"),
        (b'{"a": ["ant", "ape"], "b": ["bat", "bee"]}', {}, "unclear"),
        (b'word,n\n"cat,1\ndog,2\n', {}, "table"),
        pytest.param(b"[" * 10**6, {}, "nested too deeply", id="deep"),
        pytest.param(b"a" * 10**6, {}, "10,000 letters", id="long"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(data, options, message, tmp_path):
    with pytest.raises(WordListError, match=f"words.txt: .*{message}"):
        load(tmp_path, data, **options)


def test_an_error_carries_its_index(tmp_path):
    with pytest.raises(WordListError) as caught:
        load(tmp_path, '["cat", "cats", 3]')
    assert caught.value.index == 2


def test_a_missing_file_lists_the_bundled_names():
    with pytest.raises(FileNotFoundError, match="'english' or 'common'"):
        bg.load_words("englsh")


def test_a_small_file_that_unpacks_beyond_the_limit_takes_little_memory(tmp_path):
    bomb = gzip.compress(b"cat\n" * (1 << 18)) * 300
    tracemalloc.start()
    try:
        with pytest.raises(WordListError, match="256 MB"):
            load(tmp_path, bomb)
        assert tracemalloc.get_traced_memory()[1] < 10e6
    finally:
        tracemalloc.stop()


def test_proper_nouns_go_before_spellings_are_merged(tmp_path):
    text = "Bill\nbill\nParis\nÉmile\nNASA\n"
    assert list(load(tmp_path, text, proper_nouns=False)) == ["bill"]
    assert len(load(tmp_path, text)) == 4


def test_a_list_in_capitals_loses_nothing_to_the_proper_noun_rule():
    with pytest.warns(match="every entry"):
        assert len(bg.load_words(shared_file("data/yawl.txt.gz"), proper_nouns=False)) == 264_061


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "board", "kept", "capitalised"),
    [
        ("american-english", "cat's/#####", "cat's", "Paris"),
        ("ngerman", "SC#/ÖH#/N##", "schön", "Straße"),
        ("french", "ét/é#", "été", None),
    ],
)
def test_debians_lists(name, board, kept, capitalised):
    path = Path("/usr/share/dict", name)
    if not path.exists():
        pytest.skip(f"{path} is not installed")
    words, lines = bg.load_words(path), path.read_text(encoding="utf-8").split()
    assert {word.lower() for word in words} == {line.lower() for line in lines}
    found = bg.find_words(bg.board_graph(board), words)
    assert kept in found
    assert "cats" not in found
    if capitalised:
        assert capitalised in words
        assert capitalised not in bg.load_words(path, proper_nouns=False)


WORD = st.sampled_from(["null", "nan", "word", "true", "e"]) | st.text("abéßж'-", min_size=1).map(
    "x{}".format
)
FORMS = {
    "lines.txt": "\n".join,
    "commas.txt": ", ".join,
    "array.json": json.dumps,
    "object.json": lambda words: json.dumps(dict.fromkeys(words, 1)),
    "words.py": lambda words: f"# pets\nWORDS = {set(words)!r}\n",
    "words.js": lambda words: f"export default {json.dumps(words, indent=2)};",
    "titled.txt": lambda words: "Club list (2024), cast by vote:\n\n" + "\n".join(words),
    "counts.txt": lambda words: "".join(f"{word}\t{n}\n" for n, word in enumerate(words)),
    "sheet.csv": lambda words: "n,word\n" + "".join(f'{n},"{w}"\n' for n, w in enumerate(words)),
}


@settings(max_examples=200)
@given(
    words=st.lists(WORD, min_size=1),
    name=st.sampled_from(list(FORMS)),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_any_list_in_any_form_reads_back(words, name, encoding, ending, tmp_path):
    data = FORMS[name](words).replace("\n", ending).encode(encoding)
    assert set(load(tmp_path, data, name)) == set(words)


def test_a_lone_line_of_words_that_could_be_headings_is_a_list(tmp_path):
    assert set(load(tmp_path, b"word, words", "commas.txt")) == {"word", "words"}


PIECES = [*'ab1 2\n\r\t,;|/"[]{}:#.?-\0\u0301', "qu", "word", "null", '"mat":', "\ufeff", "sep=;"]
JUNK = st.binary() | st.lists(st.sampled_from(PIECES), max_size=30).map(
    lambda p: "".join(p).encode()
)


@settings(max_examples=500)
@given(
    mark=st.sampled_from([b"", b"", b"", b"\xff\xfe", b"\x1f\x8b"]),
    data=JUNK,
    name=st.sampled_from(["a.txt", "a.csv", "a.dic"]),
)
def test_arbitrary_bytes_give_a_result_or_one_of_our_errors(mark, data, name, tmp_path):
    (tmp_path / name).write_bytes(mark + data)
    for read, our_error in [(bg.read_board, BoardError), (bg.load_words, WordListError)]:
        try:
            with warnings.catch_warnings(action="ignore"):
                outcome = all(read(tmp_path / name))
        except our_error as error:
            outcome = name in str(error)
        assert outcome
