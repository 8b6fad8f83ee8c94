"""Proving the best boards, by branch and bound. `docs/algorithms.md` explains the method."""
