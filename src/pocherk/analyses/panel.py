"""Does it hold by other methods? Each one's first candidate, beside its held-out accuracy."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, astuple, dataclass
from statistics import median_low
from typing import Any, ClassVar, Literal, TypeAlias

import numpy as np

from pocherk.analyses.evaluation import Accuracy, Estimate, lengths_tried
from pocherk.core.arrays import Ints
from pocherk.core.errors import PocherkError, WrongTypeError
from pocherk.core.message import Message
from pocherk.core.parallel import track
from pocherk.core.result import Cell, Result, Table
from pocherk.engine.comparing import Contest, Task, fold_tasks, testable_passages, usual_classifiers
from pocherk.engine.decision import FEWEST_WORDS, Policy
from pocherk.engine.judging import held_out
from pocherk.engine.methods.classic import Classic, most_frequent
from pocherk.engine.methods.whitened import Whitened
from pocherk.engine.model import Examination, Model
from pocherk.engine.scoring import Training
from pocherk.features.selection import Selection
from pocherk.features.style.scope import Scope

Joining: TypeAlias = "bool | Iterable[Any] | Mapping[str, Any] | None"
"""Whether to run the panel; or scikit-learn classifiers to join it, with names or without."""
Kind = Literal["default", "function-words", "burrows", "cosine", "svm", "nsc", "own"]

SIZES, CLASSIFIER_WORDS = (100, 300, 1000), 1000
_VARIANTS: tuple[Kind, ...] = ("burrows", "cosine")


class NothingToJudgeError(PocherkError):
    pass


@dataclass(frozen=True)
class Member:
    kind: Kind
    """'default' is the method that gave the verdicts, and 'own' a classifier of the user's."""
    features: int
    accuracy: Estimate | None
    """How often its first candidate was the author of a held-out passage."""
    firsts: tuple[str, ...]
    """Its first candidate for each of the panel's texts."""
    title: str = ""
    """Of the user's own."""

    @property
    def name(self) -> Message:
        return Message(f"panel.methods.{self.kind}", title=self.title)


@dataclass(frozen=True, eq=False, repr=False)
class Panel(Result):
    members: tuple[Member, ...]
    """The verdicts' own method comes first."""
    texts: tuple[str, ...]
    """The questioned texts that can be compared with the known ones."""
    candidates: tuple[str, ...]
    words: int
    """The length of the held-out passages."""
    works: int
    passages: int
    settings: Mapping[str, Any]
    notes: tuple[str, ...] = ()

    view: ClassVar = "robustness:panel_view"
    figure: ClassVar[str | None] = "panel"

    @property
    def dissent(self) -> dict[str, list[Member]]:
        """For each text on which they disagree, the members whose first is not the verdict's."""
        found = {
            text: [it for it in self.members if it.firsts[at] != self.members[0].firsts[at]]
            for at, text in enumerate(self.texts)
        }
        return {text: members for text, members in found.items() if members}

    def to_dict(self) -> dict[str, Any]:
        methods = [
            {
                "method": str(it.name),
                "kind": it.kind,
                "features": it.features,
                "accuracy": it.accuracy and asdict(it.accuracy),
                "firsts": dict(zip(self.texts, it.firsts, strict=True)),
            }
            for it in self.members
        ]
        return {
            "methods": methods,
            "disagrees_on": list(self.dissent),
            **{name: getattr(self, name) for name in ("words", "works", "passages")},
            "notes": list(self.notes),
            "settings": dict(self.settings),
        }

    def tables(self) -> list[Table]:
        columns = ("method", "features", "accuracy", "accuracy_low", "accuracy_high", *self.texts)
        rows: list[tuple[Cell, ...]] = [
            (
                str(it.name),
                it.features,
                *(astuple(it.accuracy) if it.accuracy else [None] * 3),
                *it.firsts,
            )
            for it in self.members
        ]
        return [Table("Panel", columns, rows)]


