"""Reading a picture back from its artists."""

import math

import networkx as nx
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb

import boggle_graph as bg


def solved(board, words, style="arrows", **options):
    """The axes of a board with its matches."""
    G = bg.board_graph(board, **options)
    return bg.draw_matches(G, bg.find_matches(G, words), style=style)


def lettered(G, letters):
    nx.set_node_attributes(G, dict(zip(G, letters, strict=True)), "letter")
    return G


def part(ax, gid):
    # findobj is slower here, because it makes the ticks of the hidden axis.
    (artist,) = [child for child in ax.get_children() if child.get_gid() == gid]
    return artist


def texts(ax, kind="letter"):
    return [text for text in ax.texts if (text.get_gid() or "").startswith(f"{kind}-")]


def strings(ax, kind="letter"):
    return [text.get_text() for text in texts(ax, kind)]


def note(holder):
    """All the notes of a figure or of axes, on one line."""
    axes = [holder] if isinstance(holder, Axes) else holder.axes
    places = [] if isinstance(holder, Axes) else list(holder.texts)
    places += [text for ax in axes for text in (*ax.texts, ax.xaxis.label)]
    notes = [text.get_text() for text in places if text.get_gid() == "note"]
    return " ".join(" ".join(notes).split())


def legend_words(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def shafts(line):
    """The unbroken pieces of a path's line."""
    points = line.get_xydata()
    pieces = np.split(points, np.flatnonzero(np.isnan(points[:, 0])))
    return [piece[~np.isnan(piece[:, 0])] for piece in pieces]


def heads(ax, number):
    """The corners of each arrowhead of a path, the tip first."""
    return [path.vertices[:3] for path in part(ax, f"arrowheads-{number}").get_paths()]


def nearest(pos, point):
    return min(pos, key=lambda node: math.dist(pos[node], point))


def along(line):
    """Points all along a line."""
    return np.vstack([np.linspace(line[i], line[i + 1], 20) for i in range(len(line) - 1)])


def lightness(color):
    """Luma, as in Rec. 601."""
    return np.dot(to_rgb(color), [0.299, 0.587, 0.114])


def is_inside(inner, outer, slack=1):
    return bool((inner.min >= outer.min - slack).all() and (inner.max <= outer.max + slack).all())
