"""The Flask application: what all the pages share, and the few that belong to no study."""

import mimetypes
from datetime import datetime
from typing import Any

from babel.dates import format_datetime
from flask import Flask, Response, g, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from pocherk.app import result_pages, study_pages, text_pages
from pocherk.app.intake import MOST_BYTES, MOST_FILES
from pocherk.app.jobs import Jobs
from pocherk.app.speech import RefusedError, in_language, note_of, speaker
from pocherk.app.studies import Shelf
from pocherk.core import __version__
from pocherk.core.errors import PocherkError
from pocherk.core.message import Message, Note
from pocherk.present import LANGUAGES
from pocherk.present.html.page import asset
from pocherk.reading.files import MEGABYTE

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",  # The address holds the key.
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_LIMITS = {"megabytes": MOST_BYTES // MEGABYTE, "files": MOST_FILES}
_SECONDS_TO_POLL = 0.4


def create_site(shelf: Shelf) -> Flask:
    # Windows may have another type in its registry, and browsers would then refuse the scripts.
    mimetypes.add_type("text/javascript", ".js")
    site = Flask(__package__ or __name__)
    site.request_class = study_pages.UploadRequest
    site.config.update(
        MAX_CONTENT_LENGTH=MOST_BYTES,
        MAX_FORM_PARTS=MOST_FILES + 1,  # And the role.
        MAX_FORM_MEMORY_SIZE=10 * MEGABYTE,
    )
    site.jinja_options = {
        "undefined": StrictUndefined,
        "trim_blocks": True,
        "lstrip_blocks": True,
        "finalize": lambda value: g.say.printed(value),
    }
    site.jinja_env.globals |= {
        "say": lambda key, **values: g.say(key, **values),
        "limits": _LIMITS,
        "languages": {it: speaker(it)("app.language") for it in LANGUAGES},
        "in_other": _in_other,
        "version": __version__,
    }
    site.jinja_env.filters |= {
        "show": lambda *shown: g.say.show(*shown),
        "local": lambda worded: in_language(worded, g.say.language),
        "when": _when,
    }
    jobs, prefix = Jobs(), f"/<any({','.join(LANGUAGES)}):language>"

    @site.url_value_preprocessor
    def prepare(endpoint: str | None, values: dict[str, Any] | None) -> None:
        g.shelf, g.jobs = shelf, jobs
        g.say = speaker((values or {}).pop("language", None) or _language_meant())
        if study := (values or {}).pop("study", None):
            g.study = shelf.open(study)

    @site.url_defaults
    def complete(endpoint: str, values: dict[str, Any]) -> None:
        if site.url_map.is_endpoint_expecting(endpoint, "language"):
            values.setdefault("language", g.say.language)
        if site.url_map.is_endpoint_expecting(endpoint, "study") and "study" not in values:
            values["study"] = g.study.id

    for pages in (study_pages, result_pages, text_pages):
        site.register_blueprint(pages.pages, url_prefix=prefix)
    site.add_url_rule("/", "start", lambda: redirect(url_for("studies.home")))
    site.add_url_rule("/<any('report.css','report.js'):name>", view_func=of_report)
    site.add_url_rule(f"{prefix}/jobs/<job>", view_func=progress)
    site.add_url_rule(f"{prefix}/jobs/<job>/<any(cancel,retry):do>", None, steer, methods=["POST"])
    site.after_request(_with_headers)
    site.register_error_handler(PocherkError, _refused)
    site.register_error_handler(HTTPException, _failed)
    return site


def of_report(name: str) -> Response:
    """The app looks like the report, and sorts its tables in the same way."""
    return Response(
        asset(name), mimetype="text/css" if name.endswith(".css") else "text/javascript"
    )


def progress(job: str) -> Response:
    if (found := g.jobs.find(job)) is None or found.ended.wait(_SECONDS_TO_POLL):
        return jsonify(ended=True)
    return jsonify(ended=False, step=g.say.text(found.step), share=found.share)


def steer(job: str, do: str) -> ResponseReturnValue:
    if (found := g.jobs.find(job)) and do == "cancel":
        found.cancel()
    elif found:
        g.jobs.forget(found.target.__eq__)  # The page asks for it anew.
    return redirect(_back(), 303)


def _language_meant() -> str:
    named = request.path.split("/")[1]
    return named if named in LANGUAGES else request.accept_languages.best_match(LANGUAGES, "en")


def _in_other(language: str) -> str:
    """The address of this page in another language."""
    if request.method != "GET" or not request.endpoint or "study" not in g:
        return url_for("studies.home", language=language)
    path = url_for(request.endpoint, **(request.view_args or {}), language=language)
    return path + "?" * bool(request.query_string) + request.query_string.decode("ascii", "ignore")


def _back() -> str:
    is_own = (request.referrer or "").startswith(request.root_url)
    return request.referrer if is_own else url_for("studies.home")


def _when(time: str) -> str:
    local = datetime.fromisoformat(time).astimezone()
    return format_datetime(local, "d MMM y, HH:mm", locale=g.say.language)


def _with_headers(response: Response) -> Response:
    for name, value in _HEADERS.items():
        if name == "Cache-Control" or name not in response.headers:
            response.headers[name] = value
    return response


def _refused(error: PocherkError) -> ResponseReturnValue:
    return _refusal(note_of(error), error.status if isinstance(error, RefusedError) else 400)


def _failed(error: HTTPException) -> ResponseReturnValue:
    if isinstance(error, RequestEntityTooLarge):
        return _refusal(Message("app.refusals.too_large", **_LIMITS), 413)
    status = error.code or 500
    return _refusal(Message(f"app.refusals.{'fault' if status >= 500 else 'not_found'}"), status)


def _refusal(note: Note, status: int) -> ResponseReturnValue:
    g.pop("study", None)
    return render_template("refusal.html", note=note, back=_back()), status
