"""The pages that show the texts themselves: one in full with its evidence, and concordances."""

import io
import shlex
from bisect import bisect_right
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from flask import Blueprint, g, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from pocherk.analyses.concordance import ORDERS, Concordance
from pocherk.api.loading import index
from pocherk.api.searching import MOST_TOKENS, concordance
from pocherk.app.answers import COMMON_WORDS, Answer
from pocherk.app.cases import Case, digest, whole_corpus
from pocherk.app.evidence import page_bounds, palette_of, runs_of, strip_of
from pocherk.app.jobs import Job
from pocherk.app.questions import QUESTIONS
from pocherk.app.result_pages import pending, require_read, waiting
from pocherk.app.speech import RefusedError, note_of
from pocherk.core.corpus import Text
from pocherk.core.errors import PocherkError
from pocherk.core.message import Message
from pocherk.present.plots.style import Palette
from pocherk.present.views import concordance as views

pages = Blueprint("texts", __name__)
pages.before_request(require_read)

_LINES_IN_A_PAGE, _LINES_OF_EACH, _CONTEXT = 100, 3, 10


@pages.get("/studies/<study>/text")
def plain() -> ResponseReturnValue:
    """With the evidence, if a verdict on the texts as they stand has some."""
    name, current = request.args.get("name", ""), digest(g.study.texts)
    for answer in Answer.all_in(g.study):
        is_verdict = answer.asked["question"] == "attribute" and answer.is_current(g.study, current)
        if is_verdict and answer.page and name in answer.page["readable"]:
            return redirect(_with_query(url_for(".evidence", answer=answer.id)))
    return _reader(_text(name), {})


@pages.get("/studies/<study>/results/<answer>/text")
def evidence(answer: str) -> ResponseReturnValue:
    found, name = Answer.open(g.study, answer), request.args.get("name", "")
    if not found.page or name not in found.page["readable"]:
        return redirect(_with_query(url_for(".plain")))
    text, row = found.case(g.study).texts[name], found.row_of(name)
    if job := pending(found, file := f"evidence.{row}.json"):
        return waiting(found, job)
    shown = found.stored(file)
    if shown["passages"] and "hands" not in shown:
        job = pending(found, file := f"hands.{row}.json")
        shown |= {} if job else found.stored(file)
    return _reader(text, shown, found, job)


@pages.get("/studies/<study>/concordance")
def lines() -> str:
    """With ``panel``, only the part that is shown beside another page."""
    shown: dict[str, Any] = {"found": None, "failure": None, "query": request.args.get("q", "")}
    try:
        if shown["query"].strip() or "from" in request.args:
            shown |= _arranged(found := _search(), "panel" in request.args)
            shown["query"] = shown["query"] or found.settings["query"]
    except PocherkError as error:
        shown["failure"] = note_of(error)
    page = "lines.html" if "panel" in request.args else "concordance.html"
    return render_template(page, **shown, views=views, orders=ORDERS)


@pages.get("/studies/<study>/concordance.<any(csv,xlsx):extension>")
def saved_lines(extension: str) -> ResponseReturnValue:
    return _sent(f"concordance.{extension}", _search().save)


@pages.get("/studies/<study>/texts.pocherk")
def saved_texts() -> ResponseReturnValue:
    return _sent("texts.pocherk", lambda path: index(Case.now(g.study).texts, path))


def _with_query(path: str) -> str:
    return f"{path}?{request.query_string.decode('ascii', 'ignore')}"


def _sent(name: str, write: Callable[[Path], None]) -> ResponseReturnValue:
    with TemporaryDirectory() as folder:
        write(path := Path(folder, name))
        return send_file(io.BytesIO(path.read_bytes()), as_attachment=True, download_name=name)


def _text(name: str) -> Text:
    """Those that are left out can be read too."""
    if not any(row.name == name for row in g.study.texts):
        raise RefusedError(Message("app.refusals.no_text", text=name), 404)
    return whole_corpus(g.study.index(g.study.revision))[name]


def _span() -> range:
    start = max(request.args.get("from", 0, int), 0)
    return range(start, request.args.get("to", start, int))


