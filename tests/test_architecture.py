import ast
from importlib.util import resolve_name
from pathlib import Path

import networkx as nx
import pytest

import boggle_graph as bg

PACKAGE = Path(bg.__file__).parent
# A part may import only those before it.
LAYERS = [
    "errors",
    "messages",
    "validation",
    "letters",
    "saving",
    "scoring",
    "trie",
    "word_counter",
    "wordlists",
    "runtime",
    "board",
    "layout",
    "reading",
    "search",
    "research",
    "puzzles",
    "drawing",
    "web",
    "teaching",
    "game",
    "cli",
    "__main__",
]


def module_name(path):
    parts = path.relative_to(PACKAGE.parent).with_suffix("").parts
    return ".".join(parts).removesuffix(".__init__")


MODULES = {
    module_name(path): path for path in PACKAGE.rglob("*.py") if path.parent.name != "__pycache__"
}


def imports(name):
    """What a module imports anywhere in its text, inside functions too."""
    path = MODULES[name]
    package = name if path.name == "__init__.py" else name.rpartition(".")[0]
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names:
                if alias.name != "__version__":
                    yield f"{base}.{alias.name}" if f"{base}.{alias.name}" in MODULES else base


def layer(name):
    return LAYERS.index(name.split(".")[1])


GRAPH = nx.DiGraph((name, other) for name in MODULES if "." in name for other in imports(name))


def test_imports_point_down_the_layers():
    inner = [(a, b) for a, b in GRAPH.edges if b in MODULES]
    assert len(inner) > len(MODULES)
    assert [(a, b) for a, b in inner if "." not in b or layer(b) > layer(a)] == []


def test_no_modules_import_each_other_in_a_circle():
    assert list(nx.simple_cycles(GRAPH)) == []


@pytest.mark.parametrize(
    ("library", "parts"),
    [
        ("matplotlib", {"drawing", "teaching"}),
        ("numba", {"runtime"}),
        ("flask", {"game"}),
        ("pymongo", {"game"}),
    ],
)
def test_heavy_libraries_stay_in_their_parts(library, parts):
    assert {LAYERS[layer(a)] for a, b in GRAPH.edges if b.split(".")[0] == library} == parts


def test_the_readable_search_fits_on_a_page():
    assert len(MODULES["boggle_graph.search.depth_first"].read_text().splitlines()) <= 60
