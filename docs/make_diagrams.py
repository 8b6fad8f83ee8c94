"""Redraw the diagrams of algorithms.md and hard-words.md: python docs/make_diagrams.py

The tests check, on these same examples, what the pages say about them.
"""

from pathlib import Path

import matplotlib.pyplot as plt
import networkx as nx
from PIL import Image

import boggle_graph as bg

IMAGES = Path(__file__).resolve().parent / "images"
YELLOW, BLUE = "#ffe38a", "#bcdcf0"
TILE_INCHES = 0.6


def two_hub_graph():
    G = nx.Graph([(0, 1), (2, 3), (4, 5), (6, 7)])
    G.add_edges_from([(hub, node) for node in G for hub in ("top", "bottom")])
    nx.set_node_attributes(G, "a", "letter")
    return G


# Each rule's board and word.
EXAMPLES = {
    "quick-checks": (bg.board_graph("aaaaaxx/aaaaaxb/aaaaaxx"), "a" * 11 + "b"),
    "nogood": (bg.board_graph("xexx/tsxt/xexx"), "test"),
    "rarest-first": (bg.board_graph("aaaaaa/aaaaba/aaaaaa"), "aaabaaa"),
    "fewest-exits": (bg.board_graph("aaa/aba/aaa"), "b" + "a" * 8),
    "beam": (bg.board_graph("abab/baba/abab"), "abab"),
    "sweep": (bg.board_graph("bbaabaa/baaabbb"), "bbbba"),
    "consistency": (bg.board_graph("baaac/aaaaa"), "baac"),
    "cut-vertex": (bg.board_graph("aa#aa/aa#aa/##a##/aa###/aa###"), "a" * 10),
    "bipartite": (bg.board_graph("#aaa/aaaa/aaaa/aaa#", moves="orthogonal"), "a" * 14),
    "two-hubs": (two_hub_graph(), "a" * 9),
    "one-exit": (bg.board_graph("ba##aaa/aaaaaaa/####aaa"), "aaaaabaaaaa"),
    "runs": (bg.board_graph("abbaaa/aaaabb"), "aabbbaa"),
}


def panels(G, *titles):
    """A row of axes, each the size of the grid `G`, under these titles."""
    width, height = (TILE_INCHES * G.graph[side] + 0.4 for side in ("cols", "rows"))
    size = width * len(titles), height + 0.2
    figure, [axes] = plt.subplots(1, len(titles), figsize=size, squeeze=False)
    figure.set_layout_engine("constrained", wspace=0.12)
    for ax, title in zip(axes, titles, strict=True):
        ax.set_title(title, fontsize=11)
    return axes


def tiles_with(G, letter):
    return [node for node, tile in G.nodes(data="letter") if tile == letter]


def draw_path(G, path, ax, **options):
    bg.draw_matches(G, ("", path), legend=False, ax=ax, **options)


def first_path(G, word):
    return next(bg.find_matches(G, [word])).path


def pruning():
    G, words = bg.board_graph("ca/ot"), ["cat", "cot", "cow"]
    _, (board, trie, tree) = plt.subplots(
        1, 3, figsize=(9, 3.2), width_ratios=[2, 3, 4], layout="constrained"
    )
    bg.draw_board(G, ax=board).set_title("The board", fontsize=11)
    bg.draw_trie(words, ax=trie).set_title("The trie", fontsize=11)
    bg.draw_search_tree(G, words, layout="rows", ax=tree).set_title("The search", fontsize=11)


def walks():
    G, prefixes = bg.board_graph("ban/ana"), ["ban", "bana", "banan", "banana"]
    for ax, prefix in zip(panels(G, *prefixes), prefixes, strict=True):
        ending_at = {
            node: bg.count_matches(G, [prefix], mode="walk", targets=[node])[prefix]
            for node in tiles_with(G, prefix[-1])
        }
        bg.draw_heatmap(G, ending_at, vmax=30, colorbar=False, note=False, ax=ax)


def frontier():
    G = bg.board_graph("abcd/efgh/ijkl", moves="orthogonal")
    pieces = {"4 edges taken": "cbfjk", "6 edges taken": "cbaeijk"}
    for ax, piece in zip(panels(G, *pieces), pieces.values(), strict=True):
        draw_path(G, first_path(G, piece), ax, highlight=[(0, 2), (1, 2), (2, 2)])


def highlight_b(G, word):
    [ax] = panels(G, f"Is {word} here?")
    bg.draw_board(G, highlight=tiles_with(G, "b"), ax=ax)


def nogood(G, word):
    first, second = panels(G, "A dead end at s", "No need to try s again")
    draw_path(G, [(1, 0), (0, 1), (1, 1)], first, highlight=[(1, 0)])
    draw_path(G, [(1, 0), (2, 1)], second, highlight=[(1, 0)])


def rarest_first(G, word):
    [ax] = panels(G, word)
    path = [(2, 1), (1, 2), (0, 3), (1, 4), (2, 5), (2, 4), (2, 3)]
    draw_path(G, path, ax, highlight=tiles_with(G, "b"))


def fewest_exits(G, word):
    stranded, whole = panels(G, "A corner is cut off", "Fewest exits first")
    start = [(1, 1), (0, 0), (0, 1)]
    draw_path(G, [*start, (1, 2), (2, 2)], stranded, highlight=[(0, 2)])
    draw_path(G, [*start, (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0)], whole)


