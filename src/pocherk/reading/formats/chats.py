"""Exported chats: WhatsApp's text files and Telegram's result.json."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from functools import lru_cache
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

from pocherk.core.message import Message
from pocherk.core.spans import Span
from pocherk.reading.document import Document, with_line_feeds
from pocherk.reading.formats.messages import NO_TEXT, message, plain_name, spans_of

_HEAD = 4_000
_MOST_LINES_ABOVE, _LEAST_UNDER_A_TITLE = 5, 3
_MARK = "\u200e"  # iOS puts it before whatever the program wrote.

_HALF = r"[AaPp]\.?\s?[Mm]\.?|[ДП]П|vorm\.|nachm\.|[上下]午|오[전후]|утра|дня|вечера|ночи"
_AFTERNOON = re.compile(r"[PpПn下]|오후|дня|вечера")
_STAMP = (
    r"(?P<date>\d{1,4}[./-] ?\d\d?[./-] ?\d{1,4})\.?(?:\sг\.)?[,،]?\s(?:(?:klo|kl\.|à|às|um)\s)?"
    rf"(?P<before>{_HALF})?\s?(?P<hour>\d\d?)[:.](?P<rest>\d\d(?:[:.]\d\d)?)\s?(?P<after>{_HALF})?"
)
_UNSEEN = r"[\u200e\u200f\ufeff]*"
_IOS, _ANDROID = rf"\[{_STAMP}\][ \xa0]", rf"{_STAMP}[ \xa0][-–][ \xa0]"
_OPENS_WITH_DATE = re.compile(rf"{_UNSEEN}\[?\d{{1,4}}[./-] ?\d")
_SENDER = re.compile(r"([^\n:]{1,80}):(?:[ \xa0]|$)", re.MULTILINE)
# A notice has no sender, but may have a colon in a group's name.
_NOTICE = re.compile(
    r"\s(?:changed (?:the|this)|created (?:group|community)|pinned a"
    r"|(?:изменил|создал|закрепил)(?:а|и|\(-?а\))?\s)"
)
_LOG_LEVEL = re.compile("DEBUG|INFO|WARN(?:ING)?|ERROR")

_FILE_NAME = r"[^\n]{1,200}\.\w{2,5}"
_NO_WORDS_OF_THEIRS = re.compile(
    rf"{_MARK}.*|null|(?:POLL|ОПРОС):\n.*|(?:location|местоположение|геопозиция): http.*"
    r"|(?:this message was deleted|you deleted this message|waiting for this message[^\n]*"
    r"|missed (?:group )?(?:voice|video) call|live location shared"
    r"|messages and calls are end-to-end encrypted[^\n]*"
    r"|сообщения и звонки защищены сквозным шифрованием[^\n]*"
    r"|(?:данное |это )?сообщение удалено|вы удалили (?:данное|это) сообщение"
    r"|ожидание сообщения[^\n]*"
    r"|пропущенный (?:групповой )?(?:аудиозвонок|видеозвонок|голосовой вызов)"
    r"|diese nachricht wurde gelöscht|ce message a été supprimé|se eliminó este mensaje"
    r"|mensagem apagada|questo messaggio è stato eliminato)\.?",
    re.IGNORECASE | re.DOTALL,
)
_PLACEHOLDER = re.compile(
    # Android, in any language: <Media omitted>, or a file's name and a remark above the caption.
    r"\A<[^\W\d_][^<>\n]{4,60}>[ \t]*$"
    rf"|\A{_MARK}?{_FILE_NAME} \((?:file attached|файл добавлен)\) *$(?:\n{_FILE_NAME}\Z)?"
    rf"|\A{_MARK}?[A-Z]{{3}}-\d{{8}}-WA\d+\.\w* \([^()\n]{{4,40}}\) *$"
    rf"|\A{_FILE_NAME}(?: • [^\n]{{1,30}})? {_MARK}(?:<[^\n]*>|\w+ \w+)\Z"
    rf"|{_MARK}<[^<>\n]*>|<(?:attached|прикреплено): [^<>\n]*>"
    r"|<(?:This message was edited|Сообщение изменено)>"
    rf"|(?:\A|{_MARK})(?:(?:image|video|audio|sticker|GIF|document|Contact card) omitted"
    r"|(?:изображение|видео|аудио(?:файл)?|стикер|GIF|документ) отсутствует)\Z",
    re.MULTILINE,
)
_SIGNS_OF_PLACEHOLDERS, _ENDS_OF_PLACEHOLDERS = ("<", ")", _MARK), ("omitted", "отсутствует")
# A marked line, or what copying several messages at once gives: others' words, to the end.
_QUOTED = re.compile(
    r"^> .*|^\[\d[\d./:, -]{7,20}[^\]\n]{0,16}\] [^:\n]{1,80}: (?s:.*)", re.MULTILINE
)

_TELEGRAM_OMITTED = {
    **dict.fromkeys(("link", "email", "mention", "mention_name", "phone", "bank_card"), "link"),
    **dict.fromkeys(("code", "pre", "bot_command"), "code"),
    "blockquote": "quote",
}
_NOT_THE_SENDERS = frozenset({"forwarded_from", "saved_from", "via_bot"})


def read_whatsapp(path: Path, text: str) -> list[Document]:
    """The messages, or none if the start of the text shows that it is no such export."""
    head = text[:_HEAD]
    lines = islice(filter(str.strip, head.splitlines()), _MOST_LINES_ABOVE + 1)
    if not any(map(_OPENS_WITH_DATE.match, lines)):  # Every plain text comes this way.
        return []
    # A line end is much quicker to find than "^".
    styles = (re.compile(f"\n{_UNSEEN}{it}") for it in (_IOS, _ANDROID))
    stamp = next((it for it in styles if _is_export(it, head)), None)
    if stamp is None:
        return []
    text = "\n" + with_line_feeds(text)
    stamps = list(stamp.finditer(text))
    days = _days(list(dict.fromkeys(it["date"] for it in stamps)))
    stops = [*(it.start() for it in stamps[1:]), len(text)]
    documents = [
        _whatsapp_message(text[it.end() : stop], f"{days.get(it['date'], it['date'])} {_time(it)}")
        for it, stop in zip(stamps, stops, strict=True)
    ]
    if text[: stamps[0].start()].strip():
        documents.append(NO_TEXT)
    if not days:
        note = Message("messages.unclear_dates", file=path, date=stamps[0]["date"])
        documents[0] = documents[0]._replace(notes=(note,))
    return documents


def _is_export(stamp: re.Pattern[str], head: str) -> bool:
    """A diary's entries have dates too, but no senders; a log's are levels."""
    head = "\n" + with_line_feeds(head)
    stamps = list(stamp.finditer(head))
    if not stamps:
        return False
    above = head[: stamps[0].start()].strip()
    if above and (above.count("\n") >= _MOST_LINES_ABOVE or len(stamps) < _LEAST_UNDER_A_TITLE):
        return False
    senders = [found[1] for it in stamps if (found := _SENDER.match(head, it.end()))]
    people = [name for name in senders if len(name.split()) <= 5 and not _LOG_LEVEL.match(name)]
    # A large group's export may open with dozens of notices, the first of them on encryption.
    is_encrypted = re.search("end-to-end encrypt|сквозным шифрованием", head)
    return bool(is_encrypted) or 2 * len(people) >= len(stamps)


def _whatsapp_message(entry: str, sent: str) -> Document:
    sender = _SENDER.match(entry)
    if not sender or not (author := _contact(sender[1])):
        return NO_TEXT
    text = entry[sender.end() :].rstrip("\n")
    spaced = text.rstrip().replace("\xa0", " ")
    has_sign = any(map(spaced.__contains__, _SIGNS_OF_PLACEHOLDERS))
    may_hold_one = has_sign or spaced.endswith(_ENDS_OF_PLACEHOLDERS)
    placeholders = spans_of("markup", _PLACEHOLDER, spaced) if may_hold_one else []
    has_caption = placeholders and placeholders[0].start == 0
    if not has_caption and _NO_WORDS_OF_THEIRS.fullmatch(spaced):
        return NO_TEXT
    quoted = spans_of("quote", _QUOTED, text) if ">" in text or "[" in text else ()
    return message(text, [*placeholders, *quoted], author=author, date=sent)


@lru_cache(4096)
def _contact(name: str) -> str:
    """Empty for a notice. A tilde marks someone who is not in the address book."""
    return "" if _NOTICE.search(name) else plain_name(name).removeprefix("~").strip()


def _time(stamp: re.Match[str]) -> str:
    hour = int(stamp["hour"])
    if half := stamp["before"] or stamp["after"]:
        hour = hour % 12 + 12 * bool(_AFTERNOON.match(half))
    return f"{hour:02}:{stamp['rest'].replace('.', ':')}"


def _days(written: Sequence[str]) -> dict[str, str]:
    """Each date in ISO's form; none, if the file does not show which number is the day."""
    numbers = [[int(part) for part in re.findall(r"\d+", it)] for it in written]
    # Places of the year, month and day. No country writes the month first with full stops.
    orders = [(2, 1, 0)] if "." in written[0] else [(2, 1, 0), (2, 0, 1)]
    readings = set()
    for year, month, day in [(0, 1, 2)] if numbers[0][0] > 31 else orders:
        with suppress(ValueError):
            dates = (date(it[year] + 2000 * (it[year] < 100), it[month], it[day]) for it in numbers)
            readings.add(tuple(dates))
    if len(readings) > 1:
        readings = {it for it in readings if all(a <= b for a, b in pairwise(it))}
    return dict(zip(written, map(str, readings.pop()), strict=True)) if len(readings) == 1 else {}


