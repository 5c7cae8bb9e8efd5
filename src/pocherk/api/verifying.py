"""Whether one author wrote each text: ``verify``."""

from dataclasses import replace
from typing import Any

from pocherk.analyses.verification import Verification, verify_texts
from pocherk.api.arguments import (
    WholeTexts,
    given,
)
from pocherk.api.attribution import (
    Attributor,
    Known,
    against_impostors,
    fitted,
    read_known,
    texts_of,
)
from pocherk.core.corpus import Corpus
from pocherk.core.errors import (
    ParameterError,
    PocherkError,
    WrongTypeError,
    require_count,
)
from pocherk.core.settings import recorded
from pocherk.engine.decision import Policy
from pocherk.engine.reference import word_settings


def verify(
    known: Known,
    questioned: WholeTexts,
    author: str,
    *,
    impostors: "WholeTexts | None" = None,
    background: "WholeTexts | None" = None,
    closed_set: bool | None = None,
    seed: int = 0,
    **fitting: Any,
) -> Verification:
    """A likelihood ratio for the author against others, and the General Imposters score.

    Args:
        known: Texts, an index, a model file or a fitted ``Attributor``.
        author: One of the known authors. With ``impostors``, if no known text has an author, all
            are taken as this one's.
        impostors: Texts by others, named or not, to stand instead of the other known authors.
        background: Texts by others, to stand beside them.
        closed_set: Take it as given that the writer is the author or one of those others. If not
            given, as in the model.
        seed: Of the General Imposters score. The ratio does not depend on it.
        fitting: Options of ``Attributor``, such as ``as_typed``.

    >>> verify("examples/known", "examples/questioned/Letter.txt", "Gossip")[0].supports
    'author'
    """
    require_count("seed", seed, least=0)
    if not isinstance(author, str) or not author.strip():
        raise ParameterError(f"author must be the name of a known author, not {author!r}.")
    Policy(**given(closed_set=closed_set))  # Checks it.
    if impostors is not None and background is not None:
        raise ParameterError(
            "Impostors are a background already: give --impostors or --background."
        )
    sides = {"questioned": questioned, "impostors": impostors, "background": background}
    known, (asked, others, behind) = read_known(known, sides)
    if asked is None:
        raise WrongTypeError("questioned must be the texts to verify, not None.")
    if closed_set is None:
        closed_set = isinstance(known, Attributor) and known.policy.closed_set
    texts = texts_of(known)
    if (others or behind) and not texts.authors:
        signed = tuple(replace(it, author=author) for it in texts.entries)
        known = texts = replace(texts, entries=signed)
    author = texts.by(author).authors[0]
    if others:
        model = against_impostors(others, known, author, **fitting)
    elif isinstance(known, Corpus) and not behind and len(texts.by(author)) == len(texts):
        raise PocherkError(
            f"All the known texts are by {author}, and a likelihood ratio needs others to compare "
            "with. Give texts of the same period and genre with --impostors FOLDER (impostors=)."
        )
    else:
        model = fitted(known, background=behind, **_whitened(known) | fitting)
    against = "impostors" if others else "known authors"
    closed_set = closed_set and bool(others or len(model.authors) > 1)
    settings = recorded(word_settings(texts), against=against)
    return verify_texts(model.model.examine(asked), author, closed_set, seed, settings, model.notes)


def _whitened(known: Attributor | Corpus) -> dict[str, Any]:
    """A model of classic Delta is fitted anew where its texts allow: it is far weaker."""
    return (
        {}
        if isinstance(known, Attributor) and not known.model.has_texts
        else {"method": "whitened"}
    )
