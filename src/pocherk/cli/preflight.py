"""What a command says of its texts before it works on them."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from pocherk.core.errors import warn

if TYPE_CHECKING:
    from pocherk.core.corpus import Countable

_FILES_THAT_ALWAYS_FIT = 2500


def refuse_too_many(paths: list[Path], require_room: Callable[[int], None]) -> None:
    """Judge by the number of files, before any is read."""
    from pocherk.reading.discovery import discover

    if sum(len(files) for path in paths for *_, files in os.walk(path)) > _FILES_THAT_ALWAYS_FIT:
        require_room(len(discover(paths).files))


def warn_of_both(questioned: "Countable", known: "Countable") -> None:
    """Together, so that a questioned text in another language, or among the known, is found."""
    from pocherk.api.inputs import require_alike
    from pocherk.core.corpus import Corpus
    from pocherk.features.joining import join_corpora

    require_alike(questioned, known)
    texts = [source for source in (questioned, known) if isinstance(source, Corpus)]
    for source in [join_corpora(texts, ["questioned", "known"])] if len(texts) == 2 else texts:
        warn_of_problems(source)


def warn_of_problems(texts: "Countable") -> None:
    """Say briefly what `pocherk check` would find that bears on this command."""
    from pocherk.analyses.checking import brief_warnings
    from pocherk.core.corpus import Corpus

    if isinstance(texts, Corpus):
        for message in brief_warnings(texts):
            warn(message)
