"""Errors, the vocabulary and the corpus: what every other layer shares."""

__version__ = "0.2.0"
