"""A result's view and figure as a page keeps them: worded, and with its words and texts linked."""

from collections.abc import Container, Iterator, Mapping
from typing import Any
from urllib.parse import urlencode

from lxml import etree

from pocherk.analyses.attribution import Attribution
from pocherk.analyses.clustering.groups import Clustering
from pocherk.analyses.clustering.maps import Components
from pocherk.analyses.contrast.comparison import Comparison
from pocherk.analyses.contrast.zeta import Contrast
from pocherk.analyses.report import Report
from pocherk.analyses.segmentation.result import Segmentation
from pocherk.analyses.word_tables import UnitList, WordTable
from pocherk.app.speech import speaker
from pocherk.core.message import Message, Note
from pocherk.core.result import Cell, Result, Table, legible
from pocherk.present.html.figures import drawing
from pocherk.present.html.tables import sort_key
from pocherk.present.plots.style import short_names
from pocherk.present.views import attribution, cell_text, view_of
from pocherk.present.wording import Wording

Terms = dict[str, dict[str, str]]
"""From how a word or clue is shown to the query of its concordance."""

_FIRST_UNITS = 300
_SVG = "{http://www.w3.org/2000/svg}"


def parts_of(result: Result, texts: Container[str], language: str) -> list[dict[str, Any]]:
    """Each is a 'verdict', a 'paragraph' or a 'table'."""
    say, parts = speaker(language), list[dict[str, Any]]()
    terms, verdicts = _terms(result, say), _verdicts(result)
    groups = attribution.groups(verdicts.results) if verdicts else []
    for group in groups:
        parts.append(
            {
                "is": "verdict",
                "outcome": group.verdicts[0].verdict,
                "headline": say.text(group.headline),
                "text": say.text(group.grounds),
                "texts": [it.text for it in group.verdicts],
            }
        )
    # Each text's own sentence stands over its evidence.
    told = {say.text(attribution.sentence(it)) for it in verdicts or ()}
    told |= {say.text(group.paragraph) for group in groups}
    for part in view_of(result):
        if isinstance(part, Table):
            parts.append(_table(part, terms, texts, say, isinstance(result, WordTable)))
        elif isinstance(part, str) and isinstance(result, Clustering):
            continue  # A tree sketched in characters: the page has the tree itself.
        elif (text := say.text(part)).strip() and text not in told:
            parts.append({"is": "paragraph", "text": text})
    if isinstance(result, UnitList):
        units = [unit for text in result.corpus.values() for unit in text[:_FIRST_UNITS]]
        parts.append({"is": "paragraph", "text": " | ".join(map(legible, units))})
        if len(units) < result.corpus.units.lengths.sum():
            parts.append(
                {"is": "paragraph", "text": say("app.result.first_units", count=len(units))}
            )
    return parts


def headline_of(result: Result) -> Note:
    """For the list of results."""
    if verdicts := _verdicts(result):
        groups = attribution.groups(verdicts.results)
        return Message("paragraph", parts=[it.headline for it in groups[:3]])
    first = view_of(result)[0]
    return first.title if isinstance(first, Table) else first


def readable_texts(result: Result) -> list[str]:
    """Those that can be read with the evidence."""
    if isinstance(result, Segmentation):
        return [result.name]
    return [it.text for it in _verdicts(result) or ()]


def linked_drawing(
    result: Result,
    texts: Mapping[str, object],
    language: str,
    options: Mapping[str, Any],
    answer: str,
) -> str:
    """Links are relative to the result's page, since the address changes at each start."""
    figure = drawing("figure", result, language, **options)
    root, terms = etree.fromstring(str(figure.svg)), _terms(result, speaker(language))
    named = dict(zip(short_names(list(texts)), texts, strict=True))
    for label in list(root.iter(f"{_SVG}text")):
        if (shown := label.text or "") in named:
            attributes = {"href": f"text?{urlencode({'name': named[shown]})}"}
        elif shown in terms and not shown.isdecimal():
            query = urlencode(terms[shown] | {"answer": answer})
            attributes = {"href": f"../../concordance?{query}", "class": "term"}
        else:
            continue
        label.addnext(link := etree.Element(f"{_SVG}a", attributes))
        link.append(label)
    root.set("style", f"--width:{figure.width:.0f}pt;--legible:{figure.legible_width:.0f}px")
    return etree.tostring(root, encoding="unicode")


def _verdicts(result: Result) -> Attribution | None:
    found = result.attribution if isinstance(result, Report) else result
    return found if isinstance(found, Attribution) else None


def _table(
    table: Table, terms: Terms, texts: Container[str], say: Wording, is_headed_by_words: bool
) -> dict[str, Any]:
    def cell(value: Cell, style: str = "") -> dict[str, Any]:
        text = cell_text(value, style, table.digits, say)
        if isinstance(value, int | float):
            return {"text": text, "number": sort_key(value)}
        name = value.values.get("text") if isinstance(value, Message) else value
        if isinstance(name, str) and name in texts:
            return {"text": text, "name": name}
        listed = [text] if text in terms else text.split(", ")
        # A heading such as 'word' is a message, and no word of the texts.
        can_be_term = isinstance(value, str) or "kind" in terms.get(text, {})
        if can_be_term and all(it in terms for it in listed):
            return {"text": text, "terms": [[it, terms[it]] for it in listed]}
        return {"text": text}

    rows = [[cell(it, table.styles.get(at, "")) for at, it in enumerate(row)] for row in table.rows]
    columns = [
        (
            cell(it)
            if isinstance(it, str) and (is_headed_by_words or it in texts)
            else {"text": say.text(it)}
        )
        | {"is_number": any("number" in row[at] for row in rows)}
        for at, it in enumerate(table.columns)
    ]
    return {"is": "table", "title": say.text(table.title), "columns": columns, "rows": rows}


def _terms(result: Result, say: Wording) -> Terms:
    terms = {legible(word): {"q": word} for word in _words(result)}
    for verdict in _verdicts(result) or ():
        for clue in ((it := verdict.evidence) and it.favouring + it.against) or ():
            name = attribution.feature_name(clue)
            for shown in (name, Message("quoted", text=name)):
                label = say.text(attribution.with_kind(clue, shown))
                terms[label] = {"q": clue.feature, "kind": clue.kind}
    return terms


def _words(result: Any) -> Iterator[str]:
    """Only words are linked: a concordance would count a lemma or an n-gram differently."""
    if getattr(result, "settings", {}).get("unit") != "words":
        return
    if isinstance(result, Contrast):
        yield from (marker.word for marker in result.words)
    elif isinstance(result, Comparison):
        yield from (term.word for pair in result.pairs for term in pair.words)
    elif isinstance(result, Components):
        yield from result.words
    elif isinstance(result, WordTable):
        yield from result.table.words
