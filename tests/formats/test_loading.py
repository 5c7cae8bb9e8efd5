"""Every format, from files to words."""

import json
import re

import pytest
from formats.helpers import PASSAGE
from formats.makers import MAKERS, write_as

import pocherk

WORDS = re.findall(r"[а-я]+(?:-[а-я]+)*", PASSAGE.lower().replace("ё", "е"))


@pytest.mark.parametrize("extension", MAKERS)
def test_every_format_gives_the_same_words(tmp_path, extension):
    write_as(tmp_path / f"Author_Title{extension.upper()}", "\n".join([PASSAGE] * 40))
    (text,) = pocherk.load(tmp_path).values()
    assert list(text) == WORDS * 40


def test_one_passage_saved_in_twenty_ways(shared):
    corpus = pocherk.load(shared / "inputs" / "same-words")
    assert len(corpus) == 20
    assert len(corpus["plain"]) > 500
    assert [name for name, text in corpus.items() if text != corpus["plain"]] == []


def test_short_texts_from_files(shared, tmp_path):
    cases = json.loads((shared / "inputs" / "words.json").read_bytes())
    for number, case in enumerate(cases):
        (tmp_path / f"{number:02}.txt").write_bytes(case["text"].encode())
    assert [list(text) for text in pocherk.load(tmp_path).values()] == [c["words"] for c in cases]


@pytest.mark.parametrize(
    ("file", "opening", "ending"),
    [
        ("artsybashev-revnost.xml", "нет доктор как бы", "вот добилась"),
        ("gogol-revizor.xml", "я пригласил", "остановился в гостинице"),
        ("moby-dick.epub", "etymology supplied by a late", "found another orphan"),
        ("ru_gsd-ud-dev.conllu", "начальный ролик или опенинг", "самые теплые чувства"),
        ("Руслан и Людмила.txt", "александр сергеевич пушкин руслан", "я сказал лат"),
    ],
)
def test_files_as_found(shared, file, opening, ending):
    (text,) = pocherk.load(shared / "inputs" / "real" / file).values()
    assert text[: len(opening.split())] == opening.split()
    assert text[-len(ending.split()) :] == ending.split()
