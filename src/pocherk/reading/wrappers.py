"""The notices that libraries put around a book: Gutenberg, lib.ru, Wikisource and Litres."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from pocherk.core.spans import Span

_NEVER = "(?!)"
_LINE = r"[^\n]*"
_PARAGRAPH = r"(?:(?:[^\n]|\n(?![ \t\r]*\n)){0,600}+(?=\n[ \t\r]*\n)|[^\n]*)"


@dataclass(frozen=True)
class _Library:
    """Patterns ignore case, and ``^`` and ``$`` are the ends of a line."""

    signs: tuple[str, ...]
    """One of these stands near the top or the bottom, so other texts cost a few short scans."""
    opening: str = _NEVER
    """The end of what stands before the book."""
    credit: str = _NEVER
    """What may follow that, any number of times."""
    closing: str = _NEVER
    """The start of what stands after the book."""
    notice: str = _NEVER
    """What is left out by itself, near either end."""
    head: int = 2_500
    tail: int = 2_500
    reach: int = 1
    """How many times farther from the ends than a sign the patterns are looked for."""


_GUTENBERG = _Library(
    ("Gutenberg", "GUTENBERG"),
    opening=r"\*{3}\s*START\s+OF\s+TH(?:E|IS)\s+(?:COPYRIGHTED\s+)?PROJECT\s+GUTENBERG"
    rf"(?:[^*]{{0,400}}\*{{3}}|{_LINE})|\*END[* ]+THE SMALL PRINT{_LINE}"
    rf"|^To contact Project Gutenberg of Australia{_LINE}",
    credit=r"(?:Produced by|(?:This |The )?(?:Project Gutenberg )?(?:e-?text|e-?book|file) "
    r"(?:was )?(?:prepared|produced|created|scanned|transcribed) (?:by|from)"
    r"|Transcribed (?:from the|by)|(?:Scanned|Prepared|Digitized|Proofread) (?:and \w+ )?by"
    r"|Note: Project Gutenberg also|\[?Transcriber['’]?s['’]? notes?:"
    rf"|This e-?book is for the use of anyone){_PARAGRAPH}"
    rf"|(?:Title|Author|Credits):{_LINE}|-{{20,}}",
    closing=r"^[ \t*]{0,20}(?:End\s+of\s+(?:th(?:e|is)\s+)?(?:copyrighted\s+)?"
    r"|Ende\s+d(?:ieses|es)\s+|Fin\s+d[eu]\s+(?:ce\s+)?)Proje[ck]t\s+Gutenberg"
    r"|\*{3}\s*(?:END OF TH(?:E|IS) PROJECT GUTENBERG|START: FULL LICENSE)"
    r"|^(?:This site is full of FREE ebooks - )?Project Gutenberg (?:of )?Australia\s*\Z",
    head=4_000,
    tail=25_000,
    reach=10,
)
_RULE = r"^[ \t]*-{20,}[ \t\r]*\n"
_STATISTICS = r"(?:Обновлено|Размещен): \d\d/\d\d/\d{4}[^\n]{0,60}Статистика\.?"
_CARD = (
    r"(?:[^\n]{1,40}: (?:Проза|Поэзия|Драматургия|Публицистика|Критика|Переводы|Мемуары)\b"
    rf"|Скачать FB2|Оценка: \d|Ваша оценка:|Иллюстрации/приложения:){_LINE}"
)
_LIB_RU = _Library(
    ("Статистика", "Last-modified", "OCR", "ib.ru", "--------------------"),
    # The card with the statistics stands under the text too.
    opening=r"(?:^Lib\.ru[/:]|\A\s*(?:Оставить комментарий|Комментарии: \d))"
    rf"(?:[^\n]{{0,200}}\n){{1,20}}?[^\n]{{0,20}}{_STATISTICS}",
    credit=_CARD,
    closing=r"^[ \t*•]*(?:Оставить комментарий|Комментарии: \d+, последний)"
    rf"(?=(?:[^\n]*\n){{1,12}}?[^\n]{{0,20}}{_STATISTICS})|^\W*Связаться с программистом сайта"
    r"|^[ \t]*(?:Популярность: \d+, )?Last-modified: \w{3}, \d\d \w{3} \d{4} [\d:]+ GMT",
    notice=rf"{_RULE}(?=(?:[^\n]*\n){{0,8}}?[^\n]*(?:©|\bOCR\b|Spellcheck|lib\.ru|Изд[.:]))"
    rf"(?:[^\n]{{0,200}}\n){{1,12}}?{_RULE}"
    rf"|^[ \t]*(?:OCR(?:[:,]| ?& ?| и | and )|Spellcheck:|Lib\.ru[/:]){_LINE}",
)
_WIKISOURCE = _Library(
    ("Викитек", "Wikisource", "wikisource"),
    opening=r"^(?:Материал из Викитеки — свободной библиотеки|From Wikisource(?:, the free "
    rf"(?:online )?library)?\s*$|Exported from Wikisource on |Экспортировано из Викитеки){_LINE}",
    credit=r"(?:(?:Перейти к (?:навигации|поиску)|Jump to (?:navigation|search))\s*)+",
    closing=r"^[ \t]*(?:About this digital edition\s*$|Об этом электронном издании\s*$"
    r"|(?:Retrieved from|Источник —) [\"«]?https?://\w+\.wikisource"
    r"|Это произведение (?:перешло в|находится в) общественно[ем] достояни"
    r"|This work (?:is in the public domain|was published before January))",
    tail=4_000,
    reach=2,
)
_LITRES = _Library(
    ("ЛитРес", "Литрес", "litres", "ознакомительного", "Текст предоставлен", "oyallib"),
    closing=r"^[ \t]*Конец ознакомительного фрагмента",
    notice=r"^[ \t]*(?:Текст (?:книги )?предоставлен (?:правообладателем|издательством|ООО)"
    r"|Прочитайте эту книгу целиком, купив|Безопасно оплатить книгу можно"
    r"|Стоимость полной версии книги|(?:«[^\n]{0,200}; \d{4}\s+)?ISBN [\d-]{10}"
    r"|Спасибо, что скачали книгу в|(?:Оставить отзыв о книге|Все книги автора"
    rf"|Эта же книга в других форматах|Приятного чтения!)(?=:|\s*$)){_LINE}",
    tail=4_000,
)
_FLAGS = re.IGNORECASE | re.MULTILINE


def find_wrappers(text: str) -> Iterator[Span]:
    """The stretches of ``text`` that are a library's words.

    >>> text = "*** START OF THE PROJECT GUTENBERG EBOOK X ***\\nCall me Ishmael."
    >>> [text[span.stop :].strip() for span in find_wrappers(text)]
    ['Call me Ishmael.']
    """
    for library in (_GUTENBERG, _LIB_RU, _WIKISOURCE, _LITRES):
        edges = text[: library.head] + text[max(library.head, len(text) - library.tail) :]
        # One character is found many times faster than a word.
        if any(sign[0] in edges and sign in edges for sign in library.signs):
            for start, stop in _stretches(text, library):
                yield Span("wrapper", "", start, stop)


def _stretches(text: str, library: _Library) -> Iterator[tuple[int, int]]:
    head, tail = library.head * library.reach, max(len(text) - library.tail * library.reach, 0)
    start = 0
    if opening := re.compile(library.opening, _FLAGS).search(text, 0, head):
        start = opening.end()
        credits = re.compile(rf"\s*(?:{library.credit})", _FLAGS)
        while credit := credits.match(text, start):
            start = credit.end()
        yield 0, start
    if closing := re.compile(library.closing, _FLAGS).search(text, max(start, tail)):
        yield closing.start(), len(text)
    for notice in re.compile(library.notice, _FLAGS).finditer(text, 0, head):
        yield notice.span()
    for notice in re.compile(library.notice, _FLAGS).finditer(text, max(head, tail)):
        yield notice.span()
