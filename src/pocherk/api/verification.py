"""``pocherk.verify``: did this one author write it?"""

from dataclasses import replace

from pocherk.analyses.attribution import Examiner
from pocherk.analyses.checking import FOR_CONTRAST, brief_warnings
from pocherk.analyses.verification import Verification, lineup, verify_texts
from pocherk.api.attribution import Attributor, fitted, opened, texts_of
from pocherk.api.whole_texts import WholeTexts, read_like
from pocherk.core.corpus import Corpus
from pocherk.core.errors import ParameterError, PocherkError, counted, listed, require_count, warn
from pocherk.core.settings import Settings, recorded
from pocherk.engine.calibration import Calibration
from pocherk.engine.methods.whitened import Whitened
from pocherk.engine.reference import Reference, word_settings
from pocherk.engine.trials import Model


def verify(
    known: "Attributor | WholeTexts",
    questioned: WholeTexts,
    author: str,
    *,
    impostors: "WholeTexts | None" = None,
    closed_set: bool | None = None,
    seed: int = 0,
) -> Verification:
    """A likelihood ratio for the author against others, and the General Imposters score.

    Args:
        known: Texts, an index, a model file or a fitted ``Attributor``.
        author: One of the known authors. With ``impostors``, if no known text has an author, all
            are taken as this one's.
        impostors: Texts by others, named or not, to stand instead of the other known authors.
        closed_set: Take it as given that the writer is the author or one of those others. If not
            given, as in the model.
        seed: Of the General Imposters score. The ratio does not depend on it.

    >>> verify("examples/known", "examples/questioned/Letter.txt", "Gossip")[0].supports
    'author'
    """
    require_count("seed", seed, least=0)
    if not isinstance(author, str) or not author.strip():
        raise ParameterError(f"author must be the name of a known author, not {author!r}.")
    known = opened(known)
    texts = texts_of(known)
    if impostors is not None and not texts.authors:
        texts = replace(texts, entries=tuple(replace(it, author=author) for it in texts.entries))
    author, reading = texts.by(author).authors[0], word_settings(texts)
    asked = read_like(texts, questioned, "questioned")
    if impostors is not None:
        examiner, notes = _against(read_like(texts, impostors, "impostors"), texts, author, reading)
    elif texts.authors == [author] and len(texts.by(author)) == len(texts):
        raise PocherkError(
            f"All the known texts are by {author}, and a likelihood ratio needs others to compare "
            "with. Give texts of the same period and genre with --impostors FOLDER (impostors=)."
        )
    else:
        model = fitted(known, method="whitened")
        examiner, notes = model.examiner, model.notes
    if closed_set is None:
        closed_set = isinstance(known, Attributor) and known.policy.closed_set
    settings = recorded(reading, against="known authors" if impostors is None else "impostors")
    return verify_texts(examiner, asked, author, closed_set, seed, settings, notes)


def _against(
    impostors: Corpus, known: Corpus, author: str, reading: Settings
) -> tuple[Examiner, tuple[str, ...]]:
    own = known.by(author)
    both = lineup(own, impostors, reading)
    notes = [*both.notes, *brief_warnings(both, FOR_CONTRAST)]
    if unused := [name for name in known if name not in own and name not in both]:
        notes.append(
            f"The ratio is against the impostors alone, so {counted(len(unused), 'known text')} "
            f"not by {author} went unused: {listed(unused, 4)}."
        )
    for note in notes:
        warn(note)
    works = Reference.of(both)
    return Examiner(Calibration.of(Model.fit(works, Whitened.of(works)))), tuple(notes)
