"""Refit the engine's prior, and measure the verdicts with each family of cases left out of it.

python benchmarks/prior.py [--write] [--cache FOLDER] [--only PATTERN]

Every case of cases.py is fitted and its questioned texts are marked, as `attribute` does. Only the
last step, from the facts of a text to its ratio, depends on the prior, so that alone is repeated.
"""

import argparse
import re
import tempfile
import warnings
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from cases import cases
from scipy.special import expit
from sklearn.metrics import f1_score, roc_auc_score

from pocherk.engine import tuning
from pocherk.engine.calibration import Weighed, doubt_of, weigh
from pocherk.engine.decision import Policy, outcome_of
from pocherk.engine.ratios import Facts, log_ratio, temperature
from pocherk.engine.reference import Cohort
from pocherk.engine.tuning import Prior

# Round numbers to start from. Every constant is positive, and is drawn back to these in its log.
START = Prior(
    temperature=60,
    temperature_decline=0.2,
    temperature_authors=0.5,
    temperature_units=6,
    temperature_one_book=0.6,
    temperature_brevity=0.8,
    temperature_passages=1.4,
    temperature_remote=0.15,
    own_score=0.12,
    own_shrinkage=0.04,
    one_book_gain=0.09,
    own_spread=0.04,
    own_doubt=0.03,
    one_book_doubt=0.05,
    odd_share=0.1,
    odd_growth=0.5,
    far_cost=0.4,
    stranger_spread=0.03,
    stranger_share=0.2,
    stranger_scale=0.7,
    kin_share=0.05,
    kin_by_score=2,
    kin_by_distance=0.5,
    kin_by_candidates=1,
    kin_gap=0.1,
    kin_spread=0.03,
    sharpness=0.9,
    level=1,
    rival_credit=0.5,
    low_slope=0.5,
)
PULL = 1e-3
# Each set weighs 1, but those that are variants of one another share their weight. The
# many-author novels hold most of the authors, and weigh more.
NOVELS = {"russian novels": 4, "english novels": 4}
SHARED = NOVELS | {"verify": 0.5, "lone ": 0.5, "tainted": 0.5, "disguises": 0.3, "federalist": 0.3}
NEVER_FITTED = ("caesar", "federalist, disputed")


class Measured(NamedTuple):
    """The texts of one case that could be judged. ``authors`` is -1 for an outsider."""

    name: str
    family: str
    authors: np.ndarray
    rows: np.ndarray
    is_judged: np.ndarray
    scores: np.ndarray
    facts: np.ndarray
    doubts: np.ndarray
    ceilings: np.ndarray
    candidates: int
    books: np.ndarray

    @classmethod
    def of(cls, case):
        found = case.examined()
        model, marks, texts = found.model, found.marks, range(len(found.questions))
        levels = [found.level(row) for row in texts]
        own = [marks.select(np.array([row])) for row in texts]
        names = [name.casefold() for name in model.authors]
        return cls(
            *(case.name, case.family),
            np.array(
                [names.index(it.strip().casefold()) if it else -1 for it, _, _ in case.questioned]
            ),
            np.array([row for _, _, row in case.questioned]),
            np.array([it.obstacle is None for it in found.questions]),
            np.vstack([level.scores(it) for level, it in zip(levels, own, strict=True)]),
            np.hstack(
                [level.facts(it, model.cohort) for level, it in zip(levels, own, strict=True)]
            ),
            np.array([doubt_of(it.units.sum()) for it in levels]),
            np.array([it.ceiling for it in levels]),
            *model.cohort[:2],
        )

    def weighed(self, prior):
        kinds, kind_of = np.unique([self.doubts, self.ceilings], axis=1, return_inverse=True)
        cohort = Cohort(int(self.candidates), self.books, self.books)
        return Weighed.in_groups(
            kind_of,
            lambda kind, rows: weigh(
                self.scores[rows], Facts(*self.facts[:, rows]), cohort, *kinds[:, kind], prior
            ),
        )


def measured(cache, only=None):
    for number, case in enumerate(() if (cache / "done").exists() and not only else cases()):
        path = cache / f"{number:04}.npz"
        if re.search(only, case.name) if only else not path.exists():
            np.savez(path, **Measured.of(case)._asdict())
    (cache / "done").touch()
    stored = (dict(np.load(path)) for path in sorted(cache.glob("*.npz")))
    return [
        Measured(**it | {"name": str(it["name"]), "family": str(it["family"])}) for it in stored
    ]


