"""No word or row is lost in silence, and a file with two readings needs `form` or `column`."""

import random
import re
import threading
import warnings

import pytest

import boggle_graph as bg
from boggle_graph.board.grid import rows_of
from boggle_graph.messages import kept_warnings, warn
from boggle_graph.wordlists import bundled_words

pytestmark = pytest.mark.filterwarnings("error")

COMMON = [word for word in bundled_words("common") if word not in ("word", "words", "total")]


@pytest.fixture
def read(tmp_path):
    """Save and load a word list; return its entries and the warnings."""

    def load(text, name="w.txt", **options):
        (tmp_path / name).write_text(text, encoding="utf-8")
        with kept_warnings() as messages:
            return set(bg.load_words(tmp_path / name, **options)), messages

    return load


def count_left_out(messages):
    counts = re.findall(r"left out (\d+) word", " ".join(messages))
    assert len(counts) <= 1
    return sum(map(int, counts))


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        ("because\nfriend\npeople\n1. otter\n2. seal\n", "because/friend/people/otter/seal"),
        (
            "fox, oak tree, wet leaves\nsea, high tide, gull\n",
            "fox/oak tree/wet leaves/sea/high tide/gull",
        ),
        ("fox; oak tree\nsea; high tide\n", "fox/oak tree/sea/high tide"),
        ("## Unit 1\ncap, map | hen, pen\njam, web\n", "cap/map/hen/pen/jam/web"),
        ("1. cat 2. sea lion 3. dog\n", "cat/sea lion/dog"),
        ("cat    sea lion\ndog    emu\n", "cat/sea lion/dog/emu"),
        ("harbour\nmouse/mice\ntooth / teeth\n", "harbour/mouse/mice/tooth/teeth"),
        ("Nouns:\ncat\nVerbs, week 2:\nrun\n", "cat/run"),
        ("word, world, work\nworm, worse, worth\n", "word/world/work/worm/worse/worth"),
        ("cat, word, count, meaning, dog, emu", "cat/word/count/meaning/dog/emu"),
        ("USA, France\nEU, Spain\n", "USA/France/EU/Spain"),
        ("Word,Example\ncat,The cat sat.\n", "cat"),
        ("word,count\n", ""),
        ("stoma/stomata\nMaus/Mäuse\ngo / went\n", "stoma/stomata/Maus/Mäuse/go/went"),
        ("i. cat\nii. dog\niv. emu\n", "cat/dog/emu"),
        ("- [ ] cat\n- [x] dog\n* **emu**\n", "cat/dog/emu"),
        ("cat • dog\nhop -> hops\nemu ____\n", "cat/dog/hop/hops/emu"),
        ("قطة، كلب، بيت\n", "قطة/كلب/بيت"),
        ("sea lion 3\ncat 4\nemu\n", "sea lion/cat/emu"),
        ("Mercury\nApollo 11\nGemini\n", "Mercury/Apollo 11/Gemini"),
        ("sea lion\nice cream\n", "sea lion/ice cream"),
        ("| Word | Clue |\n|---|---|\n| **cat** | purrs |\n", "cat"),
        ("Easter\n======\ncat\ndog\n", "cat/dog"),
        ("| Word | Clue |\n|---|---|\n| cat | purrs |\n| emu | runs |\n", "cat/emu"),
    ],
)
def test_a_list_of_words_and_phrases_is_read_whole(read, text, entries):
    assert read(text, phrases=True) == (set(filter(None, entries.split("/"))), [])


