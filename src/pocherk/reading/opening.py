"""From files and strings to labelled documents: all that a worker process needs to import."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from pocherk.core.errors import FileError
from pocherk.reading.discovery import SourceFile
from pocherk.reading.document import Document
from pocherk.reading.formats import parsing_cost, read_documents
from pocherk.reading.labels import Label
from pocherk.reading.omissions import marked

# Telling the encoding and finding wrappers cost most at a file's ends, and so weigh on a mass of
# small files.
_ANY_FILE, _CLOSELY_EXAMINED = 12 << 10, 16 << 10

Source = SourceFile | Document


class Opened(NamedTuple):
    label: Label
    document: Document
    sha256: str


def size_of(source: Source) -> int:
    return len(source.text) if isinstance(source, Document) else source.size


def cost_of_opening(source: Source) -> int:
    """The work that threads cannot share, in bytes of plain text that take as long to read."""
    if isinstance(source, Document):
        return 0
    parsing = source.size * parsing_cost(source.path.name)
    return parsing + _ANY_FILE + min(source.size, _CLOSELY_EXAMINED)


def open_sources(text_column: str | None, sources: Sequence[Source]) -> list[Opened | FileError]:
    """The texts in order, with an error in the place of each bad file."""
    return [opened for source in sources for opened in _open(source, text_column)]


def _open(source: Source, text_column: str | None) -> Sequence[Opened | FileError]:
    if isinstance(source, Document):
        name = source.name or ""
        digest = hashlib.sha256(source.text.encode("utf-8", "surrogatepass")).hexdigest()
        label = Label(name, name, None, None, source.metadata, is_row=bool(source.metadata))
        return [Opened(label, marked(source), digest)]
    try:
        data = source.read()
        documents = read_documents(source.path, data, text_column)
    except FileError as error:
        return [error]
    digest = hashlib.sha256(data).hexdigest()
    numbers = range(1, len(documents) + 1) if len(documents) > 1 else [None]
    return [
        Opened(_label(source, document, number), marked(document), digest)
        for document, number in zip(documents, numbers, strict=True)
    ]


def _label(file: SourceFile, document: Document, number: int | None) -> Label:
    if document.typed and number:
        name, stem = f"{file.name}:{number}", f"{file.stem}:{number}"
        return Label(name, stem, file.path, file.folder, document.metadata, is_row=True)
    if document.typed:  # A work of its own, though its name may look like a volume's.
        columns = {**document.metadata, "work": file.name}
        return Label(file.name, file.stem, file.path, file.folder, columns, is_row=True)
    about = file.path, file.folder, document.metadata, document.header
    if document.name is None:
        return Label(file.name, file.stem, *about)
    return Label(document.name, document.name, *about, is_row=True)
