"""The tables of a report."""

from collections.abc import Iterable, Mapping
from dataclasses import astuple

from pocherk.analyses.attribution import Attribution, Verdict
from pocherk.analyses.contrast.zeta import AuthorMarkers
from pocherk.analyses.distances import Neighbours
from pocherk.analyses.evaluation import Evaluation
from pocherk.analyses.report import Report
from pocherk.analyses.segmentation.result import Segmentation
from pocherk.engine.decision import INCOMPARABLE
from pocherk.present.html.grids import Column, Grid
from pocherk.present.html.hands import hand_of
from pocherk.present.html.problems import finding_line
from pocherk.present.html.verdicts import feature_name, has_probability
from pocherk.present.html.wording import Wording

_TEXT, _AUTHOR = Column("text", look="name"), Column("author", look="author")
_WORDS, _WORKS = Column("words", "count"), Column("works", "count")
_PASSAGES = Column("passages", "count", "minor")
_TAKEN_FOR = Column("taken_for", look="author")


def verdicts(attribution: Attribution, say: Wording) -> Grid:
    def row(it: Verdict) -> tuple[object, ...]:
        first, second = it.candidates[:2]
        ranking = (first.author, first.probability if has_probability(it) else None, second.author)
        shown = (None,) * 3 if it.reason in INCOMPARABLE else ranking
        outsiders = it.outsider_rate if has_probability(it) or it.reason == "no-match" else None
        return it.text, it.words, say(f"outcomes.{it.verdict}"), *shown, outsiders

    columns = (
        *(Column("text", look="name linked"), Column("words", "count", "minor")),
        *(Column("verdict", look="outcome"), Column("first", look="author")),
        *(Column("probability", "probability"), Column("second", look="author minor")),
        Column("outsider_rate", "%up", "minor"),
    )
    return Grid("verdicts", columns, [row(it) for it in attribution]).without_empty_columns()


def evidence(shown: Iterable[Verdict], say: Wording) -> Grid:
    rows = [
        (
            *(verdict.text, it.first, it.second, say(f"features.{clue.kind}")),
            *(feature_name(clue, say), clue.weight, clue.count, clue.rate),
            *(clue.first_rate, clue.second_rate),
            "".join(f"{q.before}[{q.match}]{q.after}" for q in clue.quotations[:1]),
        )
        for verdict in shown
        if (it := verdict.evidence) and verdict.verdict != "none"
        for clue in it.favouring + it.against
    ]
    keys = "text first second kind feature weight count rate first_rate second_rate quotation"
    return Grid("evidence", [Column(key) for key in keys.split()], rows)


def segments(changed: Mapping[str, Segmentation], say: Wording) -> Grid:
    rows = [
        (
            *(name, it.first_word + 1, it.first_word + it.words, hand_of(it, say)),
            *(None if it.verdict == "undecided" else it.confidence, it.start, it.end),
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
    lost = sorted((it for it in evaluation.works if it.accuracy < 0.5), key=lambda it: it.accuracy)
    return Grid("lost_works", columns, [astuple(it) for it in lost])


def authors(report: Report) -> Grid:
    return Grid("authors", (_AUTHOR, Column("texts", "count"), _WORKS, _WORDS), report.authors)


def findings(report: Report, say: Wording) -> Grid:
    """With every text, where a sentence names only the first few."""
    rows = [
        (say(f"findings.{it.kind}.heading"), finding_line(it, say), "; ".join(it.texts))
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


def markers(found: Mapping[str, AuthorMarkers]) -> Grid:
    rows = [(name, *word) for name, it in found.items() for word in it.preferred + it.avoided]
    keys = ("author", "word", "own_share", "others_share", "zeta")
    return Grid("markers", [Column(key) for key in keys], rows)


def files(report: Report, say: Wording) -> Grid:
    unsigned = [(it, say("questioned")) for it in report.questioned]
    rows = [
        (it.entry.name, author, it.words, it.entry.file, it.entry.sha256)
        for it, author in [*unsigned, *((it, it.entry.author) for it in report.known)]
    ]
    columns = (
        *(_TEXT, Column("author", look="minor"), Column("words", "count", "minor")),
        *(Column("file", look="name minor"), Column("sha256", look="hash")),
    )
    return Grid("files", columns, rows).without_empty_columns()
