"""How far style drifts within novels by one author: the table behind ``segment`` without KNOWN.

Only the works that benchmarks/segmentation.py does not ask about are read.
"""

import numpy as np
from trials import FOLDS, LANGUAGES, works

import pocherk
from pocherk.analyses.segmentation.alone import FEWEST_WORDS, scan
from pocherk.analyses.segmentation.book import Book
from pocherk.analyses.segmentation.contrasts import Contrasts

STRETCHES_OF_A_WORK = {1000: 4, 2000: 4, 4000: 4, 10_000: 4, 24_000: 5, 60_000: 3, 150_000: 2}
# Few novels are very long. With fewer stretches, the spread of the length before is kept.
FEWEST_FOR_A_SPREAD = 100


def highest_contrast(book):
    contrasts = Contrasts(book)
    return len(book.word_positions), scan(contrasts, 0, contrasts.blocks)[1].max()


def main():
    random = np.random.default_rng(0)
    novels = [work for language in LANGUAGES for work in works(language) if work.number % FOLDS]
    print("words  stretches  counted  median  95%")
    for words, repeats in STRETCHES_OF_A_WORK.items():
        texts = (
            work.stretch(random.integers(len(work.word_starts) - words), words)
            for work in novels * repeats
            if len(work.word_starts) > words
        )
        books = (Book.of(pocherk.load({"book": text})["book"]).in_language() for text in texts)
        pairs = [
            highest_contrast(book) for book in books if len(book.word_positions) >= FEWEST_WORDS
        ]
        counted, values = np.array(pairs).T
        # The top tenth of a normal curve averages 1.755 deviations. It is steadier than a quantile.
        logs = np.sort(np.log(values))
        if len(logs) >= FEWEST_FOR_A_SPREAD:
            spread = (logs[-len(logs) // 10 :].mean() - np.median(logs)) / 1.755
        median, high = np.exp(np.median(logs) + np.array([0, 1.645 * spread]))
        print(f"{words} {len(values)} {np.median(counted):.0f} {median:.3f} {high:.3f}", flush=True)


if __name__ == "__main__":
    main()
