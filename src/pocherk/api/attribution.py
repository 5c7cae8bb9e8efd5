"""``pocherk.Attributor``: who wrote it, how sure that is, and why."""

from copy import copy
from dataclasses import asdict, replace
from os import PathLike
from typing import Any

from pocherk.analyses.attribution import Attribution, Examiner
from pocherk.analyses.checking import FOR_AUTHORS, warnings_from
from pocherk.analyses.segmentation.result import Segmentation
from pocherk.api.arguments import PathName, as_path
from pocherk.api.whole_texts import WholeTexts, as_whole_texts, read_like
from pocherk.core.corpus import Corpus
from pocherk.core.errors import ParameterError, PocherkError, counted, require_choice, warn
from pocherk.core.settings import recorded
from pocherk.engine.calibration import Calibration
from pocherk.engine.decision import Policy
from pocherk.engine.methods import METHODS
from pocherk.engine.methods.classic import Classic
from pocherk.engine.methods.whitened import Whitened
from pocherk.engine.reference import Reference, word_settings
from pocherk.engine.trials import Model
from pocherk.measures.variants import DELTA_VARIANTS
from pocherk.storage.container import archive_kind
from pocherk.storage.models import SavedModel, read_model, write_model

# Short texts need no warning here: the calibration is for their length.
_PROBLEMS = tuple(kind for kind in FOR_AUTHORS if kind != "short")


class Attributor:
    """Learns the candidates' styles, and measures on their own texts how far to trust a verdict.

    Args:
        method: 'whitened', or 'delta' for the classic measure.
        false_accept: The share of texts by outsiders that may get a candidate's name.
        closed_set: Take it as given that the author is one of the candidates.
        n_mfw, variant, culling: For 'delta' only: 500 words, 'burrows' and 0 if not given.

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
        n_mfw: int | None = None,
        variant: str | None = None,
        culling: float | None = None,
    ) -> None:
        require_choice("method", method, METHODS)
        given = {"n_mfw": n_mfw, "variant": variant, "culling": culling}
        self._delta_options: dict[str, Any] = {k: v for k, v in given.items() if v is not None}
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
        texts = Reference.of(as_whole_texts(known, "known"))
        is_delta = self.method == "delta"
        method = Classic.of(texts, **self._delta_options) if is_delta else Whitened.of(texts)
        model = Model.fit(texts, method)
        # Every use needs the folds. Fitting them here keeps the first question as quick as any.
        _ = model.work_folds, model.author_folds
        self._examiner = Examiner(Calibration.of(model))
        self.notes = tuple(warnings_from(texts.inspection, _PROBLEMS))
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
        policy = Policy(
            self.policy.false_accept if false_accept is None else false_accept,
            self.policy.closed_set if closed_set is None else closed_set,
        )
        texts = read_like(self.known, questioned, "questioned")
        verdicts = self.examiner.verdicts(texts, policy, evidence)
        return Attribution(tuple(verdicts), self.settings | asdict(policy), self.notes)

    def segment(self, book: WholeTexts, **options: Any) -> Segmentation:
        """Where the hand changes in one book. The options are those of ``pocherk.segment``."""
        from pocherk.api.segmentation import segment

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

    def _warn(self) -> None:
        for note in self.notes:
            warn(note)


def opened(known: "Attributor | WholeTexts") -> Attributor | Corpus:
    """A KNOWN argument: texts, an index, a model file or a fitted ``Attributor``."""
    if isinstance(known, str | PathLike) and archive_kind(as_path(known, "known")) == "model":
        return Attributor.load(known)
    return known if isinstance(known, Attributor) else as_whole_texts(known, "known")


def texts_of(known: Attributor | Corpus) -> Corpus:
    return known.known if isinstance(known, Attributor) else known


def fitted(known: "Attributor | WholeTexts", **options: Any) -> Attributor:
    """The model for a KNOWN argument. ``options`` are ``Attributor``'s; None means not given."""
    given = {key: value for key, value in options.items() if value is not None}
    known = opened(known)
    if not isinstance(known, Attributor):
        return Attributor(**given).fit(known)
    policy = {key: given.pop(key) for key in asdict(known.policy) if key in given}
    if any(known.settings.get(key) != value for key, value in given.items()):
        kept = known._delta_options if given.get("method", known.method) == known.method else {}
        refit = {"method": known.method, **asdict(known.policy), **kept, **policy, **given}
        return Attributor(**refit).fit(known.known)
    model = copy(known)
    model.policy = replace(known.policy, **policy)
    return model
