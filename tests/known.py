"""Small inputs of the kinds that break solvers, with their right answers."""

# The name, the board, the words, the paths for each word found, and any options.
SEARCHES = [
    (
        "Qu is one tile of two letters",
        [["qu", "i"], ["t", "e"]],
        ["quit", "quite", "qit"],
        {"quit": 1, "quite": 1},
        {},
    ),
    ("Qu inside a word", [["p", "i"], ["qu", "e"]], ["pique"], {"pique": 1}, {}),
    (
        "more letters than tiles",
        [["i", "n", "c", "o"], ["qu", "e", "s", "n"], ["e", "n", "t", "i"], ["y", "l", "l", "a"]],
        ["inconsequentially"],
        {"inconsequentially": 1},
        {},
    ),
    ("length counts letters", [["qu", "a"]], ["qua"], {"qua": 1}, {"min_length": 3}),
    ("a digraph beside its own letters", [["a", "n"], ["ny", "y"]], ["any"], {"any": 2}, {}),
    ("a tile with punctuation", [["c", "o"], ["l·l", "a"]], ["col·la"], {"col·la": 1}, {}),
    ("half a tile is no match", [["ll", "a"], ["n", "x"]], ["llan", "lan"], {"llan": 1}, {}),
    (
        "same tiles in another order",
        [["e", "b", "e"], ["e", "f", "e"]],
        ["bee", "fee", "beef"],
        {"bee": 4, "fee": 4, "beef": 4},
        {},
    ),
    (
        "a word that fills the board",
        [["c", "t"], ["s", "a"]],
        ["cats", "cat"],
        {"cats": 1, "cat": 1},
        {},
    ),
    ("no tile twice", [["n", "o"], ["x", "x"]], ["non", "noon", "no"], {"no": 1}, {}),
    ("no wrap by negative index", [["a", "t", "x", "c"]], ["cat", "at"], {"at": 1}, {}),
    ("2x3 is not 3x2", [["x", "x", "c"], ["t", "x", "a"]], ["cat"], {}, {}),
    ("one-tile words", [["a", "b"], ["b", "a"]], ["a"], {"a": 2}, {}),
    ("a hole", [["c", "a", "#", "t"]], ["cat", "ca"], {"ca": 1}, {}),
    ("a wildcard", [["c", "?"], ["t", "x"]], ["cat", "cut", "coat"], {"cat": 1, "cut": 1}, {}),
    (
        "no diagonals",
        [["c", "a"], ["t", "s"]],
        ["cat", "cas", "cast"],
        {"cas": 1, "cast": 1},
        {"moves": "orthogonal"},
    ),
    ("a torus", [["a", "t", "x", "c"]], ["cat"], {"cat": 1}, {"periodic": True}),
    (
        "case and duplicates",
        [["C", "A"], ["T", "S"]],
        ["cat", "CAT", "Cat", "Acts"],
        {"cat": 1, "Acts": 1},
        {},
    ),
    ("decomposed accents", [["c", "a"], ["f", "é"]], ["cafe\u0301", "cafe"], {"cafe\u0301": 1}, {}),
    ("accents count", [["s", "c", "h"], ["n", "ö", "o"]], ["schön", "schon"], {"schön": 1}, {}),
    (
        "accents ignored on request",
        [["E", "T"], ["E", "X"]],
        ["été"],
        {"été": 2},
        {"fold": "accents"},
    ),
    ("sharp s is a letter", [["F", "U"], ["ẞ", "S"]], ["Fuß", "Fuss"], {"Fuß": 1}, {}),
    ("final sigma", [["Ο", "Δ"], ["Ο", "Σ"]], ["οδος"], {"οδος": 2}, {}),
    (
        "Turkish i",
        [["K", "I"], ["Z", "İ"]],
        ["kız", "iki", "kiz"],
        {"kız": 1, "kiz": 1},
        {"fold": "turkish"},
    ),
    ("Japanese", [["ね", "こ"], ["い", "ぬ"]], ["ねこ", "いぬ"], {"ねこ": 1, "いぬ": 1}, {}),
]

MBC = [["M", "B", "C"], ["A", "R", "A"], ["N", "M", "O"]]

