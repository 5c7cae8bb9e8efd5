"""PDF with a text layer, less its running heads, running feet and page numbers."""

import re
import threading
from collections import Counter, defaultdict
from contextlib import closing
from pathlib import Path

import pypdfium2

from pocherk.core.errors import FileError
from pocherk.core.message import Message
from pocherk.reading.document import Document
from pocherk.reading.files import MAX_PDF_PAGES, check_unpacked_size

_PDFIUM = threading.Lock()  # The library is not thread-safe, even across documents.
_LOCKED = (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
_STAMP_LENGTH = 100  # A scanned page may still carry a library's stamp or a page number.
_LINE_END_HYPHEN = re.compile("[\x02\ufffe](?:\r?\n)?")
# Fonts without a table of characters give control codes and private characters, or give
# Cyrillic as the accented Latin letters that have the same bytes.
_GARBLED = re.compile("[\x00-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]+|[À-ÿ]{4,}")

_DEPTH = 2  # Lines at each edge of a page that may be furniture: a title and a number.
_LEAST_PAGES = 3
_PAGE_NUMBER = re.compile(r"[-–—\[( ]*\d{1,5}[-–—\]) ]*")
_DIGITS = re.compile(r"\d+")


def read(path: Path, data: bytes) -> Document:
    """Read the pages in order, without running heads and page numbers."""
    if b"%PDF" in data[:1024] and b"%%EOF" not in data.rstrip(b"\0")[-4096:]:
        # The library would mend it and give the pages that are left.
        raise FileError(path, Message("reading.pdf.cut_short"))
    with _PDFIUM, closing(_open(path, data)) as pdf:
        pages, scans = _read_pages(path, pdf)
    if len(scans) * 2 > len(pages) or not any(map(str.strip, pages)):
        key = "reading.pdf.partly_scanned" if 0 < len(scans) < len(pages) else "reading.pdf.scanned"
        raise FileError(path, Message(key, scans=len(scans), pages=len(pages)))
    lines = [_LINE_END_HYPHEN.sub("-\n", page).splitlines() for page in pages]
    text = "\n".join(line for page in _without_running_heads(lines) for line in page)
    if sum(map(len, _GARBLED.findall(text))) > len(text) / 10:
        raise FileError(path, Message("reading.pdf.garbled"))
    if inner := [number for number in scans if 1 < number < len(pages)]:  # Covers are pictures.
        note = Message("reading.pdf.pictures", file=str(path), pages=inner)
        return Document(text, notes=(note,))
    return Document(text)


def _open(path: Path, data: bytes) -> pypdfium2.PdfDocument:
    try:
        return pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in _LOCKED:
            raise FileError(path, Message("reading.files.encrypted")) from error
        raise


def _read_pages(path: Path, pdf: pypdfium2.PdfDocument) -> tuple[list[str], list[int]]:
    """The text of each page, and the numbers of the pages that are only pictures."""
    if len(pdf) > MAX_PDF_PAGES:
        raise FileError(
            path, Message("reading.pdf.too_many_pages", pages=len(pdf), limit=MAX_PDF_PAGES)
        )
    texts, scans, size = [], [], 0
    for number in range(len(pdf)):
        with closing(pdf[number]) as page, closing(page.get_textpage()) as layer:
            texts.append(layer.get_text_range())
            if len(texts[-1].strip()) < _STAMP_LENGTH:
                pictures = page.get_objects(filter=[pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
                if next(pictures, None) is not None:
                    scans.append(number + 1)
        size += len(texts[-1])
        check_unpacked_size(path, size)
    return texts, scans


def _without_running_heads(pages: list[list[str]]) -> list[list[str]]:
    """Each page's lines, less blank ones and the furniture at its top and bottom.

    A line is furniture if it is a bare number, or if, numbers aside, it stands at the edge of
    three pages in a row (or of every other page) and seldom inside one. So a refrain or a
    speaker's name, which fall anywhere on the page, stay.
    """
    pages = [[line for line in map(str.strip, page) if line] for page in pages]
    heads = _recurring(pages)
    return [_trim(_trim(page, heads)[::-1], heads)[::-1] for page in pages]


def _key(line: str) -> str:
    return _DIGITS.sub("", line).strip()


def _recurring(pages: list[list[str]]) -> set[str]:
    at_edge: defaultdict[str, list[int]] = defaultdict(list)
    inside = Counter(line for page in pages for line in page[_DEPTH:-_DEPTH])
    # Pages that repeat one another, or hold next to nothing, say nothing about furniture.
    bodies = Counter(tuple(map(_key, page)) for page in pages if len(page) <= 2 * _DEPTH)
    for number, page in enumerate(pages):
        body = page[_DEPTH:-_DEPTH]
        if body and all(inside[line] >= _LEAST_PAGES for line in body):
            continue
        if not body and bodies[tuple(map(_key, page))] >= _LEAST_PAGES:
            continue
        for key in set(map(_key, page[:_DEPTH] + page[-_DEPTH:])):
            at_edge[key].append(number)
    return {
        key
        for key, numbers in at_edge.items()
        if inside[key] * _LEAST_PAGES <= len(numbers) and _has_run(numbers)
    }


def _has_run(numbers: list[int]) -> bool:
    triples = zip(numbers, numbers[1:], numbers[2:], strict=False)
    return any(second - first == third - second <= 2 for first, second, third in triples)


def _trim(lines: list[str], heads: set[str]) -> list[str]:
    for count, line in enumerate(lines[:_DEPTH]):
        if not (_PAGE_NUMBER.fullmatch(line) or _key(line) in heads):
            return lines[count:]
    return lines[_DEPTH:]
