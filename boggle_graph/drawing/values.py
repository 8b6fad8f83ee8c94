"""Reading the numbers of a heat map, choosing their colour scale, and formatting them."""

import math
from collections.abc import Mapping
from numbers import Real
from typing import Any

import networkx as nx
import numpy as np
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LogNorm, Normalize

from ..board.graph import Graph
from ..board.grid import grid_of
from ..errors import InputError
from ..layout.curves import Lengths
from ..messages import excerpt
from ..search.matches import is_record

_MOST_DECIMALS = 5


def given_numbers(G: Graph, data: Any) -> Any:
    """A mapping from nodes to numbers, or None if `data` is not numbers and so may be matches."""
    if is_record(data) or "path" in getattr(data, "column_names", ()):
        return None
    if hasattr(data, "dropna") and data.ndim == 1 and all(map(np.isscalar, data.dropna())):
        # It is a pandas Series.
        if len(twice := data.index[data.index.duplicated()]):
            raise InputError(
                f"the Series has {excerpt(twice[0])} twice", hint="give one number for a node"
            )
        data = dict(data.dropna().items())
    elif _is_table(data):
        data = _by_cell(G, data)
    elif not isinstance(data, Mapping):
        return None
    for node, number in data.items():
        if node not in G:
            raise nx.NodeNotFound(
                f"{excerpt(node)} is not a node of the board; "
                "give matches, or a mapping from node to number"
            )
        if not _is_number(number) or math.isinf(number):
            raise ValueError(f"node {excerpt(node)} has {excerpt(number)}, not a finite number")
    return data


def _is_number(value: Any) -> bool:
    return isinstance(value, Real | np.bool_)


def _is_table(data: Any) -> bool:
    if hasattr(data, "__array__"):
        return np.asarray(data).dtype.kind in "biuf" and np.size(data) > 0
    # The rows must be lists. Tuples of numbers are more likely a path's nodes, given by mistake.
    return (
        isinstance(data, list)
        and bool(data)
        and all(isinstance(row, list) and all(map(_is_number, row)) for row in data)
    )


def _by_cell(G: Graph, rows: Any) -> Mapping[Any, Any]:
    grid = grid_of(G)
    if grid is None:
        raise InputError(
            "this graph has no rows and columns", hint="give a mapping from node to number"
        )
    if isinstance(rows, list) and len(set(map(len, rows))) > 1:
        raise ValueError(f"the rows of numbers differ in length; the board's shape is {grid.shape}")
    table: Lengths = np.ma.asarray(rows, dtype=float).filled(np.nan)
    if table.shape != grid.shape:
        raise ValueError(f"the numbers have the shape {table.shape}, but the board {grid.shape}")
    return {node: table[cell] for node, cell in grid.cells.items()}


def color_scale(known: Lengths, norm: Any, vmin: float | None, vmax: float | None) -> Any:
    """A `Normalize` that maps these numbers to colours, with both of its ends set."""
    for name, limit in (("vmin", vmin), ("vmax", vmax)):
        if limit is not None and not (_is_number(limit) and math.isfinite(limit)):
            raise ValueError(f"{name} must be a finite number, not {excerpt(limit)}")
    if norm is None:
        # A linear scale includes 0 and every number.
        low = float(known.min(initial=0) if vmin is None else vmin)
        high = float(known.max(initial=0) if vmax is None else vmax)
        if low < high:
            return Normalize(low, high)
        if None not in (vmin, vmax):
            raise ValueError(f"vmin must be less than vmax, but they are {vmin} and {vmax}")
        return Normalize(low, low + 1) if vmax is None else Normalize(high - 1, high)
    if not isinstance(norm, str | Normalize):
        raise ValueError(f"norm must be a scale's name or a Normalize, not {excerpt(norm)}")
    if isinstance(norm, Normalize) and (vmin, vmax) != (None, None):
        raise ValueError("give vmin and vmax to the norm itself, not as separate arguments")
    # Only a ScalarMappable can turn the name of a scale into a Normalize.
    colors: Any = ScalarMappable()
    colors.set_norm(norm)
    colors.set_clim(vmin, vmax)
    colors.norm.autoscale_None(known)
    low, high = colors.get_clim()
    if not colors.norm.scaled() or low > high:
        raise InputError(
            f"the colour scale would run from {low} to {high}", hint="give vmin and vmax"
        )
    if isinstance(colors.norm, LogNorm) and not low > 0:
        raise ValueError("a log scale needs some numbers over 0, and a vmin over 0")
    return colors.norm


def format_numbers(values: Lengths) -> list[str]:
    """Format all the numbers with the same number of decimal places.

    Use as few places as are needed, and no more than give the largest number three significant
    digits. Very small and very large numbers are written in scientific notation.
    """
    known = values[~np.isnan(values)]
    largest = abs(known).max(initial=0) or 1
    most = max(0, 2 - math.floor(math.log10(largest)))
    if most > _MOST_DECIMALS or largest >= 1e10:
        form = "z.1e"
    else:
        rounded = known.round(most)
        form = f"z,.{next(n for n in range(most + 1) if (rounded.round(n) == rounded).all())}f"
    return ["" if np.isnan(value) else with_minus(value, form) for value in values]


def with_minus(number: float, form: str) -> str:
    """Format a number, with a true minus sign."""
    return format(number, form).replace("-", "\N{MINUS SIGN}")
