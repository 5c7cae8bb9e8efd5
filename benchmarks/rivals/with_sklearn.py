"""The obvious scikit-learn and SciPy recipes: with_sklearn.py JOB UNIT FOLDER OUTPUT."""

import gzip
import json
import re
import sys
from functools import cache
from pathlib import Path
from zipfile import Path as InZip
from zipfile import ZipFile

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer

WORD = r"[^\W\d_]+"
PAGES = ("html", "content.xml")


def read(file):
    if file.suffix in (".fb2", ".xml", ".html"):
        from lxml import etree

        parser = etree.HTMLParser(encoding="utf-8") if file.suffix == ".html" else None
        return " ".join(etree.parse(file, parser).getroot().itertext())
    if file.suffix in (".epub", ".odt"):
        from lxml import etree

        book = ZipFile(file)
        pages = (book.read(name) for name in book.namelist() if name.endswith(PAGES))
        return " ".join(" ".join(etree.fromstring(page).itertext()) for page in pages)
    if file.suffix == ".docx":
        from docx import Document

        return "\n".join(paragraph.text for paragraph in Document(str(file)).paragraphs)
    if file.suffix == ".pdf":
        from pypdfium2 import PdfDocument

        return "\n".join(page.get_textpage().get_text_range() for page in PdfDocument(file))
    if file.suffix in (".csv", ".jsonl"):
        import pandas as pd

        table = pd.read_csv(file) if file.suffix == ".csv" else pd.read_json(file, lines=True)
        return table["text"][0]
    if file.suffix == ".gz":
        return gzip.decompress(file.read_bytes()).decode()
    text = file.read_text("utf-8-sig")
    if file.suffix == ".md":
        from markdown_it import MarkdownIt

        return re.sub("<[^>]*>", "", MarkdownIt().render(text))
    if file.suffix == ".rtf":
        from striprtf.striprtf import rtf_to_text

        return rtf_to_text(text)
    if file.suffix == ".conllu":
        return " ".join(line.split("\t")[1] for line in text.splitlines() if line[:1].isdigit())
    return text


def messages(file):
    if file.suffix == ".mbox":
        from mailbox import mbox

        return [mail.get_payload(decode=True).decode() for mail in mbox(file)]
    text = file.read_text("utf-8")
    if file.suffix == ".json":
        return [record["text"] for record in json.loads(text)["messages"]]
    return re.split(r"(?m)^[\d.]+, [\d:]+ - [^:]+: ", text)[1:]


def vectorizer(unit):
    if unit == "lemmas":
        from pymorphy3 import MorphAnalyzer

        parse = MorphAnalyzer().parse
        lemma = cache(lambda word: parse(word)[0].normal_form)
        return CountVectorizer(analyzer=lambda text: map(lemma, re.findall(WORD, text.lower())))
    if unit == "chars":
        return CountVectorizer(analyzer="char", ngram_range=(3, 3))
    return CountVectorizer(token_pattern=WORD, ngram_range=(2, 2) if unit == "ngrams" else (1, 1))


job, unit, folder, output = sys.argv[1:]
if job == "messages":
    texts = messages(Path(folder))
else:
    files = sorted((InZip if folder.endswith(".zip") else Path)(folder).iterdir(), key=str)
    texts = map(read, files)
counts = vectorizer(unit).fit_transform(texts)
shares = counts.multiply(1 / counts.sum(axis=1)).tocsc()
words = 100 if job in ("nearest", "messages") else 500
table = shares[:, np.argsort(-np.asarray(shares.sum(axis=0)).ravel())[:words]].toarray()
z = (table - table.mean(axis=0)) / table.std(axis=0, ddof=1)
if job == "nearest":
    from sklearn.neighbors import NearestNeighbors

    table = np.hstack(NearestNeighbors(metric="manhattan", n_jobs=-1).fit(z).kneighbors())
elif job == "delta":
    from scipy.spatial.distance import pdist, squareform

    table = squareform(pdist(z, "cityblock")) / words
elif job == "cluster":
    from matplotlib.figure import Figure
    from scipy.cluster.hierarchy import dendrogram, linkage
    from scipy.spatial.distance import pdist

    table, ax = linkage(np.sqrt(pdist(z, "cosine")), "ward"), Figure((7, 12)).add_subplot()
    dendrogram(table, labels=[file.stem for file in files], orientation="left", ax=ax)
    ax.figure.savefig(f"{output}.png", dpi=300)
np.savetxt(output, table, delimiter=",")
