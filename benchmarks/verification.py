"""The likelihood ratio of `verify` beside General Imposters alone: python verification.py.

In each open-set fold of trials.py, every passage is verified against every known author. Pairs of
a passage and its own author are set against other pairs, whose true author is either among the
known or outside them. A passage that gets no ratio counts as a ratio of 1.
"""

import warnings
from collections import defaultdict

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from trials import LANGUAGES, folds

import pocherk
from pocherk.analyses.verification import ROUNDS, Imposters, log_ratios_of
from pocherk.engine.calibration import bounds_of_ratio

LENGTHS = (500, 2000)


def cllr(log_ratios, is_same):
    """0 is perfect, and 1 is no better than always answering 1."""
    costs = np.logaddexp(0, np.where(is_same, -log_ratios, log_ratios)) / np.log(2)
    return (costs[is_same].mean() + costs[~is_same].mean()) / 2


def row(label, pairs):
    ratios, scores, is_same = np.array(pairs).T
    ratios, is_same = np.log(ratios), is_same.astype(bool)
    wins = scores * ROUNDS
    odds = np.log((wins + 0.5) / (ROUNDS - wins + 0.5))
    best = LogisticRegression(C=1e6, class_weight="balanced").fit(odds[:, None], is_same)
    figures = (
        *(roc_auc_score(is_same, it) for it in (ratios, scores)),
        *(cllr(it, is_same) for it in (ratios, odds, best.decision_function(odds[:, None]))),
    )
    return f"| {label} | {' | '.join(f'{it:.3f}' for it in figures)} |"


def pairs_of(language):
    pairs = defaultdict(list)
    for fold in folds(language, open_set=True):
        attributor = pocherk.Attributor().fit(fold.known_texts())
        model, authors = attributor.model, fold.candidates
        imposters, bounds = Imposters(model.trials.reference, 0), bounds_of_ratio(model.cohort)
        for words in LENGTHS:
            passages, works = fold.questioned(words)
            found = attributor.examine(passages)
            counts = imposters.method.counter(found.running).vectors(found.spans)
            scores = np.array([imposters.scores(it, range(len(authors))) for it in counts])
            has_ratio = ~found.weighed.is_remote & [not it.obstacle for it in found.questions]
            for column, author in enumerate(authors):
                logs = log_ratios_of(found.weighed, column, closed_set=False, impostors=False)
                ratios = np.clip(np.exp(logs * has_ratio), *bounds)
                for ratio, score, work in zip(ratios, scores[:, column], works, strict=True):
                    is_same = author == work.author
                    place = "among the known" if work.author in authors else "outside"
                    for kind in ("among the known", "outside") if is_same else (place,):
                        pairs[words, kind].append((ratio, score, is_same))
    return pairs


if __name__ == "__main__":
    warnings.simplefilter("ignore", pocherk.PocherkWarning)
    print(
        "| Corpus | Words | True author | AUC | AUC, GI | Cllr | Cllr, GI "
        "| Cllr, GI calibrated in hindsight |"
    )
    print("| --- " * 8 + "|")
    for language in LANGUAGES:
        for (words, kind), pairs in sorted(pairs_of(language).items()):
            print(row(f"{language.title()} | {words:,} | {kind}", pairs), flush=True)
