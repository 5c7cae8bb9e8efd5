"""The pages on which studies are begun, their texts are corrected, and they are deleted."""

import io
import shutil
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import IO, Any

from flask import Blueprint, Request, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from pocherk.analyses.checking import CHECKS, check_corpus
from pocherk.app import intake
from pocherk.app.answers import Answer, forget_results
from pocherk.app.cases import Case, digest, forget_texts
from pocherk.app.jobs import Job
from pocherk.app.options import filled_in
from pocherk.app.questions import QUESTIONS
from pocherk.app.speech import RefusedError, worded
from pocherk.app.studies import ROLES, Row, Shelf, Study, read_json, write_json
from pocherk.core.message import Message
from pocherk.features.inspection import Inspection
from pocherk.present.views.checking import problems
from pocherk.reading.labels import tidy

pages = Blueprint("studies", __name__)

ROWS_IN_A_PAGE = 100
_LONGEST_CELL, _MOST_LINES = 200, 20
_ANSWERS = {"yes": True, "no": False, "": None}
# These matter only in texts that verdicts rest on.
_OF_KNOWN_TEXTS = ("no-author", "single-work", "pieces", "lone-kind")


class UploadRequest(Request):
    def _get_file_stream(self, *args: Any, **kwargs: Any) -> IO[bytes]:
        """In memory: a file for each of thousands would use up the process's descriptors."""
        return io.BytesIO()


@pages.get("/")
def home() -> str:
    studies, unopened = g.shelf.listing()
    return render_template("home.html", studies=studies, unopened=unopened)


@pages.post("/studies")
def begin() -> ResponseReturnValue:
    dropped = _dropped()
    with g.shelf.creating(g.say("app.home.untitled")) as study:
        intake.receive(study, dropped, None)
        study.title = study.uploads[0].label
    return redirect(url_for(".texts", study=study.id), 303)


@pages.post("/example")
def example() -> ResponseReturnValue:
    dropped = [(name, io.BytesIO(path.read_bytes())) for name, path in intake.example_files()]
    with g.shelf.creating(g.say("app.home.example_title")) as study:
        intake.receive(study, dropped, None)
    return redirect(url_for(".texts", study=study.id), 303)


