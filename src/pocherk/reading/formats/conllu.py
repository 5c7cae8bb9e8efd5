"""CoNLL-U, the format of Universal Dependencies: its own words, lemmas and parts of speech."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np

from pocherk.core.arrays import Codes, Flags, Ids, Ints, bounds_of, from_codes, to_codes
from pocherk.core.errors import FileError
from pocherk.core.kernel import Kernel
from pocherk.core.message import Message
from pocherk.core.stream import Stream
from pocherk.core.vocabulary import Interner, Vocabulary
from pocherk.reading.document import Annotation, Document, with_line_feeds
from pocherk.reading.formats.plain import decode

_ID, _FORM, _LEMMA, _UPOS, _HEAD, _MISC = "ID", "FORM", "LEMMA", "UPOS", "HEAD", "MISC"
_STANDARD = (_ID, _FORM, _LEMMA, _UPOS, "XPOS", "FEATS", _HEAD, "DEPREL", "DEPS", _MISC)
_DECLARED = re.compile(r"\s*# *global\.columns *=([^\r\n]*)")
_NEW_TEXT = re.compile(r"# *newdoc\b(?: +id *= *([^\r\n]*))?")
_UNSPECIFIED = "_"
_TAB, _NEWLINE, _SPACE = map(ord, "\t\n ")


@dataclass(frozen=True)
class _Rows:
    """Lines of fields, as places in the file's code points: no field becomes a Python string."""

    names: Sequence[str]
    codes: Codes
    tabs: Ids
    starts: Ints
    stops: Ints
    first_tabs: Ints
    sentences: Ints
    """How many blank lines stand above each row."""

    def where(self, chosen: Flags) -> "_Rows":
        return self if chosen.all() else self._taken(chosen)

    def part(self, start: int, stop: int) -> "_Rows":
        return self._taken(slice(start, stop))

    def _taken(self, chosen: Flags | slice) -> "_Rows":
        of_rows = self.starts, self.stops, self.first_tabs, self.sentences
        return _Rows(self.names, self.codes, self.tabs, *(array[chosen] for array in of_rows))

    def spans(self, name: str) -> tuple[Ints, Ints]:
        """A column that CoNLL-U Plus leaves out is empty."""
        if name not in self.names:
            return self.starts, self.starts
        column = self.names.index(name)
        starts = self._tab(column - 1) + 1 if column else self.starts
        return starts, self.stops if column == len(self.names) - 1 else self._tab(column)

    def _tab(self, number: int) -> Ints:
        return self.tabs[number:].take(self.first_tabs).astype(np.int64)

    def column(self, name: str) -> Stream:
        return self.numbered(*self.spans(name))

    def numbered(self, starts: Ints, stops: Ints) -> Stream:
        interner = Interner(min(len(starts) // 4, 1 << 17))
        ids = interner.add(self.codes, starts, stops)
        return Stream.end_to_end(ids, [len(ids)], Vocabulary(*interner.packed))

    def is_unspecified(self, starts: Ints, stops: Ints) -> Flags:
        is_mark = (stops - starts == 1) & (self.codes[starts] == ord(_UNSPECIFIED))
        return is_mark | (stops == starts)


def read(path: Path, data: bytes) -> Document | list[Document]:
    """Read the syntactic words (French "du" is "de le"), a sentence on each line of the text."""
    text = with_line_feeds(decode(path, data))
    rows, comments = _rows(path, text)
    marks = filter(None, map(partial(_NEW_TEXT.match, text), comments.tolist()))
    names = {0: ""} | {
        int(rows.starts.searchsorted(mark.start())): (mark[1] or "").strip() for mark in marks
    }
    bounds = [(start, stop) for start, stop in pairwise([*names, len(rows.starts)]) if start < stop]
    if len(bounds) < 2:
        return _document(rows)
    return [
        _document(rows.part(start, stop))._replace(name=_name(path, names[start], number))
        for number, (start, stop) in enumerate(bounds, 1)
    ]


def _name(path: Path, identifier: str, number: int) -> str:
    """The chapters of Author_Title.conllu keep their author."""
    if identifier and ("_" in identifier or "_" not in path.stem):
        return identifier
    return f"{path.stem}:{identifier or number}"


def _document(rows: _Rows) -> Document:
    numbers = rows.column(_ID)
    is_word = _each(numbers, str.isdecimal)
    words = rows.where(is_word)
    forms, lemmas, tags = map(words.spans, (_FORM, _LEMMA, _UPOS))
    text, places = _spelled_out(words, *forms, _is_unspaced(rows, numbers)[is_word])
    has_no_lemma = words.is_unspecified(*lemmas)
    if has_no_lemma.all() and words.is_unspecified(*tags).all():
        return Document(text)
    annotation = Annotation(
        words.numbered(*forms),
        words.numbered(*(np.where(has_no_lemma, *it) for it in zip(forms, lemmas, strict=True))),
        _with_x_for_unspecified(words.numbered(*tags)),
        places,
    )
    return Document(text, annotation=annotation)


def _each(column: Stream, test: Callable[[str], bool]) -> Flags:
    """The answer for every row, from asking once about each distinct value."""
    return np.fromiter(map(test, column.vocabulary.strings), bool)[column.ids]


def _with_x_for_unspecified(tags: Stream) -> Stream:
    names = ["X" if tag in (_UNSPECIFIED, "") else tag for tag in tags.vocabulary.strings]
    vocabulary, new_id = Vocabulary.of(names).distinct()
    return replace(tags, ids=new_id[tags.ids], vocabulary=vocabulary)


def _rows(path: Path, text: str) -> tuple[_Rows, Ints]:
    """The lines of words, ranges and empty nodes; and the character where each comment starts."""
    declared = _DECLARED.match(text)
    names = declared[1].split() if declared else _STANDARD
    if _ID not in names or _FORM not in names:
        raise FileError(path, Message("reading.conllu.no_forms"))
    codes = to_codes(text if text.endswith("\n") else text + "\n")
    if not codes.min():
        raise FileError(path, Message("reading.conllu.nul"))
    tabs, starts, stops, first_tabs, tab_counts = _lines(text, codes)
    is_blank = starts == stops
    is_row = ~is_blank & (codes[starts] != ord("#"))
    lines = _Rows(names, codes, tabs, starts, stops, first_tabs, np.cumsum(is_blank))
    rows = lines.where(is_row)
    if (malformed := ~_is_well_formed(rows, tab_counts[is_row])).any():
        number = int(np.flatnonzero(is_row)[malformed.argmax()]) + 1
        raise FileError(path, Message("reading.conllu.bad_line", line=number, fields=len(names)))
    if _lacks_a_head(rows.where(rows.sentences == lines.sentences[-1])):
        raise FileError(path, Message("reading.conllu.cut_short"))
    return rows, starts[~(is_row | is_blank)]


def _lines(text: str, codes: Codes) -> tuple[Ids, Ints, Ints, Ints, Ints]:
    """Where the tabs are; and each line's start, stop, first tab and number of tabs.

    Lines lose the white space at their ends, and the byte order marks of joined files.
    """
    tabs, ends, totals = (np.empty(len(codes), np.int32) for _ in range(3))
    count = _find_separators(codes, tabs=tabs, ends=ends, totals=totals, steps=len(codes))
    stops, passed = ends[:count].astype(np.int64), totals[:count].astype(np.int64)
    tabs = tabs[: passed[-1]]
    starts, first_tabs = np.append(0, stops[:-1] + 1), np.append(0, passed[:-1])
    first, last = codes[starts].view("U1"), codes[stops - 1].view("U1")
    is_padded = np.strings.isspace(first) | np.strings.isspace(last) | (first == "\ufeff")
    for line in (padded := np.flatnonzero(is_padded & (starts < stops))):
        kept = text[starts[line] : stops[line]].rstrip()
        stops[line] = starts[line] + len(kept)
        starts[line] = stops[line] - len(kept.lstrip().removeprefix("\ufeff"))
    first_tabs[padded], passed[padded] = tabs.searchsorted(
        np.array([starts[padded], stops[padded]], np.int32)
    )
    return tabs, starts, stops, first_tabs, passed - first_tabs


@Kernel
def _find_separators(codes: Codes, tabs: Ids, ends: Ids, totals: Ids) -> int:
    """The tabs, each line's end, and the number of tabs before that."""
    tab = line = 0
    for at in range(len(codes)):
        tabs[tab] = at
        tab += codes[at] == _TAB
        if codes[at] == _NEWLINE:
            ends[line], totals[line] = at, tab
            line += 1
    return line


def _is_well_formed(rows: _Rows, tab_counts: Ints) -> Flags:
    is_right: Flags = tab_counts == len(rows.names) - 1
    whole = rows.where(is_right)
    is_numbered = np.strings.isdecimal(whole.codes.take(whole.spans(_ID)[0]).view("U1"))
    is_right[is_right] = is_numbered & np.less(*whole.spans(_FORM))
    return is_right


def _lacks_a_head(unclosed: _Rows) -> bool:
    """In a last sentence that no blank line closes, a word whose head is missing shows a cut."""
    numbers, heads = unclosed.column(_ID), unclosed.column(_HEAD)
    kept = _each(numbers, lambda number: "." not in number)
    if not kept.any():
        return False
    last = int(numbers.vocabulary.strings[numbers.ids[kept][-1]].rpartition("-")[2])
    return bool(_each(heads, lambda head: head.isdecimal() and int(head) > last)[kept].any())


def _is_unspaced(rows: _Rows, numbers: Stream) -> Flags:
    """Whether no space follows each row. A range carries the spacing of its last word."""
    is_unspaced = _each(rows.column(_MISC), lambda misc: "SpaceAfter=No" in misc)
    is_range = _each(numbers, lambda number: "-" in number)
    if (is_range & is_unspaced).any():
        ends = numbers.vocabulary.ids_of(it.partition("-")[2] for it in numbers.vocabulary.strings)
        above = np.maximum.accumulate(np.where(is_range, np.arange(len(is_range)), 0))
        is_last = ends[numbers.ids[above]] == numbers.ids
        is_unspaced |= is_last & is_unspaced[above] & (rows.sentences[above] == rows.sentences)
    return is_unspaced


def _spelled_out(words: _Rows, starts: Ints, stops: Ints, is_unspaced: Flags) -> tuple[str, Ints]:
    """The text of these forms, and the character at which each starts in it."""
    ends_sentence = np.diff(words.sentences, append=-1) != 0
    gaps = np.where(ends_sentence, _NEWLINE, _SPACE * ~is_unspaced)
    bounds = bounds_of(stops - starts + (gaps > 0))
    spelled = np.empty(bounds[-1], np.uint32)
    _spell(words.codes, starts, stops, gaps, spelled=spelled, steps=len(spelled))
    return from_codes(spelled[:-1]), bounds[:-1]


@Kernel
def _spell(codes: Codes, starts: Ints, stops: Ints, gaps: Ints, spelled: Codes) -> None:
    size = 0
    for word in range(len(starts)):
        for at in range(starts[word], stops[word]):
            spelled[size] = codes[at]
            size += 1
        spelled[size] = gaps[word]
        size += gaps[word] > 0
