"""Lists of words as people keep them: one on a line, or in a row, quoted, or in a spreadsheet."""

import re
from collections import Counter
from pathlib import Path

from pocherk.core.errors import FileError
from pocherk.core.message import Message
from pocherk.reading.files import read_bytes
from pocherk.reading.formats.plain import decode
from pocherk.reading.formats.sheet import read_sheets

_COMMENT = re.compile(r"(?:^|\s)[#|].*")  # Snowball's stop lists use the bar.
_BRACKETS = re.compile(r"\A\s*(?:c?\(|[\[{])(.*)[)\]}]\s*\Z", re.DOTALL)
_BETWEEN_WORDS = re.compile(r"[,;\t\n]")
_QUOTED = re.compile(r"""(["'«“])(.*)["'»”]""")
_NUMBER = re.compile(r"[\d.%]+")
_FEW = 5


def read_word_list(path: Path) -> list[str]:
    data = read_bytes(path)
    if path.suffix.lower() == ".xlsx":
        rows = next(iter(read_sheets(path, data).values()), [])
        lines = ["\t".join(cells) for _, cells in rows]
    else:
        lines = re.split("[\r\n]+", decode(path, data) if data else "")
    if words := _character_ngrams(lines) or _words(lines):
        return words
    raise FileError(path, Message("reading.files.empty_word_list"))


def _character_ngrams(lines: list[str]) -> list[str]:
    """Lines of one length are taken as they are, for their spaces and punctuation may count."""
    filled = [line for line in lines if line.strip() and not line.startswith("#")]
    width = max(map(len, filled), default=0)
    # stylo puts a space between the characters, and an editor may have trimmed the last ones.
    if width > 1 and width % 2 and not any(line[1::2].strip(" ") for line in filled):
        return [line.ljust(width) for line in filled]
    lengths = Counter(map(len, filled))
    if len(lengths) != 1 or lengths.total() < _FEW:
        return []
    ngrams = [line for line in lines if len(line) in lengths]
    return [] if all(map(_QUOTED.fullmatch, ngrams)) else ngrams


def _words(lines: list[str]) -> list[str]:
    text = _BRACKETS.sub(r"\1", "\n".join(_COMMENT.sub("", line) for line in lines))
    cells = (cell.strip() for cell in _BETWEEN_WORDS.split(text))
    words = (quoted[2] if (quoted := _QUOTED.fullmatch(cell)) else cell for cell in cells)
    # A frequency list has ranks and counts beside its words.
    return [word for word in words if word and not _NUMBER.fullmatch(word)]