@pages.get("/studies/<study>/")
def texts() -> str:
    study: Study = g.study
    if not study.is_read:
        target = study.index(study.revision)
        job = g.jobs.start(target, partial(_read, g.shelf, study.id))
        return render_template("waiting.html", job=job, tab="texts")
    sought, page = request.args.get("find", ""), max(request.args.get("page", 1, int), 1)
    matching = list(_matching(study.texts, sought))
    groups: dict[tuple[int, str], list[int]] = {}
    for at, row in enumerate(study.texts):
        groups.setdefault((ROLES.index(row.role), row.author), []).append(at)
    job, findings = _findings(study)
    return render_template(
        "texts.html",
        groups=[(rows[0], [study.texts[at] for at in rows]) for _, rows in sorted(groups.items())],
        rows=matching[(page - 1) * ROWS_IN_A_PAGE :][:ROWS_IN_A_PAGE],
        matching=len(matching),
        paging=(page, -(-len(matching) // ROWS_IN_A_PAGE)),
        sought=sought,
        roles=ROLES,
        reading=intake.READING,
        job=job,
        findings=findings,
        lack=QUESTIONS["attribute"].lack(study),
    )


@pages.post("/studies/<study>/corrections")
def correct() -> ResponseReturnValue:
    with g.shelf.changing(g.study.id) as study:
        if request.form.get("revision", type=int) != study.revision or not study.is_read:
            raise RefusedError(Message("app.refusals.outdated"), 409)
        # Worked out first, so that each field is compared with what the page showed.
        for row, column, value in list(_corrections(study.texts, request.form)):
            setattr(row, column, value)
            row.corrected = sorted({*row.corrected, column})
    g.jobs.forget(lambda it: it.parent == study.folder and it.name.startswith("findings"))
    shown = request.args
    return redirect(url_for(".texts", find=shown.get("find"), page=shown.get("page")), 303)


@pages.post("/studies/<study>/settings")
def settle() -> ResponseReturnValue:
    with g.shelf.changing(g.study.id) as study:
        study.title = tidy(request.form.get("title", ""))[:_LONGEST_CELL] or study.title
        if "closed_set" in request.form:
            study.closed_set = request.form["closed_set"] == "yes"
        if "as_typed" in request.form:
            study.as_typed = _ANSWERS.get(request.form["as_typed"])
    return redirect(url_for(".texts"), 303)


@pages.post("/studies/<study>/uploads")
def add() -> ResponseReturnValue:
    dropped, role = _dropped(), request.form.get("role")
    with g.shelf.changing(g.study.id) as study:
        intake.receive(study, dropped, role if role in ROLES else None)
    return _read_again(study)


@pages.post("/studies/<study>/uploads/<upload>")
def set_reading(upload: str) -> ResponseReturnValue:
    with g.shelf.changing(g.study.id) as study:
        study.upload(upload).options = filled_in(intake.READING, request.form)
        study.revision += 1
    return _read_again(study)


@pages.post("/studies/<study>/uploads/<upload>/delete")
def remove(upload: str) -> ResponseReturnValue:
    with g.shelf.changing(g.study.id) as study:
        study.uploads.remove(study.upload(upload))
        study.revision += 1
        # Results quote their texts, and some hold them whole.
        for answer in Answer.all_in(study):
            if any(row.upload == upload for row in answer.rows):
                g.jobs.forget(lambda it, folder=answer.folder: it.parent == folder)
                shutil.rmtree(answer.folder)
    shutil.rmtree(study.files(upload))
    return _read_again(study)


@pages.post("/studies/<doomed>/delete")
def delete(doomed: str) -> ResponseReturnValue:
    """It need not open: a damaged study can be deleted too."""
    g.jobs.forget(lambda it: g.shelf.folder / doomed in it.parents)
    _forget()
    g.shelf.delete(doomed)
    return redirect(url_for(".home"), 303)


def _dropped() -> intake.Dropped:
    return [(it.filename, it.stream) for it in request.files.getlist("files") if it.filename]


def _read(shelf: Shelf, study: str) -> None:
    if not (opened := shelf.open(study)).is_read:
        _forget()
        intake.read(shelf, opened)


def _read_again(study: Study) -> ResponseReturnValue:
    g.jobs.forget(lambda it: it.parent == study.folder)
    return redirect(url_for(".texts"), 303)


def _forget() -> None:
    forget_texts()
    forget_results()


def _matching(rows: Sequence[Row], sought: str) -> Iterator[tuple[int, Row]]:
    sought = sought.strip().casefold()
    for at, row in enumerate(rows):
        if sought in f"{row.name}\n{row.author}\n{row.work}".casefold():
            yield at, row


def _corrections(rows: Sequence[Row], form: Mapping[str, str]) -> Iterator[tuple[Row, str, str]]:
    """A field is 'COLUMN:text:N', 'COLUMN:group:N' for all like text N, or 'COLUMN:found:'."""
    for name, typed in form.items():
        column, _, rest = name.partition(":")
        (scope, _, number), value = rest.partition(":"), tidy(typed)[:_LONGEST_CELL]
        if column not in ("author", "work", "role") or (column == "role" and value not in ROLES):
            continue
        if scope == "found":
            chosen = [row for _, row in _matching(rows, form.get("find", ""))] if value else []
        else:
            at = int(number) if number.isdecimal() else len(rows)
            chosen = [it for it in rows[at : at + 1] if getattr(it, column) != value]
            if chosen and scope == "group":
                group = chosen[0].role, chosen[0].author
                chosen = [it for it in rows if (it.role, it.author) == group]
        yield from ((row, column, value) for row in chosen)


def _findings(study: Study) -> tuple[Job | None, list[dict[str, Any]] | None]:
    if not any(row.role != "unused" for row in study.texts):
        return None, None
    target = study.folder / f"findings-{digest(study.texts)}.json"
    job = g.jobs.pending(target, partial(_check, study, target))
    return job, None if job else read_json(target)["problems"]


def _check(study: Study, target: Path) -> None:
    """All together, so that a questioned text among the known ones is found."""
    case = Case.now(study)
    findings = [it for it in check_corpus(case.texts).findings if it.kind not in _OF_KNOWN_TEXTS]
    if case.known:
        known = Inspection(case.known)
        findings += [it for kind in _OF_KNOWN_TEXTS for it in CHECKS[kind](known)]
    found = [
        {
            "heading": worded(it.heading),
            "lines": list(map(worded, it.lines[:_MOST_LINES])),
            "rest": len(it.lines[_MOST_LINES:]),
            "remedy": worded(it.remedy),
            "may_mislead": it.may_mislead,
        }
        for it in problems(findings)
    ]
    for outdated in study.folder.glob("findings-*.json"):
        outdated.unlink()
    write_json(target, {"problems": found})
