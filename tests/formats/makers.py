"""Real files of each format, for tests and benchmarks."""

import csv
import ctypes
import gzip
import io
import json
import re
import textwrap
import zipfile
from html import escape
from pathlib import Path

import docx
import matplotlib
import openpyxl
import pypdfium2
import pypdfium2.raw as pdfium

FONT = Path(matplotlib.get_data_path()) / "fonts" / "ttf" / "DejaVuSans.ttf"
XML = '<?xml version="1.0" encoding="utf-8"?>\n'


def write_as(path, text):
    """Save a text, a paragraph to each line, in the format that the extension names."""
    path = Path(path)
    extension = max((known for known in MAKERS if path.name.lower().endswith(known)), key=len)
    paragraphs = re.sub("[\x00-\x08\x0b-\x1f]", " ", text).split("\n")
    content = MAKERS[extension]([line.strip() for line in paragraphs if line.strip()])
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content, zipfile.ZIP_STORED if name == "mimetype" else None)
    return buffer.getvalue()


def fb2(body, after=""):
    return (
        f'{XML}<FictionBook xmlns="http://www.gribuser.ru/xml/fictionbook/2.0" '
        'xmlns:l="http://www.w3.org/1999/xlink"><description><title-info>'
        "<book-title>Catalogue entry</book-title></title-info></description>"
        f"<body><section>{body}</section></body>{after}</FictionBook>"
    )


def tei(body, doctype=""):
    return (
        f'{XML}{doctype}<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt>'
        "<title>Catalogue entry</title></titleStmt></fileDesc></teiHeader>"
        f"<text><front><p>Preface</p></front><body>{body}</body><back><p>Index</p></back></text></TEI>"
    )


def html(body):
    return (
        '<!DOCTYPE html>\n<html xmlns="http://www.w3.org/1999/xhtml"><head><meta charset="utf-8"/>'
        f"<title>Catalogue entry</title></head><body>{body}</body></html>"
    )


def epub_members(chapters):
    """The parts of a book. Only the spine has the chapters in order."""
    numbers = range(len(chapters), 0, -1)
    items = "".join(
        f'<item id="c{n}" href="c{n}.xhtml" media-type="application/xhtml+xml"/>'
        for n in sorted(numbers)
    )
    spine = "".join(f'<itemref idref="c{n}"/>' for n in numbers)
    pages = {f"OPS/c{n}.xhtml": XML + html(body) for n, body in zip(numbers, chapters, strict=True)}
    return {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": (
            f'{XML}<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container" '
            'version="1.0"><rootfiles><rootfile full-path="OPS/book.opf" '
            'media-type="application/oebps-package+xml"/></rootfiles></container>'
        ),
        "OPS/book.opf": (
            f'{XML}<package xmlns="http://www.idpf.org/2007/opf" version="3.0"><metadata/>'
            f"<manifest>{items}</manifest><spine>{spine}</spine></package>"
        ),
    } | dict(sorted(pages.items()))


def odt(body, styles=""):
    namespaces = " ".join(
        f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{prefix}:1.0"'
        for prefix in ("office", "text", "style", "table")
    )
    content = (
        f"{XML}<office:document-content {namespaces}><office:automatic-styles>{styles}"
        f"</office:automatic-styles><office:body><office:text>{body}</office:text></office:body>"
        "</office:document-content>"
    )
    return zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content})


def rtf(body):
    return rf"{{\rtf1\ansi\ansicpg1251{{\fonttbl{{\f0\fcharset204 Times;}}}}\f0 {body}}}"


def _rtf(paragraphs):
    def coded(match):
        return f"\\u{ord(match[0]) - (ord(match[0]) > 0x7FFF) * 0x10000}?"

    return rtf("\\par\n".join(re.sub(r"[^ -~]|[\\{}]", coded, it) for it in paragraphs))


def saved(document):
    """The bytes of a Word document, a workbook or a PDF."""
    buffer = io.BytesIO()
    document.save(buffer)
    return buffer.getvalue()


