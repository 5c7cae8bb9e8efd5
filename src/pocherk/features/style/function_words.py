"""Which of a corpus's common words are function words."""

from collections.abc import Sequence

import numpy as np

from pocherk.core.arrays import Flags
from pocherk.core.vocabulary import Kind, kind_of
from pocherk.features.selection import PRONOUNS
from pocherk.features.units import is_russian
from pocherk.reading.folding import strip_marks
from pocherk.reading.parts_of_speech import FUNCTION_UD_POS, function_tag_of

COMMONEST = 100
"""In a language whose grammar is not known here, so many of the commonest words stand in."""
_CONSIDERED = 3000
# Of the commonest words of English texts, most are on the list; of others, a few by chance.
_LEAST_ENGLISH = 0.4

_ENGLISH = PRONOUNS["en"].union(
    """a an the this that these those such each every either neither both all any some no none
    another other others much many more most few fewer less least several enough own same one
    who whom whose which what whoever whatever whichever whatsoever anybody anyone anything
    everybody everyone everything nobody nothing somebody someone something oneself
    about above across after against along amid amidst among amongst around at before behind below
    beneath beside besides between betwixt beyond by despite down during except for from in inside
    into near of off on onto out outside over per since through throughout till to toward towards
    under underneath until unto up upon via with within without
    and but or nor so yet although though because if unless lest whether while whilst whereas as
    than when whenever where wherever whence why how however therefore thus hence then there here
    thereby therein thereof whereby wherein whereof not never ever also too very only even just
    quite rather
    be am is are was were been being have has had having do does did hath hast doth dost
    can cannot could may might must ought shall should will would shalt wilt
    can't couldn't don't doesn't didn't hadn't hasn't haven't isn't aren't wasn't weren't won't
    wouldn't shan't shouldn't mustn't i'm i'd i'll i've you're you'd you'll you've he's he'd he'll
    she's she'd she'll it's we're we'd we'll we've they're they'd they'll they've that's there's
    """.split()  # noqa: SIM905
)
# The dictionary files the auxiliary under verbs.
_RUSSIAN_BE = ("быть", "был", "была", "было", "были", "есть", "буду", "будет", "будут")


def are_function_words(ranked: Sequence[str]) -> Flags:
    """For folded forms, commonest first: by a list in English and by the dictionary in Russian."""
    places = [at for at, it in enumerate(ranked[:_CONSIDERED]) if kind_of(it) == Kind.WORD]
    words, flags = [ranked[at] for at in places], np.zeros(len(ranked), bool)
    is_english = [word.replace("^", "'").replace("’", "'") in _ENGLISH for word in words]
    if sum(is_english[:COMMONEST]) > _LEAST_ENGLISH * min(len(words), COMMONEST):
        flags[places] = is_english
    elif is_russian(words[:COMMONEST]):
        flags[places] = [
            it in _RUSSIAN_BE or function_tag_of(strip_marks(it)) in FUNCTION_UD_POS for it in words
        ]
    else:
        flags[places[:COMMONEST]] = True
    return flags
