"""A board of letters is a networkx graph, and a match is a simple path that spells a word.

>>> import boggle_graph as bg
>>> G = bg.board_graph(["MBC", "ARA", "NMO"])
>>> len(list(bg.find_matches(G, ["MAN", "ARM", "CAR"])))
7
"""

import lazy_loader

__version__ = "2.0.0"

# The public names are listed in `__init__.pyi`, and each is imported when it is first used. As a
# result, solving a board does not wait for matplotlib or numpy to load. The command can also handle
# Ctrl-C before the slow imports begin.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
