"""The folder of studies: a stored format, whose layout docs/app.md gives.

Every file is written whole or not at all, and ``study.json`` only after what it refers to.
"""

import json
import re
import secrets
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from pocherk.app.speech import RefusedError, Worded
from pocherk.core.errors import FileError
from pocherk.core.message import Message
from pocherk.storage.container import replacing

FORMAT = 1
ROLES = ("known", "questioned", "background", "unused")
_ID = re.compile("[0-9a-f]{8}")
_DELETED = ".deleted-study-"


@dataclass
class Row:
    """A text in the study's table."""

    upload: str
    key: str
    """Its name within the upload. ``name`` is its name within the study."""
    name: str
    fingerprint: str
    """Changes with its content, and with how it is read."""
    words: int
    author: str
    work: str
    role: str
    corrected: list[str] = field(default_factory=list)
    """The columns that the user has set, which reading the files again leaves alone."""


@dataclass
class Upload:
    """Files that came together, and are read together."""

    id: str
    label: str
    files: int
    role: str | None
    """Of all its texts, if the user gave one."""
    tables: list[str]
    """The files that could be its metadata."""
    options: dict[str, str]
    problems: list[Worded] = field(default_factory=list)
    naming: list[Worded] = field(default_factory=list)
    """Which authors were found, from what, and any doubts of that."""
    notes: list[Worded] = field(default_factory=list)


@dataclass
class Study:
    folder: Path
    title: str
    created: str
    closed_set: bool = False
    as_typed: bool | None = None
    uploads: list[Upload] = field(default_factory=list)
    texts: list[Row] = field(default_factory=list)
    revision: int = 0
    """Counts the changes to the files, and to how they are read."""
    revision_read: int = 0

    @property
    def id(self) -> str:
        return self.folder.name

    @property
    def is_read(self) -> bool:
        return self.revision_read == self.revision

    def index(self, revision: int) -> Path:
        return self.folder / f"texts-{revision}.pocherk"

    def files(self, upload: str) -> Path:
        return self.folder / "files" / upload

    def upload(self, upload: str) -> Upload:
        for it in self.uploads:
            if it.id == upload:
                return it
        raise not_found()

    def authors(self) -> list[str]:
        return sorted({it.author for it in self.texts if it.role == "known" and it.author})

    def count(self, *roles: str) -> int:
        return sum(it.role in roles for it in self.texts)


class Shelf:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.expanduser().resolve()
        self.scratch = self.folder / ".scratch"
        self._lock = threading.RLock()
        try:
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
            self.scratch.mkdir(0o700, exist_ok=True)
        except OSError as error:
            problem = (
                f"cannot hold studies: {error.strerror}. Name a folder that can be written to."
            )
            raise FileError(folder, problem) from error
        for left_by_a_kill in self.folder.glob(f"{_DELETED}*"):
            shutil.rmtree(left_by_a_kill)

    def listing(self) -> tuple[list[Study], list[tuple[str, Message]]]:
        """The studies, newest first, and those that cannot be opened, with the reason."""
        studies, unopened = [], []
        for folder in ids_in(self.folder, "study.json"):
            try:
                studies.append(self.open(folder.name))
            except RefusedError as refusal:
                unopened.append((folder.name, refusal.note))
        return sorted(studies, key=lambda it: it.created, reverse=True), unopened

    @contextmanager
    def creating(self, title: str) -> Iterator[Study]:
        study = Study(self.folder / new_id(), title, now())
        study.folder.mkdir(0o700)
        try:
            self._save(study)  # So that whatever a kill leaves is listed, and can be deleted.
            yield study
            self._save(study)
        except BaseException:
            shutil.rmtree(study.folder)
            raise

    def open(self, study: str) -> Study:
        folder = member(self.folder, study, "study.json")
        with unless_damaged(folder):
            stored = read_json(folder / "study.json")
            if (found := stored.pop("format")) > FORMAT:
                raise RefusedError(Message("app.refusals.newer", folder=folder, found=found), 409)
            uploads = [Upload(**it) for it in stored.pop("uploads")]
            if not all(_ID.fullmatch(it.id) for it in uploads):
                raise ValueError("an upload's id names its folder")
            texts = [Row(**it) for it in stored.pop("texts")]
            revisions = {key: int(stored.pop(key)) for key in ("revision", "revision_read")}
            return Study(folder, **stored | revisions, uploads=uploads, texts=texts)

    @contextmanager
    def changing(self, study: str) -> Iterator[Study]:
        with self._lock:
            yield (opened := self.open(study))
            self._save(opened)

    def delete(self, study: str) -> None:
        with self._lock:
            folder = member(self.folder, study, "study.json")
            shutil.rmtree(folder.rename(self.folder / f"{_DELETED}{study}"))

    def _save(self, study: Study) -> None:
        stored = {"format": FORMAT, **vars(study)}
        del stored["folder"]
        write_json(study.folder / "study.json", stored)


def new_id() -> str:
    return secrets.token_hex(4)


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


def ids_in(parent: Path, file: str) -> list[Path]:
    return [it.parent for it in parent.glob(f"*/{file}") if _ID.fullmatch(it.parent.name)]


def member(parent: Path, name: str, file: str) -> Path:
    """The folder of a study or a result. Only an id can name it, so no address leads outside."""
    if not (_ID.fullmatch(name) and (parent / name / file).is_file()):
        raise not_found()
    return parent / name


def not_found() -> RefusedError:
    return RefusedError(Message("app.refusals.not_found"), 404)


@contextmanager
def unless_damaged(folder: Path) -> Iterator[None]:
    try:
        yield
    except RefusedError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, OSError) as error:
        raise RefusedError(Message("app.refusals.damaged", folder=folder), 409) from error


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def write_json(path: Path, data: object) -> None:
    write_text(path, json.dumps(data, default=vars))


def write_text(path: Path, text: str) -> None:
    with replacing(path) as file:
        file.write(text.encode())
