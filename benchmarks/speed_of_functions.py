"""The library's functions beside ruts's and SciPy's, in one process."""

import re
import subprocess
import sys
from itertools import chain

import numpy as np
import ruts
import ruts.corpus
from inputs import ENGLISH, RUSSIAN, SCRATCH, novels
from scipy.spatial.distance import pdist
from timing import HERE, Cost, best, call, row

import pocherk
import pocherk.corpus
from pocherk.measures.distances import all_pairs


def split(texts):
    return {name: re.findall(r"[^\W\d_]+", text.lower()) for name, text in texts.items()}


def jobs(texts, sides):
    """Each function's arguments. ``sides`` are the two corpora to contrast."""
    names = list(texts)
    half = [{name: texts[name] for name in names[start::2]} for start in (0, 1)]
    books = {name: text for name, text in half[0].items() if len(text) > 10_000}
    return {
        "frequency_table": ((texts,), {}),
        "delta": ((texts, 500), {}),
        "delta_profiles": (half, {}),
        "rolling_delta": ((books, texts[names[2]]), {}),
        "zeta": (sides, {}),
        "kilgarriff_chi2": (sides, {}),
        "mendenhall_curve": (sides[:1], {}),
        "mendenhall_distance": (sides, {}),
        "function_words_profile": (sides[:1], {}),
    }


def both(name, arguments, keywords):
    libraries = (pocherk.corpus, ruts.corpus)
    return [call(getattr(library, name), *arguments, **keywords) for library in libraries]


def million_each(texts):
    words = list(chain(*texts.values()))
    return words[:1_000_000], words[-1_000_000:]


def lists():
    texts = split(novels())
    sides = million_each(texts)
    corpus = pocherk.load(RUSSIAN)
    pair = pocherk.load({"a": " ".join(sides[0]), "b": " ".join(sides[1])})
    loaded = jobs(corpus, (pair["a"], pair["b"]))
    for name, (arguments, keywords) in jobs(texts, sides).items():
        ours, theirs = both(name, arguments, keywords)
        yield row(f"`{name}`, lists", ours, "ruts", theirs)
        top = {"top_n": 100} if name == "zeta" else {}
        ours = call(getattr(pocherk.corpus, name), *loaded[name][0], **top)
        yield row(f"`{name}`, a loaded `Corpus`", ours, "ruts, lists", theirs)
    (words := SCRATCH / "words").write_text(" ".join(sides[0]), "utf-8")
    ours, theirs = (first_call(library, words) for library in ("pocherk", "ruts"))
    yield row("`function_words_profile`, first call", ours, "ruts", theirs)
    table = pocherk.corpus.frequency_table(corpus, 5000)
    ours, theirs = both("z_scores", (table,), {})
    yield row("`z_scores`, 5,000 words", ours, "ruts", theirs)
    words = list(chain(*texts.values()))
    shapes = {
        "English novels": split({file.stem: file.read_text("utf-8") for file in ENGLISH.iterdir()}),
        "2,000 texts of 100 words": {f"t{n}": words[n * 100 : n * 100 + 100] for n in range(2000)},
    }
    for shape, texts in shapes.items():
        ours, theirs = both("delta", (texts, 500), {})
        yield row(f"`delta`, lists, {shape}", ours, "ruts", theirs)


def first_call(library, words):
    arguments = [sys.executable, HERE / "either.py", library, "first-call", words]
    return best(lambda: Cost(float(subprocess.check_output(arguments))))


EXTRACTORS = {
    "words": ("WordsExtractor", {"lowercase": True}),
    "lemmas": ("WordsExtractor", {"use_lexemes": True}),
    "word 1- and 2-grams": ("WordsExtractor", {"ngram_range": (1, 2)}),
    "character 3-grams": ("CharNgramsExtractor", {"n": 3}),
    "character 3-grams in words": ("CharNgramsExtractor", {"n": 3, "within_words": True}),
}


def extractors():
    text = novels()["Tolstoi_AnnaKarenina"]
    for unit, (name, options) in EXTRACTORS.items():
        ours, theirs = (call(getattr(it, name)(**options).extract, text) for it in (pocherk, ruts))
        yield row(f"`extract`, {unit}, one novel", ours, "ruts", theirs)


def kernels():
    values = np.random.default_rng(0).random((3000, 1000))
    manhattan = call(pdist, values, "cityblock")
    rivals = {
        "manhattan": ("SciPy `pdist`", manhattan),
        "cosine": ("SciPy `pdist`", call(pdist, values, "cosine")),
        "euclidean": ("SciPy `pdist`", call(pdist, values, "euclidean")),
        # Min-max is 2b / (1 + b) of the Bray-Curtis distance b, SciPy's fastest way to it.
        "minmax": ("SciPy Bray-Curtis", call(pdist, values, "braycurtis")),
        "canberra": ("SciPy `pdist`", call(pdist, values, "canberra")),
    }
    for metric, theirs in rivals.items():
        yield row(f"{metric}, 3,000 x 1,000", call(all_pairs, values, metric), *theirs)
