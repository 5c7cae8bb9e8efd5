import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from pocherk.analyses.clustering.plan import DECORRELATED, LINKAGES, METHODS, Plan
from pocherk.cli.options import ColourBy, SampleOptions, UnitOptions, WordOptions
from pocherk.cli.output import FigureOptions
from pocherk.cli.preflight import refuse_too_many, warn_of_problems
from pocherk.core.errors import ParameterError
from pocherk.measures.variants import DELTA_VARIANTS

_RANGE = re.compile(r"(\d+)[-:](\d+)(?::(\d+))?")
_LIST = re.compile(r"[1-9]\d*(, ?[1-9]\d*)+")
_THOUSANDS = re.compile(r"\d,\d{3}")
_USUAL_STEP = 100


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
        if (sizes := _several(self.mfw or "")) is None:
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
    if plan.needs_distances:
        refuse_too_many(texts, require_room_for_clustering)
    source = _load(texts, reading)
    result = cluster_texts(sampling.apply(source), like_stylo=reading.like_stylo, **keywords)
    warn_of_problems(source)
    out.deliver(result, colour_by=colour_by)


def _load(paths: list[Path], reading: UnitOptions) -> Any:
    from pocherk.api.exchange import read_stored
    from pocherk.reading.number_tables import is_number_table

    chooses_units = reading.text_column or reading.lemmas or reading.chars or reading.ngrams > 1
    if len(paths) == 1 and not chooses_units and is_number_table(paths[0]):
        return read_stored(paths[0], reading.metadata)
    return reading.load_counts(paths)


def _several(text: str) -> Sequence[int] | None:
    if _LIST.fullmatch(text) and not _THOUSANDS.fullmatch(text):
        return [int(size) for size in text.split(",")]
    if not (match := _RANGE.fullmatch(text)):
        return None
    first, last, step = (int(number or _USUAL_STEP) for number in match.groups())
    if not (0 < first <= last and step):
        raise ParameterError(f"--mfw must rise from 1 or more, as 100:1000:100 does; not {text}.")
    return range(first, last + 1, step)
