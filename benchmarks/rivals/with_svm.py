"""Attribution by a TF-IDF linear SVM: with_svm.py KNOWN QUESTIONED, for 2,000-word passages.

KNOWN is a folder or a Telegram export. A sender's messages are joined, which is far the quickest.
"""

import json
import sys
from pathlib import Path

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC

TOKEN = r"\w+(?:['’-]\w+)*|[,.;:!?]"


def svm_scores(known, questioned, words, pairs=False):
    """A linear SVM on sublinear TF-IDF, trained on chunks of this many words.

    It counts words and letters, or else 60,000 tokens and pairs of them.
    """
    chunks, authors = [], []
    for name, text in known.items():
        split = text.split()
        for first in range(0, max(len(split) - words, 0) + 1, words):
            chunks.append(" ".join(split[first : first + words]))
            authors.append(name.split("_")[0])
    common = {"max_features": 5000, "sublinear_tf": True}
    letters = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 4), **common)
    counts = make_union(TfidfVectorizer(token_pattern=TOKEN, **common), letters)
    if pairs:
        options = {"max_features": 60_000, "sublinear_tf": True, "ngram_range": (1, 2)}
        counts = TfidfVectorizer(token_pattern=r"\w+(?:['’-]\w+)*|[^\w\s]", **options)
    svm = make_pipeline(counts, LinearSVC(C=3 if pairs else 1, random_state=0)).fit(chunks, authors)
    return svm.classes_, svm.decision_function(questioned)


def read(path):
    if path.is_dir():
        return {file.stem: file.read_text("utf-8") for file in sorted(path.iterdir())}
    sent = {}
    for message in json.loads(path.read_text("utf-8"))["messages"]:
        sent.setdefault(message["from"], []).append(message["text"])
    return {sender: " ".join(texts) for sender, texts in sent.items()}


if __name__ == "__main__":
    known, questioned = (read(Path(it)) for it in sys.argv[1:])
    names, scores = svm_scores(known, list(questioned.values()), 2000)
    print(dict(zip(questioned, names[scores.argmax(axis=1)], strict=True)))
