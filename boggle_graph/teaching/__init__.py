"""Searches that can be watched: five strategies, their steps, and three ways to show them."""
