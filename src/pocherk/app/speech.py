"""How the app speaks: the library's phrases, kept in every language, and its own refusals."""

from collections.abc import Mapping
from functools import cache

from pocherk.core.errors import FileError, PocherkError
from pocherk.core.message import Message, Note
from pocherk.present import LANGUAGES
from pocherk.present.wording import Wording

Worded = dict[str, str]
"""By language. What a study stores must outlive the catalogue's keys."""

_INSTEAD = "app.instead."


class RefusedError(PocherkError):
    """What the app will not do, in a sentence that it can say in any language."""

    def __init__(self, note: Message, status: int = 400) -> None:
        super().__init__(str(note))
        self.note, self.status = note, status


@cache
def speaker(language: str) -> Wording:
    """Where a phrase sends the reader to a command's option, the app's points to its control."""
    say = Wording(language)
    own = {key: it for key, it in say.phrases.items() if key.startswith(_INSTEAD)}
    say.phrases |= {key.removeprefix(_INSTEAD): phrase for key, phrase in own.items()}
    return say


def worded(note: Note) -> Worded:
    return {language: speaker(language).text(note) for language in LANGUAGES}


def in_language(phrases: Mapping[str, str], language: str) -> str:
    return phrases.get(language, phrases[LANGUAGES[0]])


def note_of(error: Exception) -> Note:
    if isinstance(error, FileError):
        return Message("reading.problem", files=error.path, problem=error.problem)
    return error.note if isinstance(error, RefusedError) else str(error)
