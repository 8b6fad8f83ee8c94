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
