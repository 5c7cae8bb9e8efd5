"""What in a mail's body its sender did not write: quotations, forwarded mail and signatures."""

import re
from collections.abc import Iterator

from pocherk.core.spans import Span
from pocherk.reading.formats.messages import spans_of

_LONGEST_ATTRIBUTION = 300
_SIGNATURE_LINES, _SIGNATURE_WIDTH = 8, 72

# Patterns of whole lines start at the line end before, which is much quicker to find than "^".
# Besides ">", programs put the writer's initials before it, or a bar: but a table's row has more.
_QUOTED_LINE = r"[ \t]{0,4}+(?:>|[A-ZА-ЯЁ]{2,3}>++(?!\S)|\|[ |>]*+(?!.*\|)).*"
_QUOTED = re.compile(rf"\n{_QUOTED_LINE}(?:\n{_QUOTED_LINE})*")
_QUOTED_NEXT = re.compile(rf"\s{{0,19}}{_QUOTED_LINE}")
_WROTE = (
    r"wrote|writes|пишет|(?:на)?писал(?:а|и| ?\(а\))?|написав(?:\(ла\))?|schrieb|a écrit|escribió"
    r"|ha scritto|schreef|escreveu|napisał(?:\(a\))?"
)
_ENDS_IN_COLON = re.compile(r":[ \t]*$", re.MULTILINE)
_VERB = re.compile(rf"(?<!\w)(?:{_WROTE})(?!\w)", re.IGNORECASE)
_NAME_AND_VERB = re.compile(rf"(?:\S+ ){{1,4}}(?:{_WROTE}) ?:|Quoting .*:")
_TIME = re.compile(r"\d:\d\d")
_DATE = re.compile(r"\d:\d\d|\b(?:19|20)\d\d\b|\d[./-]\d\d?[./-]\d")
_ADDRESS = re.compile(r"\w@[\w-]+\.\w")
_OPENS_ATTRIBUTION = re.compile(r"(?:On|Am|Le|El|Il|Op|Em) |\w{2,11}, \d|\d\d?[ ./]")

# Outlook and its like put a rule or a block of headers above the other mail, and mark no lines.
_OTHER_MAIL = re.compile(
    r"\n[ \t]*(?:-{2,40} ?(?:original (?:message|appointment)|forwarded (?:message|by)"
    r"|(?:исходное|пересылаемое|пересланное|перенаправленное|переадресованное) сообщение"
    r"|ursprüngliche nachricht|weitergeleitete nachricht|message (?:d'origine|transféré)"
    r"|reply message|mensaje (?:original|reenviado))"
    r"|(?:begin forwarded message|начало переадресованного (?:сообщения|письма)):"
    r"|(?:[_-]{10,200}\s{1,6})?\*?(?:from|от(?: кого)?|von|de|da|van) ?:.*\n(?:.+\n)?"
    r"(?:[ \t]*\*?(?:sent|date|to|cc|subject|отправлено|дата|кому|копия|тема|gesendet|datum|an"
    r"|betreff|envoyé|à|objet|enviado(?: el)?|para|asunto|inviato|a|verzonden|aan) ?:.*\n?){2}"
    # Yandex opens its block with the recipient.
    r"|-{10,200}\n(?:кому|to):.*\n(?:(?:копия|cc):.*\n)?(?:тема|subject):)",
    re.IGNORECASE,
)
# Lotus Notes opens it with a name and a time, on one line or two.
_NOTES_MAIL = re.compile(
    r"\n(?:.{1,80}\n[ \t]*|.{0,120})\d\d/\d\d/\d{2,4} \d\d:\d\d.{0,8}\n(?:Please respond to .*\n)?"
    r"\s*+To:.*\n(?:.+\n){0,8}?[ \t]*cc:"
)
_SIGNATURE = re.compile(r"\n--([ \t\xa0]*)$", re.MULTILINE)
_PROGRAMS_OWN = re.compile(
    r"\n(?:Sent (?:from|with|via) (?:my )?(?:iPhone|iPad|Android|BlackBerry|Samsung|Galaxy|Outlook"
    r"|Yahoo|Proton|Mail for|Windows)|Get Outlook for|Отправлено (?:с|из) (?:моего )?(?:iPhone|iPad"
    r"|устройства|смартфона|мобильн|Mail|[Пп]очты|Outlook|приложения)).{0,60}$",
    re.MULTILINE,
)
_MARKUP = re.compile(
    r"\[(?:image|cid): ?[^\]\n]{0,200}\]|\ufffc"
    r"|<(?:https?://|mailto:|tel:)[^<>\s]*>"  # The target of a link, after its words.
    r"|-----BEGIN PGP (?:SIGNED MESSAGE-----(?:\nHash:.*)?|(?s:.*))"
)
_SIGNS_OF_MARKUP = ("[", "\ufffc", "<", "-----BEGIN")