def pdf(pages):
    """A page for each list of lines. A page given as None is a picture, as in a scan."""
    document = pypdfium2.PdfDocument.new()
    outlines = FONT.read_bytes()
    outlines = (ctypes.c_uint8 * len(outlines)).from_buffer_copy(outlines)
    font = pdfium.FPDFText_LoadFont(document, outlines, len(outlines), pdfium.FPDF_FONT_TRUETYPE, 1)
    for lines in pages:
        page = document.new_page(595, 842)
        if lines is None:
            picture = pypdfium2.PdfImage.new(document)
            picture.set_bitmap(pypdfium2.PdfBitmap.new_native(8, 8, pdfium.FPDFBitmap_Gray))
            picture.set_matrix(pypdfium2.PdfMatrix().scale(595, 842))
            page.insert_obj(picture)
        for number, line in enumerate(lines or ()):
            piece = pdfium.FPDFPageObj_CreateTextObj(document, font, 10)
            wide = ctypes.create_string_buffer(f"{line}\0".encode("utf-16-le"))
            pdfium.FPDFText_SetText(piece, ctypes.cast(wide, pdfium.FPDF_WIDESTRING))
            pdfium.FPDFPageObj_Transform(piece, 1, 0, 0, 1, 50, 790 - 15 * number)
            pdfium.FPDFPage_InsertObject(page, piece)
        page.gen_content()
        page.close()
    pdfium.FPDFFont_Close(font)
    content = saved(document)
    document.close()
    return content


def workbook(*sheets):
    book = openpyxl.Workbook()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet() if number else book.active
        for row in rows:
            sheet.append(row)
    return saved(book)


def separated(rows, separator=","):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=separator).writerows(rows)
    return buffer.getvalue()


def _tagged(paragraphs):
    return "\n".join(f"<p>{escape(paragraph, quote=False)}</p>" for paragraph in paragraphs)


def _groups(items, size):
    return [items[start : start + size] for start in range(0, len(items), size)] or [[]]


def _docx(paragraphs):
    document = docx.Document()
    end = document.add_paragraph()  # Inserting before a paragraph is quick; appending is not.
    for paragraph in paragraphs:
        end.insert_paragraph_before(paragraph)
    return saved(document)


def _numbered_pdf(paragraphs):
    lines = [line for p in paragraphs for line in textwrap.wrap(p, 80, break_on_hyphens=False)]
    return pdf([*page, str(number)] for number, page in enumerate(_groups(lines, 48), 1))


def _conllu(paragraphs):
    rows = []
    for paragraph in paragraphs:
        rows.append(f"# text = {paragraph}")
        tokens = re.findall(r"(\w+(?:[-'’]\w+)*|\S)(\s?)", paragraph)
        for number, (form, space) in enumerate(tokens, 1):
            tag = "X" if form[0].isalnum() else "PUNCT"
            misc = "_" if space else "SpaceAfter=No"
            rows.append(f"{number}\t{form}\t{form.lower()}\t{tag}\t_\t_\t_\t_\t_\t{misc}")
        rows.append("")
    return "\n".join(rows) + "\n"


def _rows(paragraphs):
    return [["name", "text"], ["book", "\n".join(paragraphs)]]


MAKERS = {
    ".txt": lambda paragraphs: "\n".join(paragraphs) + "\n",
    ".fb2": lambda paragraphs: fb2(_tagged(paragraphs)),
    ".fb2.zip": lambda paragraphs: zipped({"book.fb2": fb2(_tagged(paragraphs))}),
    ".epub": lambda paragraphs: zipped(epub_members([*map(_tagged, _groups(paragraphs, 100))])),
    ".xml": lambda paragraphs: tei(_tagged(paragraphs)),
    ".html": lambda paragraphs: html(_tagged(paragraphs)),
    ".md": lambda paragraphs: "\n\n".join(paragraphs) + "\n",
    ".txt.gz": lambda paragraphs: gzip.compress("\n".join(paragraphs).encode(), mtime=0),
    ".docx": _docx,
    ".odt": lambda paragraphs: odt(re.sub("(</?)p>", r"\1text:p>", _tagged(paragraphs))),
    ".rtf": _rtf,
    ".pdf": _numbered_pdf,
    ".conllu": _conllu,
    ".csv": lambda paragraphs: separated(_rows(paragraphs)),
    ".tsv": lambda paragraphs: separated(_rows(paragraphs), "\t"),
    ".xlsx": lambda paragraphs: workbook(_rows(paragraphs)),  # A cell holds 32,767 characters.
    ".jsonl": lambda paragraphs: json.dumps(dict(zip(*_rows(paragraphs), strict=True))) + "\n",
}
