"""The commands on word frequencies: table, delta, rolling and cluster."""

import os
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from pocherk.analyses.clustering.plan import DECORRELATED, LINKAGES, METHODS, Plan
from pocherk.cli.options import (
    ColourBy,
    SampleOptions,
    TextsOrTable,
    UnitOptions,
    VariantName,
    WordOptions,
    say_authors,
)
from pocherk.cli.output import FigureOptions, OutputOptions, say_written
from pocherk.cli.parameters import Argument, Option
from pocherk.core.errors import ParameterError, all_read, warn
from pocherk.core.ranges import sizes_in
from pocherk.measures.variants import DELTA_VARIANTS, variant_of

if TYPE_CHECKING:
    from pocherk.core.corpus import Countable

_FILES_THAT_ALWAYS_FIT = 2500


def table(
    texts: TextsOrTable,
    selection: WordOptions,
    out: OutputOptions,
    reading: UnitOptions,
    sampling: SampleOptions,
    z_scores: Annotated[bool, Option("--z-scores", help="Give z-scores instead.")] = False,
    save_words: Annotated[
        Path | None, Option(metavar="FILE", help="Also write the word list, as stylo does.")
    ] = None,
) -> None:
    """Relative frequencies, or z-scores, of the most frequent words.

    The default is 100 words. -o FILE.txt writes stylo's table. A saved table of frequencies can
    stand for TEXTS in table, delta and cluster.
    """
    from pocherk.api.describing import word_table
    from pocherk.api.stored_tables import write_words

    keywords = selection.keywords()
    source = reading.load_counts(texts)
    _warn_of_problems(source)
    result = word_table(sampling.apply(source), z_scores=z_scores, **keywords)
    out.deliver(result)
    if save_words:
        write_words(result.table.words, save_words)
        say_written(save_words)


def delta(
    texts: TextsOrTable,
    *,
    variant: VariantName = "burrows",
    against: Annotated[
        Path | None,
        Option(metavar="KNOWN", help="Measure TEXTS against these, by their words and statistics."),
    ] = None,
    nearest: Annotated[
        int | None,
        Option(
            min=1, metavar="K", help="Keep only each text's K nearest: for any number of texts."
        ),
    ] = None,
    selection: WordOptions,
    out: FigureOptions,
    colour_by: ColourBy = "author",
    reading: UnitOptions,
    sampling: SampleOptions,
) -> None:
    """Distances between texts: Burrows's Delta and its kin.

    The default is 100 words. The screen shows each text's nearest neighbours; -o and --json give
    the whole matrix (FILE.txt in stylo's layout), and --plot draws it as a heat map.
    """
    from pocherk.api.describing import distances
    from pocherk.measures.distances import require_room_for_matrix
    from pocherk.present.views.distances import COLUMNS_ON_SCREEN, NEAREST_ON_SCREEN

    variant_of(variant := variant.lower())
    if nearest and out.plot:
        raise ParameterError("--plot draws the whole matrix: leave out --nearest.")
    keywords = selection.keywords()
    if against:
        source, reference = all_read(
            lambda: reading.load_counts(texts, "questioned"),
            lambda: reading.load_counts(against, "known"),
        )
        say_authors(reference.entries)
        _warn_of_both(source, reference)
    else:
        if out.wants_everything and not (nearest or reading.join or reading.where):
            _refuse_too_many(texts, require_room_for_matrix)
        source = reference = reading.load_counts(texts)
        say_authors(source.entries)
        _warn_of_problems(source)
    source = sampling.apply(source)
    reference = sampling.apply(reference) if against else source
    if not (nearest or out.wants_everything) and len(reference) > COLUMNS_ON_SCREEN:
        nearest = NEAREST_ON_SCREEN
    result = distances(
        source, variant=variant, against=reference if against else None, nearest=nearest, **keywords
    )
    out.deliver(result, colour_by=colour_by)


def rolling(
    known: Annotated[
        Path, Argument(metavar="KNOWN", help="The texts to measure against: a folder or an index.")
    ],
    book: Annotated[Path, Argument(metavar="BOOK", help="The text to move the window over.")],
    *,
    window: Annotated[int, Option(min=1, metavar="N", help="The words in a window.")] = 5000,
    step: Annotated[
        int, Option(min=1, metavar="N", help="The words from one window to the next.")
    ] = 1000,
    variant: VariantName = "burrows",
    selection: WordOptions,
    out: FigureOptions,
    colour_by: ColourBy = "author",
    reading: UnitOptions,
) -> None:
    """Rolling Delta: the distance from each window of a book to each known text.

    The default is 100 words. The screen shows which text is nearest where; -o and --json give
    every distance, and --plot draws the curves. To test for a change of hand, use segment.
    """
    from pocherk.api.describing import rolling as roll

    variant_of(variant := variant.lower())
    keywords = selection.keywords()
    reference, text = all_read(
        lambda: reading.load_side(known, "known", "questioned", keep_text=False),
        lambda: reading.load_side(book, "questioned", "questioned", keep_text=False),
    )
    say_authors(reference.entries)
    _warn_of_both(text, reference)
    result = roll(reference, text, window, step, variant=variant, **keywords)
    out.deliver(result, colour_by=colour_by)


