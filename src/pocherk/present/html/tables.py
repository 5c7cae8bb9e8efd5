"""The page's tables: sortable on the screen, and exact in their CSV files."""

import base64
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass
from typing import Any, NamedTuple

from pocherk.analyses.attribution import Attribution, Verdict, quoted
from pocherk.analyses.distances import Neighbours
from pocherk.analyses.evaluation import Estimate, Evaluation
from pocherk.analyses.panel import Member, Panel
from pocherk.analyses.report import Report
from pocherk.analyses.segmentation.result import Segmentation
from pocherk.core.result import Table
from pocherk.present.export import write_csv
from pocherk.present.views.attribution import feature_name, outcome, shown_evidence
from pocherk.present.views.robustness import differences, firsts_of
from pocherk.present.views.segmentation import confidence_of, hand_of
from pocherk.present.wording import Wording

_DECIMALS_IN_FILE = 4


class Column(NamedTuple):
    key: str
    """Of its heading, under 'report.columns' in the catalogue."""
    style: str = ""
    """A style of ``Wording`` for a number; none for text."""
    look: str = ""
    """Its classes in the style sheet. A phone shows a 'minor' column in lighter ink."""


@dataclass(frozen=True)
class Grid:
    name: str
    """Of its file, and of its caption under 'report.tables' in the catalogue."""
    columns: Sequence[Column]
    rows: Sequence[Sequence[Any]]

    def without_empty_columns(self) -> "Grid":
        kept = sorted({at for row in self.rows for at, it in enumerate(row) if it is not None})
        rows = [[row[at] for at in kept] for row in self.rows]
        return Grid(self.name, [self.columns[at] for at in kept], rows)

    def file(self, say: Wording) -> str:
        """A data URL, with the separator and decimal mark that Excel expects in this language."""
        rows = ([*self._cells(row, say("report.decimal_mark"))] for row in self.rows)
        file = io.BytesIO()
        write_csv(Table(self.name, [*self._headings(say)], rows), file, say("report.separator"))
        return f"data:text/csv;charset=utf-8;base64,{base64.b64encode(file.getvalue()).decode()}"

    def _headings(self, say: Wording) -> Iterator[str]:
        for column in self.columns:
            yield (heading := say(f"report.columns.{column.key}"))
            if column.style == "estimate":
                yield from (say(f"report.columns.{end}", of=heading) for end in ("low", "high"))

    def _cells(self, row: Sequence[Any], mark: str) -> Iterator[Any]:
        for column, value in zip(self.columns, row, strict=True):
            parts = [value] * (3 if column.style == "estimate" else 1)
            for part in astuple(value) if isinstance(value, Estimate) else parts:
                yield _Decimal(part, mark) if isinstance(part, float) else part


@dataclass(frozen=True)
class _Decimal:
    """Not a string, whose minus sign would be taken for the start of a formula."""

    value: float
    mark: str

    def __str__(self) -> str:
        return f"{self.value:z.{_DECIMALS_IN_FILE}f}".replace(".", self.mark)


def sort_key(value: Any) -> str:
    """What the page's script sorts a cell of numbers by."""
    figure = value.value if isinstance(value, Estimate) else value
    return (
        "" if figure is None else f"{figure:.10g}" if isinstance(figure, int) else f"{figure:.4g}"
    )


_TEXT, _AUTHOR = Column("text", look="name"), Column("author", look="author")
_WORDS, _WORKS = Column("words", "count"), Column("works", "count")
_PASSAGES = Column("passages", "count", "minor")
_TAKEN_FOR = Column("taken_for", look="author")


def verdicts(attribution: Attribution, say: Wording) -> Grid:
    def row(it: Verdict) -> tuple[object, ...]:
        figures = it.likelihood_ratio, it.outsider_rate
        return it.text, it.words, say.text(outcome(it)), *it.top_two, *figures

    columns = (
        *(Column("text", look="name linked"), Column("words", "count", "minor")),
        *(Column("verdict", look="outcome"), Column("first", look="author")),
        *(Column("probability", "probability"), Column("second", look="author minor")),
        *(Column("likelihood_ratio", "odds", "minor"), Column("outsider_rate", "%up", "minor")),
    )
    return Grid("verdicts", columns, [row(it) for it in attribution]).without_empty_columns()


