"""The time and the memory that `draw_flow` takes as the matches grow tenfold, and
the time of three paths through a network as that grows tenfold.

Run it with: python -m tests.benchmarks.figures
"""

import tracemalloc
from itertools import islice

import matplotlib.pyplot as plt
import networkx as nx

import boggle_graph as bg

from .common import timed

BOARD = bg.board_graph(["aaaa"] * 4)


def draw(count):
    matches = islice(bg.find_matches(BOARD, ["a" * 11]), count)
    figure = bg.draw_flow(BOARD, matches).figure
    figure.canvas.draw()
    plt.close(figure)


def draw_routes(G, paths):
    figure = bg.draw_paths(G, paths).figure
    figure.canvas.draw()
    plt.close(figure)


def main():
    plt.switch_backend("agg")
    draw(200_000)  # Loads the fonts, and the compiled engine if there is one.
    for count in (100_000, 1_000_000):
        seconds, _ = timed(lambda count=count: draw(count))
        tracemalloc.start()
        draw(count)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(
            f"{count:,} matches, found and drawn: {seconds:.1f} s, {peak / 1e6:.1f} MB at the peak"
        )
    for count in (12_000, 120_000):
        G = nx.barabasi_albert_graph(count, 2, seed=0)
        paths = [nx.shortest_path(G, count - 1, count - end) for end in (2, 3, 4)]
        seconds, _ = timed(lambda G=G, paths=paths: draw_routes(G, paths))
        print(f"three paths through {count:,} nodes, drawn: {seconds:.2f} s")


if __name__ == "__main__":
    main()
