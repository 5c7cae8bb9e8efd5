"""Attribution and what is built on it, beside its rivals: speed_of_verdicts.py [JOB...].

The jobs are authors, fold, verifications and messages, which run if none is named, and others.
POCHERK_RELEASE may name the src folder of release 0.1.0, as the rival in verifications.
"""

import os
import sys
import time
import warnings

from inputs import FEDERALIST, RUSSIAN, SCRATCH, chat, essays, folder, novels
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.model_selection import GroupKFold, cross_val_score
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC
from timing import Cost, call, command, rival, row
from trials import FOLDS, folds, works

import pocherk

SVM = "TF-IDF linear SVM"


def cross_validate(books):
    """One length only, and on the trials' 20 passages of each work rather than on all of it."""
    rows = [(text, it.author, it.name) for it in books for text in it.passages(2000)]
    texts, authors, groups = zip(*rows, strict=True)
    options = {"max_features": 5000, "sublinear_tf": True}
    letters = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 4), **options)
    svm = make_pipeline(make_union(TfidfVectorizer(**options), letters), LinearSVC())
    began = time.perf_counter()
    cross_val_score(svm, texts, authors, groups=groups, cv=GroupKFold(FOLDS))
    return Cost(time.perf_counter() - began)


def authors():
    """The last column is how many times as long 1,000 authors take."""
    questioned = essays(range(100), range(3, 4))
    for job, *rest in (
        ("attribute", questioned, "--json"),
        ("verify", questioned, "--author", "Author0000", "--json"),
        ("evaluate",),
    ):
        few, many = (command(job, essays(range(it), range(3)), *rest) for it in (100, 1000))
        yield row(f"`{job}`, 100 authors of three 2,000-word texts", few, "1,000 authors", many)


def verifications():
    known, questioned = essays(range(100), range(3)), essays(range(100), range(3, 4))
    texts = known, questioned, essays(range(100, 160), range(1))
    release = os.environ.get("POCHERK_RELEASE", "")
    yield row(
        "`verify()`, 100 authors in turn, with 60 impostors prepared once",
        rival("verifying", "once", *texts),
        "Release 0.1.0" if release else "A fit for each",
        rival("verifying", "each", *texts, *filter(None, [release])),
    )


def messages():
    texts = chat()
    ours, theirs = command("attribute", *texts, "--json"), rival("with_svm", *texts)
    yield row("`attribute`, 50,000 messages by 50 senders", ours, SVM, theirs)


def fold():
    first = folds("english")[0]
    known = folder("fold-known", lambda: first.known_texts().items())
    questioned = folder("fold-questioned", lambda: first.questioned(2000)[0].items())
    ours, theirs = (
        command("attribute", known, questioned, "--json"),
        rival("with_svm", known, questioned),
    )
    yield row("`attribute`, 50 English novels, 500 passages", ours, SVM, theirs)


def others():
    papers = FEDERALIST / "known", FEDERALIST / "disputed"
    yield row(
        "`attribute`, Federalist", command("attribute", *papers), SVM, rival("with_svm", *papers)
    )
    yield row("`verify`, Federalist", command("verify", *papers, "--author", "Madison"))
    page = SCRATCH / "out.html"
    cost = command("report", *papers, "-o", page)
    yield row(f"`report`, Federalist: {page.stat().st_size / 1e6:.1f} MB", cost)
    books = works("english")
    ours = call(pocherk.evaluate, {book.name: book.text for book in books})
    yield row("`evaluate()`, English novels", ours, f"{SVM}, 3 folds", cross_validate(books))
    yield from segmenting()
    yield from vectorizing(works("russian"))


def segmenting():
    others = [file for file in RUSSIAN.iterdir() if file.stem != "Tolstoi_AnnaKarenina"]
    pocherk.Attributor().fit(others).save(model := SCRATCH / "model.pocherk")
    words = novels()["Tolstoi_AnnaKarenina"].split(" ")
    for count in (300_000, 3_000_000):
        text = " ".join((words * (count // len(words) + 1))[:count])
        book = folder(f"book-{count}", {"book": text}.items)
        yield row(f"`segment MODEL BOOK`, {count:,} words", command("segment", model, book))
        yield row(f"`segment BOOK`, {count:,} words", command("segment", book))


def vectorizing(books):
    shapes = {"novels": [book.text for book in books]}
    for words in (2000, 200):
        passages = [text for book in books for text in book.passages(words)]
        shapes[f"{len(passages):,} texts of {words:,} words"] = passages
    for shape, strings in shapes.items():
        vectorizers = pocherk.FrequencyVectorizer(500), CountVectorizer(max_features=500)
        ours, theirs = (call(it.fit_transform, strings) for it in vectorizers)
        yield row(f"`FrequencyVectorizer`, {shape}", ours, "`CountVectorizer`", theirs)


JOBS = {job.__name__: job for job in (authors, fold, verifications, messages, others)}


def verdicts(names=JOBS):
    for name in names:
        yield from JOBS[name]()


if __name__ == "__main__":
    if not JOBS.keys() >= {*sys.argv[1:]}:
        sys.exit(__doc__)
    warnings.simplefilter("ignore")
    for line in verdicts(sys.argv[1:] or [*JOBS][:-1]):
        print(line, flush=True)
