"""The report and the app.

POCHERK_RELEASE may name the src folder of release 0.1.0, as the rival of the report.
"""

import io
import json
import os
import re
import resource
import subprocess
import sys
import time
from contextlib import contextmanager
from itertools import islice
from tempfile import TemporaryDirectory
from urllib.parse import urlencode, urljoin
from urllib.request import ProxyHandler, Request, build_opener

from inputs import FEDERALIST, RUSSIAN, SCRATCH, folder
from timing import Cost, best, once, row
from trials import folds
from werkzeug.datastructures import FileStorage, MultiDict
from werkzeug.test import encode_multipart

_open = build_opener(ProxyHandler({})).open


def report():
    """In CPU time, on the first 200 passages of an English fold, which are by ten authors."""
    first = folds("english")[0]
    passages, works = first.questioned(2000)
    asked = folder("report-questioned", lambda: islice(passages.items(), 200))
    authors = {work.author for work in works[:200]}
    novels = folder(
        "report-known", lambda: ((it.name, it.text) for it in first.known if it.author in authors)
    )
    release = os.environ.get("POCHERK_RELEASE")
    for title, known in (("the Federalist", FEDERALIST / "known"), ("20 novels", novels)):
        job = f"`report`, 200 texts of 2,000 words against {title}: CPU time"
        ours = _report_cost(known, asked)
        if release:
            theirs = _report_cost(known, asked, os.environ | {"PYTHONPATH": release})
            yield row(job, ours, "Release 0.1.0", theirs)
        else:
            yield row(job, ours)


def _report_cost(known, asked, env=None):
    def measure(*texts):
        before = _cpu_of_children()
        cost = once("-m", "pocherk", "report", *texts, "-o", SCRATCH / "out.html", env=env)
        return Cost(_cpu_of_children() - before, cost.megabytes)

    measure(FEDERALIST / "known", FEDERALIST / "disputed")  # Compiles the loops.
    return best(lambda: measure(known, asked))


def _cpu_of_children():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def app():
    """From dropping the files on a newly started app to the page of verdicts with its figure."""
    papers = {
        f"{side}/{file.name}": file
        for side in ("known", "disputed")
        for file in (FEDERALIST / side).iterdir()
    }
    novels = {
        f"{'questioned' if 'Karenina' in file.name else 'known'}/{file.name}": file
        for file in RUSSIAN.iterdir()
    }
    for title, files, author in (
        ("Federalist", papers, "Madison"),
        ("Russian novels", novels, "Tolstoi"),
    ):
        verdict, verification = map(
            min, zip(*(_visit(files, author) for _ in range(3)), strict=True)
        )
        yield row(f"The app, from upload to verdict: {title}", Cost(verdict))
        yield row(f"The app, one author verified after that: {title}", Cost(verification))


def _visit(files, author):
    sent = [("files", FileStorage(io.BytesIO(it.read_bytes()), name)) for name, it in files.items()]
    boundary, body = encode_multipart(MultiDict(sent))
    headers = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
    with _server() as address:
        began = time.perf_counter()
        study, _ = _finished(Request(f"{address}en/studies", body, headers))
        _ask(study, "attribute")
        judged = time.perf_counter()
        _ask(study, "verify", author=author)
        return judged - began, time.perf_counter() - judged


@contextmanager
def _server():
    with TemporaryDirectory() as studies:
        command = [sys.executable, "-m", "pocherk", "app", studies, "--no-browser"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            try:
                yield server.stdout.readline().decode().strip()
            finally:
                server.terminate()


def _ask(study, question, **fields):
    _, page = _finished(Request(f"{study}questions/{question}", urlencode(fields).encode()))
    if "<svg" not in page:
        raise RuntimeError(f"The app did not answer {question}:\n{page}")


def _finished(request):
    """A page's address and text, once its work is done. It waits as the page's script does."""
    while True:
        with _open(request) as response:
            request, page = response.url, response.read().decode()
        if not (job := re.search('data-job="(.*?)"', page)):
            return request, page
        while not json.load(_open(urljoin(request, job[1])))["ended"]:
            pass


JOBS = {job.__name__: job for job in (report, app)}
