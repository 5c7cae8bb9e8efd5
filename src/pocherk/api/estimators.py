"""Pocherk's frequencies and distances as scikit-learn estimators."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from os import PathLike
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from pocherk.api.arguments import as_corpus, given, is_frame, require_alike, require_units
from pocherk.api.loading import read_strings
from pocherk.core.arrays import Floats
from pocherk.core.corpus import Corpus
from pocherk.core.errors import ParameterError, PocherkError, WrongTypeError, require_choice
from pocherk.core.settings import Settings
from pocherk.features.frequencies import frequencies, frequencies_of
from pocherk.features.selection import Selection
from pocherk.features.units import recounted
from pocherk.measures.distances import delta_between
from pocherk.measures.variants import VariantLike, variant_of


class FrequencyVectorizer(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Texts to the relative frequencies of their commonest units, in rank order.

    ``X`` is a ``Corpus``, or a sequence of strings, of lists of words or of a corpus's texts.

    Args:
        n_mfw: How many units. If None, 100, or all of the given ``words``; 'all' for every one.
        culling, words, stopwords, pronouns, skip: As for ``frequency_table``.
        lemmas, tags, ngrams, chars, fold, latin: As for ``load``. Loaded texts keep their spelling,
            and their own unit unless another is asked for.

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
        tags: bool = False,
        ngrams: int = 1,
        chars: int | None = None,
        fold: bool = True,
        latin: bool = False,
    ) -> None:
        self.n_mfw, self.culling, self.words = n_mfw, culling, words
        self.stopwords, self.pronouns, self.skip = stopwords, pronouns, skip
        self.lemmas, self.tags, self.ngrams, self.chars = lemmas, tags, ngrams, chars
        self.fold, self.latin = fold, latin

    def fit(self, X: Any, y: object = None) -> Self:
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Any, y: object = None) -> Floats:
        """Shape (texts, units). The texts are read once."""
        names = ("n_mfw", "culling", "words", "stopwords", "pronouns", "skip")
        selection = Selection(**given(**{name: getattr(self, name) for name in names}))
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
        return Settings(
            self.lemmas, self.ngrams, self.chars, self.fold, tags=self.tags, latin=self.latin
        )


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
    if not isinstance(named, Corpus) and any(isinstance(it, str) for it in named.values()):
        named = {f"X[{key!r}]": text for key, text in named.items()}
    way = replace(wanted, tokenizer=None, sample_size=None, random_samples=None, sample_seed=None)
    corpus = as_corpus(named, "X", read=partial(read_strings, settings=way))
    if wanted.unit != "words" and wanted.unit != (corpus.settings and corpus.settings.unit):
        if corpus.settings is None or corpus.running_text is None:
            raise ParameterError(
                f"Lists of words are counted as they are, and cannot give {wanted.unit}. Pass "
                "strings or loaded texts."
            )
        corpus = recounted(corpus, wanted)
    require_units(corpus.units.lengths, corpus, "X")
    return corpus
