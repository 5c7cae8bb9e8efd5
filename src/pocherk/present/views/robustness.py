"""A panel of methods and a sweep of settings, in words and tables."""

from collections import Counter

from pocherk.analyses.evaluation import Estimate
from pocherk.analyses.panel import Member, Panel
from pocherk.analyses.sweep import Point, Sweep
from pocherk.core.message import Message, Note
from pocherk.core.result import Cell, Table
from pocherk.present.views import View
from pocherk.present.views.settings import scope_of

_TEXTS_AS_COLUMNS, _DISSENTS_TOLD, _CURVES_AS_COLUMNS = 3, 5, 4


def panel_view(panel: Panel) -> View:
    return [panel_table(panel), Message("paragraph", parts=[*findings(panel), basis(panel)])]


def findings(panel: Panel) -> list[Message]:
    """Whether the other methods put the same candidate first as the verdicts do."""
    lead, dissent, others = panel.members[0], panel.dissent, len(panel.members) - 1
    if not panel.texts:
        return []
    if not dissent:
        key = "panel.agrees_on_all" if panel.texts[1:] else "panel.agrees"
        key = "panel.agrees_on_each" if len(set(lead.firsts)) > 1 else key
        agreement = [Message(key, others=others, author=lead.firsts[0])]
        # Beside a verdict of "none of them", their agreement must not read as an attribution.
        agreement += [] if panel.settings.get("closed_set") else [Message("panel.only_ranks")]
        return [Message("paragraph", parts=agreement)]
    lines = [Message("panel.disagrees", count=len(dissent), texts=len(panel.texts))]
    lines = lines if panel.texts[1:] else [Message("panel.disagrees_on_one")]
    for text in sorted(dissent, key=lambda it: -len(dissent[it]))[:_DISSENTS_TOLD]:
        at = panel.texts.index(text)
        rivals = [it for it, _ in Counter(it.firsts[at] for it in dissent[text]).most_common()]
        values = {"text": text, "author": lead.firsts[at], "rivals": rivals, "others": others}
        lines.append(Message("panel.dissent", count=len(dissent[text]), **values))
    return [*lines, Message("panel.verdict_stays")]


def basis(result: Panel | Sweep) -> Message:
    if isinstance(result, Panel) and not result.members[0].accuracy:
        return Message("panel.unmeasured")
    return Message("panel.basis", words=result.words, works=result.works, passages=result.passages)


def firsts_of(member: Member) -> Message:
    """Each candidate with the number of texts for which they are first."""
    counts = Counter(member.firsts).most_common()
    parts = [Message("panel.first_for", author=author, count=count) for author, count in counts]
    return Message("panel.firsts", parts=parts)


def differences(panel: Panel, member: Member) -> list[str]:
    """The texts for which its first candidate is not the verdict's."""
    rows = zip(panel.texts, member.firsts, panel.members[0].firsts, strict=True)
    return [text for text, own, lead in rows if own != lead]


def panel_table(panel: Panel) -> Table:
    in_full = len(panel.texts) <= _TEXTS_AS_COLUMNS
    columns: list[Note] = [*map(_column, ("method", "features", "accuracy"))]
    columns += panel.texts if in_full else [_column("firsts"), _column("differs")]

    def row(it: Member) -> list[Cell]:
        texts = differences(panel, it)
        key = "panel.many_texts" if len(texts) > _TEXTS_AS_COLUMNS else "panel.texts"
        differing = Message(key, texts=texts, count=len(texts))
        named = it.firsts if in_full else (firsts_of(it), differing)
        return [it.name, it.features, _estimate(it.accuracy), *named]

    return Table(Message("panel.title"), columns, [row(it) for it in panel.members])


def sweep_view(sweep: Sweep) -> View:
    curves, values = sweep.curves, [it.accuracy.value for it in sweep.points]
    columns: list[Note]
    rows: list[list[Cell]]
    if len(curves) <= _CURVES_AS_COLUMNS:
        cells = [{it.n_mfw: _estimate(it.accuracy) for it in own} for own in curves.values()]
        columns = [_column("size"), *(curve_name(own[0]) for own in curves.values())]
        sizes = sorted({it.n_mfw for it in sweep.points})
        rows = [[size, *(own.get(size) for own in cells)] for size in sizes]
    elif len(curves) == len(sweep.points):
        columns = [*map(_column, ("method", "size", "accuracy"))]
        rows = [[curve_name(it), it.n_mfw, _estimate(it.accuracy)] for it in sweep.points]
    else:
        columns = [*map(_column, ("method", "lowest", "highest", "size"))]
        ranked = (sorted(own, key=lambda it: -it.accuracy.value) for own in curves.values())
        rows = [
            [curve_name(it[0]), _estimate(it[-1].accuracy), _estimate(it[0].accuracy), it[0].n_mfw]
            for it in ranked
        ]
    best, is_level = sweep.best, min(values) == max(values)
    summary = Message(
        "sweep.level" if is_level else "sweep.range",
        **{"low": min(values), "high": max(values), "count": len(values)},
        best=curve_name(best),
        size=best.n_mfw,
    )
    table = Table(Message("sweep.title"), columns, rows)
    return [table, Message("paragraph", parts=[summary, basis(sweep)]), *scope_of(sweep.settings)]


def curve_name(point: Point) -> Message:
    variant = Message(f"caption.variants.{point.variant}")
    culled = Message("sweep.culled", variant=variant, culling=point.culling)
    return culled if point.culling else variant


def _estimate(estimate: Estimate | None) -> Message | None:
    return Message("evaluation.estimate", estimate=estimate) if estimate else None


def _column(name: str) -> Message:
    return Message(f"panel.columns.{name}")
