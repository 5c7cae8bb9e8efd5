"""Short ways to ask a reader for its text, or for its complaint."""

from pathlib import Path

import pytest

from pocherk.core.errors import FileError
from pocherk.present.wording import wording_in
from pocherk.reading.formats import read_documents
from pocherk.reading.omissions import counted, marked

PASSAGE = (
    "Кто-то постучал в окно, и старый смотритель вышел на крыльцо с фонарём.\n"
    "«Лошадей нет», — сказал он, — «ждите до утра». Проезжий вздохнул & остался.\n"
    "Из-за реки долго слышался колокольчик; потом всё стихло, и пошёл снег."
)


def documents(name, content, text_column=None):
    data = content.encode() if isinstance(content, str) else content
    return read_documents(Path(name), data, text_column)


def text_of(name, content):
    (document,) = documents(name, content)
    return counted(marked(document)).text


def words_of(name, content):
    return " ".join(text_of(name, content).split())


def problem_of(name, content):
    with pytest.raises(FileError) as caught:
        documents(name, content)
    assert caught.value.path == name
    # Whatever a reader complains of can be said in Russian too.
    assert wording_in("ru").text(caught.value.problem) != caught.value.problem
    return caught.value.problem
