import pytest

import boggle_graph as bg

from ..shared import shared_file

OFFENSIVE = """
    assholes bastards bitches bullshitting chinks coolies cunts dagoes darkies dykes faggots fucked
    fucking gooks honkies jewed kikes niggers pickaninnies pissed redskins shittiest sluttish spics
    squaws twats wetbacks whores wogs wops yids
""".split()  # noqa: SIM905
HARMLESS = """
    assess bigger class cocktail cooler cunning dickens floor goes grape hoes idiot japes mocking
    prices pudding shatter shaving slave sniggers spices square stupid swank title welfare
""".split()  # noqa: SIM905


@pytest.mark.parametrize("name", ["english", "common", "enable2k"])
def test_offensive_words_go_with_their_inflections_and_little_else(name):
    source = shared_file("data/enable2k.txt") if name == "enable2k" else name
    everything = set(bg.load_words(source))
    dropped = everything - set(bg.load_words(source, offensive=False))
    assert dropped >= everything.intersection(OFFENSIVE) > {"bitches"}
    assert dropped.isdisjoint(HARMLESS)
    assert len(dropped) < len(everything) / 300


def test_case_and_fold_do_not_hide_an_offensive_word(tmp_path):
    (tmp_path / "words").write_text("SHIT\nWhore's\nShip\n")
    assert list(bg.load_words(tmp_path / "words", offensive=False, fold="none")) == ["Ship"]
    assert "bitch" not in bg.load_words("common", offensive=False, fold=str.upper)