def telegram_chats(export: Any) -> list[dict[str, Any]] | None:
    """The chats in the export of one chat or of a whole account; None for any other JSON."""
    if not isinstance(export, dict):
        return None
    if "type" in export and isinstance(export.get("messages"), list):
        return [export]
    groups = [it for key in ("chats", "left_chats") if isinstance(it := export.get(key), dict)]
    return [chat for group in groups for chat in group.get("list", ())] if groups else None


def read_telegram(chats: list[dict[str, Any]]) -> Iterator[Document]:
    """The messages, laid out as https://core.telegram.org/import-export describes."""
    for chat in chats:
        title = plain_name(chat.get("name") or "")
        for record in chat.get("messages", ()):
            is_own = record.get("type") != "service" and _NOT_THE_SENDERS.isdisjoint(record)
            yield _telegram_message(record, title) if is_own else NO_TEXT


def _telegram_message(record: dict[str, Any], chat: str) -> Document:
    pieces, omitted, start = [], [], 0
    text = record.get("text") or ""
    for part in text if isinstance(text, list) else [text]:
        pieces.append(piece := part if isinstance(part, str) else part["text"])
        if not isinstance(part, str) and (kind := _TELEGRAM_OMITTED.get(part["type"])):
            omitted.append(Span(kind, "", start, start + len(piece)))
        start += len(piece)
    # A deleted account has no name. Several people may sign the posts of one channel.
    name, account = record.get("from") or "", record.get("from_id") or ""
    if signed := record.get("author"):
        name, account = signed, ""
    return message(
        "".join(pieces).encode(errors="replace").decode(),
        omitted,
        author=plain_name(name) or account,
        account=account,
        date=record.get("date", "").replace("T", " "),
        chat=chat,
    )
