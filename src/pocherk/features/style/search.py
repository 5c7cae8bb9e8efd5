"""Where a clue stands in any texts, given only its kind and its spelling."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pocherk.core.arrays import Ints
from pocherk.core.corpus import RunningText
from pocherk.core.stream import Stream
from pocherk.features.style.counting import Counter, StyleCounter
from pocherk.features.style.habits import HabitCounter, choose_habits
from pocherk.features.style.patterns import KINDS, PLACEHOLDERS, pattern_key
from pocherk.features.style.selection import Style, choose_style
from pocherk.features.style.spacing import with_spacing

_TEXTS_SEEN, _TOKENS_SEEN = 400, 1_000_000


def occurrences(
    running: RunningText, kind: str, feature: str, common: Sequence[str] | None = None
) -> list[tuple[Ints, Ints]]:
    """For each text, the first and the last token of each occurrence.

    ‹word› stands for any word that is not early among the ``common`` words: a model's, to count as
    it does, or else those of these texts.
    """
    counter: Counter
    if kind in ("letters", *KINDS):
        style = _style_with(common or _common_words(running), kind, feature)
        counter, columns = StyleCounter(style, running), [*range(len(style.words), len(style))]
    else:
        running = with_spacing(running)
        habits = choose_habits("line" if kind == "line" else "habit", running, _sample(running))
        counter = HabitCounter(habits, running)
        columns = [it for it in range(len(habits)) if habits.spell(it) == (kind, feature)][:1]
    texts, nowhere = running.spelled, (np.zeros(0, np.int64), np.zeros(0, np.int64))
    return [
        counter.occurrences(texts.select([row]), columns)[0] if columns else nowhere
        for row in range(len(texts))
    ]


def _sample(running: RunningText) -> Stream:
    texts = running.spelled.select(slice(None, None, len(running.spelled) // _TEXTS_SEEN + 1))
    return replace(texts, stops=np.minimum(texts.stops, texts.starts + _TOKENS_SEEN // len(texts)))


def _common_words(running: RunningText) -> list[str]:
    sample = _sample(running)
    rows = np.arange(len(sample))
    works = [sample.select([it]) for it in range(len(rows))]
    return choose_style(running, works, rows, np.ones(len(rows))).words


def _style_with(common: Sequence[str], kind: str, feature: str) -> Style:
    """The common words, and this one feature besides."""
    if kind == "letters":
        words, grams, keys = list(common), [feature.replace("_", " ")], []
    else:
        named = [it for it in feature.split(" ") if it not in PLACEHOLDERS and it[:1] != "‹"]
        # Putting its words first would push others out of the commonest, so only if they must.
        fits = set(named) <= set(common) and pattern_key(kind, feature, common) is not None
        words, grams = [*dict.fromkeys(common if fits else [*named, *common])], []
        keys = [key] if (key := pattern_key(kind, feature, words)) is not None else []
    return Style(words, grams, np.array(keys, np.int64), np.ones(len(words + grams) + len(keys)))
