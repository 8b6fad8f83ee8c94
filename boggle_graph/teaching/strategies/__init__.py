"""Five ways to search, each a generator of steps that fits on a screen.

A step's prefix is a trie key here, with one character for each letter.
"""