def not_the_senders(body: str) -> list[Span]:
    """The stretches of a body, whose lines end in a line feed, to leave out.

    >>> body = "On 4 May 2020, Editor wrote:\\n> Is it done?\\nNearly.\\n-- \\nAnalyst"
    >>> sorted(span.kind for span in not_the_senders(body))
    ['quote', 'quote', 'signature']
    """
    return [
        Span(span.kind, "", max(span.start - 1, 0), span.stop - 1) for span in _foreign("\n" + body)
    ]


def _foreign(body: str) -> list[Span]:
    spans = [*spans_of("quote", _QUOTED, body), *_attributions(body)]
    others = _OTHER_MAIL.search(body), "cc:" in body and _NOTES_MAIL.search(body)
    spans += (Span("quote", "", other.start(), len(body)) for other in others if other)
    for mark in _SIGNATURE.finditer(body):
        stop = min((it.start for it in spans if it.start > mark.start()), default=len(body))
        # Some programs drop the space, but writers too divide a letter by two hyphens.
        if mark[1] or _is_like_a_signature(body[mark.end() : stop]):
            spans.append(Span("signature", "", mark.start(), len(body)))
            break
    spans += spans_of("signature", _PROGRAMS_OWN, body)
    if any(map(body.__contains__, _SIGNS_OF_MARKUP)):
        spans += spans_of("markup", _MARKUP, body)
    return spans


def _is_like_a_signature(rest: str) -> bool:
    lines = rest.strip().split("\n", _SIGNATURE_LINES)
    is_small = len(lines) <= _SIGNATURE_LINES and max(map(len, lines)) <= _SIGNATURE_WIDTH
    return is_small and not rest.startswith("\n\n")


def _attributions(body: str) -> Iterator[Span]:
    """Lines such as 'On Monday, Editor wrote:', and the quotation too if its lines are unmarked."""
    for colon in _ENDS_IN_COLON.finditer(body):
        start, stop = _start_of_attribution(body, colon.start()), colon.end()
        line = body[start:stop].replace("\n", " ").strip()
        if len(line) > _LONGEST_ATTRIBUTION or _QUOTED_NEXT.match(line):
            continue
        signs = [bool(sign.search(line)) for sign in (_DATE, _ADDRESS, _VERB)]
        if _QUOTED_NEXT.match(body, stop):
            if sum(signs) > 1 or _NAME_AND_VERB.fullmatch(line) or _is_stamped(line):
                yield Span("quote", "", start, stop)
        # "In 1880 Chekhov wrote:" is the sender's own sentence.
        elif all(signs) or (sum(signs) > 1 and _is_stamped(line)):
            yield Span("quote", "", start, len(body))


def _is_stamped(line: str) -> bool:
    return bool(_OPENS_ATTRIBUTION.match(line) and _TIME.search(line))


def _start_of_attribution(body: str, colon: int) -> int:
    """That of the colon's line, or of one just above if a program has wrapped the sentence."""
    start = own = body.rfind("\n", 0, colon) + 1
    for _ in range(2):
        if not start or _DATE.search(body, start, colon):
            break
        above = body.rfind("\n", 0, start - 1) + 1
        if above == start - 1:
            break
        start = above
        if _OPENS_ATTRIBUTION.match(body, start) and _DATE.search(body, start, colon):
            return start
    return own
