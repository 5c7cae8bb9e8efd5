"""The white space between tokens as the writer left it, without what a device or export adds."""

import unicodedata
from dataclasses import replace

import numpy as np

from pocherk.core.arrays import Bytes, Codes, Flags, Ids, Ints, bounds_of, span_positions
from pocherk.core.corpus import Originals, RunningText
from pocherk.core.errors import PocherkError
from pocherk.core.kernel import Kernel
from pocherk.core.stream import Stream
from pocherk.core.vocabulary import Vocabulary

GAPS = ("", " ", "  ", "\n", "\n\n", "\n ")
NO_GAP, SPACE, SPACES, LINE, PARAGRAPH, INDENT = range(len(GAPS))
SENTENCE_ENDS = (".", "!", "?", "...", "。", "！", "？")
# In characters: lines that a program may have wrapped.
_NARROWEST, _WIDEST = 35, 130
# Enough tokens, of enough texts, to see how a corpus is laid out.
_HEAD, _TEXTS_SEEN = 3000, 400
_FEWEST_LINES, _LONGEST_VERSE, _MOST_STOPPED = 3, 13, 0.6
_LEAST_SLIPS = 0.002


def with_spacing(running: RunningText) -> RunningText:
    """The same tokens, each spelled with the gap after it, so that any span carries its own."""
    spelled = running.spelled
    keys = _tokens(spelled).astype(np.int64) * len(GAPS) + _gaps(running, spelled)
    is_used = np.zeros(len(spelled.vocabulary) * len(GAPS), bool)
    is_used[keys] = True
    types, gaps = np.divmod(np.flatnonzero(is_used), len(GAPS))
    pairs = zip(spelled.vocabulary.take(types), gaps.tolist(), strict=True)
    vocabulary = Vocabulary.of([token + GAPS[gap] for token, gap in pairs])
    ids = (np.cumsum(is_used, dtype=np.int32) - 1)[keys]
    spaced = Stream.end_to_end(ids, spelled.lengths, vocabulary)
    return RunningText(spaced, running.forms, running.form_of[types])


def are_verse(running: RunningText) -> Flags:
    """Whether each text has short lines that mostly end before their sentence does."""
    if running.originals is None:
        return np.zeros(len(running.spelled), bool)
    heads = _heads(running)
    tokens, rows = _tokens(heads), np.repeat(np.arange(len(heads)), heads.lengths)
    is_break = _gaps(running, heads) >= LINE
    is_stop = np.isin(running.form_of[tokens], running.forms.ids_of([*SENTENCE_ENDS, '"']))
    lines, stopped, words = (
        np.bincount(rows, flags, len(heads))
        for flags in (is_break, is_break & is_stop, running.is_word[tokens])
    )
    is_short = (lines > _FEWEST_LINES) & (words < _LONGEST_VERSE * lines)
    return is_short & (stopped < _MOST_STOPPED * lines)


