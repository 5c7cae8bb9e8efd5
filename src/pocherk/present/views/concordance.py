"""A concordance for a reader: each author's rate, and then some of their lines."""

from collections.abc import Sequence

from pocherk.analyses.concordance import AS_TYPED, Concordance, Rate
from pocherk.core.message import Message, Note
from pocherk.core.result import Table
from pocherk.engine.evidence import Clue
from pocherk.present.views import View
from pocherk.present.views.attribution import feature_name

_MOST_AUTHORS, _MOST_UNSIGNED = 60, 20


def view(result: Concordance) -> View:
    if not len(result):
        return [summary(result), *hints(result)]
    shown = shown_rates(result)
    rates = [(it.name, it.rate, it.count, spread(it)) for it in shown]
    columns = _columns("who", "rate", "count", "texts")
    parts: View = [summary(result), *hints(result), Table("", columns, rates, digits=2)]
    parts += not_shown(result, shown)
    lines = [line for it in shown for line in result.sample(it, result.shown)]
    if lines:
        rows = [(it.text, f"{it.before}[{it.match}]{it.after}") for it in lines]
        parts.append(Table("", _columns("text", "line"), rows))
    if len(lines) < len(result):
        parts.append(Message("concordance.more_lines", shown=len(lines), count=len(result)))
    return parts


def shown_rates(result: Concordance) -> list[Rate]:
    authors = [it for it in result.rates if it.author]
    unsigned = [it for it in result.rates[len(authors) :] if it.count]
    return [*authors[:_MOST_AUTHORS], *unsigned[:_MOST_UNSIGNED]]


def not_shown(result: Concordance, shown: Sequence[Rate]) -> list[Message]:
    told = set(shown)
    rest = [it for it in result.rates if it not in told]
    lacking, others = [it.name for it in rest if not it.count], sum(it.count > 0 for it in rest)
    return [
        *[Message("concordance.lacking", names=lacking)] * bool(lacking),
        *[Message("concordance.more_rates", rest=others)] * bool(others),
    ]


def sought(result: Concordance) -> Note:
    kind = result.settings["kind"]
    name = feature_name(Clue(kind, result.settings["query"], 0, 0, 0, 0, 0, ()))
    quoted = Message("quoted", text=name)
    if kind in ("word", "pair", "triple"):
        return quoted
    return Message("attribution.of_kind", feature=quoted, kind=Message(f"attribution.kinds.{kind}"))


def summary(result: Concordance) -> Message:
    absence = "not_recurring" if result.settings["kind"] in AS_TYPED else "absent"
    return Message(
        f"concordance.{'found' if len(result) else absence}",
        sought=sought(result),
        count=len(result),
        texts_with=sum(it.texts_with for it in result.rates),
        texts=len(result.corpus),
    )


def hints(result: Concordance) -> list[Message]:
    if "‹" in result.settings["query"] and not result.settings["common_words"]:
        return [Message("concordance.common")]
    is_bare = not len(result) and result.settings["kind"] == "word"
    return [Message("concordance.hint")] if is_bare and result.settings["query"].isalpha() else []


def spread(rate: Rate) -> Message | None:
    if rate.author is None:
        return None
    return Message("concordance.spread", texts_with=rate.texts_with, texts=rate.texts)


def _columns(*names: str) -> list[Message]:
    return [Message(f"concordance.columns.{name}") for name in names]
