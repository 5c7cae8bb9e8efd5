"""Whole processes, from files to a saved result, beside the same job done another way."""

import os
import tempfile
from functools import partial

import inputs
from inputs import ENGLISH, RUSSIAN, SCRATCH
from timing import HERE, call, command, once, process, rival, row

import pocherk

OUT = SCRATCH / "out.csv"
UNITS = {"lemmas": ["--lemmas"], "ngrams": ["--ngrams", 2], "chars": ["--chars", 3]}
RECIPE = "scikit-learn"
FORMATS = "fb2 epub xml html docx csv jsonl conllu pdf md odt rtf txt.gz"


def delta(label, folder, unit="words", job="delta"):
    ours = command(job, folder, "--mfw", 500, *UNITS.get(unit, []), "-o", OUT)
    return row(label, ours, RECIPE, rival("with_sklearn", job, unit, folder, OUT))


def russian():
    ours = command("delta", RUSSIAN, "--mfw", 500, "-o", OUT)
    yield row("`delta`, Russian novels", ours, "ruts", rival("with_ruts", "delta", RUSSIAN, OUT))
    theirs = rival("with_sklearn", "delta", "words", RUSSIAN, OUT)
    yield row("`delta`, Russian novels", ours, RECIPE, theirs)


def other_folders():
    yield delta("`delta`, English novels", ENGLISH)
    for unit, options in UNITS.items():
        yield delta(f"`delta {' '.join(map(str, options))}`", RUSSIAN, unit)
    yield delta("`delta`, ten times the Russian novels", inputs.times(10))
    yield delta("`delta`, the Russian novels as one file", inputs.huge())
    yield delta("`delta`, 3,000 texts of 200 words", inputs.many(3000, 200))
    yield delta("`delta`, three sentences", inputs.tiny())
    yield delta("`table`", RUSSIAN, job="table")


def in_format(extension):
    yield delta(f"`delta`, .{extension}", inputs.in_format(f".{extension}"))


def archive():
    yield delta("`delta`, one .zip", inputs.zipped())


def messages(kind):
    """A table of so many distances would not fit in memory, so the job is one of counts."""
    label = f"`table`, {inputs.MESSAGES:,} messages, {kind}"
    file = inputs.messages(kind)
    ours = command("table", file, "--mfw", 100, "-o", OUT)
    yield row(label, ours, RECIPE, rival("with_sklearn", "messages", "words", file, OUT))


def first_run():
    with tempfile.TemporaryDirectory() as empty:
        environment = os.environ | {"NUMBA_CACHE_DIR": empty}
        cost = once("-m", "pocherk", "delta", RUSSIAN, "--mfw", 500, "-o", OUT, env=environment)
    yield row("`delta`, Russian novels, first run after an install", cost)


def start():
    yield row("`--help`", command("--help"))
    for size, file in {
        "one novel": RUSSIAN / "Tolstoi_AnnaKarenina.txt",
        "one sentence": inputs.tiny() / "А_1.txt",
    }.items():
        yield row(
            f"`words`, {size}",
            command("words", file),
            "ruts",
            rival("with_ruts", "words", file, OUT),
        )
    ours, theirs = (
        process(HERE / "either.py", library, "example", *inputs.SENTENCES.values())
        for library in ("pocherk", "ruts")
    )
    yield row("A program that calls every measure on three sentences", ours, "ruts", theirs)


def contrast(job):
    sides = inputs.by_author("Tolstoi"), inputs.by_author("Dostoyevsk")
    ours, theirs = command(job, *sides), rival("with_ruts", job, *sides, OUT)
    yield row(f"`{job}`, Tolstoy and Dostoyevsky", ours, "`re` and ruts", theirs)


def overviews():
    figure = SCRATCH / "out.png"
    theirs = rival("with_sklearn", "cluster", "words", RUSSIAN, OUT)
    yield row("`cluster --plot`", command("cluster", RUSSIAN, "--plot", figure), RECIPE, theirs)
    distances = command("delta", RUSSIAN, "--mfw", 500, "-o", OUT)
    ours = command("cluster", RUSSIAN, "--method", "consensus", "--plot", figure)
    yield row("`cluster --method consensus --plot`", ours, "our own `delta`", distances)
    yield row("`check`", command("check", RUSSIAN), "our own `delta`", distances)


def gigabytes():
    index = SCRATCH / "out.pocherk"
    for size, folder in {"0.2 GB": inputs.times(4), "2.3 GB": inputs.times(40)}.items():
        yield row(f"`table`, {size}", command("table", folder, "-o", OUT))
        yield row(f"`delta`, {size}", command("delta", folder, "-o", OUT))
        yield row(f"`index`, {size}", command("index", folder, "-o", index))
        yield row(f"`delta` on that index of {size}", command("delta", index, "-o", OUT))
    command("index", RUSSIAN, "-o", index)
    opened, loaded = call(pocherk.load, index), call(pocherk.load, RUSSIAN)
    yield row("`load` of the Russian novels' index", opened, "the folder", loaded)


def nearest():
    folder = inputs.many(30_000, 1000)
    ours = command("delta", folder, "--nearest", 5, "-o", OUT)
    theirs = rival("with_sklearn", "nearest", "words", folder, OUT)
    yield row("`delta --nearest 5`, 30,000 texts of 1,000 words", ours, RECIPE, theirs)


TABLES = {
    "folders": {"russian": russian, "other-folders": other_folders, "first-run": first_run},
    "formats": {
        **{extension: partial(in_format, extension) for extension in FORMATS.split()},
        "zip": archive,
        **{kind.lower(): partial(messages, kind) for kind in ("mbox", "WhatsApp", "Telegram")},
    },
    "commands": {
        "start": start,
        **{job: partial(contrast, job) for job in ("zeta", "compare")},
        "overviews": overviews,
    },
    "scale": {"gigabytes": gigabytes, "nearest": nearest},
}
