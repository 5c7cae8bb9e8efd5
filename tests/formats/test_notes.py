"""What the loader tells of files can be worded in every language."""

import re
from pathlib import Path
from string import Formatter

import pytest

import pocherk
import pocherk.reading
from pocherk.present import LANGUAGES
from pocherk.present.wording import wording_in

pytestmark = pytest.mark.filterwarnings("ignore::pocherk.PocherkWarning")


def values_of(language):
    return {
        key: {name for _, name, _, _ in Formatter().parse(phrase) if name}
        for key, phrase in wording_in(language).phrases.items()
        if key.startswith("reading.")
    }


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_message_has_a_phrase_that_asks_for_no_other_values(language):
    files = Path(pocherk.reading.__file__).parent.rglob("*.py")
    source = "".join(it.read_text("utf-8") for it in files)
    used = set(re.findall(r'"(reading\.[\w.]+)"', source))
    english, other = values_of("en"), values_of(language)
    assert used and used <= other.keys() == english.keys()
    assert [key for key in other if not other[key] <= english[key]] == []


def test_notes_are_english_strings_that_can_be_said_in_russian(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("texts").mkdir()
    for name, text in {"A_1.txt": "One.", "B_1.txt": "Two.", "C.txt": "1.", "{x}.doc": "-"}.items():
        Path("texts", name).write_text(text)
    Path("m.csv").write_text("file,author\nA_1,Ann\nlost,Bob\n,Bob\n")
    notes = pocherk.load("texts", metadata="m.csv", skip_bad=True).notes
    doc, wordless = Path("texts/{x}.doc"), Path("texts/C.txt")
    assert notes == (
        f"Skipped {doc}: .doc files are not read. Save it as .docx or .txt.",
        f"Skipped {wordless}: the text has no words.",
        "m.csv has 2 rows with no file: lost, row 4 (no file name).",
        "m.csv has no row for 1 file, judged by name alone: B_1.",
    )
    assert list(map(wording_in("ru").text, notes)) == [
        f"Пропущено: {doc}: файлы .doc не читаются. Сохраните файл как .docx или .txt.",
        f"Пропущено: {wordless}: в тексте нет слов.",
        "В таблице m.csv есть 2 строки без файла: lost, строка 4 (без имени файла).",
        "В таблице m.csv нет строк для 1 файла, и автор определён только по имени файла: B_1.",
    ]


def test_many_files_with_one_cause_share_a_note(tmp_path):
    (tmp_path / "A_1.txt").write_text("One.")
    for number in range(50):
        (tmp_path / f"{number}.rar").touch()
    (note,) = pocherk.load(tmp_path).notes
    russian = wording_in("ru").text(note)
    assert russian.count(".rar, ") == 49 and russian.endswith("Сначала распакуйте архив.")