def _reader(
    text: Text, evidence: dict[str, Any], answer: Answer | None = None, search: Job | None = None
) -> str:
    bounds, sought = page_bounds(text.original), _span()
    page = request.args.get("page", bisect_right(bounds, sought.start), int)
    page = min(max(page, 1), len(bounds) - 1)
    start, stop = bounds[page - 1], bounds[page]
    # For each clue, the nearest later page that has it; after the last, the first.
    onward: dict[int, int] = {}
    for first, _, clue in sorted(evidence.get("marks", ()), key=lambda it: (it[0] < stop, it[0])):
        onward.setdefault(clue, bisect_right(bounds, first))
    # Where clues overlap, the rarest is underlined.
    clues = sorted(enumerate(evidence.get("clues", ())), key=lambda it: it[1]["count"])
    return render_template(
        "reader.html",
        underlined=[at for at, clue in clues if clue["is_underlined"]],
        text=text,
        row=next((it for it in g.study.texts if it.name == text.entry.name), None),
        answer=answer,
        search=search,
        can_ask=not QUESTIONS["attribute"].lack(g.study),
        evidence=evidence,
        runs=runs_of(text.original, start, stop, evidence, sought),
        strip=strip_of(evidence.get("passages", ())),
        palette=palette_of(evidence),
        paging=(page, len(bounds) - 1),
        window=(start, stop, bounds[-1]),
        onward=onward,
    )


def _search() -> Concordance:
    query = request.args.get("q") or _words_at(_text(request.args.get("name", "")), _span())
    kind, order = request.args.get("kind") or None, request.args.get("sort", ORDERS[0])
    common = None
    if (answer := request.args.get("answer")) and kind != "word":
        path = Answer.open(g.study, answer).folder / COMMON_WORDS
        common = path if path.exists() else None
    texts = Case.now(g.study).texts
    return concordance(texts, query, kind=kind, sort=order, context=_CONTEXT, common_words=common)


def _words_at(text: Text, span: range) -> str:
    """As they were counted, which need not be as they are printed."""
    running, places = text.corpus.running, text.places
    ends = min(span.start, int(places[-1])), min(max(span.start, span.stop - 1), int(places[-1]))
    first, last = (max(int(places.searchsorted(it, "right")) - 1, 0) for it in ends)
    ids = running.spelled.row(text.row)[first : last + 1][:MOST_TOKENS]
    return " ".join(running.forms.take(running.form_of[ids]))


def _arranged(found: Concordance, is_panel: bool) -> dict[str, Any]:
    """A few lines of each author, or a page of one's. The text being read comes first."""
    asked, page = request.args.get("of"), max(request.args.get("page", 1, int), 1)
    own = [it for it in found.rates if it.text and it.text == request.args.get("name")]
    rates = own + [it for it in views.shown_rates(found) if it.author or not own]
    if chosen := next((it for it in found.rates if it.name == asked), None):
        part = slice((page - 1) * _LINES_IN_A_PAGE, page * _LINES_IN_A_PAGE)
        sections = [(chosen, list(found.lines(chosen, part)))]
    else:
        most = _LINES_OF_EACH if is_panel else found.shown
        sections = [(it, found.sample(it, most)) for it in rates if it.count]
    query, kind, order = (found.settings[key] for key in ("query", "kind", "sort"))
    flags = ["--kind", kind] * (kind != "word") + ["--sort", order] * (order != ORDERS[0])
    answer = request.args["answer"] if found.settings["common_words"] else None
    flags += ["--common-words", COMMON_WORDS] * bool(answer)
    flags += ["--context", str(_CONTEXT)] + ["--"] * query.startswith("-")
    return {
        "found": found,
        "rates": rates,
        "remarks": [] if own else views.not_shown(found, rates),
        "highest": max((it.rate for it in rates), default=0) or 1,
        "sections": sections,
        "chosen": chosen,
        "paging": (page, -(-chosen.count // _LINES_IN_A_PAGE) if chosen else 1),
        "asked": {"q": query, "kind": kind, "sort": order, "answer": answer},
        "palette": Palette.of(g.study.authors()),
        "command": shlex.join(["pocherk", "concordance", "texts.pocherk", *flags, query]),
    }
