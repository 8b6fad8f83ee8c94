import json

import pytest

RUZZLE = ("ta/xt", "--word", "at", "a", "--rules", "ruzzle", "--bonus", "1,1=TW", "0,1=dl")


def found(cli, *arguments):
    code, out, err = cli("solve", *arguments, "--format", "json")
    assert (code, err) == (0, "")
    return [(match["word"], match["path"]) for match in json.loads(out)["matches"]]


def test_mode_from_and_to(cli):
    board = ("cat/xax/xxt", "--word", "cat", "tat")
    assert len(found(cli, *board)) == 5
    assert len(found(cli, *board, "--mode", "straight")) == 2
    assert found(cli, *board, "--from", "0,0", "--to", "2,2") == [("cat", [[0, 0], [1, 1], [2, 2]])]
    walks = found(cli, *board, "--mode", "walk", "--from", "2,2", "--to", "(2,2)", "1,0")
    assert walks == [("tat", [[2, 2], [1, 1], [2, 2]])]


def test_a_pattern_ignores_case_unless_the_fold_is_none(cli):
    assert found(cli, "CAT/", "--pattern", "c.t") == [("CAT", [[0, 0], [0, 1], [0, 2]])]
    assert found(cli, "CAT/", "--pattern", "c.t", "--fold", "none") == []


def test_tile_rules_score_each_path_and_total_each_words_best(cli):
    assert cli("solve", *RUZZLE)[1].splitlines()[4:] == [
        "at         9  (0,1) (1,1)",
        "           3  (0,1) (0,0)",
        "a          0  (0,1)",
        "",
        "2 words, 3 matches, 9 points",
    ]
    result = json.loads(cli("solve", *RUZZLE, "--format", "json")[1])
    assert [match["points"] for match in result["matches"]] == [0, 3, 9]
    assert result["totals"]["points"] == 9
    rows = cli("solve", *RUZZLE, "--format", "csv", "--one-per-word")[1].splitlines()
    assert rows[1:] == ['a,"[[0, 1]]",0', 'at,"[[0, 1], [1, 1]]",9']


def test_bonuses_that_earn_nothing_bring_a_warning(cli):
    assert "--rules ruzzle" in cli("solve", "ta/xt", "--word", "at", "--bonus", "1,1=TW")[2]


def test_styles_and_the_explorer(cli, tmp_path):
    from matplotlib.image import imread

    for style in "arrows", "lines", "ribbon":
        assert cli("solve", *RUZZLE, "--draw", f"{style}.png", "--style", style)[0] == 0
    assert len({imread(path).tobytes() for path in tmp_path.glob("*.png")}) == 3
    assert cli("solve", "ct/sa", "--word", "cats", "--draw", "page.html")[0] == 0
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert page.lower().startswith("<!doctype html>")
    assert '"cats"' in page


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--from 1", "ROW,COL"),
        ("--to 7,7", "no tile at (7, 7)"),
        ("--bonus 0,0", "ROW,COL=VALUE"),
        ("--bonus 0,0=XX", "DL, TL, DW, TW"),
        ("--bonus 0,0=DL 0,0=TL", "both 'DL' and 'TL'"),
        ("--pattern (a", "cannot read the pattern"),
        ("--pattern a+ --mode walk", "max_length"),
        (r"--pattern (a)\1", "backreference"),
        ("--pattern a --word a", "word list"),
        ("--pattern a --fold accents", "--fold"),
        ("--style lines", "--draw"),
        ("--style dots --draw a.png", "ribbon"),
        ("--style lines --draw a.html", "--draw"),
    ],
)
def test_bad_questions_name_their_cause(cli, arguments, cause):
    code, out, err = cli("solve", "ab/cd", *arguments.split())
    assert (code, out) == (2, "")
    assert cause in err
