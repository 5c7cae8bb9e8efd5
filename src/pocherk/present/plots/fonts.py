"""Finding installed fonts for the letters that the figures' own font lacks."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from matplotlib import get_data_path
from matplotlib.artist import Artist
from matplotlib.font_manager import findfont, findSystemFonts, fontManager
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

OWN_FONT = "DejaVu Sans"
"""It comes with Matplotlib."""
# Hidden from users, or with a placeholder for every letter.
_NOT_FOR_TEXT = re.compile(r"^\.|last ?resort|blank", re.IGNORECASE)
_LIKE_OWN = re.compile(r"sans(?! mono)|hei|gothic", re.IGNORECASE)


class _Face(NamedTuple):
    family: str
    path: str


def supply_letters(artist: Artist) -> None:
    """Give each text within the artist the further fonts that its letters need."""
    texts = artist.findobj(Text)
    letters = {letter for text in texts for letter in text.get_text() if not letter.isascii()}
    if not (lacking := frozenset(letters - _held(findfont(OWN_FONT), letters))):
        return
    families = _families_with(lacking)
    for text in texts:
        if not lacking.isdisjoint(text.get_text()):
            text.set_fontfamily([OWN_FONT, *families, "sans-serif"])


@lru_cache(64)
def _families_with(letters: frozenset[str]) -> list[str]:
    """As few as will do, so that one word is not set in two fonts."""
    held: dict[str, set[str]] = {}
    for face in _installed():
        if face.family not in held:
            held[face.family] = _held(face.path, letters)
            if held[face.family] == letters:
                break
    families, left = [], set(letters)
    while held and held[best := max(held, key=lambda family: len(held[family] & left))] & left:
        families.append(best)
        left -= held[best]
    listed = {font.fname for font in fontManager.ttflist}
    for face in _installed():
        if face.family in families and face.path not in listed:
            fontManager.addfont(face.path)
    return families


def _held(path: str, letters: set[str] | frozenset[str]) -> set[str]:
    font = FT2Font(path)
    return {letter for letter in letters if font.get_char_index(ord(letter))}


@cache
def _installed() -> list[_Face]:
    """Matplotlib's own list is not enough: it lacks what was installed after its first run."""
    faces = []
    for path in {*findSystemFonts(), *(font.fname for font in fontManager.ttflist)}:
        try:
            font = FT2Font(path)
        except (OSError, RuntimeError):
            continue
        is_bundled = Path(path).is_relative_to(get_data_path())
        if font.scalable and not is_bundled and not _NOT_FOR_TEXT.search(font.family_name):
            faces.append(_Face(font.family_name, path))
    return sorted(faces, key=lambda face: (not _LIKE_OWN.search(face.family), face))
