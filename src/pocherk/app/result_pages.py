"""The pages on which questions are asked, and their answers are shown and downloaded."""

import re
import shutil
from functools import partial
from typing import Any

from flask import Blueprint, g, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from pocherk.app.answers import Answer
from pocherk.app.cases import digest
from pocherk.app.explorer import branches_of
from pocherk.app.jobs import Job
from pocherk.app.options import filled_in
from pocherk.app.questions import QUESTIONS
from pocherk.app.studies import Study, not_found
from pocherk.present.plots.style import Palette

pages = Blueprint("results", __name__)

_MOST_TEXTS_OFFERED = 1000
_SECONDS_BEFORE_A_PAGE = 8


@pages.before_request
def require_read() -> ResponseReturnValue | None:
    return None if g.study.is_read else redirect(url_for("studies.texts"), 303)


@pages.get("/studies/<study>/questions")
def questions() -> str:
    study: Study = g.study
    return render_template(
        "questions.html",
        questions=QUESTIONS.values(),
        answers=Answer.all_in(study),
        digest=digest(study.texts),
        offered=_offered(study),
    )


@pages.post("/studies/<study>/questions/<name>")
def ask(name: str) -> ResponseReturnValue:
    if name not in QUESTIONS:
        raise not_found()
    typed = filled_in(QUESTIONS[name].options, request.form)
    answer = Answer.ask(g.study, QUESTIONS[name], typed)
    return redirect(url_for(".result", answer=answer.id), 303)


@pages.get("/studies/<study>/results/<answer>/")
def result(answer: str) -> str:
    found, figure = Answer.open(g.study, answer), request.args.get("figure", 0, int)
    job, drawing, drawing_job, explored = pending(found, "page.json"), None, None, None
    if not job and (page := found.page) and page["figures"]:
        figure = min(max(figure, 0), len(page["figures"]) - 1)
        name = f"drawing.{g.say.language}.{figure}.svg"
        if page["layout"]:
            explored = _explored(page["layout"], page["figures"][figure]["colour_by"])
        elif not (drawing_job := pending(found, name)):
            drawing = Markup((found.folder / name).read_text("utf-8"))
    return render_template(
        "result.html",
        answer=found,
        job=job,
        figure=figure,
        drawing=drawing,
        drawing_job=drawing_job,
        explored=explored,
        is_current=found.is_current(g.study, digest(g.study.texts)),
        offered=_offered(g.study),
    )


@pages.get("/studies/<study>/results/<answer>/files/<name>")
def download(answer: str, name: str) -> ResponseReturnValue:
    found = Answer.open(g.study, answer)
    if name not in found.downloads():
        raise not_found()
    job = pending(found, name)
    if job and (not job.ended.wait(_SECONDS_BEFORE_A_PAGE) or job.failure):
        return waiting(found, job)
    is_opened = "open" in request.args and name.endswith(".html")
    saved_as = re.sub("^(?=result|figure|inputs)", f"{found.question.name}-", name)
    response = send_file(found.folder / name, as_attachment=not is_opened, download_name=saved_as)
    if is_opened:  # The report states its own policy.
        response.headers["Content-Security-Policy"] = "frame-ancestors 'none'"
    return response


@pages.post("/studies/<study>/results/<answer>/delete")
def delete(answer: str) -> ResponseReturnValue:
    folder = Answer.open(g.study, answer).folder
    g.jobs.forget(lambda it: it.parent == folder)
    shutil.rmtree(folder)
    return redirect(url_for(".questions"), 303)


def pending(answer: Answer, name: str) -> Job | None:
    return g.jobs.pending(answer.folder / name, partial(answer.make, g.study, name))


def waiting(answer: Answer, job: Job) -> str:
    return render_template("waiting.html", job=job, tab="questions", answer=answer)


def _offered(study: Study) -> dict[str, list[str]]:
    """For the fields of each kind. The questioned texts come first, and the longest of each."""
    used = (it for it in study.texts if it.role != "unused")
    rows = sorted(used, key=lambda it: (it.role != "questioned", -it.words))[:_MOST_TEXTS_OFFERED]
    rows.sort(key=lambda it: (it.role != "questioned", it.name))
    return {"author": study.authors(), "text": [it.name for it in rows]}


def _explored(layout: dict[str, Any], column: str) -> dict[str, Any]:
    labels = [label or None for label in layout["columns"][column]]
    return layout | {
        "labels": labels,
        "palette": Palette.of(labels),
        "branches": branches_of(layout, labels) if "forks" in layout else None,
    }