class Table:
    """All the texts, in the form that fitting needs."""

    def __init__(self, found):
        self.facts = Facts(*np.hstack([it.facts for it in found]))
        self.families = np.concatenate([[it.family] * len(it.authors) for it in found])
        names = np.concatenate([[it.name] * len(it.authors) for it in found])
        self.authors = np.concatenate([it.authors for it in found])
        lags = [it.scores[:, : it.candidates] - it.facts[0][:, None] for it in found]
        self.lags = np.concatenate([it.ravel() for it in lags])
        counts = self.facts.candidates.astype(int)
        self.starts, self.texts = (
            np.cumsum(counts) - counts,
            np.repeat(np.arange(len(counts)), counts),
        )
        self.own_lags = self.lags[self.starts + np.maximum(self.authors, 0)]
        # A disguised text that is taken for someone else shows what a stranger can score.
        is_disguised = np.char.startswith(names, "disguises")
        self.is_inside = (self.authors >= 0) & ~(is_disguised & (self.own_lags < 0))
        self.is_ranked = (self.authors >= 0) & ~is_disguised
        groups = [f"{at} {row}" for at, it in enumerate(found) for row in it.rows]
        is_used = np.concatenate([it.is_judged for it in found]) & ~np.isin(names, NEVER_FITTED)
        self.weights = np.zeros(len(names))
        for name in np.unique(names[is_used]):
            share = next((it for start, it in SHARED.items() if name.startswith(start)), 1)
            for side in (self.authors < 0, self.authors >= 0):
                rows = np.flatnonzero(is_used & side & (names == name))
                _, group, sizes = np.unique([groups[it] for it in rows], False, True, True)
                self.weights[rows] = share / sizes[group] / max(len(sizes), 1)

    def totals(self, prior):
        factors = temperature(self.facts, prior)
        return factors, np.add.reduceat(np.exp(self.lags * factors[self.texts]), self.starts)

    def ranking(self, prior):
        """For each text, the log of the factor; and from that, the loss and its two derivatives."""

        def loss(logs):
            factors = np.exp(logs)
            odds = np.exp(self.lags * factors[self.texts])
            total, mean, square = (
                np.add.reduceat(odds * self.lags**it, self.starts) for it in range(3)
            )
            mean, square = mean / total, square / total
            terms = np.log(total) - factors * self.own_lags, factors * (mean - self.own_lags)
            return np.array([*terms, factors**2 * (square - mean**2)]) * 4 * self.is_ranked

        return (lambda it: np.log(temperature(self.facts, it))), loss

    def verdict(self, prior):
        """Likewise, for the log ratio of the candidates against a stranger."""
        factors = temperature(self.facts, prior)
        totals = np.add.reduceat(np.exp(self.lags * factors[self.texts]), self.starts)
        shift = np.log(totals / self.facts.candidates)

        def loss(among):
            chance = expit(among)
            cost = np.logaddexp(0, np.where(self.is_inside, -among, among))
            return np.array([cost, chance - self.is_inside, chance * (1 - chance)])

        return (lambda it: log_ratio(self.facts, 1 / totals, it)[0] + shift), loss

    def fitted(self, without=None, prior=START, steps=15):
        weights = self.weights * (self.families != without)
        for stage, is_ranking in (self.ranking, True), (self.verdict, False):
            names = [it for it in Prior._fields if it.startswith("temperature") == is_ranking]
            prior = _minimised(*stage(prior), weights / weights.sum(), prior, names, steps)
        return prior


def _minimised(predict, loss, weights, prior, names, steps):
    """By damped Gauss-Newton steps in the logs of the constants."""

    def at(logs):
        return prior._replace(**dict(zip(names, np.exp(logs).tolist(), strict=True)))

    def total(logs):
        return weights @ loss(predict(at(logs)))[0] + PULL * ((logs - centre) ** 2).sum()

    centre, logs = (np.log([getattr(it, name) for name in names]) for it in (START, prior))
    eye = np.eye(len(names))
    for _ in range(steps):
        now = predict(at(logs))
        slopes = np.array([100 * (predict(at(logs + it / 100)) - now) for it in eye])
        _, first, second = loss(now) * weights
        gradient = slopes @ first + 2 * PULL * (logs - centre)
        curvature, before = slopes * second @ slopes.T + 2 * PULL * eye, total(logs)
        tried = (logs - np.linalg.solve(curvature + it * eye, gradient) for it in (0, 0.01, 0.1, 1))
        logs = next((it for it in tried if total(it) < before), logs)
    return at(logs)


