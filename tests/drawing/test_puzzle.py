import re

import pytest

import boggle_graph as bg


@pytest.mark.parametrize(
    ("options", "arrows"),
    [
        ({"directions": ["right", "down"]}, "→↓"),
        ({"directions": ["left", "up-right"]}, "↗←"),
        ({"directions": ["down-left"], "moves": "hex"}, "↙"),
    ],
)
def test_a_word_search_shows_the_directions_of_its_words(options, arrows):
    puzzle = bg.make_board(["cat", "dog", "hen", "owl"], (6, 6), mode="straight", seed=0, **options)
    page = bg.draw_puzzle(puzzle).axes[0]
    (task,) = [text.get_text() for text in page.texts if "straight line" in text.get_text()]
    assert "".join(task.partition(":")[2].split()) == arrows


PUZZLE = bg.make_board(["cat", "dog", "hen"], (4, 4), mode="straight", seed=0)


def listed(**options):
    lines = [text.get_text() for text in bg.draw_puzzle(PUZZLE, **options).axes[0].texts]
    return [line[2:] for line in lines if line.startswith("☐")], " ".join(lines)


def test_clues_stand_for_the_words_in_their_own_order_and_the_key_has_both():
    clues = {"HEN": "lays eggs", "cat": "purrs", "dog": "barks", "owl": "hoots"}
    assert listed(clues=clues)[0] == ["lays eggs", "purrs", "barks"]
    assert listed(clues=clues, answers=True)[0] == ["hen: lays eggs", "cat: purrs", "dog: barks"]
    with pytest.raises(ValueError, match="no clue for 'dog'"):
        listed(clues={"cat": "purrs"})


def test_without_clues_the_page_only_counts_the_words():
    entries, page = listed(clues=False)
    assert (entries, "There are 3." in page) == ([], True)
    assert listed(clues=False, answers=True)[0] == ["cat", "dog", "hen"]


def test_in_postscript_the_bands_of_a_key_are_as_pale_as_elsewhere(tmp_path):
    bg.draw_puzzle(PUZZLE, answers=True).savefig(tmp_path / "key.eps")
    # #222222 at an opacity of 0.13, on white.
    assert re.search(r"^0\.88\d* setgray", (tmp_path / "key.eps").read_text(), re.MULTILINE)


def test_a_key_that_cannot_be_read_does_not_advise_a_larger_page():
    G = bg.board_graph(["a" * 70])
    with pytest.warns(UserWarning, match="make the puzzle smaller"):
        bg.draw_puzzle((G, [("a" * 70, list(G))]), answers=True).draw_without_rendering()