def edges_left(G, path):
    return G.subgraph(set(G) - set(path)).number_of_edges()


def beam(G, word):
    end = (1, 2)
    paths = {edges_left(G, path): path for _, path in bg.find_matches(G, [word], targets=[end])}
    best, *others = sorted(paths, reverse=True)
    shown = [best, others[len(others) // 2], others[-1]]
    titles = [f"{'Kept' if n == best else 'Dropped'}: leaves {n} edges" for n in shown]
    for ax, n in zip(panels(G, *titles), shown, strict=True):
        draw_path(G, paths[n], ax, highlight=[end])


def sweep(G, word):
    run = word[:-1]
    axes = panels(G, "4th letter, if tiles may repeat", "4th letter, after the sweep")
    for ax, mode in zip(axes, ["walk", "simple"], strict=True):
        ends = {path[-1] for _, path in bg.find_matches(G, [run], mode=mode)}
        bg.draw_board(G, highlight=ends, ax=ax)


def consistency(G, word):
    axes = panels(G, "1st letter, b", "2nd letter, a", "3rd letter, a")
    domain = set(tiles_with(G, word[0]))
    for ax, next_letter in zip(axes, word[1:], strict=True):
        bg.draw_board(G, highlight=domain, ax=ax)
        domain = {near for node in domain for near in G[node]} & set(tiles_with(G, next_letter))


def cut_vertex(G, word):
    [ax] = panels(G, "9 of 13 tiles")
    draw_path(G, first_path(G, word[1:]), ax, highlight=[(2, 2)])


def bipartite(G, word):
    [ax] = panels(G, "13 of 14 tiles")
    colors = {node: BLUE if sum(node) % 2 else YELLOW for node in G}
    draw_path(G, first_path(G, word[1:]), ax, highlight=colors)


def two_hubs(G, word):
    _, ax = plt.subplots(figsize=(6, 3.4), layout="constrained")
    pos = {node: (node, 0) for node in range(8)}
    pos |= {"top": (3.5, 1.8), "bottom": (3.5, -1.8)}
    draw_path(G, [0, 1, "top", 2, 3, "bottom", 4, 5], ax, pos=pos, highlight=["top", "bottom"])
    ax.set_title("8 of 10 tiles", fontsize=11)


def one_exit(G, word):
    [ax] = panels(G, f"Is {word} here?")
    colors = dict.fromkeys([(0, 1), (1, 0), (1, 1)], BLUE) | {(1, 2): YELLOW}
    bg.draw_board(G, highlight=colors, ax=ax)


def save(name):
    file = IMAGES / f"algorithm-{name}.png"
    plt.savefig(file, dpi=100)
    plt.close()
    # A palette makes the file a third of the size.
    picture = Image.open(file).convert("RGB")
    picture.quantize(method=Image.Quantize.MEDIANCUT).save(file, optimize=True)
    print(file.name)


def bounds():
    """The terms of the class [ch][ao][tw], and its search, with each partial board's bound."""
    _, (left, right) = plt.subplots(
        1, 2, figsize=(8, 3.6), width_ratios=[1, 3], layout="constrained"
    )
    bg.draw_board(bg.board_graph(".at/caw/cot/ho./how/.ow"), ax=left)
    left.set_title("the terms", fontsize=11)
    right.set_title("the search for 2 points or more", fontsize=11)
    # Each partial board's place, its parent and its bound.
    tree = {
        "· · ·": ((1.5, 3), None, 3),
        "· a ·": ((0.5, 2), "· · ·", 2),
        "· o ·": ((2.5, 2), "· · ·", 3),
        "c a ·": ((0, 1), "· a ·", 1),
        "h a ·": ((1, 1), "· a ·", 1),
        "c o ·": ((2, 1), "· o ·", 1),
        "h o ·": ((3, 1), "· o ·", 3),
        "h o t": ((2.5, 0), "h o ·", 1),
        "h o w": ((3.5, 0), "h o ·", 3),
    }
    for board, (place, parent, bound) in tree.items():
        ink, paper = ("#1d2330", BLUE) if bound >= 2 else ("#6b7280", "#f1f1ee")
        if parent:
            right.plot(*zip(place, tree[parent][0], strict=True), color=ink, linewidth=1)
        box = {"boxstyle": "round,pad=0.4", "color": YELLOW if board == "h o w" else paper}
        text = f"{board}\n≤ {bound}"
        right.text(*place, text, color=ink, bbox=box, ha="center", va="center", family="monospace")
    right.set(xlim=(-0.4, 3.9), ylim=(-0.4, 3.4))
    right.axis("off")


def main():
    plt.switch_backend("agg")
    for draw in pruning, walks, frontier, bounds:
        draw()
        save(draw.__name__)
    for name, (G, word) in EXAMPLES.items():
        DRAWINGS[name](G, word)
        save(name)


DRAWINGS = {
    "quick-checks": highlight_b,
    "nogood": nogood,
    "rarest-first": rarest_first,
    "fewest-exits": fewest_exits,
    "beam": beam,
    "sweep": sweep,
    "consistency": consistency,
    "cut-vertex": cut_vertex,
    "bipartite": bipartite,
    "two-hubs": two_hubs,
    "one-exit": one_exit,
    "runs": highlight_b,
}

if __name__ == "__main__":
    main()
