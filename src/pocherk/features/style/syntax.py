"""Texts whose tokens carry their parts of speech, so that any span can be counted by them."""

from dataclasses import dataclass, field, replace

import numpy as np

from pocherk.core.arrays import span_positions
from pocherk.core.corpus import RunningText
from pocherk.core.stream import Stream
from pocherk.core.vocabulary import Vocabulary
from pocherk.features.units import token_tags


@dataclass(frozen=True, eq=False)
class Tagged(RunningText):
    """A word that has two tags is two types."""

    syntax: RunningText = field(kw_only=True)
    """The same ids, with each word spelled as its tag. Numbers and marks stay as they are."""


def with_tags(running: RunningText, names: list[str]) -> Tagged:
    """``names`` are for the error that says which texts cannot be tagged."""
    spelled, tags = running.spelled, token_tags(running, names)
    tokens, of_tokens = (it.ids[span_positions(it.starts, it.lengths)] for it in (spelled, tags))
    keys = tokens.astype(np.int64) * len(tags.vocabulary) + of_tokens
    is_used = np.bincount(keys) > 0
    types, tag_of = np.divmod(np.flatnonzero(is_used), len(tags.vocabulary))
    ids = (np.cumsum(is_used, dtype=np.int32) - 1)[keys]
    split = Stream.end_to_end(ids, spelled.lengths, Vocabulary(spelled.vocabulary.spell(types)))
    form_of = running.form_of[types]
    tag_names, signs = tags.vocabulary.take(tag_of), running.forms.take(form_of)
    spellings = Vocabulary.of(np.where(running.is_word[types], tag_names, signs).tolist())
    syntax = RunningText(replace(split, vocabulary=spellings), *spellings.distinct())
    return Tagged(split, running.forms, form_of, syntax=syntax)
