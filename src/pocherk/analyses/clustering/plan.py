"""What to cluster by, checked before any text is read. The help uses it, so it has no NumPy."""

from dataclasses import dataclass

from pocherk.core.errors import ParameterError, require_choice, require_count, require_share
from pocherk.measures.variants import VariantLike, variant_of

METHODS = ("tree", "consensus", "pca", "mds", "network")
LINKAGES = {
    "ward.D": ("ward", True),
    "ward.D2": ("ward", False),
    "average": ("average", False),
    "complete": ("complete", False),
    "single": ("single", False),
    "mcquitty": ("weighted", False),
    "centroid": ("centroid", True),
    "median": ("median", True),
}
"""R's names, each with SciPy's, and whether SciPy squares the distances where R does not."""
DECORRELATED, DECORRELATED_TITLE = "whitened", "Decorrelated Cosine Delta"

_ONLY_FOR = {"linkage": ("tree", "consensus"), "strength": ("consensus",), "covariance": ("pca",)}


@dataclass(frozen=True)
class Plan:
    """None stands for the default."""

    method: str = "tree"
    variant: VariantLike | None = None
    linkage: str | None = None
    groups: int | None = None
    strength: float | None = None
    covariance: bool = False
    seed: int = 0

    def __post_init__(self) -> None:
        require_choice("method", self.method, METHODS)
        require_count("seed", self.seed, least=0)
        if self.variant not in (None, DECORRELATED):
            variant_of(self.variant)
        if self.linkage is not None:
            require_choice("linkage", self.linkage, LINKAGES)
        if self.groups is not None:
            require_count("groups", self.groups, least=2)
        if self.strength is not None:
            require_share("strength", self.strength)
            if self.strength < 0.5:
                raise ParameterError(
                    f"strength must be from 0.5 to 1, not {self.strength}: branches found in fewer "
                    "than half the trees may contradict each other."
                )
        for name, methods in _ONLY_FOR.items():
            if getattr(self, name) and self.method not in methods:
                raise ParameterError(
                    f"{name} belongs to the method {' or '.join(methods)}, not {self.method}. "
                    "Leave it out, or change the method."
                )
        if self.variant is not None and not self.needs_distances:
            raise ParameterError(
                "pca works on the frequencies and takes no variant. For a map of distances, use "
                "the method mds."
            )

    @property
    def needs_distances(self) -> bool:
        return self.method != "pca" or self.groups is not None

    @property
    def takes_many_sizes(self) -> bool:
        return self.method in ("consensus", "network")
