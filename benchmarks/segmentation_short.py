"""Changes of hand between short stretches, with known texts.

In an open-set fold, each book has eight stretches of 1,000-3,000 words by two or three hands in
turn, outsiders among them. Other books have 1,400 words by one candidate amid 14,000 by another,
and others 16,000 words by one. Each is then divided again with marks, as a play has scenes: at
every true change, and about every 1,000 words besides. Words here are separated by spaces.
"""

import argparse
import warnings
from itertools import pairwise

import numpy as np
from segmentation import Spliced
from trials import LANGUAGES, folds

import pocherk

STRETCHES, SHORTEST, LONGEST, SCENE = 8, 1000, 3000, 1000
INSERTED, AROUND, ONE_HAND = 1400, 7000, 16_000


def books(fold, count, seed):
    random = np.random.default_rng(seed)
    works = [it for it in fold.held_out if len(it.word_starts) > STRETCHES * LONGEST]
    signed = [it for it in works if it.author in fold.candidates]

    def hands(among, size):
        while True:
            chosen = [among[at] for at in random.choice(len(among), size)]
            if len({it.author for it in chosen}) == size:
                return chosen

    def spliced(turns, lengths):
        """A hand that returns goes on from where it stopped."""
        places = {it: random.integers(len(it.word_starts) - sum(lengths)) for it in turns}
        parts = []
        for work, words in zip(turns, lengths, strict=True):
            parts.append(work.stretch(places[work], words))
            places[work] += words
        return Spliced.of(parts, [it.author if it in signed else None for it in turns])

    short, inserted = [], []
    for at in range(count):
        turns = (hands(works, 2 + at % 2) * STRETCHES)[:STRETCHES]
        short.append(spliced(turns, random.integers(SHORTEST, LONGEST + 1, STRETCHES)))
        host, guest = hands(signed, 2)
        inserted.append(spliced([host, guest, host], [AROUND, INSERTED, AROUND]))
    order = np.resize(random.permutation(len(signed)), count)
    return short, inserted, [spliced([signed[at]], [ONE_HAND]) for at in order]


def scenes(book):
    edges = np.searchsorted(book.words, [*book.starts, len(book.text)])
    return [
        int(book.words[word])
        for first, last in pairwise(edges)
        for word in np.linspace(first, last, round((last - first) / SCENE), False, dtype=int)
    ]


def labels(book, result, field):
    parts = result.segments
    return book.labels([it.start for it in parts], [getattr(it, field) for it in parts])


def figures(sets, results):
    short, inserted, single = (
        list(zip(*it, strict=True)) for it in zip(sets, results, strict=True)
    )
    truth = np.concatenate([book.labels(book.starts, book.authors) for book, _ in short])
    named, nearest = (
        np.concatenate([labels(*it, field) for it in short]) for field in ("author", "nearest")
    )
    misses = [
        np.abs(np.searchsorted(book.words, [it.start for it in result.segments]) - word).min()
        for book, result in short
        for word in np.searchsorted(book.words, book.starts[1:])
    ]
    insertions = (
        sum(
            np.mean(labels(book, result, field)[AROUND : AROUND + INSERTED] == book.authors[1])
            > 0.5
            for book, result in inserted
        )
        for field in ("nearest", "author")
    )
    return [
        f"{np.mean(named != truth):.1%}",
        f"{np.mean((named != truth) & np.not_equal(named, None)):.1%}",
        f"{np.mean((nearest != truth)[np.not_equal(truth, None)]):.1%}",
        f"{np.mean(np.array(misses) <= 250):.0%}",
        "{}, {} of {}".format(*insertions, len(inserted)),
        f"{sum(not result.boundaries for _, result in single)} of {len(single)}",
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fold", type=int, default=0)
    parser.add_argument("--books", type=int, default=30)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--no-marks", action="store_true")
    options = parser.parse_args()
    warnings.simplefilter("ignore", pocherk.PocherkWarning)
    columns = [
        *("Corpus", "Marks", "Words wrong", "Under a wrong name"),
        *("Candidates' words with another nearest", "Boundaries within 250 words"),
        *("Insertions found, named", "One-hand books unsplit"),
    ]
    print("|", " | ".join(columns), "|\n" + "| --- " * len(columns) + "|")
    for language in LANGUAGES:
        fold = folds(language, open_set=True)[options.fold]
        sets = books(fold, options.books, options.seed)
        model = pocherk.Attributor().fit(fold.known_texts())
        for is_marked in (False,) if options.no_marks else (False, True):
            results = [
                [
                    model.segment({"book": it.text}, marks=scenes(it) if is_marked else [])
                    for it in some
                ]
                for some in sets
            ]
            row = [language, "scenes" if is_marked else "none", *figures(sets, results)]
            print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
