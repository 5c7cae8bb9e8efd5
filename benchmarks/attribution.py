"""The accuracy of attribution beside its rivals, by the protocol of trials.py.

python benchmarks/attribution.py [--delta] [--svm]
"""

import argparse
import warnings

import numpy as np
import trials
from rivals.with_svm import svm_scores

import pocherk

LENGTHS = (500, 2000)


def verdicts(language, open_set, **options):
    """For each length: every passage's verdict, its author, and whether that is a candidate."""
    found = {words: [] for words in LENGTHS}
    for fold in trials.folds(language, open_set):
        model = pocherk.Attributor(**options).fit(fold.known_texts())
        for words in LENGTHS:
            texts, works = fold.questioned(words)
            for verdict, work in zip(model.attribute(texts, evidence=False), works, strict=True):
                found[words].append((verdict, work.author, work.author in fold.candidates))
    return found


def accuracy(language, label, **options):
    closed, opened = (verdicts(language, is_open, **options) for is_open in (False, True))
    for words in LENGTHS:
        hits = np.array([it.candidates[0].author == author for it, author, _ in closed[words]])
        chances = np.array([it.candidates[0].probability for it, _, _ in closed[words]])
        inside = [(it, author) for it, author, is_known in opened[words] if is_known]
        outside = [it for it, _, is_known in opened[words] if not is_known]
        print(
            f"{language:8} {label:22} {words:5} words, {len(hits):4} passages:"
            f" error {1 - hits.mean():5.1%}, calibration error"
            f" {trials.calibration_error(chances, hits):.3f}. Open set: of outsiders,"
            f" {np.mean([it.verdict == 'attributed' for it in outside]):5.1%} named and"
            f" {np.mean([it.verdict == 'none' for it in outside]):5.1%} 'none'; of the rest,"
            f" {np.mean([it.author == author for it, author in inside]):5.1%} named rightly,"
            f" {np.mean([it.author not in (author, None) for it, author in inside]):5.1%} wrongly"
            f" and {np.mean([it.verdict == 'none' for it, _ in inside]):5.1%} 'none'",
            flush=True,
        )


def svm_accuracy(language, pairs):
    hits = {words: [] for words in LENGTHS}
    for fold in trials.folds(language):
        # The one on pairs does best on short chunks at any length of passage.
        for lengths in [LENGTHS] if pairs else zip(LENGTHS):
            asked = [(words, *fold.questioned(words)) for words in lengths]
            texts = [text for _, passages, _ in asked for text in passages.values()]
            names, scores = svm_scores(fold.known_texts(), texts, lengths[0], pairs)
            firsts = iter(names[scores.argmax(axis=1)])
            for words, _, works in asked:
                hits[words] += [next(firsts) == work.author for work in works]
    label = "SVM, token pairs" if pairs else "SVM, words and letters"
    for words, own in hits.items():
        print(f"{language:8} {label:22} {words:5} words: error {1 - np.mean(own):5.1%}", flush=True)


def federalist():
    folder = trials.CORPORA / "federalist"
    result = pocherk.Attributor().fit(folder / "known").attribute(folder / "disputed")
    firsts = [it.candidates[0] for it in result if it.candidates[0].author == "Madison"]
    least = min(first.probability for first in firsts)
    named = sum(it.author == "Madison" for it in result)
    print(
        f"Federalist: Madison first in {len(firsts)} of {len(result)} at {least:.3f} or more,",
        f"and named in {named}",
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--delta", action="store_true", help="also --method delta")
    parser.add_argument("--svm", action="store_true", help="also the SVMs (slow)")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    federalist()
    for language in trials.LANGUAGES:
        accuracy(language, "Pocherk")
        if arguments.delta:
            accuracy(language, "Burrows's Delta, 500", method="delta")
            accuracy(language, "Cosine Delta, 2,000", method="delta", variant="cosine", n_mfw=2000)
        if arguments.svm:
            svm_accuracy(language, pairs=False)
            svm_accuracy(language, pairs=True)


if __name__ == "__main__":
    main()
