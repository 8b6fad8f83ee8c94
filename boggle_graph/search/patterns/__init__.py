"""Tuples of labels and regular expressions, as tries and automata."""