def panel(found: Panel, say: Wording) -> Grid:
    def row(it: Member) -> tuple[object, ...]:
        firsts = say.text(firsts_of(it)) or None
        differing = say.names(differences(found, it)) or None
        return say.text(it.name), it.features, it.accuracy, firsts, differing

    columns = (
        *(Column("panel_method"), Column("panel_features", "count", "minor")),
        *(Column("accuracy", "estimate"), Column("panel_firsts"), Column("panel_differs")),
    )
    return Grid("panel", columns, [row(it) for it in found.members]).without_empty_columns()


def evidence(shown: Iterable[Verdict], say: Wording) -> Grid:
    rows = [
        (
            *(verdict.text, it.first, it.second, say(f"attribution.kinds.{clue.kind}")),
            *(say.text(feature_name(clue)), clue.weight, clue.count, clue.rate),
            *(clue.first_rate, clue.second_rate),
            quoted(clue),
        )
        for verdict in shown
        if (it := shown_evidence(verdict))
        for clue in it.favouring + it.against
    ]
    keys = "text first second kind feature weight count rate first_rate second_rate quotation"
    return Grid("evidence", [Column(key) for key in keys.split()], rows)


def segments(changed: Mapping[str, Segmentation], say: Wording) -> Grid:
    rows = [
        (
            *(name, it.first_word + 1, it.first_word + it.words, say.text(hand_of(it))),
            *(confidence_of(it), it.start, it.end),
        )
        for name, found in changed.items()
        for it in found.segments
    ]
    columns = (
        *(_TEXT, Column("from_word", "count"), Column("to_word", "count"), Column("hand")),
        Column("confidence", "probability"),
        *(Column(key, "count", "minor") for key in ("from_character", "to_character")),
    )
    return Grid("segments", columns, rows).without_empty_columns()


def lengths(evaluation: Evaluation) -> Grid:
    estimates = ("accuracy", "named_rightly", "named_wrongly", "false_accept")
    columns = [Column("passage_words", "count"), Column("works", "count", "minor")]
    rows = [
        (it.words, it.works, *(getattr(it, name) for name in estimates))
        for it in reversed(evaluation.by_length)
    ]
    columns += [Column(name, "estimate") for name in estimates]
    return Grid("lengths", columns, rows).without_empty_columns()


def by_author(evaluation: Evaluation) -> Grid:
    columns = (_AUTHOR, _WORKS, _PASSAGES, Column("accuracy", "%"), _TAKEN_FOR)
    rows = [
        (it.author, it.works, it.passages, it.recall, it.taken_for) for it in evaluation.authors
    ]
    return Grid("by_author", columns, rows).without_empty_columns()


def lost_works(evaluation: Evaluation) -> Grid:
    columns = (Column("work", look="name"), _AUTHOR, _PASSAGES, Column("accuracy", "%"), _TAKEN_FOR)
    return Grid("lost_works", columns, [astuple(it) for it in evaluation.lost_works])


def authors(report: Report) -> Grid:
    return Grid("authors", (_AUTHOR, Column("texts", "count"), _WORKS, _WORDS), report.authors)


def findings(report: Report, say: Wording) -> Grid:
    """With every text, where a sentence names only the first few."""
    rows = [
        (say(f"findings.{it.kind}.heading"), say.text(it.problem), "; ".join(it.texts))
        for it in report.problems + report.questioned_problems
    ]
    return Grid("findings", [Column(key) for key in ("kind", "finding", "concerns")], rows)


def neighbours(found: Neighbours) -> Grid:
    pairs = zip(found.rows, found.neighbours[:, 0].tolist(), found.values[:, 0], strict=True)
    rows = [
        (it.name, it.author, found.columns[at].name, found.columns[at].author, float(distance))
        for it, at, distance in pairs
    ]
    rows.sort(key=lambda row: row[1] is not None)
    columns = (
        *(_TEXT, Column("author", look="author minor"), Column("neighbour", look="name")),
        *(Column("its_author", look="author minor"), Column("distance", "3")),
    )
    return Grid("neighbours", columns, rows).without_empty_columns()


def markers(report: Report) -> Grid:
    keys = ("author", "word", "own_share", "others_share", "zeta")
    return Grid("markers", [Column(key) for key in keys], report.marker_rows)


def files(report: Report, say: Wording) -> Grid:
    unsigned = [(it, say("report.questioned")) for it in report.questioned]
    rows = [
        (it.entry.name, author, it.words, it.entry.file, it.entry.sha256)
        for it, author in [*unsigned, *((it, it.entry.author) for it in report.known)]
    ]
    columns = (
        *(_TEXT, Column("author", look="minor"), Column("words", "count", "minor")),
        *(Column("file", look="name minor"), Column("sha256", look="hash")),
    )
    return Grid("files", columns, rows).without_empty_columns()
