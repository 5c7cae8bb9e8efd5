"""Word lengths and function words of texts taken together."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from pocherk.core.corpus import Corpus
from pocherk.core.errors import PocherkError, listed
from pocherk.core.stream import Stream
from pocherk.features.counts import totals
from pocherk.features.units import foreign_rows, words_of
from pocherk.measures.profiles import profile, russian_tag_counts


def function_word_shares(texts: Corpus) -> dict[str, float]:
    """By the texts' own tags where they came with them, and else by the Russian dictionary."""
    running = texts.running_text
    tags: Counter[str] = Counter()
    untagged = np.arange(len(texts))
    if running and running.tags:
        tags.update(dict(_counted(running.tags)))
        untagged = np.flatnonzero(running.tags.lengths == 0)
    if len(untagged):
        words = words_of(texts).select(untagged)
        if foreign := foreign_rows(words):
            raise PocherkError(
                "Parts of speech are found for Russian only, and this is not in it: "
                f"{listed(texts.entries[untagged[row]].name for row in foreign)}. Supply tags: "
                "pass a spaCy Doc from a pipeline with a tagger, or load a CoNLL-U file."
            )
        tags.update(russian_tag_counts(_counted(words)))
    return profile(tags)


def _counted(stream: Stream) -> Iterator[tuple[str, int]]:
    counts = totals(stream)
    used = np.flatnonzero(counts)
    return zip(stream.vocabulary.take(used), counts[used].tolist(), strict=True)
