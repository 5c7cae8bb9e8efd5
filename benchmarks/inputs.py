"""Inputs of every shape, made from the shared corpora in a scratch folder."""

import json
import os
import random
import re
import shutil
import sys
import tempfile
import textwrap
from functools import cache
from itertools import product
from pathlib import Path

from timing import HERE, SHARED

from pocherk.core.parallel import batched

RUSSIAN, ENGLISH = SHARED / "corpora/russian-novels", SHARED / "corpora/english-novels"
FEDERALIST = SHARED / "corpora/federalist"
SENTENCES = {
    "А_1": "Утром над рекой стоял туман, и лодки не выходили.",
    "Б_1": "Он не спал и всё слушал, как на дворе скрипят ворота.",
    "В_1": "На станции было пусто, а поезд всё не шёл и не шёл.",
}

MESSAGES = 50_000

_temporary = tempfile.TemporaryDirectory()
SCRATCH = Path(os.environ.get("BENCHMARK_INPUTS", _temporary.name))
"""Set BENCHMARK_INPUTS to a folder to keep the inputs (4 GB) between runs."""


@cache
def novels():
    return {file.stem: file.read_text("utf-8-sig") for file in sorted(RUSSIAN.iterdir())}


def folder(name, texts, extension=".txt"):
    path = SCRATCH / name
    if not path.exists():
        sys.path.append(str(HERE.parent / "tests/formats"))
        from makers import write_as

        (draft := SCRATCH / f"{name}.part").mkdir(parents=True, exist_ok=True)
        for stem, text in texts():
            write_as(draft / f"{stem}{extension}", text)
        draft.rename(path)
    return path


def tiny():
    return folder("tiny", SENTENCES.items)


def times(copies):
    """Copies of the novels, each with two syllables respelled so that the vocabulary grows."""
    syllables = ["".join(pair) for pair in product("лнрствкмдп", "аеиоуыя")]

    def texts():
        for copy, (name, text) in product(range(copies), novels().items()):
            for syllable in syllables[2 * copy : 2 * copy + 2]:
                text = text.replace(syllable, syllable[::-1])
            yield f"{name}_{copy}", text

    return folder(f"times-{copies}", texts)


def many(count, length):
    """Small texts, each of ten passages drawn from one novel."""

    def texts():
        generator = random.Random(0)
        books = [(name, text.split()) for name, text in novels().items()]
        for number in range(count):
            name, words = books[number % len(books)]
            starts = [generator.randrange(len(words) - length) for _ in range(10)]
            yield (
                f"{name}_{number}",
                " ".join(" ".join(words[at : at + length // 10]) for at in starts),
            )

    return folder(f"many-{count}-{length}", texts)


def huge():
    """All the novels as one file, with two sentences to measure it against."""
    return folder("huge", lambda: (SENTENCES | {"А_1": "\n".join(novels().values())}).items())


def in_format(extension):
    """The novels in another format; for the slow ones, every fourth novel."""
    step = 4 if extension in (".pdf", ".conllu", ".rtf") else 1
    return folder(f"as{extension}", lambda: list(novels().items())[::step], extension)


def zipped():
    path = SCRATCH / "novels.zip"
    return path if path.exists() else shutil.make_archive(path.with_suffix(""), "zip", RUSSIAN)


def messages(kind):
    """An export of passages of 10 to 110 words, sent in their authors' names."""
    name, write = EXPORTS[kind]
    if not (path := SCRATCH / name).exists():
        generator = random.Random(0)
        books = [(name.split("_")[0], text.split()) for name, text in novels().items()]
        sent = []
        for author, words in generator.choices(books, k=MESSAGES):
            at = generator.randrange(len(words) - 110)
            sent.append((author, " ".join(words[at : at + generator.randrange(10, 110)])))
        path.write_text(write(sent), "utf-8")
    return path


def _mbox(sent):
    return "".join(
        f"From {author}@example.org Mon May  4 09:30:00 2020\n"
        f"From: {author} <{author}@example.org>\nTo: list@example.org\nSubject: Note {number}\n"
        f"Date: Mon, 04 May 2020 09:{number % 60:02}:00 +0300\nMessage-ID: <{number}@example.org>\n"
        "Content-Type: text/plain; charset=utf-8\nContent-Transfer-Encoding: 8bit\n\n"
        f"{textwrap.fill(text, 72)}\n\n"
        for number, (author, text) in enumerate(sent)
    )


def _whatsapp(sent):
    return "".join(f"24.05.2020, 09:30 - {author}: {text}\n" for author, text in sent)


def _telegram(sent):
    about = {"type": "message", "date": "2020-05-04T09:30:00"}
    records = [{**about, "from": name, "from_id": name, "text": text} for name, text in sent]
    return json.dumps({"type": "private_group", "messages": records}, ensure_ascii=False)


EXPORTS = {
    "mbox": ("list.mbox", _mbox),
    "WhatsApp": ("chat.txt", _whatsapp),
    "Telegram": ("result.json", _telegram),
}


def by_author(author):
    return folder(author, lambda: (it for it in novels().items() if it[0].startswith(author)))


def invented_authors(count, words):
    """Each one's sentences, drawn from four English novels. No sentence is drawn twice."""
    generator, runs = random.Random(0), []
    for file in sorted(ENGLISH.iterdir()):
        sentences = re.split(r"(?<=[a-z]{3}[.!?]) ", " ".join(file.read_text("utf-8").split()))
        generator.shuffle(sentences)
        runs += batched(sentences, lambda it: it.count(" ") + 1, words // 4)[:-1]
    generator.shuffle(runs)
    for number in range(count):
        own = [sentence for run in runs[4 * number : 4 * number + 4] for sentence in run]
        yield f"Author{number:04}", generator.sample(own, len(own))


@cache
def _essays():
    """Four texts of 2,000 words by each of 1,000 authors."""
    return [
        (author, [" ".join(sentences[at::4]) for at in range(4)])
        for author, sentences in invented_authors(1000, 8000)
    ]


def essays(authors, texts):
    """Two ranges: of the authors, and of each one's four texts."""
    name = f"essays-{authors.start}-{authors.stop}-{texts.start}-{texts.stop}"
    named = ((at, text) for at in authors for text in texts)
    return folder(
        name, lambda: ((f"{_essays()[at][0]}_{it}", _essays()[at][1][it]) for at, it in named)
    )


def chat(senders=50, messages=50_000):
    """A Telegram export with a sentence to a message, and 20 more of each sender's as one text."""
    export = SCRATCH / f"chat-{senders}-{messages}.json"

    def questioned():
        each = messages // senders
        authors = dict(invented_authors(senders, 50 * each))
        records = [
            {"type": "message", "date": "2020-01-01T12:00:00", "from": author, "from_id": author}
            | {"id": len(authors) * at + number, "text": sentences[at]}
            for at in range(each)
            for number, (author, sentences) in enumerate(authors.items())
        ]
        export.write_text(json.dumps({"type": "private_group", "id": 1, "messages": records}))
        return [(f"{author}_new", "\n".join(it[-20:])) for author, it in authors.items()]

    return export, folder(f"{export.stem}-questioned", questioned)