@dataclass(frozen=True)
class SizeOptions(WordOptions):
    mfw: Annotated[
        str | None,
        Option(
            metavar="N",
            help="How many most frequent words to count, or 'all'. A consensus or a network takes "
            "several: 100:1000:100 (first, last, step) or 100,300,500.",
        ),
    ] = None

    def keywords(self) -> dict[str, Any]:
        if (sizes := sizes_in(self.mfw or "")) is None:
            return super().keywords()
        return replace(self, mfw=None).keywords() | {"n_mfw": sizes}


def cluster(
    texts: Annotated[
        list[Path],
        Argument(
            metavar="TEXTS",
            help="Folders or files of texts, an index, a frequency table or a table of distances.",
        ),
    ],
    *,
    method: Annotated[str, Option(metavar="NAME", help=f"One of {', '.join(METHODS)}.")] = "tree",
    groups: Annotated[
        int | None, Option(min=2, metavar="K", help="Also divide the texts into K groups.")
    ] = None,
    variant: Annotated[
        str | None,
        Option(metavar="NAME", help=f"The distance: {', '.join([DECORRELATED, *DELTA_VARIANTS])}."),
    ] = None,
    linkage: Annotated[
        str | None,
        Option(metavar="NAME", help=f"Of a tree: {', '.join(LINKAGES)}. [default: ward.D]"),
    ] = None,
    strength: Annotated[
        float | None,
        Option(metavar="SHARE", help="Keep the branches in this share of a consensus's trees."),
    ] = None,
    covariance: Annotated[
        bool, Option("--covariance", help="Take pca of percentages instead of z-scores.")
    ] = False,
    selection: SizeOptions,
    out: FigureOptions,
    colour_by: ColourBy = "author",
    reading: UnitOptions,
    sampling: SampleOptions,
) -> None:
    """Which texts belong together: a tree, a consensus tree, a map or a network.

    The default is Decorrelated Cosine Delta on 1,000 words (Cosine Delta for a frequency table),
    and with --like-stylo Burrows's Delta on 100. Authors only colour the figure and score the
    groups. -o also writes a tree as .nwk, and a network as .csv or .gexf for Gephi.
    """
    from pocherk.analyses.clustering.cluster import require_room_for_clustering
    from pocherk.api.clustering import cluster as cluster_texts

    linkage = {name.lower(): name for name in LINKAGES}.get(str(linkage).lower(), linkage)
    variant = variant and variant.lower()
    plan = Plan(method.lower(), variant, linkage, groups, strength, covariance, sampling.seed)
    keywords = asdict(plan) | selection.keywords()
    if plan.needs_distances and not (reading.join or reading.where):
        _refuse_too_many(texts, require_room_for_clustering)
    source = _load(texts, reading)
    result = cluster_texts(sampling.apply(source), like_stylo=reading.like_stylo, **keywords)
    _warn_of_problems(source)
    out.deliver(result, colour_by=colour_by)


def _load(paths: list[Path], reading: UnitOptions) -> Any:
    from pocherk.analyses.distances import Distances
    from pocherk.api.stored_tables import read_stored
    from pocherk.reading.number_tables import is_number_table

    chooses_units = (
        reading.text_column or reading.lemmas or reading.tags or reading.chars or reading.ngrams > 1
    )
    if len(paths) == 1 and not chooses_units and is_number_table(paths[0]):
        reading.require_unshaped(paths[0])
        stored = read_stored(paths[0], reading.metadata, reading.authors)
        say_authors(stored.rows if isinstance(stored, Distances) else stored.entries)
        return stored
    say_authors((texts := reading.load_counts(paths)).entries)
    return texts


def _refuse_too_many(paths: list[Path], require_room: Callable[[int], None]) -> None:
    """Judge by the number of files, before any is read."""
    from pocherk.reading.discovery import discover

    if sum(len(files) for path in paths for *_, files in os.walk(path)) > _FILES_THAT_ALWAYS_FIT:
        require_room(len(discover(paths).files))


def _warn_of_both(questioned: "Countable", known: "Countable") -> None:
    """Together, so that a questioned text in another language, or among the known, is found."""
    from pocherk.api.arguments import require_alike
    from pocherk.core.corpus import Corpus
    from pocherk.features.joining import join_corpora

    require_alike(questioned, known)
    texts = [source for source in (questioned, known) if isinstance(source, Corpus)]
    for source in [join_corpora(texts, ["questioned", "known"])] if len(texts) == 2 else texts:
        _warn_of_problems(source)


def _warn_of_problems(texts: "Countable") -> None:
    """Say briefly what `pocherk check` would find that bears on this command."""
    from pocherk.analyses.checking import brief_warnings
    from pocherk.core.corpus import Corpus

    if isinstance(texts, Corpus):
        for message in brief_warnings(texts):
            warn(message)
