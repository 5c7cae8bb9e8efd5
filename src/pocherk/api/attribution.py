"""The ``Attributor``, what it attributes and segments, and the opening of a KNOWN argument."""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from dataclasses import replace
from functools import partial
from os import PathLike
from typing import Any, TypeAlias

from pocherk.analyses.attribution import Attribution, verdicts
from pocherk.analyses.checking import FOR_AUTHORS, FOR_CONTRAST, warnings_from
from pocherk.analyses.panel import Joining, classifiers_in, convene
from pocherk.analyses.segmentation.against_known import segment_against
from pocherk.analyses.segmentation.alone import segment_alone
from pocherk.analyses.segmentation.book import Book
from pocherk.analyses.segmentation.result import (
    LEAST_P_VALUE,
    Marks,
    Segmentation,
    marks_in,
    marks_listed,
    marks_of_parts,
)
from pocherk.api.arguments import (
    PathName,
    Reader,
    WholeTexts,
    as_corpus,
    as_path,
    given,
    is_path,
    paths_in,
    unlabelled,
)
from pocherk.api.loading import asks_other_spelling, load
from pocherk.api.shaping import Request, Split
from pocherk.api.sides import only_signed, read_like, warned_of_cut, without_inner
from pocherk.core.corpus import Corpus, Text
from pocherk.core.errors import (
    ParameterError,
    PocherkError,
    all_read,
    counted,
    listed,
    require_choice,
    require_count,
    require_share,
    warn,
)
from pocherk.core.kernel import Kernel
from pocherk.core.message import Message, Note, sentences
from pocherk.core.settings import recorded
from pocherk.engine.background import with_background
from pocherk.engine.decision import Policy
from pocherk.engine.evidence import Explanation, Reading
from pocherk.engine.methods import LEADING
from pocherk.engine.model import Examination, Model
from pocherk.engine.reference import Reference, require_authors, word_settings
from pocherk.features.inspection import Inspection
from pocherk.features.shaping import marked_for
from pocherk.features.style.scope import Scope
from pocherk.features.style.selection import Style
from pocherk.features.style.spacing import looks_typed
from pocherk.measures.variants import DELTA_VARIANTS
from pocherk.reading.files import read_bytes
from pocherk.reading.formats.plain import decode
from pocherk.storage.container import archive_kind
from pocherk.storage.models import SavedModel, read_model, write_model

# Short texts need no warning here: the calibration is for their length.
_PROBLEMS = tuple(kind for kind in FOR_AUTHORS if kind != "short")

_STEPS_TO_A_WORD = 340
_ORDER = "Give the known texts, if any, and then the book."


class Attributor:
    """Learns the candidates' styles, and measures on their own texts how far to trust a verdict.

    Args:
        method: 'whitened', or 'delta' for the classic measure.
        false_accept: The share of texts by outsiders that may get a candidate's name.
        closed_set: Take it as given that the author is one of the candidates.
        as_typed: The authors typed these texts themselves, so spelling, spacing and layout are
            evidence. If not given, it holds for mail and chats.
        features: Count only these kinds: 'function-words', 'words', 'letters', 'patterns'; or
            'tags', for syntax alone.
        stopwords: Leave out these words, their letters, and the patterns that spell them.
        n_mfw, variant, culling: For 'delta' only: 500, 'burrows' and 0 if not given.
            ``n_mfw='all'`` takes every word.

    >>> model = Attributor().fit("examples/known")
    >>> model.attribute("examples/questioned/Letter.txt")["Letter"].author
    'Gossip'
    """

    def __init__(
        self,
        method: str = "whitened",
        *,
        false_accept: float = 0.05,
        closed_set: bool = False,
        as_typed: bool | None = None,
        features: str | Iterable[str] | None = None,
        stopwords: Iterable[str] | None = None,
        n_mfw: int | str | None = None,
        variant: str | None = None,
        culling: float | None = None,
    ) -> None:
        require_choice("method", method, LEADING)
        self._delta_options = given(n_mfw=n_mfw, variant=variant, culling=culling)
        if self._delta_options and method != "delta":
            raise ParameterError(
                "--mfw, --variant and --culling (n_mfw, variant, culling) are for --method delta. "
                "The default method chooses its own features."
            )
        if variant is not None:
            require_choice("variant", variant, DELTA_VARIANTS)
        if as_typed not in (None, True, False):
            raise ParameterError(f"as_typed must be True or False, not {as_typed!r}.")
        if as_typed and method == "delta":
            raise ParameterError(
                "--as-typed (as_typed) needs the default method: Delta counts words."
            )
        self.scope = scope = Scope.of(features, stopwords)
        if method == "delta" and not {*scope.features} <= {"words", "function-words"}:
            raise ParameterError(
                "Delta counts words, so its --features (features) are words or function-words."
            )
        if as_typed and scope.counts("tags"):
            raise ParameterError(
                "--features tags is syntax alone: leave out --as-typed (as_typed)."
            )
        self.method, self.as_typed, self.policy = method, as_typed, Policy(false_accept, closed_set)
        self.notes: tuple[str, ...] = ()
        self._fitted: tuple[Model, Corpus, Corpus | None] | None = None

    def fit(self, known: WholeTexts, background: "WholeTexts | None" = None) -> "Attributor":
        """Learn from the candidates' texts. Problems in them are warned of.

        ``background`` are texts by people who cannot be the author, named or not. They inform the
        model and stand for strangers, and are never named in a verdict.
        """
        if background is None:
            texts, others = as_corpus(known, "known", read=load), None
        else:
            source, (others,) = read_known(known, {"background": background})
            texts = source.known if isinstance(source, Attributor) else source
        return self._learn(only_signed(texts), others)

    def attribute(
        self,
        questioned: WholeTexts,
        *,
        false_accept: float | None = None,
        closed_set: bool | None = None,
        evidence: bool = True,
        panel: Joining = False,
        seed: int = 0,
    ) -> Attribution:
        """A verdict on each text. ``false_accept`` and ``closed_set`` override the model's.

        ``panel=True`` also asks other methods, which a list or a mapping of scikit-learn
        classifiers joins. They change no verdict, and only they use the ``seed``.
        """
        require_count("seed", seed, least=0)
        joining = classifiers_in(panel, seed)
        policy = replace(self.policy, **given(false_accept=false_accept, closed_set=closed_set))
        require_candidates(self.model)
        examination, settings = self.examine(questioned), self.settings | policy.settings
        others = None
        if joining is not None:
            others = convene(self.model, examination, joining, None, seed, settings)
        found = verdicts(examination, policy, evidence)
        return Attribution(tuple(found), settings, self.notes, others)

    def read(self, text: WholeTexts) -> Reading:
        """One text with its evidence: whom each passage favours, and where its clues stand."""
        require_candidates(self.model)
        examination = self.examine(text)
        if len(examination.questions) > 1:
            raise ParameterError(f"read takes one text, not {len(examination.questions):,}.")
        return Explanation(examination, 0).reading()

    def examine(self, questioned: WholeTexts) -> Examination:
        """The texts as the model weighs them, for other analyses to build on."""
        return self.model.examine(read_like(texts_of(self), questioned, "questioned"))

    def segment(self, book: WholeTexts, **options: Any) -> Segmentation:
        """Where the hand changes in one book. The options are those of ``pocherk.segment``."""
        return segment(self, book, **options)

    def save(self, path: PathName) -> None:
        """Write the model, calibrated for every length. The file holds none of the texts."""
        saved = SavedModel(texts_of(self), self.model, self.options, self.policy, self.notes)
        write_model(saved, as_path(path, "path"))

    @classmethod
    def load(cls, path: PathName) -> "Attributor":
        saved = read_model(as_path(path, "path"))
        model = cls(**saved.options, **saved.policy.settings)  # type: ignore[arg-type]
        if saved.model is None:
            return model.fit(saved.known)
        model._fitted, model.notes = (saved.model, saved.known, None), saved.notes
        model._warn()
        return model

    @property
    def model(self) -> Model:
        return self._state[0]

    @property
    def known(self) -> Corpus:
        """The candidates' texts, which a model from a file does not have."""
        _ = self.model.trials
        return self._state[1]

    @property
    def background(self) -> Corpus | None:
        return self._state[2]

    @property
    def authors(self) -> list[str]:
        return self.model.authors

    @property
    def common_words(self) -> list[str]:
        """The words and marks that it counts. In a clue, ‹word› is any but the first of them."""
        styles = (it.features for it in self.model.methods if isinstance(it.features, Style))
        return list(next(styles).common)

    @property
    def settings(self) -> dict[str, Any]:
        model = self.model
        works = int(model.cohort.books[: len(model.authors)].sum())
        own = {"candidates": len(model.authors), "works": works, **self.policy.settings}
        return recorded(word_settings(texts_of(self)), **model.settings, **own)

    def __repr__(self) -> str:
        if self._fitted is None:
            return f"<Attributor ({self.method}), not fitted>"
        texts, authors = counted(len(texts_of(self)), "text"), counted(len(self.authors), "author")
        return f"<Attributor ({self.method}) fitted to {texts} by {authors}>"

    @property
    def _state(self) -> tuple[Model, Corpus, Corpus | None]:
        """The model, the known texts and the background."""
        if self._fitted is None:
            raise PocherkError("This Attributor is not fitted yet. Call fit(known) first.")
        return self._fitted

    @property
    def options(self) -> dict[str, Any]:
        """The keywords that shape its fit."""
        own = {"method": self.method, **given(as_typed=self.as_typed)}
        return {**own, **self.scope.options, **self._delta_options}

    def _learn(
        self, known: Corpus, others: Corpus | None, role: str = "background"
    ) -> "Attributor":
        reference, notes = checked_reference(known, others, self.scope, role)
        as_typed, may_be_typed = self.as_typed, self.method != "delta" and not self.scope.features
        if as_typed is None:
            is_mail = 2 * sum(it.typed for it in known.entries) > len(known)
            as_typed = is_mail and may_be_typed and reference.corpus.running.originals is not None
        model = Model.fit(reference, self.method, as_typed, **self._delta_options)
        if self.as_typed is None and not as_typed and may_be_typed:
            notes += [Message("warning.looks_typed")] * looks_typed(known.running)
        self._fitted, self.notes = (model, known, others), sentences(notes)
        self._warn()
        return self

    def _warn(self) -> None:
        for note in self.notes:
            warn(note)


def checked_reference(
    known: Corpus, others: Corpus | None, scope: Scope, role: str = "background"
) -> tuple[Reference, list[Note]]:
    """With what in the texts may mislead."""
    require_authors(known, at_least=1 if others else 2)
    Kernel.expect(
        _STEPS_TO_A_WORD * sum(int(it.units.lengths.sum()) for it in (known, others) if it)
    )
    corpus = with_background(known, others, role) if others else known
    reference = replace(Reference.of(corpus, len(known)), scope=scope.spelled_for(corpus))
    inspection = Inspection(known, quick=True) if others else reference.inspection
    kinds = FOR_CONTRAST if role == "impostors" else _PROBLEMS
    # A background is the remedy for that one.
    problems = warnings_from(inspection, (it for it in kinds if not others or it != "lone-kind"))
    return reference, [*(corpus.notes if others else ()), *problems]


Known: TypeAlias = "Attributor | WholeTexts"
"""Texts, an index, a model file or a fitted ``Attributor``."""


def against_impostors(
    impostors: Corpus, known: Attributor | Corpus, author: str, **fitting: Any
) -> Attributor:
    if isinstance(known, Attributor):
        fitting = given(as_typed=known.as_typed) | known.scope.options | given(**fitting)
        known = known.known
    own = known.by(author)
    model = Attributor(**given(**fitting))._learn(own, impostors, "impostors")
    if unused := [name for name in known if name not in own and name not in impostors]:
        note = Message("warning.unused", count=len(unused), author=author, texts=unused)
        warn(note)
        model.notes += sentences([note])
    return model


def require_candidates(model: Model) -> None:
    if len(model.authors) < 2:
        raise PocherkError(
            f"Attribution needs known texts by at least 2 authors, and all of these are by "
            f"{model.authors[0]}. Add other candidates, or ask about this one with verify."
        )


def segment(
    known: "Known | None" = None,
    book: "WholeTexts | None" = None,
    *,
    marks: "Marks | PathLike[str] | None" = None,
    split: Split = None,
    significance: float = 0.05,
    background: "WholeTexts | None" = None,
    **fitting: Any,
) -> Segmentation:
    """``segment(known, book)`` divides a book among hands, and ``segment(book)`` by its style.

    Args:
        known: A folder, a corpus, an index, a model file or a fitted ``Attributor``.
        book: A file, a loaded text, or ``{"name": string}``.
        marks: Likely places of a change, such as chapters: a regular expression, positions in
            characters, a mapping from labels to positions, or the ``Path`` of a file that lists
            them. If not given, those of the book's own parts.
        split: Mark these parts instead, found by their headings: 'chapter', 'scene' and the like.
        significance: The share of one-hand books in which a change may be found.
        background: Texts by people who cannot have had a hand in it.
        fitting: Options of ``Attributor``, such as ``closed_set``. They override a model's own.

    >>> result = segment("examples/known", "examples/questioned/Journey.txt", closed_set=True)
    >>> [part.author for part in result.segments]
    ['Laconic', 'Dreamer']
    """
    require_share("significance", significance)
    if not LEAST_P_VALUE <= significance <= 0.5:
        raise ParameterError(f"significance must be from 0.001 to 0.5, not {significance!r}.")
    if (parts := Request.of(split).alone()) and marks is not None:
        raise ParameterError("In segment, --split marks the parts. Give it or --marks, not both.")
    first, last = (None, known) if book is None else (known, book)
    if last is None or isinstance(last, Attributor):
        raise ParameterError(f"The book is missing or out of place. {_ORDER}")
    scope = Attributor("whitened", **given(**fitting)).scope  # Checks them all.
    fitting |= scope.options
    if first is None and given(background=background, **fitting).keys() - vars(scope).keys():
        raise ParameterError(
            "--closed-set, --false-accept, --as-typed and --background (closed_set, false_accept, "
            "as_typed, background) need known texts."
        )
    sides = {"book": last, "background": background}
    source, (alike, others) = (None, [None, None]) if first is None else read_known(first, sides)
    corpus = alike or as_corpus(last, "book", read=load)
    text = _only_text(corpus)
    if isinstance(marks, PathLike):
        path = as_path(marks, "marks")
        data = read_bytes(path)
        marks = marks_listed(text.original, decode(path, data).splitlines() if data else [], path)
    if parts:
        marked = Text(marked_for(corpus, parts)[0], 0)
        marks = marks_of_parts(marked, [it.kind for it in parts.split])
    found = marks_in(Book.of(text), marks_of_parts(text) if marks is None else marks)
    if source is None:
        result = segment_alone(
            text, significance, recorded(word_settings(corpus)), scope.spelled_for(corpus)
        )
    else:
        # Classic Delta is biased on blocks as short as these, so such a model is fitted anew.
        model = fitted(source, others, method="whitened", **fitting)
        require_candidates(model.model)
        result = segment_against(
            text, model.model, model.policy, significance, found, model.settings
        )
    return replace(result, marks=found)


def _only_text(corpus: Corpus) -> Text:
    if len(corpus) > 1:
        raise PocherkError(
            f"The book must be one text, not {len(corpus):,} ({listed(corpus, 3)}). Name one file, "
            f"or join its volumes with --join all (load(..., join='all')). {_ORDER}"
        )
    return Text(corpus, 0)


def read_known(
    known: Known, others: Mapping[str, Any], **reading: Any
) -> tuple[Attributor | Corpus, list[Corpus | None]]:
    """KNOWN, and the other arguments' texts read in the same way and kept out of it.

    ``reading`` are keywords of ``load``. The bad files of all the arguments are named at once.
    """
    opened: list[Attributor | Corpus] = []
    request = Request.taken_from(reading)

    def read_other(argument: str, texts: Any) -> Corpus | None:
        if texts is None:
            return None
        if not opened:
            return as_corpus(texts, argument, read=partial(load, **unlabelled(reading)))
        return read_like(texts_of(opened[0]), texts, argument, **unlabelled(reading))

    readers: list[Callable[[], Any]] = [partial(read_other, *other) for other in others.items()]
    _, *corpora = all_read(lambda: opened.append(_opened(known, reading)), *readers)
    source = opened[0]
    for place, texts in zip(others.values(), corpora, strict=True):
        if texts and isinstance(source, Corpus) and is_path(known) and is_path(place):
            source = without_inner(source, paths_in(known) or [], texts, paths_in(place) or [])
    if request:
        texts, corpora = request.on_sides(texts_of(source), dict(zip(others, corpora, strict=True)))
        if request.joins and not reading.get("keep_recurring"):
            corpora = [it and warned_of_cut(it, it.recurring) for it in corpora]
        if isinstance(source, Corpus):
            source = texts
        elif texts.entries != texts_of(source).entries:
            source = copy(source).fit(source.known and texts, source.background)
    return source, corpora


def _opened(known: Known, reading: Mapping[str, Any]) -> Attributor | Corpus:
    read: Reader = partial(load, **reading)
    if isinstance(known, str | PathLike) and archive_kind(as_path(known, "known")) == "model":
        model = Attributor.load(known)
        fold, latin = reading.get("fold", True), reading.get("latin", False)
        respelled = asks_other_spelling(word_settings(texts_of(model)), fold, latin)
        is_renamed = any(reading.get(it) is not None for it in ("metadata", "authors"))
        is_uncut = reading.get("keep_recurring") and texts_of(model).recurring
        return model.fit(read(known)) if respelled or is_renamed or is_uncut else model
    return known if isinstance(known, Attributor) else as_corpus(known, "known", read=read)


def texts_of(known: Attributor | Corpus) -> Corpus:
    """Of a model from a file, only their names and authors, and how they were read."""
    return known._state[1] if isinstance(known, Attributor) else known


def fitted(known: Known, background: "WholeTexts | None" = None, **fitting: Any) -> Attributor:
    """The model for a KNOWN argument. ``fitting`` are ``Attributor``'s; None means not given."""
    asked = given(**fitting)
    known, (others,) = read_known(known, {"background": background})
    if not isinstance(known, Attributor):
        return Attributor(**asked)._learn(only_signed(known), others)
    policy = {key: asked.pop(key) for key in known.policy.settings if key in asked}
    scope = Scope.of(asked.get("features"), asked.get("stopwords")).options
    asked |= {key: scope.get(key) for key in ("features", "stopwords") if key in asked}
    own = known.settings | {"features": None, "stopwords": None} | known.scope.options
    if others or any(own.get(key) != value for key, value in asked.items()):
        is_same_method = asked.get("method", known.method) == known.method
        # Delta's own options end with Delta, and typing with the default method.
        as_edited = {"as_typed": False} if known.as_typed is False else {}
        kept = known.options if is_same_method else known.scope.options | as_edited
        model = Attributor(**{**known.policy.settings, **kept, **policy, **asked})
        return model._learn(known.known, others or known.background)
    model = copy(known)
    model.policy = replace(known.policy, **policy)
    return model
