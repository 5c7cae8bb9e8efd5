"""Stretches of a running text: its parts, and what is not its author's."""

from dataclasses import dataclass

PARTS = ("speaker", "act", "scene", "chapter", "poem", "form", "text")
"""The kinds of part. A 'text' is one of those that were joined into this one."""


@dataclass(frozen=True)
class Span:
    """The characters of one text from ``start`` up to ``stop``."""

    kind: str
    """A part: speaker, act, scene, chapter, poem or form. Or why the stretch is left out."""
    label: str
    """The speaker's name, the heading or number, "prose" or "verse". For a stretch that is left
    out, what is read in its place; if that is nothing, it parts words as a space does."""
    start: int
    stop: int
