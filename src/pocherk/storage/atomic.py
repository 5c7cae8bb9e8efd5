"""Writing a file whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import IO

from pocherk.core.errors import FileError


@contextmanager
def replacing(path: str | PathLike[str]) -> Iterator[IO[bytes]]:
    """A file that takes the place of ``path`` once the block ends well."""
    target = Path(path).expanduser().resolve()
    if target.exists() and not target.is_file():
        raise FileError(path, "is a folder or a device. Name a file to write.")
    # Hidden, so that a draft left by a kill is never read as a text.
    draft = target.with_name(f".{target.name[:40]}.{secrets.token_hex(4)}.part")
    try:
        with draft.open("xb") as file:
            yield file
            if not file.closed:
                file.flush()
                os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise FileError(
            path,
            f"cannot be written: {error.strerror or error}. Choose a folder that exists, can be "
            "written to and has room.",
        ) from error
    finally:
        if draft.exists():
            draft.unlink()
