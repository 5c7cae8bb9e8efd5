"""The cases beyond many-author novels, on which the prior is fitted and verdicts are measured.

A family is the cases that draw on one source of texts. Each is reported by a prior that was
fitted without its whole family.
"""

import json
import lzma
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd
import trials

import pocherk

SETS = trials.CORPORA.parent / "trials"
VERIFICATION = ("du-essays", "du-reviews", "en-essays", "en-novels", "gr-articles", "sp-articles")
# Each set's family, and whether it is also tried as typed.
_GIVEN = {
    "lone-playwright": ("plays", False),
    "other-genre": ("plays", False),
    "tainted": ("english", True),
    "slices": ("english", False),
    "caesar": ("latin", False),
    "disguises": ("essays", True),
    "essays": ("essays", True),
    "fanfiction": ("fanfiction", True),
    "poems-single": ("poems", False),
    "poems-bundled": ("poems", False),
}
DRAWS, OUTSIDERS = 5, 6


class Case(NamedTuple):
    name: str
    family: str
    known: list[tuple[str, str]]
    """Authors and texts."""
    questioned: list[tuple[str | None, str, str]]
    """Authors, with None for an outsider; texts; and the rows that they are reported in."""
    background: tuple[tuple[str | None, str], ...] = ()
    as_typed: bool = False

    def examined(self):
        """The fitted model's examination of the questioned texts, as ``attribute`` makes it."""
        model = pocherk.Attributor(as_typed=self.as_typed)
        background = _loaded(self.background) if self.background else None
        model.fit(pocherk.load(_frame(self.known, "known")), background)
        return model.examine({f"q{at}": it[1] for at, it in enumerate(self.questioned)})


def cases() -> Iterator[Case]:
    for name, (family, also_typed) in _GIVEN.items():
        for rows in problems(name).values():
            for as_typed in (False, True)[: 1 + also_typed]:
                yield _given(name + ", as typed" * as_typed, family, rows, as_typed=as_typed)
    for name in VERIFICATION:
        found = problems(f"verify-{name}")
        impostors = tuple((None, row["text"]) for row in found[None])
        options = {"background": impostors, "as_typed": name != "en-novels"}
        for rows in (rows for problem, rows in found.items() if problem):
            yield _given(f"verify-{name}", f"verify-{name}", rows, **options)
    for language in trials.LANGUAGES:
        yield from _novels(language)
    yield from _lone_writers()
    yield from _federalist()


@cache
def problems(name):
    found = defaultdict(list)
    with lzma.open(SETS / f"{name}.jsonl.xz", "rt", encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            found[row["problem"]].append(row)
    return found


def _given(name, family, rows, **options):
    known = [(row["author"], row["text"]) for row in rows if row["role"] == "known"]
    asked = [(row["author"], row["text"], "") for row in rows if row["role"] == "questioned"]
    return Case(name, family, known, asked, **options)


def _frame(texts, prefix):
    rows = [(f"{prefix}{at}", *it) for at, it in enumerate(texts)]
    return pd.DataFrame(
        [(name, *row, name) for name, *row in rows], columns=["name", "author", "text", "work"]
    )


@cache
def _loaded(texts):
    return pocherk.load(_frame(texts, "other"))


def _some(work, words, most):
    passages = work.passages(words)
    places = np.unique(np.linspace(0, len(passages) - 1, min(most, len(passages))).astype(int))
    return [passages[at] for at in places]


def _by_author(language):
    found = defaultdict(list)
    for work in trials.works(language):
        found[work.author].append(work)
    return found


def _novels(language):
    """The open-set folds; and handfuls of novelists, known by one or two novels."""
    for fold in trials.folds(language, open_set=True):
        asked = [
            (work.author if work.author in fold.candidates else None, text, f"{words:,} words")
            for words in (500, 2000)
            for work in fold.held_out
            for text in work.passages(words)
        ]
        yield Case(
            f"{language} novels", language, [(it.author, it.text) for it in fold.known], asked
        )
    works, most = _by_author(language), 10 if language == "english" else 3
    for name, known, others in ("few", 2, 0), ("few with background", 2, most), ("one novel", 1, 0):
        random = np.random.default_rng(1)
        for size in np.repeat([2, 3, 4], DRAWS).tolist():
            authors = random.permutation(sorted(works)).tolist()
            own = {
                it: [works[it][at] for at in random.permutation(len(works[it]))] for it in authors
            }
            asked = [
                (author if at < size else None, text, f"{words:,} words")
                for at, author in enumerate(authors[: size + OUTSIDERS])
                for words, count in ((500, 6), (2000, 10), (20_000, 3))
                for text in _some(own[author][2], words, count)
            ]
            texts = [(it, work.text) for it in authors[:size] for work in own[it][:known]]
            rest = authors[size + OUTSIDERS :][:others]
            background = tuple((it, work.text) for it in rest for work in own[it][:2])
            yield Case(f"{language}, {name}", language, texts, asked, background)


def _writers(name, only=None):
    """Each author's known and questioned texts in a set."""
    found = defaultdict(lambda: {"known": {}, "questioned": {}})
    for problem, rows in problems(name).items():
        for row in rows if only is None or problem in only else ():
            if row["author"]:
                found[f"{problem if only else ''} {row['author']}"][row["role"]][row["text"]] = None
    return {
        author: [*map(list, own.values())] for author, own in found.items() if all(own.values())
    }


def _novelists(language):
    return {
        author: [[it.stretch(2000, 8000) for it in long[:-1][:3]], _some(long[-1], 2000, 6)]
        for author, own in _by_author(language).items()
        if len(long := [it for it in own if len(it.word_starts) > 10_001]) > 2
    }


def _papers(role):
    corpus = pocherk.load(trials.CORPORA / "federalist" / role)
    return [(text.entry.author, text.original) for text in corpus.values()]


def _lone_writers():
    """One writer among authors of another genre; the outsiders are all of that writer's genre."""
    papers = _papers("known")
    own = {it: [text for author, text in papers if author == it] for it, _ in papers}
    federalists = {it: [texts[::2][:8], texts[1::2][:10]] for it, texts in own.items()}
    english, essayists = _novelists("english"), _writers("essays")
    fans, random = (
        _writers("fanfiction", ("problem00001", "problem00003")),
        np.random.default_rng(2),
    )
    for name, family, lone, rest in (
        ("poet", "poems", _writers("poems-bundled"), _novelists("russian")),
        ("essayist", "essays", essayists, english),
        ("fan writer", "fanfiction", fans, essayists),
        ("pamphleteer", "federalist", federalists, english),
        ("novelist", "english", english, essayists),
    ):
        for size in (1, 2, 4, 7, 2, 5):
            first, *outsiders = random.permutation(sorted(lone))[:9].tolist()
            known = [("lone", text) for text in lone[first][0][:60]]
            known += [
                (it, text)
                for it in random.permutation(sorted(rest))[:size]
                for text in rest[it][0][:10]
            ]
            asked = [("lone", text, "") for text in lone[first][1][:16]]
            asked += [(None, text, "") for it in outsiders for text in lone[it][1][:6]]
            yield Case(f"lone {name}", family, known, asked, as_typed=name == "fan writer")


def _federalist():
    papers = _papers("known")
    for outsider in sorted({author for author, _ in papers}):
        known = [it for it in papers[::2] if it[0] != outsider]
        asked = [
            (None if author == outsider else author, text, "") for author, text in papers[1::2]
        ]
        yield Case("federalist, two known", "federalist", known, asked)
    disputed = [("Madison", text, "") for _, text in _papers("disputed")]
    yield Case("federalist, disputed", "federalist", papers, disputed)
