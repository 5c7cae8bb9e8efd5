"""What mail and chats share: a message as a document, and one name for each sender."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from pocherk.core.message import Message
from pocherk.core.spans import Span
from pocherk.reading.document import Document
from pocherk.reading.labels import Label, as_typed, tidy

ACCOUNT = "account"
"""The column that identifies a sender better than a name: an address, or a service's number."""
NO_TEXT = Document("", typed=True)
"""Stands for a message that holds nothing of its sender's, so that it is counted."""

_MENTION = re.compile(r"@\u2068[^\u2069\n]{0,80}\u2069|@(?<![\w@]@)\w{3,}")
_DIRECTION_MARKS = dict.fromkeys(map(ord, "\u200e\u200f\u202a\u202b\u202c\u2068\u2069"))


def message(text: str, omitted: Iterable[Span] = (), **columns: str) -> Document:
    """One message. Its mentions of other accounts are omitted too, and blank columns dropped."""
    if not all(columns.values()):
        columns = {column: value for column, value in columns.items() if value}
    if "@" in text:
        omitted = [*omitted, *spans_of("link", _MENTION, text)]
    return Document(text, metadata=columns, omitted=tuple(omitted), typed=True)


def spans_of(kind: str, pattern: re.Pattern[str], text: str) -> list[Span]:
    return [Span(kind, "", *match.span()) for match in pattern.finditer(text)]


@lru_cache(4096)
def plain_name(name: str) -> str:
    """Without the invisible marks that programs put round names, or halves of emoji."""
    return tidy(name.translate(_DIRECTION_MARKS).encode(errors="ignore").decode())


def one_name_for_each_account(labels: Sequence[Label]) -> tuple[list[Label], list[Message]]:
    """Messages from one account get its commonest name.

    Accounts that share a name stay apart: whether one person has both may be the very question.
    """
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    for label in labels:
        if account := label.columns.get(ACCOUNT):
            uses[account][label.columns["author"]] += 1
    shown = {
        account: sorted(names, key=lambda name: (name == account, -names[name], name))
        for account, names in uses.items()
    }
    holders = Counter(as_typed(names[0]) for names in shown.values())
    namesakes = {
        account: f"{names[0]} <{account}>"
        for account, names in shown.items()
        if holders[as_typed(names[0])] > 1
    }
    author_of = {account: names[0] for account, names in shown.items()} | namesakes
    renamed = [
        label
        if (author := author_of.get(label.columns.get(ACCOUNT, "")))
        in (None, label.columns.get("author"))
        else label._replace(columns={**label.columns, "author": str(author)})
        for label in labels
    ]
    notes = []
    if merged := [" = ".join(it) for key, it in shown.items() if len(set(it) - {key}) > 1]:
        notes.append(Message("messages.one_account", names=merged))
    if namesakes:
        notes.append(Message("messages.namesakes", names=sorted(namesakes.values())))
    return renamed, notes
