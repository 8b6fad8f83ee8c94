"""Optional inputs that are not in the repository.

They are looked for in the folder that BOGGLE_GRAPH_SHARED names, by default `../shared`.
"""

import os
from pathlib import Path

import pytest

SHARED = Path(
    os.environ.get("BOGGLE_GRAPH_SHARED") or Path(__file__).resolve().parents[2] / "shared"
)
HOW_TO_SUPPLY = "put it in ../shared, or in the folder that BOGGLE_GRAPH_SHARED names"


def shared_file(name):
    if not (SHARED / name).exists():
        pytest.skip(f"needs {name}; {HOW_TO_SUPPLY}")
    return SHARED / name