# The text of a file, and its tiles.
BOARD_FILES = [
    ("MBC/ARA/NMO", MBC),
    ("MBC ARA NMO", MBC),
    ("MBCARANMO", MBC),
    ("M B C A R A N M O", MBC),
    ("\ufeffMBC\r\nARA\r\nNMO\r\n\r\n", MBC),
    ("  M  B  C \n\n  A  R  A \n  N  M  O ", MBC),
    ("M,B,C\nA,R,A\nN,M,O\n,,\n", MBC),
    ("M;B;C\nA;R;A\nN;M;O", MBC),
    ('"M"\t"B"\t"C"\n"A"\t"R"\t"A"\n"N"\t"M"\t"O"', MBC),
    ("| M | B | C |\n| A | R | A |\n| N | M | O |", MBC),
    ("3 3\nM B C\nA R A\nN M O", MBC),
    ('["MBC", "ARA", "NMO"]', MBC),
    ("Quit\nabc\ndef", [["Qu", "i", "t"], ["a", "b", "c"], ["d", "e", "f"]]),
    ("ca\nfe\u0301", [["c", "a"], ["f", "é"]]),
    ("1 4\nC A T S", [["C", "A", "T", "S"]]),
]

# The name of a file, its text, its encoding, and its words.
WORD_FILES = [
    ("windows.txt", "cat\r\ncats\r\n", "utf-8-sig", ["cat", "cats"]),
    ("notepad.txt", "cat\r\ncafé\r\n", "utf-16", ["cat", "café"]),
    ("legacy.txt", "cat\ncafé\n", "cp1252", ["cat", "café"]),
    ("untidy.txt", "# animals\n\n  cat \t\ncats\nCAT\n", "utf-8", ["cat", "cats"]),
    ("one-line.txt", "cat, cats, act", "utf-8", ["cat", "cats", "act"]),
    ("frequencies.txt", "cat 120\ncats 7\n", "utf-8", ["cat", "cats"]),
    ("sheet.csv", "word;count\ncat;120\ncats;7\n;\n", "utf-8", ["cat", "cats"]),
    ("list.json", '["cat", "cats"]', "utf-8", ["cat", "cats"]),
    ("keys.json", '{"cat": 1, "cats": 1}', "utf-8", ["cat", "cats"]),
    ("hunspell.dic", "2\ncat/S\nact/S\n", "utf-8", ["cat", "act"]),
    ("header-like.txt", "word\nwords\n", "utf-8", ["word", "words"]),
]

# A board, its words, and all its matches.
EXAMPLES = [
    (
        ["MBC", "ARA", "NMO"],
        ["MAN", "ARM", "CAR"],
        [
            ("MAN", ((0, 0), (1, 0), (2, 0))),
            ("MAN", ((2, 1), (1, 0), (2, 0))),
            ("ARM", ((1, 0), (1, 1), (0, 0))),
            ("ARM", ((1, 0), (1, 1), (2, 1))),
            ("ARM", ((1, 2), (1, 1), (0, 0))),
            ("ARM", ((1, 2), (1, 1), (2, 1))),
            ("CAR", ((0, 2), (1, 2), (1, 1))),
        ],
    ),
    (
        ["bsh", "tee", "arh"],
        ["bst", "heap", "tree"],
        [
            ("bst", ((0, 0), (0, 1), (1, 0))),
            ("tree", ((1, 0), (2, 1), (1, 1), (1, 2))),
            ("tree", ((1, 0), (2, 1), (1, 2), (1, 1))),
        ],
    ),
    (
        ["ast", "bxt"],
        ["bst", "abs", "tab"],
        [
            ("bst", ((1, 0), (0, 1), (0, 2))),
            ("bst", ((1, 0), (0, 1), (1, 2))),
            ("abs", ((0, 0), (1, 0), (0, 1))),
        ],
    ),
]

# The optima that hybrid-boggle proved, with ENABLE2K: the board, points, words and matches.
BEST_BOARDS = [
    ("str/eae/dlp", 545, 267, 327),
    ("pers/late/sind", 1651, 600, 668),
    ("pers/latg/sine/ters", 3625, 1045, 1367),
]

# Simple king paths on a square board, by number of tiles (OEIS A186861).
KING_PATHS = {
    3: [9, 40, 160, 496, 1208, 2240, 2984, 2384, 784],
    4: [
        16,
        84,
        408,
        1764,
        6712,
        22672,
        68272,
        183472,
        436984,
        905776,
        1594648,
        2310264,
        2644520,
        2250192,
        1260672,
        343184,
    ],
}
