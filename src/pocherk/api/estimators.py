"""Pocherk's frequencies and distances as scikit-learn estimators."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from os import PathLike
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from pocherk.api.arguments import is_frame
from pocherk.api.inputs import as_corpus, require_alike
from pocherk.api.word_lists import require_units
from pocherk.core.arrays import Floats
from pocherk.core.corpus import Corpus, Entry
from pocherk.core.errors import ParameterError, PocherkError, WrongTypeError, listed, require_choice
from pocherk.core.settings import Settings
from pocherk.features.frequencies import frequencies, frequencies_of
from pocherk.features.selection import Selection
from pocherk.features.units import derive_units
from pocherk.measures.distances import delta_between
from pocherk.measures.variants import VariantLike, variant_of
from pocherk.reading.document import Document
from pocherk.reading.formats.wrappers import find_body
from pocherk.reading.loader import Instructions, read_sources


class FrequencyVectorizer(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Texts to the relative frequencies of their commonest units, in rank order.

    ``X`` is a ``Corpus``, or a sequence of strings, of lists of words or of a corpus's texts.

    Args:
        n_mfw: How many units. If None, 100, or all of the given ``words``; 'all' for every one.
        culling, words, stopwords, pronouns, skip: As for ``frequency_table``.
        lemmas, ngrams, chars, fold: As for ``load``. Loaded texts keep their spelling, and their
            own unit unless another is asked for.

    >>> vectorizer = FrequencyVectorizer(2).fit(["I saw a cat.", "A dog saw a cat, I think."])
    >>> vectorizer.get_feature_names_out().tolist(), vectorizer.transform(["A cat!"]).tolist()
    (['a', 'cat'], [[0.5, 0.5]])
    """

    def __init__(
        self,
        n_mfw: int | str | None = None,
        *,
        culling: float = 0.0,
        words: Iterable[str] | None = None,
        stopwords: Iterable[str] | None = None,
        pronouns: str | None = None,
        skip: int = 0,
        lemmas: bool = False,
        ngrams: int = 1,
        chars: int | None = None,
        fold: bool = True,
    ) -> None:
        self.n_mfw, self.culling, self.words = n_mfw, culling, words
        self.stopwords, self.pronouns, self.skip = stopwords, pronouns, skip
        self.lemmas, self.ngrams, self.chars, self.fold = lemmas, ngrams, chars, fold

    def fit(self, X: Any, y: object = None) -> Self:
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Any, y: object = None) -> Floats:
        """Shape (texts, units). The texts are read once."""
        features = self.culling, self.words, self.stopwords, self.pronouns, self.skip
        count: Any = {None: Selection.n_mfw, "all": None}.get(self.n_mfw, self.n_mfw)  # type: ignore[arg-type]
        selection = Selection(count, *features)
        table = frequencies(_read(X, self._asked), selection)
        self.words_, self.settings_ = table.words, table.settings
        return table.values

    def transform(self, X: Any) -> Floats:
        check_is_fitted(self)
        corpus = _read(X, self.settings_ or self._asked)
        require_alike(corpus, replace(corpus, settings=self.settings_))
        return frequencies_of(corpus, self.words_).values

    def get_feature_names_out(self, input_features: object = None) -> NDArray[np.object_]:
        check_is_fitted(self)
        return np.array(self.words_, object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags

    @property
    def _asked(self) -> Settings:
        return Settings(self.lemmas, self.ngrams, self.chars, self.fold)


class DeltaClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Gives each row of relative frequencies the author that is nearest by Delta.

    The z-scores are by the training rows alone. It always names someone, and has no
    probabilities: for those, use ``Attributor``.

    Args:
        variant: As for ``delta``. 'eder' needs the columns in rank order.
        nearest: 'text' for each author's nearest training text, or 'profile' for their mean.

    >>> rows = [[0.1, 0.5], [0.2, 0.4], [0.5, 0.1]]
    >>> DeltaClassifier().fit(rows, ["A", "A", "B"]).predict([[0.4, 0.2]]).tolist()
    ['B']
    """

    def __init__(self, variant: VariantLike = "burrows", *, nearest: str = "text") -> None:
        self.variant, self.nearest = variant, nearest

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        require_choice("nearest", self.nearest, ("text", "profile"))
        variant_of(self.variant)
        rows, labels = validate_data(self, X, y, dtype=np.float64, ensure_min_samples=2)
        check_classification_targets(labels)
        self.classes_, owners = np.unique(labels, return_inverse=True)
        if len(self.classes_) < 2:
            raise PocherkError("y has only one class. Give texts by at least 2 authors.")
        self.texts_ = self._frequencies(rows)[np.argsort(owners, kind="stable")]
        self.sizes_ = np.bincount(owners)
        return self

    def distances(self, X: ArrayLike) -> Floats:
        """Shape (rows, authors), in the order of ``classes_``."""
        check_is_fitted(self)
        rows = self._frequencies(validate_data(self, X, dtype=np.float64, reset=False))
        variant, firsts = variant_of(self.variant), np.cumsum(self.sizes_) - self.sizes_
        if self.nearest == "profile":
            profiles = np.add.reduceat(self.texts_, firsts) / self.sizes_[:, None]
            return delta_between(rows, profiles, variant, self.texts_)
        return np.minimum.reduceat(
            delta_between(rows, self.texts_, variant, self.texts_), firsts, 1
        )

    def decision_function(self, X: ArrayLike) -> Floats:
        """The distances with a minus sign; for two authors, the second one's lead."""
        distances = self.distances(X)
        return distances[:, 0] - distances[:, 1] if len(self.classes_) == 2 else -distances

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        nearest = self.distances(X).argmin(axis=1)
        return self.classes_[nearest]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.positive_only = not variant_of(self.variant).is_standardised
        return tags

    def _frequencies(self, rows: Floats) -> Floats:
        variant = variant_of(self.variant)
        if not variant.is_standardised and (rows < 0).any():
            raise PocherkError(
                f"Negative values in data: {variant.title} takes frequencies, not z-scores."
            )
        return rows


def _read(texts: Any, wanted: Settings) -> Corpus:
    """Strings are read in the wanted way, and loaded texts are counted in the wanted unit."""
    if (
        isinstance(texts, str | bytes | PathLike)
        or is_frame(texts)
        or not isinstance(texts, Iterable)
    ):
        raise WrongTypeError(
            f"X must be a Corpus or a sequence of texts, not {type(texts).__name__}. Put one text "
            "in a list, take one column of a table, or read files with pocherk.load."
        )
    if isinstance(texts, np.ndarray) and texts.shape[1:] == (1,):
        texts = texts[:, 0]
    named = texts if isinstance(texts, Mapping) else dict(enumerate(texts))
    unit: dict[str, Any] = {"lemmas": wanted.lemmas, "ngrams": wanted.ngrams, "chars": wanted.chars}
    if not isinstance(named, Corpus) and any(isinstance(it, str) for it in named.values()):
        strings = {f"X[{key!r}]": text for key, text in named.items()}
        corpus = _from_strings(
            strings, Settings(**unit, fold=wanted.fold, like_stylo=wanted.like_stylo)
        )
    else:
        corpus = as_corpus(named, "X")
    if wanted.unit != "words" and wanted.unit != (corpus.settings and corpus.settings.unit):
        if corpus.settings is None or corpus.running_text is None:
            raise ParameterError(
                f"Lists of words are counted as they are, and cannot give {wanted.unit}. Pass "
                "strings or loaded texts."
            )
        settings = replace(corpus.settings, **unit)
        units = derive_units(corpus.running, settings, list(corpus))
        corpus = replace(corpus, settings=settings, units=units)
    require_units(corpus.units.lengths, corpus, "X")
    return corpus


def _from_strings(strings: dict[str, Any], settings: Settings) -> Corpus:
    """As ``load`` reads them, without the time that it spends on authors and works."""
    if wrong := [name for name, text in strings.items() if not isinstance(text, str)]:
        raise WrongTypeError(f"Some texts are strings, and these are not: {listed(wrong)}.")
    documents = [Document(text, find_body(text), name) for name, text in strings.items()]
    loaded = read_sources(documents, Instructions(settings, keep_text=bool(settings.chars)), None)
    if empty := listed(error.path for error in loaded.errors):
        raise PocherkError(f"There are no words in: {empty}. Leave those out.")
    units = derive_units(loaded.running, settings, list(strings))
    return Corpus(tuple(Entry(it, None, it) for it in strings), units, settings, loaded.running)