@pytest.mark.parametrize(
    ("text", "entries", "count", "first"),
    [
        ("cat\ntravel (–led, –ler)\ndog\n", "cat travel dog", 2, "(–led, –ler)"),
        ("cat (n), run (v), dog\n", "cat run dog", 2, "(n)"),
        ("cat\nemu - a big bird\ndog\n", "cat emu dog", 3, "a big bird"),
        ("பால் milk\nமீன் fish\n", "பால் மீன்", 2, "milk"),
        ("Week 1: cat, dog\nWeek 2: emu\n", "cat dog emu", 2, "Week 1:"),
        ("cat\ndog\nWeek 2\nemu\n", "cat dog emu", 1, "Week 2"),
        ("Week 2\nsea lion\nice floe\nemu\n", "sea_lion ice_floe emu", 1, "Week 2"),
        ("cat\ndog\nBonus words\nemu\n", "cat dog emu", 2, "Bonus words"),
        ("Spelling list\ncat\ndog\n", "cat dog", 2, "Spelling list"),
        ("cat, dog\nLearn these words.\nemu\nhen\n", "cat dog emu hen", 3, "Learn these words."),
        ("cat, dog, and emu\n", "cat dog emu", 1, "and"),
        ("cat- a pet\nemu—big bird\n", "cat emu", 4, "a pet"),
        ("DOG a pet\nPUN a play on words\n", "DOG PUN", 6, "a pet"),
        ("cat /kat/\ndog /dɒg/\n", "cat dog", 2, "/kat/"),
        ("word,count\ncat,1\ndog,2,emu\n", "cat dog", 1, "emu"),
        ('{"cat": "a pet", "emu": "bird"}', "cat emu", 3, "a pet"),
        ('words = ["cat"]\ndog\n', "cat", 1, "dog"),
    ],
)
def test_one_warning_counts_and_quotes_what_is_left_out(read, text, entries, count, first):
    words, [message] = read(text, phrases=True)
    assert (words, count_left_out([message])) == (
        {e.replace("_", " ") for e in entries.split()},
        count,
    )
    assert f"starting with {first!r}" in message


@pytest.mark.parametrize(
    "text",
    [
        "word,topic\ntea,drink\nrice,food\nmilk,dairy\n",
        "word,colour\ntea,brown\nrice,white\nmilk,white\n",
        "word,sound\ntea,tiː\nrice,raɪs\nmilk,mɪlk\n",
    ],
)
def test_a_header_of_everyday_words_names_the_column(read, text):
    assert read(text, "w.csv") == ({"tea", "rice", "milk"}, [])


def test_a_title_and_a_note_are_both_quoted(read):
    _, [message] = read("Week 3\n1. zebra\n2. coral (tricky!)\n3. mango\n")
    assert message.endswith("'Week 3', '(tricky!)'")


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("1. cat\n2. dog\nEgypt\n3. emu\n", "Egypt"),
        ("cat\n\nNew York\n\ndog\nemu\n", "New York"),
        ("Ice cream\n\ncat\ndog\nemu\n", "Ice cream"),
        ("Sea lion\ncat\ndog\nemu\n", "Sea lion"),
        ("Pets\ncat\ndog\nemu\n", "Pets"),
        ("PETS\ncat\ndog\nemu\n", "PETS"),
        ("cat\nBirds\n- dog\n- emu\n", "Birds"),
        ("cat\ndog\n\nBirds\nemu\n", "Birds"),
    ],
)
def test_a_line_that_may_be_a_heading_is_refused_and_both_hints_work(read, text, line):
    number = text.split("\n").index(line) + 1
    with pytest.raises(bg.WordListError, match=f"line {number} .'{line}'. may be a title"):
        read(text, phrases=True)
    assert read(text, form="lines") == ({line, "cat", "dog", "emu"}, [])
    assert read(text.replace(line, line + ":"), phrases=True) == ({"cat", "dog", "emu"}, [])


@pytest.mark.parametrize(
    ("name", "text", "option", "entries"),
    [
        ("w.txt", "Monday: cat dog\nTuesday: fox hen\n", {"form": "glossary"}, "Monday/Tuesday"),
        ("w.txt", "cat - feline\ndog - canine\n", {"form": "glossary"}, "cat/dog"),
        ("w.txt", "cat a pet\ncats a few\n", {"form": "glossary"}, "cat/cats"),
        ("w.txt", "Route 66\nArea 51\nOslo\n", {"form": "lines"}, "Route 66/Area 51/Oslo"),
        ("w.txt", "cat dog emu\n", {"form": "fields"}, "cat dog emu"),
        ("w.txt", "cat\n<b>\n", {"form": "lines"}, "cat/<b>"),
        ("w.txt", "cat\tchat\ndog\tchien\n", {"column": 1}, "chat/chien"),
        ("w.csv", "Words,Bonus words\ncat,friend\n", {"column": "words"}, "cat"),
        ("w.csv", "English,French\ncat,chat\n", {"column": 1}, "chat"),
        ("w.csv", "id,en,fr\n1,cat,chat\n", {"column": "fr"}, "chat"),
        ("w.csv", "Animal\ncat\ndog\n", {"form": "lines"}, "Animal/cat/dog"),
        ("w.csv", "cat,small pet\nemu,big bird\n", {"column": 0}, "cat/emu"),
        ("w.csv", "word,world\nworm,worse\n", {"form": "fields"}, "word/world/worm/worse"),
        ("w.json", '{"cat": "chat"}', {"form": "glossary"}, "cat"),
        ("w.json", '[{"en": "cat", "fr": "chat"}]', {"column": "fr"}, "chat"),
        ("w.json", '{"data": [{"word": "cat", "fr": "chat"}]}', {"column": "fr"}, "chat"),
        ("w.json", '{"en": ["cat"], "fr": ["chat"]}', {"column": "fr"}, "chat"),
    ],
)
def test_a_file_with_two_readings_is_refused_until_an_option_settles_it(
    read, name, text, option, entries
):
    with pytest.raises(bg.WordListError) as caught:
        read(text, name, phrases=True)
    assert f"{next(iter(option))}=" in caught.value.hint
    assert read(text, name, phrases=True, **option) == (set(entries.split("/")), [])


