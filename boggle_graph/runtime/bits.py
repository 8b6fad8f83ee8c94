"""Operations that a kernel may call, each of which compiles to a few machine instructions.

These are the versions that Python runs. The compiled versions are in `intrinsics`.
"""

from typing import Any


def popcount(bits: Any) -> Any:
    """The number of set bits in a number that is not negative. Compiled, it gives a uint64."""
    return int(bits).bit_count()


def lowest_bit(bits: Any) -> Any:
    """The position of the lowest set bit in a number that is not 0."""
    return (int(bits) & -int(bits)).bit_length() - 1


def prefetch(array: Any, index: Any) -> None:
    """Ask the processor to start fetching `array[index]` into its cache. Any index is safe."""


def sixteen_hits(array: Any, start: Any, mask: Any) -> Any:
    """Return 16 bits. Bit `i` is set if `array[start + i]` has any bit in common with `mask`."""
    return sum(1 << at for at in range(16) if array[start + at] & mask)
