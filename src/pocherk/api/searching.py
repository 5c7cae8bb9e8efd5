"""``pocherk.concordance``, and from what a user types to the tokens that are sought."""

import re
from collections.abc import Iterator, Sequence
from os import PathLike

from pocherk.analyses.concordance import AS_TYPED, KINDS, ORDERS, Concordance, find, is_pattern
from pocherk.api.arguments import PathName, WholeTexts, as_corpus, as_path, as_words
from pocherk.api.loading import load, read_strings
from pocherk.core.corpus import Corpus
from pocherk.core.errors import ParameterError, PocherkError, require_choice, require_count
from pocherk.core.settings import recorded
from pocherk.engine.reference import word_settings
from pocherk.features.style.patterns import PLACEHOLDERS, pattern_key
from pocherk.features.style.token_types import GRAM_SIZES
from pocherk.present import LANGUAGES
from pocherk.present.wording import wording_in
from pocherk.reading.files import read_bytes
from pocherk.reading.formats.plain import decode
from pocherk.reading.old_spelling import modernise

MOST_TOKENS, MOST_CONTEXT = 30, 200
_BRACKETED = re.compile(r"[‹<](\w+|\d+[-–]\d+|\d+\+)[›>]")
_CLAUSE_LENGTH = re.compile(r"‹\d.*›")
_LINES = re.compile(r"(\d+[ws]|¶)( (\d+[ws]|¶))*")
_PATTERN_SIZES = {"letters": 1, "pair": 2, "triple": 3, "clause": 3}
_STAND_IN = "zqz"


def concordance(
    texts: WholeTexts,
    query: str,
    *,
    kind: str | None = None,
    sort: str = "text",
    context: int = 8,
    top: int = 5,
    common_words: "Sequence[str] | PathName | None" = None,
) -> Concordance:
    """Every occurrence of a word, a phrase or a clue in its context, and each author's rate.

    Args:
        query: A word or a phrase, in which ``*`` stands for any letters; or a clue as results spell
            it, such as 'вши_', '‹Name› же' or ', ‹7–9› ;'.
        kind: That of the clue, where its spelling does not show it: 'letters', 'habit',
            'spelling' or 'line'.
        sort: 'text', or by the words to the 'left' or 'right' of the match.
        context: How many words and marks to give on each side.
        top: How many lines of each author to show. Files get them all.
        common_words: A model's ``common_words``, or a file of them, so that ‹word› and ‹Name› mean
            what they do in its verdicts. If not given, they are judged from these texts.

    >>> found = concordance({"Ann_Cat": "The cat sat.", "Bob_Dog": "A dog met THE CAT."}, "the cat")
    >>> [(line.author, line.before, line.match) for line in found.lines()]
    [('Ann', '', 'The cat'), ('Bob', 'A dog met ', 'THE CAT')]
    """
    if not isinstance(query, str) or not query.strip():
        raise ParameterError(f"Give a word, a phrase or a clue to look for, not {query!r}.")
    if kind is not None:
        require_choice("kind", kind, KINDS)
    require_choice("sort", sort, ORDERS)
    require_count("context", context, least=0, most=MOST_CONTEXT)
    require_count("top", top, least=0)
    pieces = [_placeholder(piece) for piece in query.split()]
    if len(pieces) > MOST_TOKENS:
        raise ParameterError(f"A phrase may have {MOST_TOKENS} words, not {len(pieces):,}.")
    corpus = as_corpus(texts, "texts", read=load)
    if corpus.running.originals is None:
        raise PocherkError(
            "A concordance needs the texts themselves: give their files or an index."
        )
    kind = kind or _kind_of(pieces)
    tokens = [query.strip()] if kind in AS_TYPED else [*_tokens(corpus, pieces, kind)]
    if kind == "letters" and len(letters := "".join(tokens)) not in GRAM_SIZES:
        kind, tokens = "word", [f"*{letters}*".replace("*_", "").replace("_*", "")]
    if kind == "line" and not _LINES.fullmatch(tokens[0]):
        raise ParameterError(f"Lines are given in words or syllables, as '5w 8s'; not {query!r}.")
    if not tokens:
        raise ParameterError(f"There is no word or mark in {query!r}.")
    if len(tokens) != _PATTERN_SIZES.get(kind, len(tokens)):
        raise ParameterError(
            f"{query!r} is no clue. A placeholder is in a pair or triple, as in '‹Name› said', "
            "and a length between two marks, as in ', ‹7–9› ;'."
        )
    if kind == "clause" and pattern_key(kind, " ".join(tokens), tokens[::2]) is None:
        raise ParameterError(
            f"{query!r} is no clause. Between two marks stands a length: ‹0› to ‹4›, ‹5–6›, ‹7–9›, "
            "‹10–13›, ‹14–19›, ‹20–29› or ‹30+›."
        )
    asked = {"query": " ".join(tokens), "kind": kind, "sort": sort, "context": context}
    if isinstance(common_words, str | PathLike):  # Not read_words, which would drop the marks.
        path = as_path(common_words, "common_words")
        common_words = decode(path, read_bytes(path)).split()
    common = None if common_words is None else list(as_words(common_words, "common_words"))
    settings = recorded(word_settings(corpus), **asked, common_words=common and len(common))
    return Concordance(corpus, find(corpus.running, kind, tokens, common), settings, top)


def _placeholder(piece: str) -> str:
    """In any language of the results, and also as a keyboard has it: <name> is ‹Name›."""
    if not (match := _BRACKETED.fullmatch(piece)):
        return piece
    typed = f"‹{match[1].replace('-', '–')}›"
    for say in map(wording_in, LANGUAGES):
        for it in PLACEHOLDERS:
            if say(f"attribution.placeholders.{it[1:-1]}").casefold() == typed.casefold():
                return it
    if not _CLAUSE_LENGTH.fullmatch(typed):
        raise ParameterError(f"{piece} is no placeholder. Those are {', '.join(PLACEHOLDERS)}.")
    return typed


def _kind_of(pieces: list[str]) -> str:
    if any(map(_CLAUSE_LENGTH.fullmatch, pieces)):
        return "clause"
    if any(piece in PLACEHOLDERS for piece in pieces):
        return "pair" if len(pieces) == 2 else "triple"
    is_edged = len(pieces) == 1 and pieces[0].strip("_") not in (pieces[0], "")
    return "letters" if is_edged else "word"


def _tokens(corpus: Corpus, pieces: list[str], kind: str) -> Iterator[str]:
    was_old = word_settings(corpus).fold and any(entry.old_spelling for entry in corpus.entries)
    for piece in pieces:
        if piece in PLACEHOLDERS or _CLAUSE_LENGTH.fullmatch(piece):
            yield piece
        elif kind == "letters" or is_pattern(piece):
            yield re.sub(r"[^\W_]+", lambda it: "".join(_forms(corpus, it[0])), piece)
        else:
            is_form = corpus.running.forms.ids_of([piece])[0] >= 0
            forms = [piece] if is_form else _forms(corpus, piece)
            yield from modernise(forms) if was_old else forms


def _forms(corpus: Corpus, piece: str) -> list[str]:
    """Cut and spelled as the texts were. A word goes first, since marks alone are not a text."""
    running = read_strings({"query": f"{_STAND_IN} {piece}"}, word_settings(corpus)).running
    return running.forms.take(running.form_of[running.spelled.row(0)[1:]])