@pytest.mark.parametrize(
    ("text", "options", "entries"),
    [
        ("word,ipa\ncat,kat\nemu,imju\n", {}, {"cat", "emu"}),
        ("Word,French,German\ncat,chat,Katze\n", {}, {"cat"}),
        ("#,Type,Word\n1,noun,cat\n2,verb,run\n", {}, {"cat", "run"}),
        ("rank,word\n#1,cat\n#2,dog\n", {}, {"cat", "dog"}),
        ("word,n\ncat,1\nword,n\ndog,2\n", {}, {"cat", "dog"}),
        ("cat,n/a\ndog,2\nemu,3\n", {"column": 0}, {"cat", "dog", "emu"}),
        ("cat,word,dog\n", {}, {"cat", "word", "dog"}),
        ("cat,dog\nword,emu\nhen,fox\n", {}, {"cat", "dog", "word", "emu", "hen", "fox"}),
        ("#cat\n#dog\n", {}, {"#cat", "#dog"}),
        ("#,French\n1,chat\n2,chien\n", {"column": "French"}, {"chat", "chien"}),
        ("en;fr\ncat, kitten;chat\ndog, puppy;chien\n", {"column": "fr"}, {"chat", "chien"}),
        ("2023,2024\ncat,dog\n", {"column": "2024"}, {"dog"}),
        ("1,cat\n2,dog\n", {"column": 1}, {"cat", "dog"}),
        ("1,2,3\ncat,dog,emu\n", {"column": "1"}, {"cat"}),
        ('[["cat", "chat"], ["dog", "chien"]]', {"column": 1}, {"chat", "chien"}),
    ],
)
def test_a_sheet_is_read_as_a_table_with_no_comments(read, text, options, entries):
    assert read(text, "w.csv", **options) == (entries, [])


@pytest.mark.parametrize("count", ["NaN", "n/a", "#DIV/0!", "about 12", "１２"])
def test_a_first_row_with_an_odd_count_is_not_a_header(read, count):
    assert read(f"cat\t{count}\ndog\t2\nemu\t3\n", "w.tsv")[0] == {"cat", "dog", "emu"}


def test_a_glossary_of_phrases_keeps_them_whole(read):
    text = "sea lion: a seal\nice cream (n) a dessert\nemu\n"
    assert read(text, form="glossary", phrases=True) == ({"sea lion", "ice cream", "emu"}, [])


def test_the_label_of_a_row_is_not_a_tile():
    assert rows_of(bg.board_graph("Row 1: c a\nRow 2: t s")) == [["c", "a"], ["t", "s"]]


@pytest.mark.parametrize(
    ("form", "entries"),
    [
        ("lines", {"[My pets]", "sea lion, a seal", "cat: a pet\t12", "emu|yak"}),
        ("fields", {"[My pets]", "sea lion", "a seal", "cat: a pet", "emu", "yak"}),
        ("glossary", {"My", "sea", "cat", "emu"}),
    ],
)
def test_a_form_says_what_to_read_and_marked_text_is_still_dropped(read, form, entries):
    text = "[My pets]\n\n# Spring\n1. sea lion, a seal\nWeek 2:\ncat: a pet\t12\nemu|yak\n"
    assert read(text, form=form) == (entries, [])