def looks_typed(running: RunningText) -> bool:
    """Whether the texts are full of what an editor would have mended or taken out."""
    if running.originals is None:
        return False
    running = running.select(slice(None, None, len(running.spelled) // _TEXTS_SEEN + 1))
    heads = _heads(running)
    tokens, types, gaps = _tokens(heads), heads.vocabulary, _gaps(running, heads)
    initials = types.codes[types.bounds[:-1]]
    high = np.unique(initials[initials >= 0x2600]).tolist()
    symbols = [it for it in high if unicodedata.category(chr(it)) == "So"]
    is_lower, is_long, is_comma, is_stop, is_emoji, is_eyes, is_mouth = (
        flags[tokens]
        for flags in (
            np.strings.islower(initials.view("<U1")),
            types.lengths > 4,
            *((initials == ord(it)) & (types.lengths == 1) for it in ",."),
            np.isin(initials, symbols),
            np.isin(initials, [*b":;"]) & (types.lengths == 1),
            np.logical_or.reduceat(types.codes == ord(")"), types.bounds[:-1]),
        )
    )
    slips = (
        is_emoji[:-2]
        | is_comma[:-2] & (gaps[:-2] == NO_GAP) & is_lower[1:-1]
        | is_eyes[:-2] & (gaps[:-2] == NO_GAP) & is_mouth[1:-1]
        | is_long[:-2] & is_stop[1:-1] & is_lower[2:]
    )
    return bool(slips.sum() > _LEAST_SLIPS * len(tokens))


def _heads(running: RunningText) -> Stream:
    spelled = running.spelled
    return replace(spelled, stops=np.minimum(spelled.stops, spelled.starts + _HEAD))


def _tokens(spans: Stream) -> Ids:
    return spans.ids if spans.is_whole else spans.ids[span_positions(spans.starts, spans.lengths)]


def _originals(running: RunningText) -> Originals:
    if running.originals is None:
        raise PocherkError(
            "Typing habits need the texts as they were typed, and only their words were kept. Give "
            "the files, or load them with keep_text=True."
        )
    return running.originals


def _gaps(running: RunningText, heads: Stream) -> Bytes:
    """The gap after each token of the texts' beginnings, laid end to end."""
    originals, size = _originals(running), int(heads.lengths.sum())
    gaps, widths = np.full(size, PARAGRAPH, np.uint8), np.zeros(size, np.int32)
    _find_gaps(
        *(originals.utf8, originals.bounds, originals.places, heads.starts, heads.stops),
        gaps=gaps,
        widths=widths,
        steps=12 * size,
    )
    # A text is hard-wrapped if its full lines mostly run on without a capital.
    breaks = np.flatnonzero((gaps == LINE) & (widths >= _NARROWEST) & (widths <= _WIDEST))
    rows = np.searchsorted(bounds_of(heads.lengths), breaks, "right") - 1
    types = heads.vocabulary
    initials = types.codes[types.bounds[_tokens(heads)[breaks + 1]]]
    runs_on = ~np.strings.isupper(initials.view("<U1"))
    is_wrapped = 2 * np.bincount(rows, runs_on) >= np.bincount(rows)
    gaps[breaks[is_wrapped[rows]]] = SPACE
    return gaps


@Kernel
def _find_gaps(
    utf8: Bytes, bounds: Ints, places: Codes, starts: Ints, stops: Ints, gaps: Bytes, widths: Ids
) -> None:
    """``widths`` gets the length of the line that each gap ends."""
    out = 0
    for row in range(len(starts)):
        token, character, breaks, spaces, column, width = starts[row] + 1, 0, 0, 0, 0, 0
        at, stop = bounds[row, 0], bounds[row, 1]
        while at < stop and token < stops[row]:
            while token < stops[row] and places[token] <= character:
                gap = min(spaces, SPACES)
                if breaks:
                    gap = INDENT if spaces else min(LINE + breaks - 1, PARAGRAPH)
                gaps[out + token - starts[row] - 1] = gap
                widths[out + token - starts[row] - 1] = width
                token += 1
            byte = utf8[at]
            size = 1 + (byte >= 0xC0) + (byte >= 0xE0) + (byte >= 0xF0)
            second, last = utf8[min(at + 1, stop - 1)], utf8[at + size - 1]
            # Marks of direction and joiners, U+200B-200F and 202A-202E, are left by programs.
            is_unseen = byte == 0xE2 and second == 0x80
            is_unseen = is_unseen and (0x8B <= last <= 0x8F or 0xAA <= last <= 0xAE)
            if byte == 0x0A or (byte == 0x0D and second != 0x0A):
                width = width if breaks else column
                breaks, spaces, column = breaks + 1, 0, 0
            elif byte == 0x20 or byte == 0x09 or (byte == 0xC2 and last == 0xA0):
                spaces, column = spaces + 1, column + 1
            elif byte != 0x0D and not is_unseen:
                breaks, spaces, column = 0, 0, column + 1
            at, character = at + size, character + 1
        out += stops[row] - starts[row]