def classifiers_in(panel: Joining, seed: int = 0) -> dict[str, Any] | None:
    """The user's, by name, with the seed for any unset ``random_state``. None is no panel."""
    if panel is None or isinstance(panel, bool):
        return {} if panel else None
    from sklearn.base import BaseEstimator, clone, is_classifier

    named = dict(panel) if isinstance(panel, Mapping) else {}
    if not isinstance(panel, Mapping):
        is_one = isinstance(panel, BaseEstimator | str) or not isinstance(panel, Iterable)
        for it in [panel] if is_one else panel:
            name = " ".join(repr(it).split())
            named[f"{name} ({len(named) + 1})" if name in named else name] = it
    joining = {}
    for name, classifier in named.items():
        if not (isinstance(classifier, BaseEstimator) and is_classifier(classifier)):
            raise WrongTypeError(
                "panel must be True, or scikit-learn classifiers such as [LogisticRegression()]; "
                f"not {classifier!r:.60}."
            )
        options = classifier.get_params().items()
        unseeded = [key for key, it in options if key.endswith("random_state") and it is None]
        joining[str(name)] = clone(classifier).set_params(**dict.fromkeys(unseeded, seed))
    return joining


def convene(
    model: Model,
    examination: Examination | None,
    classifiers: Mapping[str, Any],
    length: int | None,
    seed: int,
    settings: Mapping[str, Any],
    notes: tuple[str, ...] = (),
) -> Panel:
    """The accuracy is measured at this length, or else at that of a typical questioned text."""
    known, rows = model.trials.reference, examination.comparable if examination else []
    questions = [examination.questions[row] for row in rows] if examination else []
    wanted = length or (median_low(it.words for it in questions) if questions else None)
    words = max(lengths_tried(known, wanted)[1], FEWEST_WORDS)
    tokens = round(words * known.tokens_per_word)
    passages = testable_passages(known, tokens)
    tested, accuracy = len(passages.bundles), Accuracy(known, passages.bundles, seed)
    spans, tasks = [(known.running, passages.spans)], fold_tasks(known, passages)
    own = held_out(model, tokens, Policy()).firsts.tolist()
    if examination and rows:
        spans.append((examination.running, examination.spans.select(rows)))
        tasks += _question_tasks(examination, rows, tested)
        own += [examination.order(row)[0] for row in rows]

    def member(kind: Kind, features: int, firsts: Ints, title: str = "") -> Member:
        names = tuple(model.authors[it] for it in firsts[tested:])
        return Member(kind, features, accuracy.of(firsts[:tested]), names, title)

    def others() -> Iterator[Member]:
        scope = Scope(("function-words",), known.scope.stopwords)
        if not (scope == known.scope and isinstance(model.methods[0], Whitened)):
            method = Whitened.of(known, scope=scope)
            contest = Contest(Training(known, method), spans, tasks)
            yield member("function-words", len(method.features), contest.firsts())
        ranked = most_frequent(known, Selection(max(*SIZES, CLASSIFIER_WORDS)))
        contest = Contest(Training(known, Classic.over(ranked)), spans, tasks)
        for variant in _VARIANTS:
            for size in sorted({min(it, len(ranked)) for it in SIZES}):
                yield member(variant, size, contest.by_delta(ranked[:size], variant))
        ranked = ranked[:CLASSIFIER_WORDS]
        for kind, classifier in usual_classifiers().items():
            yield member(kind, len(ranked), contest.by_classifier(ranked, classifier))  # type: ignore[arg-type]
        for title, classifier in classifiers.items():
            yield member("own", len(ranked), contest.by_classifier(ranked, classifier), title)

    if not tasks:
        raise NothingToJudgeError(
            "The panel has nothing to judge: no candidate has a second work to hold out, and no "
            "questioned text can be compared. Add known texts."
        )
    count = 1 + len(_VARIANTS) * len(SIZES) + 2 + len(classifiers)
    features = sum(len(it.features.rates) for it in model.methods)
    lead = member("default", features, np.array(own, np.int64))
    return Panel(
        (lead, *track(others(), Message("panel.working"), count)),
        tuple(it.text.entry.name for it in questions),
        tuple(model.authors),
        *(words, accuracy.works, tested),
        {**settings, "length": length, "seed": seed},
        notes,
    )


def _question_tasks(examination: Examination, rows: Sequence[int], first: int) -> list[Task]:
    """As for its verdict, a text that is drawn from known works is judged without them."""
    places: dict[tuple[int, ...], list[int]] = {}
    for place, row in enumerate(rows, first):
        hidden = examination.questions[row].hidden
        places.setdefault(() if hidden is None else tuple(hidden.tolist()), []).append(place)
    known = examination.model.trials.reference
    return [
        Task(~known.bundles_of(np.array(works, np.int64)), np.array(own))
        for works, own in places.items()
    ]