@pytest.mark.parametrize("delimiter", [",", ";", "\t", " | "])
@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("English,In French\ncat,chat\nsea lion,lion de mer\n", "in french"),
        ("word,French,n\ncat,chat,1\nsea lion,lion de mer,2\n", "French"),
        ("word,French,n\ncat,chat,1\nsea lion,lion de mer,2\n", 1),
        ("cat,chat\nsea lion,lion de mer\n", 1),
        ("Pets:\nchat,cat\nlion de mer,sea lion\n", 0),
    ],
)
def test_a_column_is_chosen_by_header_or_number(read, text, column, delimiter):
    assert read(text.replace(",", delimiter), column=column) == ({"chat", "lion de mer"}, [])


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("en,fr\ncat,chat\n", {"column": "de"}, r"no column 'de'; .*\['en', 'fr'\]"),
        ("en,fr\ncat,chat\n", {"column": 2}, "no column 2"),
        ("cat", {"column": -1}, "0 or more"),
        ("cat", {"column": 0, "form": "lines"}, "leave out form"),
        ("cat", {"form": "csv"}, "'lines', 'fields', 'glossary'"),
    ],
)
def test_a_bad_form_or_column_is_refused(read, text, options, message):
    with pytest.raises(ValueError, match=message):
        read(text, **options)


LINES = [
    *["{}"] * 4,
    *("{} {}", "{}, {}, {} {}", "{};{}", "{} | {} {}", "{}\t{} {} {}", "{},3", "{} 12", "{}/{}"),
    *("1. {}", "2) {} {}", "- {}", "{}: {} {}", "{} - {}, {}", "{} ({}, {})", "{} {} {}.", ""),
    *("iv. {}", "- [x] **{}**", "{}—{} {}", "{} /{}/", "{} -> {}", "{} / {}"),
    *("# {} {}", "{} {}:"),
]


def test_every_word_of_a_list_is_read_or_counted_or_marked_or_refused(read):
    rng, lists = random.Random(0), 0
    for _ in range(600):
        supply, lines, unmarked = iter(rng.sample(COMMON, 40)), [], set()
        name = rng.choice(["w.txt", "w.csv"])
        kinds = rng.sample(LINES, rng.randint(1, 4))
        for kind in rng.choices(kinds, k=rng.randint(1, 8)):
            words = [next(supply) for _ in range(kind.count("{}"))]
            cased = [rng.choice([str, str, str.title, str.upper])(word) for word in words[:1]]
            lines.append(kind.format(*cased, *words[1:]))
            if not ((kind.startswith("#") and name == "w.txt") or kind.endswith(":")):
                unmarked.update(words)
        text = "\n".join(lines)
        try:
            entries, messages = read(text, name, phrases=rng.random() < 0.5)
        except bg.WordListError:
            continue
        lists += 1
        missing = unmarked - set(re.findall("[a-z]+", " ".join(entries).lower()))
        assert len(missing) == count_left_out(messages), text
    assert lists > 300


def test_every_line_of_a_board_is_read_or_counted_or_refused():
    rng, boards = random.Random(0), 0
    for _ in range(600):
        width, usual = rng.randint(2, 5), rng.choice(["", " ", ","])
        lines = []
        for _ in range(rng.randint(2, 6)):
            row = rng.choices("abcdefgh", k=width + rng.choice([0] * 12 + [-1, 1, 3]))
            line = rng.choice([usual] * 4 + ["", " "]).join(row)
            lines.append(rng.choice([str, str, str.upper, str.capitalize])(line))
        text = rng.choice(["", "", "Pets\n", "My own board\n\n"]) + "\n".join(lines)
        try:
            with kept_warnings() as messages:
                on_board = "".join(map("".join, rows_of(bg.board_graph(text))))
        except bg.BoardError:
            continue
        words = re.findall("[A-Za-z]+", text)
        kept = len(words) - count_left_out(messages)
        runs = ["".join(words[start : start + kept]) for start in range(len(words) - kept + 1)]
        assert on_board.replace(".", "") in runs, text
        boards += 1
    assert boards > 150


def test_each_thread_keeps_its_own_warnings():
    with warnings.catch_warnings(record=True, action="always") as shown, kept_warnings() as kept:
        thread = threading.Thread(target=warn, args=["there"])
        thread.start()
        thread.join()
        warn("here")
    assert (kept, [str(warning.message) for warning in shown]) == (["here"], ["there"])
