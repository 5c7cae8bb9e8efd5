"""The server: it listens on 127.0.0.1 alone, and answers only those who have its key."""

import secrets
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from flask import Flask
from waitress import create_server
from werkzeug.wrappers import Request, Response

from pocherk.app.intake import MOST_BYTES
from pocherk.app.site import create_site
from pocherk.app.studies import Shelf
from pocherk.core.errors import ParameterError
from pocherk.core.kernel import Kernel
from pocherk.present import LANGUAGES
from pocherk.present.wording import wording_in

HOST = "127.0.0.1"
_THREADS = 8


class Server:
    def __init__(self, folder: Path, port: int, language: str) -> None:
        shelf, key = Shelf(folder), secrets.token_urlsafe(24)
        try:
            self._server = create_server(
                Guard(create_site(shelf), key),
                host=HOST,
                port=port,
                threads=_THREADS,
                ident="Pocherk",
                max_request_body_size=2 * MOST_BYTES,  # The site's own refusal says more.
            )
        except OSError as error:
            raise ParameterError(
                f"Cannot listen on port {port}: {error.strerror}. Choose another --port, or leave "
                "it out."
            ) from error
        # Without a language in the address, the browser's is taken.
        start = "" if language == LANGUAGES[0] else f"{language}/"
        self.address = f"http://{HOST}:{self._server.effective_port}/{key}/{start}"
        self.folder, self._scratch = shelf.folder, shelf.scratch

    def run(self) -> None:
        """Until Ctrl-C."""
        # Uploads and large corpora pass through temporary files, and may be confidential.
        tempfile.tempdir = str(self._scratch)
        Kernel.expect(sys.maxsize)  # One question follows another, so compiled loops always pay.
        self._server.run()


class Guard:
    """The key is the first part of every path. A cookie would go to other ports' servers too."""

    def __init__(self, site: Flask, key: str) -> None:
        self._site, self._key = site, key

    def __call__(self, environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        key, slash, path = environ.get("PATH_INFO", "").removeprefix("/").partition("/")
        if reason := self._objection(environ, key):
            language = Request(environ).accept_languages.best_match(LANGUAGES, LANGUAGES[0])
            refusal = Response(wording_in(language)(f"app.refusals.{reason}"), 403)
            return refusal(environ, start_response)
        environ |= {"SCRIPT_NAME": f"/{self._key}", "PATH_INFO": slash + path}
        return self._site(environ, start_response)

    def _objection(self, environ: dict[str, Any], key: str) -> str | None:
        host, port = environ.get("HTTP_HOST", ""), environ["SERVER_PORT"]
        # Another name that leads here is a site that has rebound it.
        own = [f"{name}:{port}".removesuffix(":80") for name in (HOST, "localhost")]
        if host not in own:
            return "host"
        if environ.get("HTTP_ORIGIN", f"http://{host}") != f"http://{host}":
            return "origin"
        return None if secrets.compare_digest(key.encode(), self._key.encode()) else "key"
