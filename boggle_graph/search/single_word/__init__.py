"""Solving one at a time the words that stall the trie search. See docs/hard-words.md."""
