"""Imports point one way, and the heavy libraries load only when they are needed."""

import ast
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import networkx as nx

import boggle_graph as bg

PACKAGE = Path(bg.__file__).parent


def module_name(path):
    parts = path.relative_to(PACKAGE.parent).with_suffix("").parts
    return ".".join(parts).removesuffix(".__init__")


MODULES = {module_name(path): path for path in PACKAGE.rglob("*.py")}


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


def part(name):
    """The folder, or the module at the top of the package, that a module belongs to."""
    return ".".join(name.split(".")[:2])


IMPORTS = nx.DiGraph((a, b) for a in MODULES for b in imports(a) if b in MODULES)


def test_no_modules_import_each_other_in_a_circle():
    assert IMPORTS.number_of_edges() > len(MODULES)
    assert next(nx.simple_cycles(IMPORTS), None) is None


def test_imports_between_the_parts_of_the_package_point_one_way():
    parts = nx.DiGraph((part(a), part(b)) for a, b in IMPORTS.edges if part(a) != part(b))
    assert next(nx.simple_cycles(parts), None) is None


def test_no_module_imports_through_the_public_names():
    """Such an import would hide from the two tests above which module it depends on."""
    assert [a for a, b in IMPORTS.edges if b == bg.__name__] == []


def test_a_small_search_loads_no_heavy_library():
    program = """
import sys
import boggle_graph as bg
assert bg.find_words(bg.board_graph("ca/ts"), ["cat"]) == ["cat"]
print(*sorted({"matplotlib", "numba", "flask", "pymongo"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == []
