"""Judging texts by known ones: ``Attributor``, ``evaluate``, ``verify`` and ``segment``."""

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import asdict, replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

from pocherk.analyses.attribution import Attribution, Examiner
from pocherk.analyses.checking import FOR_AUTHORS, FOR_CONTRAST, brief_warnings, warnings_from
from pocherk.analyses.evaluation import Evaluation, evaluate_model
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
from pocherk.analyses.verification import Verification, lineup, verify_texts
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
from pocherk.api.shaping import Request
from pocherk.core.corpus import PLACEHOLDER, Corpus, RecurringLine, Text
from pocherk.core.errors import (
    ParameterError,
    PocherkError,
    WrongTypeError,
    all_read,
    counted,
    listed,
    require_choice,
    require_count,
    require_share,
    warn,
)
from pocherk.core.message import Message, Note, sentences
from pocherk.core.settings import Settings, recorded
from pocherk.engine.calibration import Calibration
from pocherk.engine.decision import FEWEST_WORDS, Policy
from pocherk.engine.methods import METHODS
from pocherk.engine.methods.classic import Classic
from pocherk.engine.methods.whitened import Whitened
from pocherk.engine.reference import Reference, word_settings
from pocherk.engine.trials import Model
from pocherk.features.units import without_lines
from pocherk.features.unlike_spelling import in_spelling_of, unlike_division
from pocherk.measures.variants import DELTA_VARIANTS
from pocherk.reading.discovery import discover
from pocherk.reading.files import read_bytes
from pocherk.reading.formats.plain import decode
from pocherk.storage.container import archive_kind
from pocherk.storage.models import SavedModel, read_model, write_model

# Short texts need no warning here: the calibration is for their length.
_PROBLEMS = tuple(kind for kind in FOR_AUTHORS if kind != "short")

_ORDER = "Give the known texts, if any, and then the book."


class Attributor:
    """Learns the candidates' styles, and measures on their own texts how far to trust a verdict.

    Args:
        method: 'whitened', or 'delta' for the classic measure.
        false_accept: The share of texts by outsiders that may get a candidate's name.
        closed_set: Take it as given that the author is one of the candidates.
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
        n_mfw: int | str | None = None,
        variant: str | None = None,
        culling: float | None = None,
    ) -> None:
        require_choice("method", method, METHODS)
        self._delta_options = given(n_mfw=n_mfw, variant=variant, culling=culling)
        if self._delta_options and method != "delta":
            raise ParameterError(
                "--mfw, --variant and --culling (n_mfw, variant, culling) are for --method delta. "
                "The default method chooses its own features."
            )
        if variant is not None:
            require_choice("variant", variant, DELTA_VARIANTS)
        self.method, self.policy = method, Policy(false_accept, closed_set)
        self.notes: tuple[str, ...] = ()
        self._examiner: Examiner | None = None

    def fit(self, known: WholeTexts) -> "Attributor":
        """Learn from texts by two or more authors. Problems in them are warned of."""
        texts = Reference.of(_signed(as_corpus(known, "known", read=load)))
        self._learn(texts)
        self.notes = sentences(warnings_from(texts.inspection, _PROBLEMS))
        self._warn()
        return self

    def attribute(
        self,
        questioned: WholeTexts,
        *,
        false_accept: float | None = None,
        closed_set: bool | None = None,
        evidence: bool = True,
    ) -> Attribution:
        """A verdict on each text. ``false_accept`` and ``closed_set`` override the model's."""
        policy = replace(self.policy, **given(false_accept=false_accept, closed_set=closed_set))
        texts = _read_like(self.known, questioned, "questioned")
        verdicts = self.examiner.verdicts(texts, policy, evidence)
        return Attribution(tuple(verdicts), self.settings | asdict(policy), self.notes)

    def segment(self, book: WholeTexts, **options: Any) -> Segmentation:
        """Where the hand changes in one book. The options are those of ``pocherk.segment``."""
        return segment(self, book, **options)

    def save(self, path: PathName) -> None:
        """Write the model, calibrated for every length, with the known texts' tokens."""
        saved = SavedModel(self.examiner.calibration, self.policy, self.notes)
        write_model(saved, as_path(path, "path"))

    @classmethod
    def load(cls, path: PathName) -> "Attributor":
        saved = read_model(as_path(path, "path"))
        settings = saved.calibration.model.method.settings
        options = {key: settings[key] for key in ("n_mfw", "variant", "culling") if key in settings}
        model = cls(settings["method"], **asdict(saved.policy), **options)
        model._examiner, model.notes = Examiner(saved.calibration), saved.notes
        model._warn()
        return model

    @property
    def examiner(self) -> Examiner:
        """The fitted parts, for other analyses to build on."""
        if self._examiner is None:
            raise PocherkError("This Attributor is not fitted yet. Call fit(known) first.")
        return self._examiner

    @property
    def known(self) -> Corpus:
        return self.examiner.model.known.corpus

    @property
    def authors(self) -> list[str]:
        return self.known.authors

    @property
    def settings(self) -> dict[str, Any]:
        model = self.examiner.model
        sizes = {"candidates": len(self.authors), "works": len(model.known.author_of_work)}
        reading = word_settings(self.known)
        return recorded(reading, **model.method.settings, **sizes, **asdict(self.policy))

    def __repr__(self) -> str:
        if self._examiner is None:
            return f"<Attributor ({self.method}), not fitted>"
        texts, authors = counted(len(self.known), "text"), counted(len(self.authors), "author")
        return f"<Attributor ({self.method}) fitted to {texts} by {authors}>"

    def _learn(self, texts: Reference) -> None:
        is_delta = self.method == "delta"
        method = Classic.of(texts, **self._delta_options) if is_delta else Whitened.of(texts)
        model = Model.fit(texts, method)
        # Every use needs the folds. Fitting them here keeps the first question as quick as any.
        _ = model.work_folds, model.author_folds
        self._examiner = Examiner(Calibration.of(model))

    def _warn(self) -> None:
        for note in self.notes:
            warn(note)


Known: TypeAlias = "Attributor | WholeTexts"
"""Texts, an index, a model file or a fitted ``Attributor``."""


def evaluate(
    known: Known,
    method: str | None = None,
    *,
    length: int | None = None,
    seed: int = 0,
    **fitting: Any,
) -> Evaluation:
    """Attribute passages of the known works with each work, and then each author, held out.

    Args:
        known: Texts, an index, a model file or a fitted ``Attributor``.
        length: The length of passage, in words, to look at closely: about 2,000 if not given.
        seed: Of the intervals. The figures themselves do not depend on it.
        method, fitting: The options of ``Attributor``, such as ``closed_set``.

    >>> evaluate("examples/known").main.accuracy.value
    1.0
    """
    require_count("seed", seed, least=0)
    if length is not None:
        require_count("length", length, least=FEWEST_WORDS)
    model = fitted(known, method=method, **fitting)
    calibration = model.examiner.calibration
    return evaluate_model(calibration, model.policy, length, seed, model.settings, model.notes)


def verify(
    known: Known,
    questioned: WholeTexts,
    author: str,
    *,
    impostors: "WholeTexts | None" = None,
    closed_set: bool | None = None,
    seed: int = 0,
) -> Verification:
    """A likelihood ratio for the author against others, and the General Imposters score.

    Args:
        known: Texts, an index, a model file or a fitted ``Attributor``.
        author: One of the known authors. With ``impostors``, if no known text has an author, all
            are taken as this one's.
        impostors: Texts by others, named or not, to stand instead of the other known authors.
        closed_set: Take it as given that the writer is the author or one of those others. If not
            given, as in the model.
        seed: Of the General Imposters score. The ratio does not depend on it.

    >>> verify("examples/known", "examples/questioned/Letter.txt", "Gossip")[0].supports
    'author'
    """
    require_count("seed", seed, least=0)
    if not isinstance(author, str) or not author.strip():
        raise ParameterError(f"author must be the name of a known author, not {author!r}.")
    Policy(**given(closed_set=closed_set))  # Checks it.
    known, (asked, others) = read_known(known, {"questioned": questioned, "impostors": impostors})
    if asked is None:
        raise WrongTypeError("questioned must be the texts to verify, not None.")
    texts = texts_of(known)
    if impostors is not None and not texts.authors:
        texts = replace(texts, entries=tuple(replace(it, author=author) for it in texts.entries))
    author, reading = texts.by(author).authors[0], word_settings(texts)
    if others is not None:
        examiner, notes = _against(others, texts, author, reading)
    elif texts.authors == [author] and len(texts.by(author)) == len(texts):
        raise PocherkError(
            f"All the known texts are by {author}, and a likelihood ratio needs others to compare "
            "with. Give texts of the same period and genre with --impostors FOLDER (impostors=)."
        )
    else:
        model = fitted(known, method="whitened")
        examiner, notes = model.examiner, model.notes
    if closed_set is None:
        closed_set = isinstance(known, Attributor) and known.policy.closed_set
    settings = recorded(reading, against="known authors" if impostors is None else "impostors")
    return verify_texts(examiner, asked, author, closed_set, seed, settings, notes)


def _against(
    impostors: Corpus, known: Corpus, author: str, reading: Settings
) -> tuple[Examiner, tuple[str, ...]]:
    own = known.by(author)
    both = lineup(own, impostors, reading)
    notes: list[Note] = [*both.notes, *brief_warnings(both, FOR_CONTRAST)]
    if unused := [name for name in known if name not in own and name not in both]:
        notes.append(Message("warning.unused", count=len(unused), author=author, texts=unused))
    for note in notes:
        warn(note)
    model = Attributor()
    model._learn(Reference.of(both))
    return model.examiner, sentences(notes)


def segment(
    known: "Known | None" = None,
    book: "WholeTexts | None" = None,
    *,
    marks: "Marks | PathLike[str] | None" = None,
    significance: float = 0.05,
    **fitting: Any,
) -> Segmentation:
    """``segment(known, book)`` divides a book among hands, and ``segment(book)`` by its style.

    Args:
        known: A folder, a corpus, an index, a model file or a fitted ``Attributor``.
        book: A file, a loaded text, or ``{"name": string}``.
        marks: Places to show, such as chapters: a regular expression, positions in characters,
            a mapping from labels to positions, or the ``Path`` of a file that lists them. If not
            given, those of the book's own parts.
        significance: The share of one-hand books in which a change may be found.
        fitting: Options of ``Attributor``, such as ``closed_set``. They override a model's own.

    >>> result = segment("examples/known", "examples/questioned/Journey.txt")
    >>> [part.author for part in result.segments]
    ['Laconic', 'Dreamer']
    """
    require_share("significance", significance)
    if not LEAST_P_VALUE <= significance <= 0.5:
        raise ParameterError(f"significance must be from 0.001 to 0.5, not {significance!r}.")
    first, last = (None, known) if book is None else (known, book)
    if last is None or isinstance(last, Attributor):
        raise ParameterError(f"The book is missing or out of place. {_ORDER}")
    Attributor("whitened", **given(**fitting))  # Checks them.
    if first is None and given(**fitting):
        raise ParameterError(
            "--closed-set and --false-accept (closed_set, false_accept) need known texts."
        )
    source, (alike,) = (None, [None]) if first is None else read_known(first, {"book": last})
    corpus = alike or as_corpus(last, "book", read=load)
    text = _only_text(corpus)
    if isinstance(marks, PathLike):
        path = as_path(marks, "marks")
        data = read_bytes(path)
        marks = marks_listed(text.original, decode(path, data).splitlines() if data else [], path)
    found = marks_in(Book.of(text), marks_of_parts(text) if marks is None else marks)
    if source is None:
        result = segment_alone(text, significance, recorded(word_settings(corpus)))
    else:
        # Classic Delta is biased on blocks as short as these, so such a model is fitted anew.
        model = fitted(source, method="whitened", **fitting)
        result = segment_against(text, model.examiner, model.policy, significance, model.settings)
    return replace(result, marks=found)


def _signed(known: Corpus) -> Corpus:
    """Without the texts that are filed under 'unknown' or the like, unless that is all of them."""
    nobody = {it.name: it for it in known.entries if not it.author and PLACEHOLDER in it.columns}
    if len(nobody) in (0, len(known)):
        return known
    warn(Message("warning.unsigned", texts=[*nobody]))
    return known.select(name for name in known if name not in nobody)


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
        return _read_like(texts_of(opened[0]), texts, argument, **unlabelled(reading))

    readers: list[Callable[[], Any]] = [partial(read_other, *other) for other in others.items()]
    _, *corpora = all_read(lambda: opened.append(_opened(known, reading)), *readers)
    source = opened[0]
    for place, texts in zip(others.values(), corpora, strict=True):
        if texts and isinstance(source, Corpus) and is_path(known) and is_path(place):
            source = _without_inner(source, paths_in(known) or [], texts, paths_in(place) or [])
    if request:
        texts, corpora = request.on_sides(texts_of(source), dict(zip(others, corpora, strict=True)))
        if request.joins and not reading.get("keep_recurring"):
            corpora = [it and _warned_of_cut(it, it.recurring) for it in corpora]
        if isinstance(source, Corpus):
            source = texts
        elif texts.entries != source.known.entries:
            source = copy(source).fit(texts)
    return source, corpora


def _opened(known: Known, reading: Mapping[str, Any]) -> Attributor | Corpus:
    read: Reader = partial(load, **{"keep_text": False, **reading})
    if isinstance(known, str | PathLike) and archive_kind(as_path(known, "known")) == "model":
        model = Attributor.load(known)
        fold, latin = reading.get("fold", True), reading.get("latin", False)
        respelled = asks_other_spelling(word_settings(model.known), fold, latin)
        is_renamed = any(reading.get(it) is not None for it in ("metadata", "authors"))
        return model.fit(read(known)) if respelled or is_renamed else model
    return known if isinstance(known, Attributor) else as_corpus(known, "known", read=read)


def _read_like(known: Corpus, texts: WholeTexts, argument: str, **reading: Any) -> Corpus:
    own, is_questioned = word_settings(known), argument in ("questioned", "book")
    reading |= {key: getattr(own, key) for key in ("fold", "latin", "spelling", "like_stylo")}
    if is_questioned:  # What recurs only among these must not make one's verdict hang on another.
        reading["keep_recurring"] = True
    corpus = as_corpus(texts, argument, read=partial(load, **reading))
    if corpus.settings and (way := word_settings(corpus).reading) != own.reading:
        raise PocherkError(
            f"The known texts were read as {own.reading}; and {argument} as {way}. Load them "
            "with the same options."
        )
    lines = known.recurring if is_questioned else known.recurring | corpus.recurring
    corpus = in_spelling_of(corpus, own)
    for mismatch in unlike_division([known, corpus]):
        warn(mismatch)
    return _warned_of_cut(corpus, lines)


def _warned_of_cut(corpus: Corpus, lines: frozenset[RecurringLine]) -> Corpus:
    cut = without_lines(corpus, lines)
    for note in cut.notes:
        if note not in corpus.notes:
            warn(note)
    return cut


def _without_inner(known: Corpus, folders: list[Path], texts: Corpus, paths: list[Path]) -> Corpus:
    """A folder of these texts within KNOWN is no candidate's, and nor is a file with no author."""
    hashes, outer = {entry.sha256 for entry in texts.entries}, {it.resolve() for it in folders}
    inner = [path for path in paths if not outer.isdisjoint(path.resolve().parents)]
    in_folders = {it.path.name for path in inner if path.is_dir() for it in discover([path]).files}
    files = {path.name for path in inner}
    left_out = {
        it.name: it
        for it in known.entries
        if it.sha256 in hashes and (it.file in in_folders or (it.file in files and not it.author))
    }
    if len(left_out) in (0, len(known)):
        return known
    warn(
        Message(
            "warning.not_known", inner=inner, known=folders, count=len(left_out), texts=[*left_out]
        )
    )
    return known.select(name for name in known if name not in left_out)


def texts_of(known: Attributor | Corpus) -> Corpus:
    return known.known if isinstance(known, Attributor) else known


def fitted(known: Known, **fitting: Any) -> Attributor:
    """The model for a KNOWN argument. ``fitting`` are ``Attributor``'s; None means not given."""
    asked, known = given(**fitting), _opened(known, {})
    if not isinstance(known, Attributor):
        return Attributor(**asked).fit(known)
    policy = {key: asked.pop(key) for key in asdict(known.policy) if key in asked}
    if any(known.settings.get(key) != value for key, value in asked.items()):
        kept = known._delta_options if asked.get("method", known.method) == known.method else {}
        refit = {"method": known.method, **asdict(known.policy), **kept, **policy, **asked}
        return Attributor(**refit).fit(known.known)
    model = copy(known)
    model.policy = replace(known.policy, **policy)
    return model
