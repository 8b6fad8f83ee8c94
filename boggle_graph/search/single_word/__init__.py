"""Solving the words that stall the trie search, one word at a time. See docs/hard-words.md."""
