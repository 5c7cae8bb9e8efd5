"""Does it hold at other settings? Delta's held-out accuracy by size, culling and variant."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, astuple, dataclass
from itertools import islice, product
from typing import Any, ClassVar

from pocherk.analyses.evaluation import Accuracy, Estimate, lengths_tried, require_passages
from pocherk.core.errors import ParameterError, PocherkError, require_choice
from pocherk.core.message import Message
from pocherk.core.parallel import track
from pocherk.core.result import Cell, Result, Table
from pocherk.engine.comparing import Contest, fold_tasks, testable_passages
from pocherk.engine.methods.classic import DEFAULT_MFW, DEFAULT_VARIANT, Classic, most_frequent
from pocherk.engine.reference import Reference
from pocherk.engine.scoring import Training
from pocherk.features.selection import Selection
from pocherk.measures.variants import DELTA_VARIANTS

MOST_SETTINGS = 2000
SWEPT = ("n_mfw", "culling", "variant")


def are_several(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


@dataclass(frozen=True)
class Grid:
    """Every combination of these is tried."""

    sizes: tuple[int | None, ...]
    """None is every word."""
    cullings: tuple[float, ...]
    variants: tuple[str, ...]

    @classmethod
    def of(
        cls, n_mfw: Any = DEFAULT_MFW, culling: Any = 0.0, variant: Any = DEFAULT_VARIANT
    ) -> "Grid":
        """Each is one value or several."""
        sizes, cullings, variants = (
            list(islice(it, MOST_SETTINGS + 1)) if are_several(it) else [it]
            for it in (n_mfw, culling, variant)
        )
        if not 0 < len(sizes) * len(cullings) * len(variants) <= MOST_SETTINGS:
            raise ParameterError(
                f"A sweep takes from 1 to {MOST_SETTINGS:,} combinations of --mfw, --culling and "
                "--variant (n_mfw, culling, variant). Take longer steps, if there are too many."
            )
        for name in variants:
            require_choice("variant", name, DELTA_VARIANTS)
        checked = {Selection(it).n_mfw for it in sizes}
        return cls(
            (*sorted(int(it) for it in checked if it), *checked & {None}),
            tuple(sorted({float(Selection(culling=it).culling) for it in cullings})),
            tuple(dict.fromkeys(variants)),
        )


@dataclass(frozen=True)
class Point:
    variant: str
    culling: float
    n_mfw: int
    """How many words were counted: fewer than asked, if the texts or the culling left no more."""
    accuracy: Estimate


@dataclass(frozen=True, eq=False, repr=False)
class Sweep(Result):
    points: tuple[Point, ...]
    """By variant, then by culling, then by size."""
    words: int
    """The length of the held-out passages."""
    works: int
    passages: int
    settings: Mapping[str, Any]
    notes: tuple[str, ...] = ()

    view: ClassVar = "robustness:sweep_view"
    figure: ClassVar[str | None] = "sweep"

    @property
    def best(self) -> Point:
        """Its accuracy flatters, having been chosen on the passages that measured it."""
        return max(self.points, key=lambda it: it.accuracy.value)

    @property
    def curves(self) -> dict[tuple[str, float], list[Point]]:
        """By variant and culling."""
        curves: dict[tuple[str, float], list[Point]] = {}
        for point in self.points:
            curves.setdefault((point.variant, point.culling), []).append(point)
        return curves

    def to_dict(self) -> dict[str, Any]:
        return {
            "points": [asdict(it) for it in self.points],
            **{name: getattr(self, name) for name in ("words", "works", "passages")},
            "notes": list(self.notes),
            "settings": dict(self.settings),
        }

    def tables(self) -> list[Table]:
        columns = ("variant", "culling", "n_mfw", "accuracy", "accuracy_low", "accuracy_high")
        rows: list[tuple[Cell, ...]] = [
            (it.variant, it.culling, it.n_mfw, *astuple(it.accuracy)) for it in self.points
        ]
        return [Table("Sweep", columns, rows)]


def sweep(
    known: Reference,
    grid: Grid,
    length: int | None,
    seed: int,
    settings: Mapping[str, Any],
    notes: tuple[str, ...],
) -> Sweep:
    words = require_passages(lengths_tried(known, length)[1])
    passages = testable_passages(known, round(words * known.tokens_per_word))
    accuracy = Accuracy(known, passages.bundles, seed)
    if not accuracy.is_measurable:
        raise PocherkError(
            "A sweep holds out whole works, and no candidate has a second one that is long "
            "enough. Add known texts."
        )
    ranked = {it: most_frequent(known, Selection(grid.sizes[-1], it)) for it in grid.cullings}
    counted = Classic.over([*dict.fromkeys(word for it in ranked.values() for word in it)])
    spans, tasks = [(known.running, passages.spans)], fold_tasks(known, passages)
    contest = Contest(Training(known, counted), spans, tasks)
    tried = [
        (variant, culling, size)
        for variant, culling in product(grid.variants, grid.cullings)
        for size in sorted({len(ranked[culling][:it]) for it in grid.sizes})
    ]
    points = []
    for variant, culling, size in track(tried, Message("sweep.working")):
        estimate = accuracy.of(contest.by_delta(ranked[culling][:size], variant))
        assert estimate
        points.append(Point(variant, culling, size, estimate))
    own = {
        "method": "delta",
        "n_mfw": [it or "all" for it in grid.sizes],
        "culling": [*grid.cullings],
        "variant": [*grid.variants],
        "candidates": known.cohort.candidates,
        "background": len(known.names) - known.cohort.candidates,
        "length": length,
        "seed": seed,
    }
    settings = {**settings, **known.scope.settings, **own}
    return Sweep(tuple(points), words, accuracy.works, len(passages.bundles), settings, notes)
