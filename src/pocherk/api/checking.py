"""``pocherk.check``: what in a corpus would mislead."""

from pocherk.analyses.checking import CheckReport, check_corpus
from pocherk.api.inputs import Texts, as_corpus


def check(corpus: Texts) -> CheckReport:
    """Find duplicates, overlaps, doubtful names, old spelling, other languages and short texts.

    Nothing is changed or merged. Each of the result's ``findings`` has a ``kind``, the
    ``texts`` concerned and a ``message`` that says what to do.

    >>> words = "the cat sat on the mat".split()
    >>> finding = check({"Ann_Cat": words, "Bob_Mat": words}).findings[0]
    >>> finding.kind, finding.texts
    ('duplicate', ('Ann_Cat', 'Bob_Mat'))
    """
    return check_corpus(as_corpus(corpus))