def verdicts(case, weighed, false_accept=0.05):
    """The candidate who is named, or -1; and whether the verdict is 'none'."""
    outcomes = np.array([outcome_of(it) for it in Policy(false_accept).decide(weighed)])
    outcomes[~case.is_judged] = "undecided"
    return np.where(
        outcomes == "attributed", weighed.log_ratios.argmax(axis=1), -1
    ), outcomes == "none"


def report(found, priors):
    rows, ratios, f1 = defaultdict(lambda: defaultdict(list)), defaultdict(list), defaultdict(list)
    for case in found:
        weighed = case.weighed(priors[case.family])
        if case.name.startswith("verify"):
            has_ratio = case.is_judged[0] and not weighed.is_remote[0]
            ratios[case.name].append(
                (weighed.log_ratios[0, 0] * has_ratio, case.authors[0] == 0, has_ratio)
            )
            continue
        (named, is_none), truth = verdicts(case, weighed), case.authors
        if case.name.startswith("fanfiction"):
            said, labels = verdicts(case, weighed, 0.2)[0], np.unique(truth[truth >= 0])
            f1[case.name].append(f1_score(truth, said, labels=labels, average="macro"))
        figures = {
            "first": (weighed.log_ratios.argmax(axis=1) == truth, truth >= 0),
            "named": (named == truth, truth >= 0),
            "wrong": ((named != truth) & (named >= 0), truth >= 0),
            "none": (is_none, truth >= 0),
            "outsiders named": (named >= 0, truth < 0),
            "outsiders none": (is_none, truth < 0),
        }
        for row in dict.fromkeys(case.rows):
            names = [", ".join(filter(None, (case.name, row)))]
            names += [f"{names[0]}, two candidates"] * bool(
                names[0].endswith("few, 2,000 words") and case.candidates == 2
            )
            for name in names:
                for figure, (flags, among) in figures.items():
                    chosen = flags[among & (case.rows == row)]
                    rows[name][figure] += [chosen.mean()] if len(chosen) else []
    print("| Set | First | Named rightly | Wrongly | `none` | Outsiders named | Outsiders `none` |")
    print("| --- |" + " --: |" * 6)
    for name, own in rows.items():
        print(f"| {name} |", *(f"{np.mean(it):.0%} |" if it else "|" for it in own.values()))
    print("\n| Set | Get a ratio | AUC | c@1 | Product | Cllr |\n| --- |" + " --: |" * 5)
    for name, own in ratios.items():
        logs, is_same, has_ratio = np.array(own).T
        is_same, auc = is_same > 0, roc_auc_score(is_same, logs)
        c_at_1 = np.mean((logs != 0) & ((logs > 0) == is_same)) * (1 + np.mean(logs == 0))
        costs = np.logaddexp(0, np.where(is_same, -logs, logs)) / np.log(2)
        cllr = (costs[is_same].mean() + costs[~is_same].mean()) / 2
        print(
            f"| {name} | {has_ratio.mean():.0%} |",
            *(f"{it:.2f} |" for it in (auc, c_at_1, auc * c_at_1, cllr)),
        )
    for name, own in f1.items():
        print(f"\nMacro-F1 of {name} at a false-accept rate of 0.2: {np.mean(own):.2f}")


def write(prior):
    path = Path(tuning.__file__)
    lines = "".join(f"    {name}={value:.3g},\n" for name, value in prior._asdict().items())
    source = path.read_text("utf-8")
    path.write_text(
        f"{source[: source.index('PRIOR = Prior(')]}PRIOR = Prior(\n{lines})\n", "utf-8"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="put the prior into engine/tuning.py")
    parser.add_argument("--cache", type=Path, help="keep the marked cases here between runs")
    parser.add_argument("--only", help="mark the cases with such names again")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    cache = arguments.cache or Path(tempfile.mkdtemp())
    cache.mkdir(exist_ok=True)
    found = measured(cache, arguments.only)
    table = Table(found)
    prior = table.fitted()
    report(found, {it: table.fitted(it, prior, 4) for it in np.unique(table.families)})
    if arguments.write:
        write(prior)


if __name__ == "__main__":
    main()
