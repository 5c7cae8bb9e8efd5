"""A sweep of ten sizes and the panel of methods, beside repeated scikit-learn calls.

Run by itself, it prints the CPU time of one run of each: speed_of_robustness.py [WORKS].
"""

import sys
import time
import warnings

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer, TfidfVectorizer
from sklearn.model_selection import StratifiedGroupKFold, cross_val_score
from sklearn.neighbors import NearestCentroid
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import FunctionTransformer, Normalizer, StandardScaler
from sklearn.svm import SVC, LinearSVC
from timing import Cost, row
from trials import works

import pocherk
from pocherk.analyses.panel import CLASSIFIER_WORDS, SIZES
from pocherk.engine.tuning import TUNING

SWEPT = range(100, 1001, 100)
RIVAL = "scikit-learn pipelines"


def on_z_scores(*steps, **words):
    dense = FunctionTransformer(lambda counts: counts.toarray())
    counting = CountVectorizer(token_pattern=r"\w+", **words)
    return make_pipeline(counting, Normalizer("l1"), dense, StandardScaler(), *steps)


def burrows(size):
    return on_z_scores(NearestCentroid(metric="manhattan"), max_features=size)


def panel():
    """The TF-IDF SVM on words and letters stands for the default method."""
    options = {"max_features": 5000, "sublinear_tf": True}
    letters = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 4), **options)
    yield make_pipeline(make_union(TfidfVectorizer(**options), letters), LinearSVC())
    yield on_z_scores(Normalizer(), NearestCentroid(), vocabulary=sorted(ENGLISH_STOP_WORDS))
    for size in SIZES:
        yield burrows(size)
        yield on_z_scores(Normalizer(), NearestCentroid(), max_features=size)
    for classifier in (SVC(kernel="linear"), NearestCentroid(shrink_threshold=1)):
        yield on_z_scores(classifier, max_features=CLASSIFIER_WORDS)


def cross_validate(books, pipelines):
    """On the trials' 20 passages of each work, where Pocherk reads and learns from all of it."""
    rows = [(text, it.author, it.name) for it in books for text in it.passages(2000)]
    texts, authors, groups = zip(*rows, strict=True)
    for pipeline in pipelines:
        folds = StratifiedGroupKFold(TUNING.folds)
        cross_val_score(pipeline, texts, authors, groups=groups, cv=folds, error_score="raise")


def robustness(clock=time.perf_counter, most=24):
    def once(function, *arguments, **keywords):
        began = clock()
        function(*arguments, **keywords)
        return Cost(clock() - began)

    books = works("english")[:most]
    texts = {book.name: book.text for book in books}
    jobs = {
        "A sweep of ten sizes": ({"n_mfw": SWEPT}, map(burrows, SWEPT)),
        "The panel": ({"panel": True}, panel()),
    }
    for job, (options, pipelines) in jobs.items():
        pocherk.evaluate(dict([*texts.items()][:6]), **options)  # Loads the compiled loops.
        ours = once(pocherk.evaluate, texts, **options)
        theirs = once(cross_validate, books, pipelines)
        yield row(f"{job}, {len(books)} English novels", ours, RIVAL, theirs)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    for line in robustness(time.process_time, *map(int, sys.argv[1:])):
        print(line, flush=True)
