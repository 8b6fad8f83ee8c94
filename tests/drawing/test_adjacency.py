import networkx as nx
import numpy as np

import boggle_graph as bg

from .reading import lettered, note, part


def test_the_matrix_is_that_of_networkx_under_the_letters():
    G = bg.board_graph("abc/def")
    ax = bg.draw_adjacency(G)
    assert np.array_equal(ax.images[0].get_array(), nx.to_numpy_array(G))
    for labels in (ax.get_xticklabels(), ax.get_yticklabels()):
        assert [label.get_text() for label in labels] == list("abcdef")
    assert [line[0].max() for line in part(ax, "board-rows").get_segments()] == [2.5, 2.5]


def test_rows_are_where_edges_start_and_parallel_edges_count_once():
    G = lettered(nx.MultiDiGraph([(0, 1), (0, 1), (1, 1)]), "ab")
    assert bg.draw_adjacency(G).images[0].get_array().tolist() == [[0, 1], [0, 1]]


def test_a_huge_matrix_is_drawn_in_blocks_and_says_so():
    G = lettered(nx.empty_graph(4000, nx.DiGraph), "a" * 4000)
    G.add_edge(25, 3999)
    ax = bg.draw_adjacency(G)
    assert np.argwhere(ax.images[0].get_array()).tolist() == [[2, 399]]
    assert "A cell covers 10 × 10" in note(ax)


def test_a_matrix_and_a_board_replace_each_other_in_the_same_axes(G):
    ax = bg.draw_adjacency(nx.path_graph(200), letter_attr=None)
    bg.draw_board(G, ax=ax)
    assert not ax.images
    bg.draw_adjacency(G, ax=ax)
    assert (ax.get_xlim(), ax.get_ylim()) == ((-0.5, 8.5), (8.5, -0.5))
    assert ax.axison
    assert not ax.texts
    assert not ax.get_xlabel()
