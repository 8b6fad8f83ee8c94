"""Searches that can be watched: the strategies, their steps, and ways to show them."""
