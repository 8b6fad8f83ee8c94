import pytest

import boggle_graph as bg


@pytest.fixture
def G():
    return bg.board_graph("MBC/ARA/NMO")


@pytest.fixture
def seven(G):
    return list(bg.find_matches(G, ["MAN", "ARM", "CAR"]))
