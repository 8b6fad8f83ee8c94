import matplotlib.pyplot as plt
import pytest

import boggle_graph as bg


@pytest.fixture(autouse=True)
def _close_figures():
    plt.close("all")
    yield
    plt.close("all")


@pytest.fixture
def G():
    return bg.board_graph("MBC/ARA/NMO")


@pytest.fixture
def seven(G):
    return list(bg.find_matches(G, ["MAN", "ARM", "CAR"]))
