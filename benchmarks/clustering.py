"""How well texts fall into their authors: clustering.py FOLDER [METADATA]."""

import sys
import warnings

import numpy as np
from scipy.cluster.hierarchy import fcluster
from sklearn.metrics import adjusted_rand_score

import pocherk
from pocherk.analyses.clustering.groups import k_medoids

SEEDS, SUBSETS, PASSAGES = 20, 20, 5
SETTINGS = {
    "Burrows, 100": {"variant": "burrows", "n_mfw": 100},
    "Cosine, 1,000": {"variant": "cosine"},
    "Whitened, 500": {"n_mfw": 500},
    "Default": {},
    "Whitened, 2,000": {"n_mfw": 2000},
}


def scores(corpus: pocherk.Corpus, **settings: object) -> tuple[float, float]:
    """The adjusted Rand index of the groups, and of the tree cut into as many branches."""
    k = len(corpus.authors)
    result = pocherk.cluster(corpus, groups=k, **settings)
    branches = fcluster(result.merges, k, "maxclust").tolist()
    return result.ari, adjusted_rand_score(branches, [entry.author for entry in result.entries])


def trials(corpus: pocherk.Corpus) -> dict[str, list[pocherk.Corpus]]:
    generator = np.random.default_rng(0)
    works = corpus.select({entry.work: entry.name for entry in corpus.entries}.values())
    subsets = [generator.choice(works.authors, 8, replace=False) for _ in range(SUBSETS)]
    passages = pocherk.samples(works, 5000)
    return {
        "All files": [corpus],
        f"8 authors, mean of {SUBSETS} draws": [
            works.select(entry.name for entry in works.entries if entry.author in authors)
            for authors in subsets
        ],
        f"5,000 words of each work, mean of {PASSAGES} passages": [
            passages.select(name for name in passages if name.endswith(f"_{at + 1}"))
            for at in range(PASSAGES)
        ],
    }


def accuracy(folder: str, metadata: str | None = None) -> None:
    warnings.simplefilter("ignore", pocherk.PocherkWarning)
    corpus = pocherk.load(folder, metadata=metadata, keep_text=False)
    print(f"{corpus}; adjusted Rand index of the groups / of the tree\n")
    print(f"| Trial | {' | '.join(SETTINGS)} |\n|{' --- |' * (len(SETTINGS) + 1)}")
    for name, corpora in trials(corpus).items():
        means = [np.mean([scores(it, **way) for it in corpora], 0) for way in SETTINGS.values()]
        print(f"| {name} | {' | '.join(f'{groups:.3f} / {tree:.3f}' for groups, tree in means)} |")
    k, found = len(corpus.authors), []
    for seed in range(SEEDS):
        shuffled = corpus.select(np.random.default_rng(seed).permutation(list(corpus)).tolist())
        found.append(pocherk.cluster(shuffled, groups=k, seed=seed).ari)
    print(f"\nDefault, over {SEEDS} seeds and orders: {min(found):.3f} to {max(found):.3f}")
    for variant in ("cosine", "burrows"):
        groups = k_medoids(pocherk.distances(corpus, 1000, variant).values, k, 0).tolist()
        ari = adjusted_rand_score(groups, [entry.author for entry in corpus.entries])
        print(f"k-medoids alone, {variant}, 1,000 words: {ari:.3f}")


if __name__ == "__main__":
    accuracy(*sys.argv[1:])
