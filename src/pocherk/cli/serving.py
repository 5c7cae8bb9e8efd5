"""The command that starts the web app."""

from pathlib import Path
from typing import Annotated

from pocherk.cli.output import language, say
from pocherk.cli.parameters import Argument, Option
from pocherk.core.message import Message


def app(
    folder: Annotated[
        Path | None,
        Argument(metavar="FOLDER", help="Where the studies are kept. [default: ~/Pocherk]"),
    ] = None,
    port: Annotated[
        int, Option(min=0, max=65535, metavar="N", help="The port to listen on; 0 is any free one.")
    ] = 0,
    browser: Annotated[
        bool, Option("--browser/--no-browser", help="Open the app in the browser.")
    ] = True,
) -> None:
    """All of Pocherk in the browser, on this computer alone.

    Prints the app's address, which holds a key that is new at each start. Ctrl-C stops it.
    """
    import webbrowser
    from threading import Thread

    from pocherk.app.server import Server

    server = Server(folder or Path.home() / "Pocherk", port, language.get())
    print(server.address, flush=True)
    say(Message("app.started", folder=server.folder))
    if browser:  # Some browsers do not return until they are closed.
        Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
    server.run()
