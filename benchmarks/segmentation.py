"""The trial of changes of hand: Pocherk with and without known texts, beside rolling Delta.

In an open-set fold, books are spliced from three stretches of 4,000-12,000 words by different
hands, outsiders among them, and as many 24,000-word stretches by one known hand are taken.
Words here are separated by spaces. A boundary's miss is its distance from the nearest one found,
or from the book's nearer end if none is.
"""

import argparse
import re
import time
import warnings
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from trials import LANGUAGES, folds

import pocherk
from pocherk.corpus import rolling_delta

WINDOW, STEP, ONE_HAND, OUTSIDERS_NAMED = 5000, 500, 24_000, 0.05


@dataclass
class Spliced:
    text: str
    starts: list[int]
    """Of the parts, in characters."""
    authors: list[str | None]

    @classmethod
    def of(cls, parts, authors):
        starts = np.cumsum([0, *map(len, parts[:-1])]).tolist()
        return cls("".join(parts), starts, authors)

    def __post_init__(self):
        self.words = np.array([word.start() for word in re.finditer(r"\S+", self.text)])

    def labels(self, starts, authors):
        return np.array(authors, object)[np.searchsorted(starts, self.words, "right") - 1]


def books(fold, count, seed):
    random = np.random.default_rng(seed)

    def stretch(work, words):
        return work.stretch(random.integers(len(work.word_starts) - words), words)

    def author(work):
        return work.author if work.author in fold.candidates else None

    spliced = []
    while len(spliced) < count:
        three = [fold.held_out[at] for at in random.choice(len(fold.held_out), 3)]
        parts = list(zip(three, random.integers(4000, 12_001, 3), strict=True))
        if len({it.author for it in three}) == 3 and all(len(w.word_starts) > n for w, n in parts):
            spliced.append(Spliced.of([stretch(*it) for it in parts], list(map(author, three))))
    long = [it for it in fold.held_out if author(it) and len(it.word_starts) > ONE_HAND]
    chosen = np.resize(random.permutation(len(long)), count)
    single = [Spliced.of([stretch(long[at], ONE_HAND)], [long[at].author]) for at in chosen]
    return spliced, single


def by_rolling_delta(fold, spliced, single):
    """Cosine Delta on 2,000 words, with its threshold set in hindsight to name 5% of outsiders."""
    known = pocherk.load(fold.known_texts())
    known = known.select(name for name in known if len(known[name]) >= WINDOW)
    authors = np.array([entry.author for entry in known.entries], object)
    curves = []
    for book in spliced + single:
        text = pocherk.load({"book": book.text})["book"]
        frame = rolling_delta(known, text, WINDOW, STEP, 2000, "cosine")
        middles = book.words[frame.index.to_numpy() * len(book.words) // len(text)]
        curves.append((middles, frame.to_numpy()))
    outsiders = [
        values.min(axis=1)[np.equal(book.labels(book.starts, book.authors), None)[places]]
        for book, (middles, values) in zip(spliced, curves, strict=False)
        for places in [np.searchsorted(book.words, middles)]
    ]
    limit = np.quantile(np.concatenate(outsiders), OUTSIDERS_NAMED)
    for middles, values in curves:
        labels = np.where(values.min(axis=1) < limit, authors[values.argmin(axis=1)], None)
        starts = [0, *(middles[1:] + middles[:-1]) // 2]
        runs = [next(run) for _, run in groupby(zip(starts, labels, strict=True), lambda it: it[1])]
        yield [start for start, _ in runs], [label for _, label in runs]


def found(result):
    return [it.start for it in result.segments], [it.author for it in result.segments]


def figures(spliced, answers, results=None):
    right, misses, covered, widths, extra = [], [], [], [], 0
    for at, (book, (starts, authors)) in enumerate(zip(spliced, answers, strict=False)):
        right.append(book.labels(starts, authors) == book.labels(book.starts, book.authors))
        cuts = (
            np.searchsorted(book.words, starts[1:])
            if starts[1:]
            else np.array([0, len(book.words)])
        )
        truths = np.searchsorted(book.words, book.starts[1:])
        misses += [np.abs(cuts - truth).min() for truth in truths]
        extra += max(len(starts) - len(book.starts), 0)
        for boundary in results[at].boundaries if results else ():
            covered.append(
                any(boundary.earliest <= it <= boundary.latest for it in book.starts[1:])
            )
            widths.append(boundary.latest_word - boundary.earliest_word)
    unsplit = [len(starts) == 1 for starts, _ in answers[len(spliced) :]]
    has_names = not results or results[0].candidates
    return [
        f"{np.concatenate(right).mean():.1%}" if has_names else "",
        f"{np.median(misses):.0f}",
        f"{np.mean(np.array(misses) <= 500):.0%}",
        str(extra),
        f"{sum(unsplit)} of {len(unsplit)}",
        f"{sum(covered)} of {len(covered)}, {np.median(widths):.0f} words" if covered else "",
    ]


def confidences(spliced, results):
    """The decided segments' mean confidence, and the share that are right for most words."""
    pairs = []
    for book, result in zip(spliced, results, strict=True):
        truth = book.labels(book.starts, book.authors)
        for part in (it for it in result.segments if it.verdict != "undecided"):
            own = truth[slice(*np.searchsorted(book.words, [part.start, part.end]))]
            pairs.append((part.confidence, np.equal(own, part.author).mean() > 0.5))
    return "{:.2f}, {:.2f}".format(*np.mean(pairs, axis=0)) if pairs else ""


def trial(language, fold_number, count, seed, with_delta, with_known):
    fold = folds(language, open_set=True)[fold_number]
    spliced, single = books(fold, count, seed)
    methods = {"segment BOOK": None}
    if with_known:
        methods = {"segment KNOWN BOOK": pocherk.Attributor().fit(fold.known_texts())} | methods
    if with_delta:
        row = figures(spliced, list(by_rolling_delta(fold, spliced, single)))
        print("|", " | ".join([language, "rolling Delta", *row, "", "", ""]), "|", flush=True)
    for name, known in methods.items():
        results = [pocherk.segment(known, {"book": book.text}) for book in spliced + single]
        row = figures(spliced, [found(it) for it in results], results)
        row.append(confidences(spliced + single, results))
        start = time.process_time()
        novels = [pocherk.segment(known, {"book": work.text}) for work in fold.held_out]
        pace = (time.process_time() - start) / sum(it.words for it in novels) * 300_000
        row += [f"{sum(not it.boundaries for it in novels)} of {len(novels)}", f"{pace:.2f}"]
        print("|", " | ".join([language, f"`{name}`", *row]), "|", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fold", type=int, default=0)
    parser.add_argument("--books", type=int, default=12)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--no-delta", action="store_true")
    parser.add_argument("--alone", action="store_true", help="only without known texts")
    options = parser.parse_args()
    warnings.simplefilter("ignore", pocherk.PocherkWarning)
    columns = [
        *("Corpus", "Method", "Words right", "Median miss", "Within 500 words", "Extra cuts"),
        *("One-hand books unsplit", "Intervals that hold a change, median width"),
        "Mean confidence, share right",
        *("Whole novels unsplit", "CPU seconds for 300,000 words"),
    ]
    print("|", " | ".join(columns), "|\n" + "| --- " * len(columns) + "|")
    for language in LANGUAGES:
        with_delta = not (options.no_delta or options.alone)
        trial(language, options.fold, options.books, options.seed, with_delta, not options.alone)


if __name__ == "__main__":
    main()
